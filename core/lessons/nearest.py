"""The plainest nearest-neighbour model, for a few features."""

lazy import numpy as np

from core.arrays import Floats
from core.features.similarity import squared_distances


def nearest_mean(
    train: Floats, values: Floats, queries: Floats, count: int
) -> tuple[Floats, Floats]:
    """Each query's prediction, and its distance from the nearest training point."""
    squared = squared_distances(queries, train)
    nearest = squared.argpartition(count - 1, axis=1)[:, :count]
    return values[nearest].mean(axis=1), np.sqrt(squared.min(axis=1) * train.shape[1])
