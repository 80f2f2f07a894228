"""Similarity between molecules, from 0 to 1, in blocks that keep memory linear."""

from collections.abc import Callable, Iterator
from typing import Protocol

lazy import numpy as np

from core.arrays import Floats, Ints
from core.features.molecular import Fragments

_BLOCK_CELLS = 1_000_000
_SMALLEST_BLOCK = 64
# A token in more than this share of molecules is quicker through BLAS than as a sparse column.
_DENSE_SHARE = 0.03


class Similarity(Protocol):
    def against(self, columns: Ints) -> Callable[[Ints], Floats]:
        """A function from some molecules to their similarities to each of `columns`."""


def blocks(rows: int, columns: int) -> Iterator[slice]:
    step = max(_SMALLEST_BLOCK, _BLOCK_CELLS // max(columns, 1))
    return (slice(start, start + step) for start in range(0, rows, step))


class Tanimoto:
    """Count Tanimoto. Intersections are small whole numbers, so float32 holds them exactly."""

    def __init__(self, fragments: Fragments) -> None:
        matrix = fragments.matrix()
        frequency = np.bincount(fragments.tokens, minlength=matrix.shape[1])
        is_common = frequency > _DENSE_SHARE * matrix.shape[0]
        self._common = matrix[:, np.flatnonzero(is_common)].toarray()
        self._rare = matrix[:, np.flatnonzero(~is_common)]
        self._sizes = np.maximum(fragments.sizes, 1).astype(np.float32)

    def against(self, columns: Ints) -> Callable[[Ints], Floats]:
        common, rare = self._common[columns].T, self._rare[columns].T.tocsr()
        sizes = self._sizes[columns]

        def similarities(rows: Ints) -> Floats:
            shared: Floats = (self._rare[rows] @ rare).toarray()
            shared += self._common[rows] @ common
            either = np.add.outer(self._sizes[rows], sizes)
            either -= shared
            shared /= either
            return shared

        return similarities


def squared_distances(these: Floats, those: Floats) -> Floats:
    """Per coordinate, so that the scale does not grow with the number of features."""
    result: Floats = (-2 * these) @ those.T
    result += np.square(these).sum(axis=1)[:, None]
    result += np.square(those).sum(axis=1)
    result /= these.shape[1]
    return result.clip(0, out=result)


class Closeness:
    """1 / (1 + distance) between points."""

    def __init__(self, points: Floats) -> None:
        self._points = points

    def against(self, columns: Ints) -> Callable[[Ints], Floats]:
        targets = self._points[columns].astype(float)

        def similarities(rows: Ints) -> Floats:
            # Rounding keeps equal distances equal, whatever shape BLAS was given.
            squared = squared_distances(self._points[rows].astype(float), targets).round(9)
            result: Floats = 1 / (1 + np.sqrt(squared, dtype=np.float32))
            return result

        return similarities

    @staticmethod
    def distance(similarity: Floats) -> Floats:
        return 1 / similarity - 1
