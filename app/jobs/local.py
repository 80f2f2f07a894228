"""The site's queue and workers, for one command, with results in memory only."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from typing import cast

from app.jobs.cluster import cluster_workers
from app.jobs.graph import Graph, ResultCache
from app.jobs.job import Job
from app.jobs.pool import FITTING_LIBRARIES, LocalWorker, Worker
from app.jobs.queue import Queue
from app.settings import Settings, read_settings
from core.tasks import Flow
from pages.services import Pending

_REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Runner:
    queue: Queue

    def run[T](self, flow: Flow[T], on_progress: Callable[[Pending[T]], None] | None = None) -> T:
        """The flow's value, or its error. Progress comes without the value so far."""
        job = Job(self.queue, flow)
        try:
            while not job.wait(_REPORT_SECONDS):
                if on_progress:
                    on_progress(job.progress(with_partial=False))
        finally:
            job.stop()
        if job.error:
            raise job.error
        if on_progress:
            on_progress(job.progress())
        return cast(T, job.value)


def workers_for(
    settings: Settings, niceness: int = 0, preload: Sequence[str] = FITTING_LIBRARIES
) -> AbstractContextManager[Sequence[Worker]]:
    if settings.dask_scheduler:
        return cluster_workers(settings.dask_scheduler, settings.workers)
    return nullcontext([LocalWorker(niceness, preload) for _ in range(settings.workers)])


@contextmanager
def local_runner(
    workers: int | None = None, preload: Sequence[str] = FITTING_LIBRARIES
) -> Iterator[Runner]:
    """Idle workers import `preload`. The site's limits on time and memory do not apply."""
    settings = read_settings()
    settings = settings.model_copy(update={"workers": workers or settings.workers})
    with (
        workers_for(settings, preload=preload) as pool,
        closing(Queue(Graph(ResultCache()), pool)) as queue,
    ):
        yield Runner(queue)
