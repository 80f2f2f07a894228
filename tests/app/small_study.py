"""A table and settings that make a real study in a moment."""

from itertools import product

from app.jobs.codec import decode, encode
from core.data.options import DataOptions, File
from core.study.settings import StudySettings
from tests.app.errands import wait_for

RINGS = ["c1ccccc1", "c1ccncc1", "C1CCCCC1", "c1ccsc1", "C1CCOC1", "C1CCNCC1", "c1ccoc1", "C1CC1"]
QUICK = StudySettings(headline="random", splits=("random",), models=("linear",), repeats=1)


def table(shift=0.0, name="series.csv", reverse=False):
    rows = [
        f"{end}{'C' * length}{ring},{0.4 * length + 0.13 * len(ring) - 0.7 * len(end) + shift:.2f}"
        for ring, length, end in product(RINGS, range(1, 8), ["O", "Cl"])
    ]
    return File(name, "\n".join(["smiles,logP", *(rows[::-1] if reverse else rows)]).encode())


def start(services, visitor, file=None, settings=QUICK):
    source = services.sources.upload(visitor, file or table()).id
    return source, services.studies.start(visitor, source, DataOptions(), settings)


def ended(services, visitor, study):
    def view():
        seen = services.studies.view(visitor, study)
        return seen.progress.state not in ("queued", "running") and seen

    return wait_for(view)


def finish(services, visitor, file=None, settings=QUICK):
    view = ended(services, visitor, start(services, visitor, file, settings)[1])
    assert view.progress.state == "done", view.progress.error
    return view


def exactly(record):
    """Something to compare: every field and array, with NaN equal to NaN and 1 to 1.0."""
    return encode(decode(encode(record), type(record)))
