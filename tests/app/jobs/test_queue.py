"""The order of work, with workers that finish a task only when told to."""

import gc
import weakref
from queue import SimpleQueue

import pytest

from app.jobs import queue as queue_module
from app.jobs.calls import Executor
from app.jobs.codec import decode
from app.jobs.graph import Graph, ResultCache
from app.jobs.job import Job
from app.jobs.pool import DIED
from app.jobs.queue import Queue
from core.tasks import Step, Task, Urgency, result_of
from tests.app.errands import echo, ramp, wait_for


class HeldWorker:
    def __init__(self):
        self.started, self.orders = SimpleQueue(), SimpleQueue()

    def run(self, call, fetch):
        outcome = Executor().run(call, fetch)
        self.started.put(outcome)
        return outcome if self.orders.get() else DIED

    def holds(self):
        return decode(self.started.get(timeout=20), str)

    def finish(self):
        self.orders.put(True)

    def next_few(self, count):
        """Finish the task in hand, and name those that follow."""
        return [self.finish() or self.holds() for _ in range(count)]

    def interrupt(self):
        self.orders.put(False)

    def usage(self):
        return 0, 0.0

    def start(self):
        pass

    close = start


@pytest.fixture
def worker():
    return HeldWorker()


@pytest.fixture
def queue(worker):
    queue = Queue(Graph(ResultCache()), [worker])
    yield queue
    queue.close()


def say(text, urgency=Urgency.FIRST_PASS):
    return Task(echo, (text,), urgency)


def submit(queue, owner, *tasks, **options):
    def flow():
        def so_far(results):
            return [results[task] for task in tasks if task in results]

        return so_far((yield Step("Saying", tasks, partial=so_far)))

    job = Job(queue, flow(), owner, **options)
    wait_for(lambda: job.ticket.wanted)
    return job


def test_first_scores_of_a_newcomer_go_before_refinements(queue, worker):
    submit(queue, "a", say("a3", Urgency.REFINEMENT), say("a2"), say("a1", Urgency.FIRST_SCORES))
    assert worker.holds() == "a1"
    submit(queue, "b", say("b3", Urgency.REFINEMENT), say("b1", Urgency.FIRST_SCORES), say("b2"))
    assert worker.next_few(5) == ["b1", "a2", "b2", "a3", "b3"]


def test_a_visitor_with_many_jobs_gets_no_more_turns(queue, worker, monkeypatch):
    monkeypatch.setattr(queue_module, "TURN_SECONDS", 1e-4)
    submit(queue, "a", say("a1"), say("a2"))
    assert worker.holds() == "a1"
    submit(queue, "a", say("a3"))
    last = submit(queue, "b", say("b1"))
    last.wait(0.01)
    assert worker.next_few(3) == ["b1", "a2", "a3"]


def test_waiting_jobs_know_their_place(queue, worker):
    jobs = [submit(queue, owner, say(owner)) for owner in "abc"]
    worker.holds()
    seen = [(job.progress().state, job.progress().place) for job in jobs]
    assert seen == [("running", 0), ("queued", 1), ("queued", 2)]


def test_what_an_urgent_task_needs_is_as_urgent(queue, worker):
    needed = say("needed", Urgency.REFINEMENT)
    submit(queue, "a", say("other"), Task(echo, (needed,), Urgency.FIRST_SCORES))
    assert [worker.holds(), *worker.next_few(2)] == ["needed", "needed", "other"]


def test_unhurried_work_gives_way_until_someone_waits_for_it(queue, worker):
    submit(queue, "a", say("a1"), say("a2"), say("a3"))
    worker.holds()
    chore = submit(queue, "b", say("chore", Urgency.WAITING), floor=Urgency.REFINEMENT)
    assert worker.next_few(1) == ["a2"]
    queue.hurry(chore.ticket)
    assert worker.next_few(1) == ["chore"]


def test_an_express_worker_stays_free_for_someone_waiting(worker):
    express = HeldWorker()
    queue = Queue(Graph(ResultCache()), [worker], [express])
    submit(queue, "a", say("a1", Urgency.FIRST_SCORES), say("a2", Urgency.FIRST_SCORES))
    assert worker.holds() == "a1"
    submit(queue, "b", say("lesson", Urgency.WAITING))
    assert express.holds() == "lesson"
    queue.close()


def test_the_same_task_runs_once_and_outlives_its_first_job(queue, worker):
    first, second = submit(queue, "a", say("same")), submit(queue, "b", say("same"))
    worker.holds()
    first.stop()
    first.wait()
    worker.finish()
    assert second.wait(20)
    assert second.value == ["same"]
    assert worker.started.empty()


def test_results_fill_in_and_a_stop_keeps_them(queue, worker):
    job = submit(queue, "a", *map(say, "1234"))
    worker.holds()
    worker.next_few(1)
    wait_for(lambda: job.progress().value == ["1"])
    assert job.progress().fraction == pytest.approx(0.25)
    worker.next_few(1)
    wait_for(lambda: job.fraction > 0.4)
    job.stop(keep_partial=True)
    job.wait()
    assert (job.progress().state, job.value) == ("stopped", ["1", "2"])


def test_a_result_is_freed_once_the_flow_lets_go_of_its_task(queue, worker):
    def flow():
        big = weakref.ref((yield from result_of(Task(ramp, (1000,)), "Making")))
        for text in "12":
            yield Step("Going on", [say(text)])
        return big() is None

    gc.disable()
    try:
        job = Job(queue, flow())
        for _ in range(3):
            worker.finish()
        job.wait(20)
    finally:
        gc.enable()
    assert job.value is True
