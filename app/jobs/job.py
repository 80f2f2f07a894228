"""One flow, driven through the queue by a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from app.jobs.graph import Node
from app.jobs.queue import Queue, Ticket
from core.errors import InputError
from core.tasks import Flow, Step, Task, TaskFailedError, Urgency
from pages.services import Pending, State

log = logging.getLogger(__name__)

_HELD_BYTES = 100_000  # a larger result is read back from the cache when it is needed
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.3, 15.0  # seconds between a job's values-so-far
_PARTIAL_SHARE = 0.15  # of this process's time, for the values-so-far of all jobs together


@dataclass(frozen=True)
class _Results:
    node_of: Callable[[Task[Any]], Node]
    sizes: dict[str, int]
    pending: frozenset[Node] = frozenset()  # fixed, so that a reader sees one moment

    def _ended(self, task: Task[Any]) -> Node | None:
        node = self.node_of(task)
        return node if node.finished and node not in self.pending else None

    def __contains__(self, task: Task[Any]) -> bool:
        node = self._ended(task)
        return node is not None and node.failure is None

    def __getitem__[T](self, task: Task[T]) -> T:
        node = self._ended(task)
        if node is None:
            raise TaskFailedError("The calculation has not finished.")
        if node.failure:
            error = InputError if node.failure.kind == "input" else TaskFailedError
            raise error(node.failure.message)
        self.sizes[node.key] = node.size
        value: T = node.value()
        return value

    def failure(self, task: Task[Any]) -> str | None:
        node = self._ended(task)
        return node.failure.message if node and node.failure else None


class Job[T]:
    def __init__(
        self,
        queue: Queue,
        flow: Flow[T],
        owner: str = "",
        scope: str = "",
        floor: Urgency = Urgency.WAITING,
        on_end: Callable[[Job[T]], None] | None = None,
    ) -> None:
        """`on_end` runs, in the job's thread, before anyone waiting is told of the end."""
        self.ticket = Ticket(owner, floor)
        self.scope = scope
        self.outcome: State = "running"
        self.latest: tuple[int, T | None] = 0, None  # the value, after a count of its changes
        self.error: Exception | None = None
        self.message = ""
        self.fraction = self.ended_at = 0.0
        self.sizes: dict[str, int] = {}  # of the results that the flow has read
        self._queue, self._on_end = queue, on_end
        self._nodes: WeakKeyDictionary[Task[Any], Node] = WeakKeyDictionary()
        self._seen: WeakSet[Node] = WeakSet()
        self._ended = threading.Event()
        self._stopping = self._keep_partial = False
        self._in_flow = threading.Lock()  # a flow and its partials share state
        self._step: Step | None = None
        self._label = ""
        self._pending: frozenset[Node] = frozenset()
        self._partial_for: tuple[int, int] | None = None
        self._partial_due = 0.0
        self._steps = 0
        self._cost_done = self._cost_left = self._cost_computed = 0.0
        self._busy_since: float | None = None
        queue.join(self.ticket)
        threading.Thread(target=self._run, args=[flow], daemon=True).start()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended."""
        return self._ended.wait(seconds)

    @property
    def value(self) -> T | None:
        return self.latest[1]

    @property
    def ended(self) -> bool:
        return self._ended.is_set()

    def stop(self, keep_partial: bool = False) -> None:
        self._keep_partial, self._stopping = keep_partial, True
        self.ticket.news.set()

    def progress(self, with_partial: bool = True) -> Pending[T]:
        if self.ended:
            return Pending(self.outcome, self.value, fraction=self.fraction, error=self.message)
        due = with_partial and time.monotonic() >= self._partial_due
        if due and self._in_flow.acquire(blocking=False):
            try:
                self._refresh_partial()
            finally:
                self._in_flow.release()
        place = self._queue.place(self.ticket)
        if place and not self.ticket.served:
            return Pending("queued", self.value, self._label, self.fraction, place=place)
        return Pending(
            "running", self.value, self._label, self.fraction, self._seconds_left(), place
        )

    def _seconds_left(self) -> float | None:
        if self._busy_since is None or self._cost_computed < 0.03 * self._cost_left:
            return None
        elapsed = time.monotonic() - self._busy_since
        return self._cost_left * elapsed / self._cost_computed if self._cost_computed else None

    def _refresh_partial(self) -> None:
        step, pending = self._step, self._pending
        moment = self._steps, len(pending)
        if step is None or step.partial is None or moment == self._partial_for:
            return
        started = time.thread_time()
        self._partial_for = moment
        try:
            value = step.partial(_Results(self._node_of, self.sizes, pending))
            self.latest = self.latest[0] + 1, value
        except Exception:  # the flow itself will meet it, and report it
            log.exception("A value-so-far failed")
        pause = (time.thread_time() - started) * self._queue.length / _PARTIAL_SHARE
        self._partial_due = time.monotonic() + min(max(pause, _SHORTEST_PAUSE), _LONGEST_PAUSE)

    def _run(self, flow: Flow[T]) -> None:
        try:
            with self._queue.graph.cache.using(self.scope):
                self._drive(flow)
        except (InputError, TaskFailedError) as error:
            self.outcome, self.error, self.message = "failed", error, str(error)
            error.__traceback__ = None  # its frames would keep every result alive
        except Exception as error:
            log.exception("A job failed")
            self.outcome, self.error = "failed", error
            self.message = f"Heldout met an internal error ({type(error).__name__})."
        finally:
            self._queue.leave(self.ticket)
            with self._in_flow:
                flow.close()
                self._step, self._pending = None, frozenset()
                self._nodes.clear()
            try:
                if self._on_end:
                    self._on_end(self)
            finally:
                self._on_end, self.ended_at = None, time.monotonic()
                self._ended.set()

    def _drive(self, flow: Flow[T]) -> None:
        results: Any = None
        while not self._stopping:
            with self._in_flow:
                try:
                    self._begin(flow.send(results))
                except StopIteration as finished:
                    self.latest = self.latest[0] + 1, finished.value
                    self._step, self.outcome, self.fraction = None, "done", 1.0
                    return
            self._follow()
            results = _Results(self._node_of, self.sizes)
        with self._in_flow:
            if self._keep_partial:
                self._refresh_partial()
        self.outcome = "stopped"

    def _node_of(self, task: Task[Any]) -> Node:
        if task not in self._nodes:
            self._nodes[task] = self._queue.graph.node(task, self._node_of, self.scope)
        return self._nodes[task]

    def _begin(self, step: Step) -> None:
        urgencies: dict[Node, Urgency] = {}
        for task in sorted(step.tasks, key=lambda task: task.urgency):
            self._include(task, task.urgency, urgencies)
        self._seen.update(urgencies)
        self._step, self._label, self._steps = step, step.label, self._steps + 1
        known = [node for node in urgencies if node.finished]
        self._cost_left = step.later_cost + sum(node.cost for node in urgencies)
        self._cost_computed -= sum(node.cost for node in known)  # they say nothing of speed
        self._pending = frozenset(urgencies)
        self._queue.want(self.ticket, dict(sorted(urgencies.items(), key=lambda item: item[1])))
        self._take(self._queue.collect(self.ticket))

    def _include(self, task: Task[Any], urgency: Urgency, urgencies: dict[Node, Urgency]) -> None:
        """Add a task after those that it needs, which become at least as urgent."""
        node, urgency = self._node_of(task), min(urgency, task.urgency)
        if node in self._seen or (node in urgencies and urgencies[node] <= urgency):
            return
        for argument in task.arguments:
            for part in argument if isinstance(argument, tuple) else [argument]:
                if not isinstance(part, Task):
                    break
                self._include(part, urgency, urgencies)
        urgencies[node] = urgency

    def _follow(self) -> None:
        while self._pending and not self._stopping:
            if self._busy_since is None and not self._queue.place(self.ticket):
                self._busy_since = time.monotonic()
            self.ticket.news.wait()
            self.ticket.news.clear()
            self._take(self._queue.collect(self.ticket))

    def _take(self, finished: Iterable[Node]) -> None:
        finished = frozenset(finished)
        for node in finished:
            data = node.data
            kept = data is not None and node.cache.keep(self.scope, node.key, data)
            if kept and node.size > _HELD_BYTES:
                node.data = None
        cost = sum(node.cost for node in finished)
        self._pending -= finished
        self._cost_done += cost
        self._cost_computed += cost
        self._cost_left = max(self._cost_left - cost, 0.0)
        if total := self._cost_done + self._cost_left:
            self.fraction = min(self._cost_done / total, 0.99)
