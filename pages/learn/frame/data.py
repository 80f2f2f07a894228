"""Real molecules for a view: which dataset it may use, and the work that it asks of workers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from components.figures.style import Molecules
from core.arrays import Ints
from core.data.dataset import TaskKind
from core.data.options import DataOptions
from core.errors import InputError
from core.lessons.sample import Sample, esol_as_published, sample_of
from core.scoring.metrics import is_constant
from core.tasks import Flow
from pages.services import NotFoundError, Pending, Services, Source, Visitor

ESOL = "example:esol"
FEWEST_OF_A_CLASS = 10


class NotReadyError(Exception):
    """A worker is still at it. The page shows the progress and asks again."""

    def __init__(self, pending: Pending[Any]) -> None:
        self.pending = pending


@dataclass(frozen=True)
class Needs:
    """What a view asks of a dataset, and the example that it shows unless told otherwise."""

    task: TaskKind | None = "regression"
    example: str = ESOL
    dates: bool = False
    molecules: int = 30
    only_example: bool = False  # the view is about that example, so it has no picker

    def objection(self, sample: Sample) -> str | None:
        """Completes a sentence that starts with the dataset's name."""
        if self.task == "regression" and sample.target.task != self.task:
            return "has classes, and this view needs measured numbers"
        if self.task == "classification" and sample.target.task != self.task:
            return "has measured numbers, and this view needs two classes"
        if not sample.has_structures:
            return "has no structures, and this view needs them"
        if self.dates and not sample.has_dates:
            return "has no dates, and this view needs them"
        if len(sample) < self.molecules:
            return f"has {len(sample)} molecules to use, and this view needs {self.molecules}"
        if is_constant(sample.values):
            return "has the same value for every molecule"
        rarer = min(sample.values.sum(), (1 - sample.values).sum())
        if sample.target.task == "classification" and rarer < FEWEST_OF_A_CLASS:
            return f"has fewer than {FEWEST_OF_A_CLASS} molecules of one class"
        return None


@dataclass
class Data:
    """One dataset, for the length of one request."""

    services: Services
    visitor: Visitor
    source: Source
    wait: float
    results: dict[object, Any] = field(default_factory=dict)
    may_start_work: bool = True

    @cached_property
    def sample(self) -> Sample:
        if self.source.id != ESOL:
            return self.compute(sample_of)
        unmerged = DataOptions(merge_replicates=False)
        reading = self.services.sources.prepare(self.visitor, ESOL, unmerged, wait=self.wait)
        prepared = _finished(reading)
        if prepared.dataset is None:
            raise InputError(prepared.problem)
        return esol_as_published(prepared.dataset)

    def compute[T](self, flow: Callable[..., Flow[T]], *arguments: Any) -> T:
        """`flow(dataset, *arguments)` from the workers. Until it is there, the view waits."""
        key = (flow, arguments)
        result: T | None = self.results.get(key)
        if result is None:
            if not self.may_start_work:
                raise NotReadyError(Pending("queued"))
            result = _finished(
                self.services.sources.compute(
                    self.visitor, self.source.id, flow, *arguments, wait=self.wait
                )
            )
            self.results[key] = result
        return result

    def molecules(self, positions: Ints) -> Molecules:
        """For a trace that shows these positions of the sample."""
        keys, sample = positions.tolist(), self.sample
        return Molecules([sample.smiles[i] for i in keys], [sample.names[i] for i in keys], keys)


def _finished[T](pending: Pending[T]) -> T:
    if pending.state in ("queued", "running"):
        raise NotReadyError(pending)
    if pending.state != "done" or pending.value is None:
        raise InputError(pending.error or "The calculation was stopped. Reload to try again.")
    return pending.value


class Datasets:
    """Gives each view the dataset that was asked for or, with the reason, one that fits."""

    def __init__(self, services: Services) -> None:
        self._services = services
        # Uploads are never kept here: they can be changed, sealed, unshared or deleted.
        self._example_samples: dict[str, Sample] = {}

    def choose(self, needs: Needs, visitor: Visitor, wanted: str, wait: float) -> tuple[Data, str]:
        """The data, and what the reader should be told about it."""
        reason = ""
        if wanted and not needs.only_example:
            try:
                data = self._open(visitor, wanted, wait)
                objection = needs.objection(data.sample)
                if objection is None:
                    return data, _subsampling(data.sample)
                reason = f"{data.source.name} {objection}."
            except NotFoundError:
                reason = "The dataset in this link is private to its owner, or has been deleted."
            except InputError as error:
                reason = f"That dataset cannot be used yet. {error}"
        data = self._open(visitor, needs.example, wait)
        return data, reason and f"{reason} Here is {data.source.name} instead."

    def _open(self, visitor: Visitor, source_id: str, wait: float) -> Data:
        source = self._services.sources.find(visitor, source_id)
        data = Data(self._services, visitor, source, wait)
        if source.kind == "example":
            data.sample = self._example_samples.get(source.id) or data.sample
            self._example_samples[source.id] = data.sample
        return data


def _subsampling(sample: Sample) -> str:
    if len(sample) == sample.total:
        return ""
    return f"To stay quick, this uses a random sample of the {sample.total:,} molecules."
