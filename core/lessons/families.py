"""Simulated scaffold families in two dimensions, split at random or family by family."""

from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Floats, Ints
from core.splits.folds import Fold, holdout

MEMBERS = 15
RADIUS = 4


@dataclass(frozen=True)
class Families:
    points: Floats
    values: Floats
    family_of: Ints

    def split(self, kind: str, test_fraction: float, seed: int) -> Fold:
        if kind == "random":
            return holdout(len(self.values), test_fraction, seed)
        # Whole families, as `GroupShuffleSplit` draws them.
        held_out = holdout(int(self.family_of.max()) + 1, test_fraction, seed).test
        is_tested = np.isin(self.family_of, held_out)
        return Fold(np.flatnonzero(~is_tested), np.flatnonzero(is_tested))


def families(count: int, seed: int) -> Families:
    """On a ring. Each family has a level of its own, which its neighbours say little about."""
    random = np.random.default_rng(seed)
    family_of = np.repeat(np.arange(count), MEMBERS)
    angles = 2 * np.pi * family_of / count
    points = RADIUS * np.column_stack([np.sin(angles), np.cos(angles)])
    points += 0.45 * random.normal(size=points.shape)
    levels = random.normal(size=count)
    values = levels[family_of] + 0.2 * points[:, 0] + 0.25 * random.normal(size=len(points))
    return Families(points, values, family_of)
