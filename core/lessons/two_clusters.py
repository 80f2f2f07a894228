"""Two clusters of training points, and each domain method's boundary around them."""

from functools import lru_cache

lazy import numpy as np

from core.arrays import Floats
from core.domain import methods

MEMBERS = 25
MOST_QUERIES = 30
X_REACH, Y_REACH = 8, 4.5
BANDWIDTH = 0.7


def training_points(separation: float, seed: int) -> Floats:
    scatter = 0.6 * np.random.default_rng(seed).normal(size=(2 * MEMBERS, 2))
    result: Floats = scatter + np.repeat([[-separation / 2, 0], [separation / 2, 0]], MEMBERS, 0)
    return result


def query_points(count: int, seed: int) -> Floats:
    return np.random.default_rng(seed + 1).uniform((-7, -3), (7, 3), (MOST_QUERIES, 2))[:count]


def distances(method: str, train: Floats, queries: Floats) -> Floats:
    match method:
        case "knn":
            return methods.neighbour_distance(train, queries, 3).distances
        case "density":
            return methods.sparseness(train, queries, BANDWIDTH).distances
    return methods.DOMAIN_METHODS[method].measure(train, queries).distances


def limit(method: str, threshold: float) -> float:
    """The threshold on the method's own scale. At 2, the box and leverage have their usual ones."""
    match method:
        case "box":
            return threshold / 2
        case "leverage":
            return threshold / 2 * 3 * 3 / (2 * MEMBERS)
        case "density":
            return 1.5 + threshold**2 / 2
    return threshold


@lru_cache(maxsize=128)
def landscape(method: str, separation: float, seed: int) -> tuple[Floats, Floats, Floats]:
    """Distances over a grid: its x, its y, and a row for each y."""
    x, y = np.linspace(-X_REACH, X_REACH, 49), np.linspace(-Y_REACH, Y_REACH, 37)
    grid = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    return x, y, distances(method, training_points(separation, seed), grid).reshape(len(y), -1)
