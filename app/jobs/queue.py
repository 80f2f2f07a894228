"""Who goes next: the most urgent task, then the visitor who has had least, then the first come."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.jobs.calls import Failure, trace_of
from app.jobs.graph import Graph, Node
from app.jobs.pool import DIED, Worker
from core.tasks import Urgency

log = logging.getLogger(__name__)

# Visitors take turns of this many worker-seconds. Finer turns would make everyone finish last.
TURN_SECONDS = 5.0
# Restarting a worker costs about this much, so a task that nobody wants gets as long to end.
_GRACE_SECONDS = 2.0
_WATCH_SECONDS = 0.25


@dataclass(eq=False)
class Ticket:
    """A job's standing in the queue."""

    owner: str
    floor: Urgency = Urgency.WAITING  # none of its tasks counts as more urgent than this
    wanted: dict[Node, Urgency] = field(default_factory=dict)  # unfinished, most urgent first
    finished: list[Node] = field(default_factory=list)  # since the job last looked
    news: threading.Event = field(default_factory=threading.Event)
    served: bool = False


@dataclass(eq=False)
class _Lane:
    worker: Worker
    least_urgent: Urgency
    node: Node | None = None
    since: float = 0.0
    first_clock: float = 0.0  # the worker's own, when this task was first seen running
    verdict: Failure | None = None  # why it was interrupted


