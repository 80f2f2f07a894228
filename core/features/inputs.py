"""All that describes a study's molecules, and the flow that computes it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import batched

lazy import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.features.columns import standardised
from core.features.molecular import Features, describe, featureless, join
from core.features.neighbours import NeighbourLists, NeighbourSearch, join_lists, list_neighbours
from core.features.similarity import Closeness, Tanimoto
from core.tasks import Flow, Given, Step, Task, Urgency, in_chunks

_CHUNK = 150
_SECONDS_PER_MOLECULE = 0.004
_PAIRS_PER_SECOND = 3e7
_PAIRS_PER_TASK = 1e8


@dataclass(frozen=True)
class Inputs:
    """No labels are in here. A table without structures has only `columns`."""

    features: Features | None = None
    columns: Floats | None = None  # the file's own, if they are the models' features
    by_structure: NeighbourLists | None = None
    by_descriptors: NeighbourLists | None = None

    def __len__(self) -> int:
        return len(self.columns if self.columns is not None else self.molecular.descriptors)

    @property
    def molecular(self) -> Features:
        if self.features is None:
            raise ValueError("This table has no structures.")
        return self.features

    def take(self, rows: Ints) -> Inputs:
        return Inputs(
            self.features and self.features.take(rows),
            None if self.columns is None else self.columns[rows],
        )

    def points(self, train: Ints) -> Floats:
        """Scaled coordinates: the file's columns if they are the features, else descriptors."""
        if self.columns is not None:
            return standardised(self.columns, train)
        return self.molecular.descriptors

    @cached_property
    def structure_search(self) -> NeighbourSearch:
        fragments = self.molecular.ecfp
        return NeighbourSearch(lambda: Tanimoto(fragments), len(self), self.by_structure)

    def point_search(self, train: Ints) -> NeighbourSearch:
        points = self.points(train)
        return NeighbourSearch(lambda: Closeness(points), len(self), self.by_descriptors)


def feature_columns(dataset: Dataset) -> Floats | None:
    names = dataset.feature_names
    return np.column_stack([dataset.columns[name] for name in names]) if names else None


def describe_in_chunks(
    structures: tuple[str, ...], urgency: Urgency, later_cost: float = 0
) -> Flow[tuple[Task[Features], ...]]:
    return (
        yield from in_chunks(
            "Describing the molecules",
            list(batched(structures, _CHUNK, strict=False)),
            lambda chunk: Task(describe, (chunk,), urgency, len(chunk) * _SECONDS_PER_MOLECULE),
            lambda _: Task(featureless, (), urgency),
            later_cost,
        )
    )


def compute_inputs(
    dataset: Dataset, urgency: Urgency = Urgency.FIRST_SCORES, later_cost: float = 0
) -> Flow[Task[Inputs]]:
    """The finished task that holds a dataset's `Inputs`, to pass to further tasks."""
    columns, count = Given(feature_columns(dataset)), len(dataset)
    parts: tuple[object, ...] = (None, columns, None, None)
    if dataset.has_structures:
        chunks = yield from describe_in_chunks(
            dataset.skeletons, urgency, later_cost + 2 * count**2 / _PAIRS_PER_SECOND
        )
        features = Task(join, (chunks,), urgency, 0.01)

        def lists(by_structure: bool) -> Task[NeighbourLists]:
            step = min(count, int(_PAIRS_PER_TASK / count))
            cost = step * count / _PAIRS_PER_SECOND
            pieces = tuple(
                Task(_list_some, (features, by_structure, start, step), urgency, cost)
                for start in range(0, count, step)
            )
            return Task(join_lists, (pieces,), urgency, 0.01)

        parts = (features, columns, lists(True), None if dataset.feature_names else lists(False))
    inputs = Task(gather, parts, urgency, 0.01)
    yield Step("Comparing the molecules", [inputs], later_cost)
    return inputs


def gather(
    features: Features | None,
    columns: Floats | None,
    by_structure: NeighbourLists | None,
    by_descriptors: NeighbourLists | None,
) -> Inputs:
    return Inputs(features, columns, by_structure, by_descriptors)


def _list_some(features: Features, by_structure: bool, start: int, count: int) -> NeighbourLists:
    everyone = np.arange(len(features.descriptors))
    similarity = Tanimoto(features.ecfp) if by_structure else Closeness(features.descriptors)
    return list_neighbours(similarity, everyone[start : start + count], everyone)
