from dataclasses import replace

import pytest

from app.jobs.pool import LocalWorker
from core.data.options import DataOptions, File
from core.errors import InputError
from tests.app.errands import structures, wait_for
from tests.app.small_study import QUICK, ended, exactly, finish, start, table


def held(services, owner, study):
    wait_for(lambda: services.studies.view(owner, study).progress.label == "Held")


def open_test(services, owner, view, model="linear"):
    assert services.studies.open_test(owner, view.id, model, wait=60).state == "done"
    return services.studies.view(owner, view.id)


def test_the_same_study_of_the_same_data_is_computed_once(services, owner, monkeypatch):
    first = finish(services, owner)
    assert start(services, owner)[1] == first.id
    monkeypatch.setattr(LocalWorker, "run", None)
    second = finish(services, f"{owner}'s neighbour")
    assert second.id != first.id
    assert exactly(second.progress.value) == exactly(first.progress.value)


def test_a_stopped_study_keeps_its_results_and_can_go_on(services, owner, gate):
    _, study = start(services, owner)
    held(services, owner, study)
    services.studies.stop(owner, study)
    stopped = services.studies.view(owner, study)
    assert stopped.progress.state == "stopped"
    assert len(stopped.progress.value.dataset) == 112
    gate.touch()
    services.studies.resume(owner, study)
    finished = ended(services, owner, study)
    assert finished.progress.state == "done"
    assert finished.revision != stopped.revision


def test_a_visitor_may_run_only_so_many_studies(services, owner, gate):
    studies = [start(services, owner, settings=replace(QUICK, seed=seed))[1] for seed in (1, 2)]
    with pytest.raises(InputError, match="2 studies at a time"):
        start(services, owner)
    services.my_data.delete(owner, studies[0])
    assert start(services, owner)


def test_unusable_settings_are_refused_at_once(services, owner):
    with pytest.raises(InputError):
        start(services, owner, settings=replace(QUICK, folds=10**6))
    assert not services.my_data.holdings(owner)[0].studies


def test_openings_count_across_seeds_uploads_and_deletions(services, owner):
    first = finish(services, owner)
    opened = open_test(services, owner, first)
    assert opened.revision != first.revision
    assert open_test(services, owner, first).progress.value.openings == 1
    study = open_test(services, owner, first, "baseline").progress.value
    assert [test.model for test in study.final_tests] == ["linear", "baseline"]

    services.my_data.delete(owner, first.source.id)
    again = finish(services, owner, table(name="b.csv", reverse=True), replace(QUICK, seed=7))
    assert open_test(services, owner, again).progress.value.openings == 3
    assert finish(services, owner, table(shift=1)).progress.value.openings == 0
    assert finish(services, f"{owner}'s neighbour").progress.value.openings == 0


def test_lessons_never_see_a_sealed_molecule(services, owner):
    def in_lessons():
        return set(services.sources.compute(owner, source, structures, wait=60).value.split())

    source = services.sources.upload(owner, table()).id
    whole = in_lessons()
    views = [finish(services, owner, settings=replace(QUICK, seed=seed)) for seed in (1, 2)]
    first, second = (
        {smiles for smiles, sealed in zip(s.dataset.smiles, s.sealed, strict=True) if sealed}
        for s in (view.progress.value for view in views)
    )
    assert first - second
    assert in_lessons() == whole - first - second
    services.sources.prepare(owner, source, DataOptions(standardise=False), wait=60)
    assert in_lessons() == whole - first - second
    open_test(services, owner, views[0])
    assert in_lessons() == whole - second


def test_a_diagnosis_keeps_the_final_test(services, owner):
    view = open_test(services, owner, finish(services, owner))
    services.studies.diagnose(owner, view.id)
    assert services.studies.view(owner, view.id).progress.value is not None
    study = ended(services, owner, view.id).progress.value
    assert study.settings.diagnose
    assert [test.model for test in study.final_tests] == ["linear"]


def test_a_saved_study_reopens_whole_for_someone_else(services, owner):
    view = open_test(services, owner, finish(services, owner))
    file, other = services.my_data.download(owner, view.id), f"{owner}'s reviewer"
    assert file.name == "series.heldout"
    reopened = services.studies.view(other, services.studies.reopen(other, file))
    assert exactly(reopened.progress.value) == exactly(view.progress.value)
    assert (reopened.progress.state, reopened.read_only) == ("done", False)
    assert services.sources.compute(other, reopened.source.id, structures, wait=60).value
    assert open_test(services, other, reopened, "baseline").progress.value.openings == 2
    services.my_data.delete(other, reopened.id)
    assert services.my_data.holdings(other) == []


def test_a_file_that_is_no_saved_study_is_not_kept(services, owner):
    with pytest.raises(InputError, match="not a saved study"):
        services.studies.reopen(owner, File("x.heldout", table().content))
    assert services.my_data.holdings(owner) == []