class Queue:
    def __init__(
        self,
        graph: Graph,
        workers: Sequence[Worker],
        express: Sequence[Worker] = (),
        task_seconds: float = float("inf"),
        task_bytes: float = float("inf"),
    ) -> None:
        """Express workers take only what someone is waiting for, so no study can hold that up."""
        self.graph = graph
        self._task_seconds, self._task_bytes = task_seconds, task_bytes
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._tickets: list[Ticket] = []
        self._used: dict[str, Counter[Urgency]] = {}  # milliseconds, while the owner has a job
        self._lanes = [_Lane(worker, Urgency.WAITING) for worker in express]
        self._lanes += [_Lane(worker, max(Urgency)) for worker in workers]
        self._threads = [
            threading.Thread(target=self._serve, args=[lane], daemon=True) for lane in self._lanes
        ]
        self._threads.append(threading.Thread(target=self._watch, daemon=True))
        for thread in self._threads:
            thread.start()

    def join(self, ticket: Ticket) -> None:
        with self._changed:
            self._tickets.append(ticket)
            self._used.setdefault(ticket.owner, Counter())

    def leave(self, ticket: Ticket) -> None:
        with self._changed:
            self._tickets.remove(ticket)
            ticket.wanted, ticket.finished = {}, []
            if all(other.owner != ticket.owner for other in self._tickets):
                del self._used[ticket.owner]

    def want(self, ticket: Ticket, nodes: dict[Node, Urgency]) -> None:
        with self._changed:
            ticket.wanted = {node: urgency for node, urgency in nodes.items() if not node.finished}
            ticket.finished = [node for node in nodes if node not in ticket.wanted]
            self._changed.notify_all()

    def hurry(self, ticket: Ticket) -> None:
        with self._changed:
            ticket.floor = Urgency.WAITING
            self._changed.notify_all()

    def collect(self, ticket: Ticket) -> list[Node]:
        with self._changed:
            finished, ticket.finished = ticket.finished, []
            return finished

    def place(self, ticket: Ticket) -> int:
        """How many jobs go before this one; none while a worker is on it."""
        with self._changed:
            if not ticket.wanted or any(lane.node in ticket.wanted for lane in self._lanes):
                return 0
            waiting = [other for other in self._tickets if other.wanted]
            waiting.sort(key=lambda other: self._rank(other, next(iter(other.wanted.values()))))
            return waiting.index(ticket)

    @property
    def length(self) -> int:
        return len(self._tickets)

    def is_idle(self) -> bool:
        with self._changed:
            return not any(ticket.wanted for ticket in self._tickets)

    def is_healthy(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        for thread in self._threads:
            while thread.is_alive():
                for lane in self._lanes:
                    lane.worker.interrupt()
                thread.join(_WATCH_SECONDS)

    def _rank(self, ticket: Ticket, urgency: Urgency) -> tuple[Urgency, int]:
        urgency = max(urgency, ticket.floor)
        return urgency, int(self._used[ticket.owner][urgency] / 1000 / TURN_SECONDS)

    def _next(self, lane: _Lane) -> tuple[Ticket, Node] | None:
        offers = []
        for ticket in self._tickets:
            for node, urgency in ticket.wanted.items():
                if max(urgency, ticket.floor) > lane.least_urgent:
                    break
                if not node.running and all(needed.finished for needed in node.inputs()):
                    offers.append((self._rank(ticket, urgency), ticket, node))
                    break
        return min(offers, key=lambda offer: offer[0])[1:] if offers else None

    def _serve(self, lane: _Lane) -> None:
        try:
            while not self._closed.is_set():
                self._serve_one(lane)
        finally:
            lane.worker.close()

    def _serve_one(self, lane: _Lane) -> None:
        lane.worker.start()
        with self._changed:
            while not self._closed.is_set() and not (chosen := self._next(lane)):
                self._changed.wait()
            if self._closed.is_set() or not chosen:
                return
            ticket, node = chosen
            urgency = max(ticket.wanted[node], ticket.floor)
            ticket.served = node.running = True
            lane.node, lane.since = node, time.monotonic()
            lane.verdict, lane.first_clock = None, 0.0
        outcome = self._run(lane.worker, node)
        with self._changed:
            if ticket.owner in self._used:
                self._used[ticket.owner][urgency] += int((time.monotonic() - lane.since) * 1000)
            lane.node, node.running = None, False
            if outcome is DIED and lane.verdict:
                outcome = lane.verdict
            elif outcome is DIED:
                node.deaths += 1
            if not self._closed.is_set() and (outcome is not DIED or node.deaths > 1):
                self._finish(node, outcome)
            self._changed.notify_all()

    def _run(self, worker: Worker, node: Node) -> bytes | Failure:
        inputs = {needed.key: needed for needed in node.inputs()}
        for needed in inputs.values():
            if needed.failure:
                return Failure(needed.failure.kind, needed.failure.message)
        try:
            worker.start()  # it may have been killed while idle
            outcome = worker.run(node.call(), lambda keys: (inputs[key].read() for key in keys))
        except Exception as error:
            worker.close()
            outcome = Failure("bug", "The calculation could not be started.", trace_of(error))
        if isinstance(outcome, Failure) and outcome.trace:
            log.error("%s failed:\n%s", node.function, outcome.trace)
        return outcome

    def _finish(self, node: Node, outcome: bytes | Failure) -> None:
        if isinstance(outcome, Failure):
            node.failure = outcome
        else:
            node.data, node.size = outcome, len(outcome)
        node.finished = True
        for ticket in self._tickets:
            if ticket.wanted.pop(node, None) is not None:
                ticket.served = True
                ticket.finished.append(node)
                ticket.news.set()

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            for lane in self._lanes:
                since = lane.since
                if lane.node is None or lane.verdict:
                    continue
                memory, clock = lane.worker.usage()
                with self._changed:
                    if lane.node and lane.since == since:
                        lane.first_clock = lane.first_clock or clock
                        worked = clock - lane.first_clock
                        lane.verdict = self._reason_to_end(lane.node, since, worked, memory)
                        if lane.verdict:
                            lane.worker.interrupt()

    def _reason_to_end(
        self, node: Node, since: float, worked: float, memory: int
    ) -> Failure | None:
        seconds = time.monotonic() - since
        remedy = "Try fewer molecules or a quicker model."
        # A task's own limit is on working time, so that a busy machine cannot change a result.
        for taken, allowed in (worked, node.timeout), (seconds, self._task_seconds):
            if allowed and taken > allowed:
                return Failure("limit", f"One step took over the limit of {allowed:g} s. {remedy}")
        if memory > self._task_bytes:
            limit = f"{self._task_bytes / 1e6:,.0f} MB"
            return Failure("limit", f"One step needed over the limit of {limit}. {remedy}")
        wanted = any(node in ticket.wanted for ticket in self._tickets)
        # As a verdict, a death is not held against the task, which runs again if it is wanted.
        return DIED if not wanted and seconds > _GRACE_SECONDS else None
