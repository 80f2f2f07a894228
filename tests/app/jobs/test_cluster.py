"""The same study on a real Dask cluster."""

from distributed import LocalCluster

from app.jobs.local import local_runner
from core.study.plan import run_study
from core.tasks import Step, Task
from tests.app import errands
from tests.app.small_study import exactly, finish

ONE_THREAD = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}


def test_scores_match_the_pool_though_a_worker_is_killed(services, tmp_path, monkeypatch):
    expected = finish(services, "on the pool").progress.value
    deaths = tmp_path / "deaths"

    def with_a_death(flow):
        """A task that kills its worker joins the study's first fits."""
        results, is_armed = None, True
        while True:
            try:
                step = flow.send(results)
            except StopIteration as finished:
                return finished.value
            if is_armed and step.partial:
                fatal, is_armed = Task(errands.die_at_first, (str(deaths), 1)), False
                step = Step(step.label, [*step.tasks, fatal])
            results = yield step

    with LocalCluster(n_workers=2, silence_logs=50, **ONE_THREAD) as cluster:
        monkeypatch.setenv("HELDOUT_DASK_SCHEDULER", cluster.scheduler_address)
        with local_runner() as runner:
            study = runner.run(with_a_death(run_study(expected.dataset, expected.settings)))
            assert "distributed" in runner.run(errands.outcome_of(Task(errands.loaded_modules, ())))
    assert deaths.read_text() == "xx"
    assert exactly(study) == exactly(expected)
