import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from app.jobs.codec import encode
from app.jobs.engine import library_versions
from app.store.saved_study import FORMAT_VERSION, SavedStudy, dump, load
from core.data.options import DataOptions, File, Limits
from core.errors import InputError
from core.study.description import Origin
from core.study.predict import predict
from core.tasks import run_here
from tests.app.small_study import exactly, finish


@pytest.fixture(scope="module")
def saved(services):
    study = finish(services, "saver").progress.value
    options = DataOptions(target="logP", where=(("a", "b"),))
    return SavedStudy(study, Origin("series.csv", options, "p.csv", library_versions()))


def with_manifest(content, **changes):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | changes))
        new.writestr("study.msgpack", old.read("study.msgpack"))
    return packed.getvalue()


def test_a_study_comes_back_as_it_was(saved):
    assert exactly(load(dump(saved))) == exactly(saved)
    assert saved.origin.libraries["numpy"] == np.__version__


def test_a_newer_format_is_named_as_such(saved):
    newer = with_manifest(dump(saved), version=FORMAT_VERSION + 1, options="changed since")
    with pytest.raises(InputError, match="newer Heldout"):
        load(newer)


def test_the_unpacked_size_is_bounded(saved):
    with pytest.raises(InputError, match="over the limit"):
        load(dump(saved), most_bytes=1000)


def test_damage_gives_a_message_or_makes_no_difference(saved):
    content, expected = dump(saved), exactly(saved)
    for place in [*range(-160, -1), *range(0, 600, 7)]:  # the directory, the manifest, some data
        flipped = content[:place] + bytes([content[place] ^ 0x89]) + content[place + 1 :]
        for damaged in flipped, content[:place]:
            with suppress(InputError):
                assert exactly(load(damaged)) == expected


def first_changed(items, **changes):
    return (replace(items[0], **changes), *items[1:])


FAULTS = {
    "short mask": lambda s: {"sealed": s.sealed[1:]},
    "mask of numbers": lambda s: {"sealed": s.sealed.astype(int)},
    "no splits": lambda s: {"splits": ()},
    "endless folds": lambda s: {
        "splits": first_changed(s.splits, fold_of=s.splits[0].fold_of + 120)
    },
    "unknown model": lambda s: {"runs": first_changed(s.runs, model="oracle")},
    "missing repeat": lambda s: {"runs": first_changed(s.runs, repeat=5)},
    "short values": lambda s: {"dataset": replace(s.dataset, values=s.dataset.values[1:])},
    "neighbour out of range": lambda s: {
        "placements": {
            "random": first_changed(s.placements["random"], neighbours=np.full((112, 3), 112))
        }
    },
}


@pytest.mark.parametrize("fault", FAULTS)
def test_parts_that_do_not_fit_together_are_refused(saved, fault):
    broken = replace(saved.study, **FAULTS[fault](saved.study))
    with pytest.raises(InputError, match="damaged"):
        load(dump(replace(saved, study=broken)))


@pytest.mark.parametrize("smiles", ["C1CC", "C" * 600, ""])
def test_the_site_takes_no_study_with_an_unusable_structure(services, saved, owner, smiles):
    dataset = replace(saved.study.dataset, smiles=(smiles, *saved.study.dataset.smiles[1:]))
    content = dump(replace(saved, study=replace(saved.study, dataset=dataset)))
    with pytest.raises(InputError, match="cannot be used"):
        services.studies.reopen(owner, File("x.heldout", content))


def test_a_file_of_format_1_still_opens_whole_and_predicts():
    content = Path(__file__).with_name("format-1.heldout").read_bytes()
    study = load(content).study
    stored = msgspec.msgpack.decode(zipfile.ZipFile(io.BytesIO(content)).read("study.msgpack"))
    assert holds(msgspec.msgpack.decode(encode(study)), stored)
    assert study.diagnosis
    assert study.final_tests
    forecast = run_here(predict(study, File("new.smi", b"OCCCc1ccccc1"), DataOptions(), Limits()))
    assert forecast.predictions.values[0] == pytest.approx(1.5, abs=0.5)


def holds(opened, stored):
    """Everything that was stored is there, beside any fields added since."""
    if isinstance(stored, dict):
        return all(holds(opened[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(map(holds, opened, stored, strict=True))
    return opened == stored or (opened != opened and stored != stored)
