"""Real worker processes, and what happens when they fail."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from app.jobs.graph import Graph, ResultCache
from app.jobs.job import Job
from app.jobs.local import Runner, local_runner
from app.jobs.pool import LocalWorker
from app.jobs.queue import Queue
from core.data import structures
from core.data.options import DataOptions, File, Limits
from core.data.prepare import prepare
from core.errors import InputError
from core.tasks import Given, Step, Task, result_of, run_here
from tests.app import errands
from tests.app.errands import is_gone, outcome_of, wait_for


@pytest.fixture(scope="module")
def runner():
    with local_runner(workers=2, preload=()) as runner:
        yield runner


def spinning_process(path):
    return int(wait_for(lambda: path.exists() and path.read_text()))


def test_workers_agree_with_running_in_this_process(runner):
    def flow():
        made, given = Task(errands.ramp, (50_000,)), Given(np.ones(5000))
        parts = [Task(errands.total, (values, i)) for values in (made, given) for i in range(9)]
        whole = Task(errands.add_up, (tuple(parts),))
        results = yield Step("Adding", [whole])
        return results[whole], results[parts[0]]

    seen = []
    assert runner.run(flow(), seen.append) == run_here(flow())
    assert (seen[-1].state, seen[-1].fraction) == ("done", 1)


def test_bad_input_reaches_the_caller_through_tasks_that_need_it(runner):
    refused = Task(errands.refuse, ("No target column.",))
    with pytest.raises(InputError, match="No target column"):
        runner.run(result_of(Task(errands.add_up, ((refused,),)), "Adding"))


def test_a_bug_fails_its_task_alone_and_logs_no_data(runner, caplog):
    assert "ValueError" in runner.run(outcome_of(Task(errands.stumble, ("c1ccccc1Br",))))
    assert "in stumble" in caplog.text
    assert "c1ccccc1Br" not in caplog.text


def test_an_input_of_the_wrong_type_does_not_confuse_the_next_task(runner):
    wrong = Task(errands.total, (Given("text"), Given(1.0)))
    assert "ValidationError" in runner.run(outcome_of(wrong))
    for text in "ab":
        assert runner.run(outcome_of(Task(errands.echo, (text,)))) == text


def test_a_killed_worker_costs_one_retry(runner, tmp_path):
    once, always = tmp_path / "once", tmp_path / "always"
    assert runner.run(outcome_of(Task(errands.die_at_first, (str(once), 1)))) == 2
    assert "crashed" in runner.run(outcome_of(Task(errands.die_at_first, (str(always), 9))))
    assert always.read_text() == "xx"


def test_a_hung_task_is_ended_and_not_tried_again(runner, tmp_path):
    task = Task(errands.spin, (str(tmp_path / "pid"),), timeout=0.05)
    assert "limit of 0.05 s" in runner.run(outcome_of(task))
    assert is_gone(spinning_process(tmp_path / "pid"))


def test_time_spent_off_the_processor_is_not_held_against_a_task(runner):
    assert runner.run(outcome_of(Task(errands.nap, (1.0,), timeout=0.4))) == 1.0


def test_a_task_that_nobody_wants_is_ended(runner, tmp_path):
    job = Job(runner.queue, outcome_of(Task(errands.spin, (str(tmp_path / "pid"),))))
    pid = spinning_process(tmp_path / "pid")
    job.stop()
    wait_for(lambda: is_gone(pid))


@pytest.mark.parametrize(
    ("limit", "task", "message"),
    [
        ({"task_bytes": 100e6}, Task(errands.hoard, (150_000_000,)), "limit of 100 MB"),
        ({"task_seconds": 0.3}, Task(errands.nap, (30,)), "limit of 0.3 s"),
    ],
)
def test_the_servers_limits_end_a_task_with_a_message(limit, task, message):
    with closing(Queue(Graph(ResultCache()), [LocalWorker()], **limit)) as queue:
        assert message in Runner(queue).run(outcome_of(task))


def test_workers_load_nothing_of_the_web(runner):
    loaded = runner.run(outcome_of(Task(errands.loaded_modules, ())))
    assert not {"dash", "flask", "waitress", "pydantic", "typer"} & set(loaded)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it ends when the C call does")
def test_a_busy_worker_dies_with_its_parent(tmp_path, pytestconfig):
    program = (
        "import sys; from app.jobs.local import local_runner; from tests.app.errands import *\n"
        "with local_runner(1, ()) as runner: runner.run(outcome_of(Task(spin, (sys.argv[1],))))"
    )
    command = [sys.executable, "-c", program, tmp_path / "pid"]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath) as parent:
        try:
            pid = spinning_process(tmp_path / "pid")
        finally:
            parent.kill()
    wait_for(lambda: is_gone(pid), seconds=10)


def test_a_structure_that_crashes_or_hangs_costs_only_its_own_row(runner, monkeypatch):
    monkeypatch.setattr(structures, "parse_structures", errands.parse_or_fail)
    file = File("table.csv", b"smiles,y\nCCBr,1.5\nCCN,2.5\nCCI,3.5\nCCO,4.5")
    dataset = runner.run(prepare(file, DataOptions(), Limits())).dataset
    assert (dataset.smiles, dataset.values.tolist()) == (("CCN", "CCO"), [2.5, 4.5])
    assert {note.line: note.code for note in dataset.account.dropped} == {
        2: "crashed",
        4: "crashed",
    }
