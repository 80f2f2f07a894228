"""Folds, and ways of dealing molecules into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

lazy import numpy as np

from core.arrays import Floats, Ints

TRAIN_ONLY = -1
UNUSED = -2


@dataclass(frozen=True)
class Fold:
    """Positions in the dataset."""

    train: Ints
    test: Ints


def holdout(count: int, test_fraction: float = 0.2, seed: int = 42) -> Fold:
    """The very split that scikit-learn's `train_test_split` makes."""
    order = np.random.RandomState(seed).permutation(count)
    tested = ceil(test_fraction * count)
    return Fold(train=order[tested:], test=order[:tested])


def in_blocks(order: Ints, count: int) -> Ints:
    """Each row's fold, for `order` cut into blocks as scikit-learn's `KFold` cuts it."""
    fold_of = np.empty(len(order), np.int32)
    for fold, block in enumerate(np.array_split(order, count)):
        fold_of[block] = fold
    return fold_of


def folds_of(fold_of: Ints, forward: bool = False) -> list[Fold]:
    """Each fold trains on all the others or, going forward in time, on those before it."""
    used = fold_of != UNUSED
    return [
        Fold(
            train=np.flatnonzero(used & (fold_of < fold if forward else fold_of != fold)),
            test=np.flatnonzero(fold_of == fold),
        )
        for fold in range(fold_of.max() + 1)
    ]


def numbered(labels: Sequence[object] | Ints | Floats) -> Ints:
    """Equal labels get equal numbers, from 0, in the labels' sorted order."""
    plain = labels.tolist() if isinstance(labels, np.ndarray) else labels
    number = {label: position for position, label in enumerate(sorted(set(plain)))}  # type: ignore[type-var]
    return np.array([number[label] for label in plain], dtype=np.int32)


def deal_groups(
    groups: Ints,
    shares: Sequence[float],
    random: np.random.Generator,
    classes: Floats | None = None,
) -> Ints:
    """Deal whole groups into parts whose sizes follow `shares`, stratified if given classes.

    Groups big enough to unbalance a part go first; the others come in random order, so that
    repeats differ and no part collects all the rare groups.
    """
    group_of = numbered(groups)
    sizes = np.bincount(group_of)
    strata = np.zeros(len(sizes), dtype=int)
    if classes is not None:
        strata = (np.bincount(group_of, classes) / sizes >= 0.5).astype(int)
    fractions = np.array(shares) / sum(shares)
    part_of = np.empty(len(sizes), dtype=np.int32)
    room = np.zeros(len(shares))
    for stratum in np.unique(strata):
        members = random.permutation(np.flatnonzero(strata == stratum))
        room += fractions * sizes[members].sum()
        is_big = sizes[members] > max(1, fractions.min() * sizes[members].sum() / 20)
        members = members[np.argsort(-sizes[members] * is_big, kind="stable")]
        free = room.tolist()
        for group, size, luck in zip(
            members.tolist(), sizes[members].tolist(), random.random(len(members)), strict=True
        ):
            part = _part_with_room(free, size, luck)
            part_of[group] = part
            free[part] -= size
        room = np.array(free)
    return part_of[group_of]


def _part_with_room(free: list[float], size: int, luck: float) -> int:
    """A part that the group fits, with odds in step with its room; failing that, the emptiest."""
    odds = [room if room >= size else 0.0 for room in free]
    remaining = luck * sum(odds)
    for part, chance in enumerate(odds):
        remaining -= chance
        if remaining < 0:
            return part
    return free.index(max(free))


def k_folds(
    groups: Ints, count: int, random: np.random.Generator, classes: Floats | None = None
) -> Ints:
    """Each molecule's fold. For plain k-fold, give every molecule its own group."""
    return deal_groups(groups, [1.0] * count, random, classes)


def periods(dates: Floats, count: int) -> Ints:
    """Up to `count` consecutive periods of about equal size; equal dates stay together."""
    _, date_of, sizes = np.unique(dates, return_inverse=True, return_counts=True)
    period_of = np.zeros(len(sizes), dtype=np.int32)
    period, filled, left = 0, 0, len(dates)
    for date, size in enumerate(sizes.tolist()):
        if filled and period < count - 1 and filled + size / 2 > left / (count - period):
            period, filled, left = period + 1, 0, left - filled
        period_of[date] = period
        filled += size
    return period_of[date_of]
