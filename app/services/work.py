"""The site's queue, and the short jobs that pages ask for again and again."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from app.jobs.engine import engine_version
from app.jobs.graph import Graph
from app.jobs.job import Job
from app.jobs.local import workers_for
from app.jobs.pool import FITTING_LIBRARIES, LocalWorker
from app.jobs.queue import Queue
from app.settings import MB, Settings
from app.store.cache import DiskCache
from core.errors import InputError
from core.tasks import Flow, Urgency
from pages.services import Pending, Visitor

MOST_WAITING = 28  # requests that may hold a thread while they wait
_NICENESS = 6  # a quarter of the priority of pages; much lower, and a busy machine starves studies
_LONGEST_WAIT = 60.0
_JOBS_PER_VISITOR = 200
_ABANDONED_SECONDS = 15.0
_JOBS_IN_ALL = 1000
_REMEMBERED_JOBS = 2000
_REMEMBERED_BYTES = 200 * MB
_RETRY_SECONDS = 30.0

BUSY = "The server has too much work waiting. Try again in a few minutes."

# Work that nobody has asked for yet gives way to all other.
unhurried = ContextVar("unhurried", default=False)


@contextmanager
def open_queue(settings: Settings, cache: DiskCache) -> Iterator[Queue]:
    with workers_for(settings, _NICENESS, FITTING_LIBRARIES) as workers:
        queue = Queue(
            Graph(cache, engine_version()),
            workers,
            express=[LocalWorker(_NICENESS // 2, FITTING_LIBRARIES)],
            task_seconds=settings.max_task_seconds,
            task_bytes=settings.max_task_mb * MB,
        )
        with closing(queue):
            yield queue


@dataclass
class _Remembered:
    job: Job[Any]
    wanted_until: float = 0.0
    size: int = 0


class Work:
    def __init__(self, queue: Queue, cache: DiskCache) -> None:
        self.queue, self._cache = queue, cache
        self._lock = threading.Lock()
        self._jobs: dict[tuple[str, Hashable], _Remembered] = {}  # least recently asked first
        self._waiting = threading.Semaphore(MOST_WAITING)

    def ask[T](
        self,
        visitor: Visitor,
        scope: str,
        key: Hashable,
        make_flow: Callable[[], Flow[T]],
        wait: float = 0,
    ) -> Pending[T]:
        """Start the job unless it is known, and say how it stands."""
        job = self._job(visitor, scope, key, make_flow, min(wait, _LONGEST_WAIT))
        if wait > 0 and not job.ended and self._waiting.acquire(blocking=False):
            try:
                job.wait(min(wait, _LONGEST_WAIT))
            finally:
                self._waiting.release()
        if job.ended and job.outcome == "stopped":
            return Pending("queued")  # it made way, and starts again when next asked for
        return job.progress()

    def finish[T](
        self, visitor: Visitor, scope: str, key: Hashable, make_flow: Callable[[], Flow[T]]
    ) -> T:
        """The job's value, for a request that cannot go on without it."""
        job = self._job(visitor, scope, key, make_flow, _LONGEST_WAIT)
        job.wait(_LONGEST_WAIT)
        if job.outcome != "done" or job.value is None:
            raise InputError(job.message or "The file is still being read. Try again shortly.")
        return job.value

    def ahead(
        self, visitor: Visitor, scope: str, key: Hashable, make_flow: Callable[[], Flow[Any]]
    ) -> None:
        """If the workers are idle, fill the cache with what will probably be asked for next."""

        def flow() -> Flow[None]:
            yield from make_flow()

        if self.queue.is_idle():
            with unhurried.set(True):
                self._job(visitor, scope, ("ahead", key), flow, 0)

    def forget(self, scope: str) -> None:
        """Stop a scope's jobs, and drop their results from memory and from disk."""
        with self._lock:
            jobs = [self._jobs.pop(key).job for key in list(self._jobs) if key[0] == scope]
        _stop_all(jobs)
        self._cache.forget(scope)

    def close(self) -> None:
        with self._lock:
            jobs = [entry.job for entry in self._jobs.values()]
        _stop_all(jobs)

    def _job[T](
        self,
        visitor: Visitor,
        scope: str,
        key: Hashable,
        make_flow: Callable[[], Flow[T]],
        wait: float,
    ) -> Job[T]:
        def flow() -> Flow[T]:  # so that even its first line runs in the job's thread
            return (yield from make_flow())

        floor = Urgency.REFINEMENT if unhurried.get() else Urgency.WAITING
        with self._lock:
            entry = self._jobs.pop((scope, key), None)
            if entry is None or _is_spent(entry):
                self._make_room(visitor)
                entry = _Remembered(Job(self.queue, flow(), visitor, scope, floor))
            elif floor < entry.job.ticket.floor:
                self.queue.hurry(entry.job.ticket)
            entry.wanted_until = max(entry.wanted_until, time.monotonic() + wait)
            self._jobs[scope, key] = entry
            return entry.job

    def _make_room(self, visitor: Visitor) -> None:
        running = [entry for entry in self._jobs.values() if not entry.job.ended]
        mine = [entry for entry in running if entry.job.ticket.owner == visitor]
        # Someone who drags a slider leaves jobs behind. They make way for the newer ones.
        for entry in mine[:-4]:
            if time.monotonic() > entry.wanted_until + _ABANDONED_SECONDS:
                entry.job.stop()
        if len(running) >= _JOBS_IN_ALL or len(mine) >= _JOBS_PER_VISITOR:
            raise InputError(BUSY)
        ended = {key: entry for key, entry in self._jobs.items() if entry.job.ended}
        for entry in ended.values():
            entry.size = entry.size or sum(entry.job.sizes.values())
        size = sum(entry.size for entry in ended.values())
        for key in list(ended)[:-4]:
            if size <= _REMEMBERED_BYTES and len(self._jobs) <= _REMEMBERED_JOBS:
                break
            size -= self._jobs.pop(key).size


def _is_spent(entry: _Remembered) -> bool:
    """A failure is remembered until it has been seen, and then gets another try."""
    if not entry.job.ended or entry.job.outcome == "done":
        return False
    return entry.job.outcome == "stopped" or time.monotonic() > entry.job.ended_at + _RETRY_SECONDS


def _stop_all(jobs: list[Job[Any]]) -> None:
    for job in jobs:
        job.stop()
    for job in jobs:
        job.wait()
