"""Five ways to say how far a point lies from the training points."""

from collections.abc import Callable
from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Floats
from core.features.similarity import blocks, squared_distances

PERCENTILE = 95
NEIGHBOURS = 5


@dataclass(frozen=True)
class Reach:
    """A query is outside the domain when its distance exceeds the limit."""

    distances: Floats
    limit: float


def neighbour_distance(train: Floats, queries: Floats, count: int = NEIGHBOURS) -> Reach:
    """Mean distance to the nearest training points, against their own, self excluded."""
    count = min(count, len(train) - 1)

    def mean_of_nearest(distances: Floats, skipped: int) -> Floats:
        nearest = np.sort(np.partition(distances, count, axis=1)[:, : count + 1], axis=1)
        result: Floats = nearest[:, skipped : skipped + count].mean(axis=1)
        return result

    own = _by_distances(train, train, lambda distances: mean_of_nearest(distances, 1))
    return _reach(_by_distances(queries, train, lambda d: mean_of_nearest(d, 0)), own)


def centroid_distance(train: Floats, queries: Floats) -> Reach:
    centre = train.mean(axis=0)
    return _reach(np.linalg.norm(queries - centre, axis=1), np.linalg.norm(train - centre, axis=1))


def bounding_box(train: Floats, queries: Floats) -> Reach:
    """The farthest coordinate from the middle of the box, in half-widths."""
    low, high = train.min(axis=0), train.max(axis=0)
    offsets = np.maximum(queries - high, low - queries) / np.maximum((high - low) / 2, 1e-12)
    return Reach(1 + offsets.max(axis=1), 1.0)


def leverage(train: Floats, queries: Floats) -> Reach:
    """The hat matrix's diagonal with an intercept; the limit is 3(p + 1)/n, p being the rank."""
    centre = train.mean(axis=0)
    _, spreads, directions = np.linalg.svd(train - centre, full_matrices=False)
    kept = spreads > 1e-9 * spreads.max()
    whitened = (queries - centre) @ directions[kept].T / spreads[kept]
    hat = 1 / len(train) + np.square(whitened).sum(axis=1)
    return Reach(hat, 3 * (int(kept.sum()) + 1) / len(train))


def sparseness(train: Floats, queries: Floats, bandwidth: float | None = None) -> Reach:
    """Minus the log of a Gaussian kernel density, relative to the kernel's own peak."""
    count, dimensions = train.shape
    spread = float(np.sqrt(train.var(axis=0).mean())) or 1.0
    width = bandwidth or spread * count ** (-1 / (dimensions + 4))  # Scott's rule

    def surprise(distances: Floats, skipped: int) -> Floats:
        exponents = -0.5 * np.square(distances / width)
        if skipped:
            exponents[np.arange(len(exponents)), exponents.argmax(axis=1)] = -np.inf
        peak = exponents.max(axis=1)
        total = np.exp(exponents - peak[:, None]).sum(axis=1)
        result: Floats = -peak - np.log(total / (count - skipped))
        return result

    own = _by_distances(train, train, lambda distances: surprise(distances, 1))
    return _reach(_by_distances(queries, train, lambda distances: surprise(distances, 0)), own)


def _reach(distances: Floats, among_training: Floats) -> Reach:
    return Reach(distances, float(np.percentile(among_training, PERCENTILE)))


def _by_distances(points: Floats, train: Floats, reduce: Callable[[Floats], Floats]) -> Floats:
    result = np.empty(len(points))
    for block in blocks(len(points), len(train)):
        result[block] = reduce(np.sqrt(squared_distances(points[block], train) * train.shape[1]))
    return result


@dataclass(frozen=True)
class DomainMethod:
    label: str
    about: str
    measure: Callable[[Floats, Floats], Reach]


DOMAIN_METHODS = {
    "knn": DomainMethod(
        "Nearest neighbours", "Far from its five nearest training molecules.", neighbour_distance
    ),
    "centroid": DomainMethod(
        "Centroid", "Far from the average training molecule.", centroid_distance
    ),
    "box": DomainMethod("Bounding box", "Beyond the training range on some axis.", bounding_box),
    "leverage": DomainMethod("Leverage", "Would pull hard on a straight-line fit.", leverage),
    "density": DomainMethod("Density", "In a thinly populated region.", sparseness),
}
