"""Nearest neighbours: listed once for a study, then looked up for each fold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

lazy import numpy as np

from core.arrays import Bools, Floats, Ints
from core.features.similarity import Similarity, blocks

LISTED = 64
CLUSTER_SIMILARITY = 0.35  # Butina's cut: a Tanimoto distance of 0.65, inclusive


@dataclass(frozen=True)
class Neighbours:
    """A row per molecule, most similar first; equals come in the dataset's order."""

    positions: Ints
    similarities: Floats


@dataclass(frozen=True)
class NeighbourLists(Neighbours):
    close_counts: Ints  # molecules within Butina's cut, itself included, listed or not


def most_similar(similarities: Floats, count: int) -> tuple[Ints, Floats]:
    # Non-negative floats sort as their bits do, so one integer holds similarity and tie-break.
    keys = (-similarities.view(np.int32)).astype(np.int64)
    keys <<= 32
    keys |= np.arange(similarities.shape[1])
    keys.partition(count - 1, axis=1)
    best = np.sort(keys[:, :count], axis=1).astype(np.int32)
    return best, np.take_along_axis(similarities, best, axis=1)


def list_neighbours(similarity: Similarity, rows: Ints, among: Ints) -> NeighbourLists:
    """Positions count within `among`."""
    similarities_of = similarity.against(among)
    parts = []
    for block in blocks(len(rows), len(among)):
        similarities = similarities_of(rows[block])
        close = np.count_nonzero(similarities >= np.float32(CLUSTER_SIMILARITY), axis=1)
        parts.append((*most_similar(similarities, min(LISTED, len(among))), close))
    return NeighbourLists(*map(np.concatenate, zip(*parts, strict=True)))


def join_lists(parts: tuple[NeighbourLists, ...]) -> NeighbourLists:
    return NeighbourLists(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.similarities for part in parts]),
        np.concatenate([part.close_counts for part in parts]),
    )


class NeighbourSearch:
    """Answers from the lists where they reach far enough, and computes the rest."""

    def __init__(
        self, similarity: Callable[[], Similarity], size: int, lists: Neighbours | None = None
    ) -> None:
        self._similarity, self._size, self._lists = cache(similarity), size, lists

    def nearest(self, rows: Ints, train: Ints, count: int, apart: Ints | None = None) -> Neighbours:
        """Each row's nearest training molecules, leaving out those with its label in `apart`.

        Where too few remain, the last places have similarity 0.
        """
        count = min(count, len(train))
        positions = np.zeros((len(rows), count), np.int32)
        similarities = np.zeros((len(rows), count), np.float32)
        found: Bools = np.zeros(len(rows), bool)
        if self._lists is not None:
            in_training = np.zeros(self._size, bool)
            in_training[train] = True
            listed = self._lists.positions[rows]
            allowed = in_training[listed]
            if apart is not None:
                allowed &= apart[listed] != apart[rows, None]
            found = allowed.sum(axis=1) >= count
            allowed &= (allowed.cumsum(axis=1) <= count) & found[:, None]
            positions[found] = listed[allowed].reshape(-1, count)
            similarities[found] = self._lists.similarities[rows][allowed].reshape(-1, count)
        if len(missing := np.flatnonzero(~found)):
            train = np.sort(train)
            similarities_of = self._similarity().against(train)
            for block in blocks(len(missing), len(train)):
                where = missing[block]
                exact = similarities_of(rows[where])
                if apart is not None:
                    exact[apart[rows[where], None] == apart[train]] = 0
                best, similarities[where] = most_similar(exact, count)
                positions[where] = train[best]
        return Neighbours(positions, similarities)
