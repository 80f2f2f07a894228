"""Where held-out or new molecules stand relative to a training set."""

from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Bools, Floats, Ints
from core.domain.methods import DOMAIN_METHODS, NEIGHBOURS, PERCENTILE, Reach
from core.features.inputs import Inputs
from core.features.neighbours import Neighbours, NeighbourSearch
from core.features.similarity import Closeness
from core.splits.folds import Fold

SHOWN_NEIGHBOURS = 3
_MOST_COMPONENTS = 8
_SAMPLE = 2000  # training molecules that are enough to set a percentile or a density


@dataclass(frozen=True)
class Placement:
    """A row per molecule; NaN and -1 for one that was not placed."""

    neighbours: Ints  # the nearest training molecules
    similarities: Floats  # count Tanimoto; without structures, 1 / (1 + distance)
    # Mean 5-neighbour distances, as multiples of the 95th percentile in training.
    by_structure: Floats
    by_descriptors: Floats

    @property
    def distance(self) -> Floats:
        """Above 1 is outside the domain."""
        return np.fmax(self.by_structure, self.by_descriptors)

    @property
    def inside(self) -> Bools:
        return self.distance <= 1


def place(inputs: Inputs, fold: Fold) -> Placement:
    """The default domain, for the fold's test rows: near in structure and in descriptors."""
    own = _sample(fold.train)

    def near(search: NeighbourSearch) -> tuple[Neighbours, Floats]:
        count = min(NEIGHBOURS, len(fold.train) - 1)
        among_training = search.nearest(own, fold.train, count, apart=np.arange(len(inputs)))
        return search.nearest(fold.test, fold.train, count), among_training.similarities

    def relative(distances: Floats, among_training: Floats) -> Floats:
        limit = max(float(np.percentile(among_training.mean(axis=1), PERCENTILE)), 1e-6)
        result: Floats = distances.mean(axis=1) / limit
        return result

    nearest, typical = near(inputs.point_search(fold.train))
    by_descriptors = relative(Closeness.distance(nearest.similarities), Closeness.distance(typical))
    by_structure: Floats = np.full(len(fold.test), np.nan, np.float32)
    if inputs.features is not None:
        nearest, typical = near(inputs.structure_search)
        by_structure = relative(1 - nearest.similarities, 1 - typical)
    shown = np.s_[:, :SHOWN_NEIGHBOURS]
    return Placement(
        nearest.positions[shown], nearest.similarities[shown], by_structure, by_descriptors
    )


def place_folds(inputs: Inputs, folds: list[Fold]) -> Placement:
    """Every molecule of the dataset, against the training set of the fold that tests it."""
    shape = len(inputs), SHOWN_NEIGHBOURS
    whole = Placement(
        np.full(shape, -1, np.int32),
        np.full(shape, np.nan, np.float32),
        np.full(len(inputs), np.nan, np.float32),
        np.full(len(inputs), np.nan, np.float32),
    )
    for fold in folds:
        for name, part in vars(place(inputs, fold)).items():
            getattr(whole, name)[fold.test] = part
    return whole


def reach_by_method(inputs: Inputs, fold: Fold) -> dict[str, Reach]:
    """All five methods for the fold's test rows.

    Nearest neighbours is the default domain. The others work on a few principal components of
    the training descriptors, since leverage and density mean nothing in 200 dimensions.
    """
    points = inputs.points(fold.train).astype(float)
    points -= points[fold.train].mean(axis=0)
    count = max(1, min(_MOST_COMPONENTS, len(fold.train) // 10))
    if points.shape[1] > count:
        _, directions = np.linalg.eigh(points[fold.train].T @ points[fold.train])
        points = points @ directions[:, -count:]
    reaches = {"knn": Reach(place(inputs, fold).distance, 1.0)}
    for name, method in DOMAIN_METHODS.items():
        if name not in reaches:
            train = _sample(fold.train) if name == "density" else fold.train
            reaches[name] = method.measure(points[train], points[fold.test])
    return reaches


def _sample(train: Ints) -> Ints:
    return train[:: -(-len(train) // _SAMPLE)]
