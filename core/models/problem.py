"""What a model is given, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property

lazy import numpy as np
lazy from scipy.sparse import csr_array

from core.arrays import Floats, Ints
from core.data.dataset import TaskKind
from core.features.inputs import Inputs
from core.seeds import random_for
from core.splits.folds import Fold
from core.study.settings import Representation

_MOST_FRAGMENTS_ALONE = 1024
_MOST_FRAGMENTS_BESIDE_DESCRIPTORS = 256


@dataclass(frozen=True)
class Trial:
    """One fit to make."""

    fold: Fold
    groups: Ints  # what the split holds out together, for every molecule
    seed: int = 0

    @cached_property
    def training_groups(self) -> Ints:
        """Numbered from 0. If one group is most of the training set, molecules stand alone."""
        _, groups, sizes = np.unique(
            self.groups[self.fold.train], return_inverse=True, return_counts=True
        )
        return groups if sizes.max() <= 0.6 * len(groups) else np.arange(len(groups))

    def random(self, purpose: str) -> np.random.Generator:
        return random_for(self.seed, purpose)


@dataclass(frozen=True)
class Problem:
    inputs: Inputs
    values: Floats
    task: TaskKind = "regression"
    representation: Representation = "both"
    complexity: float | None = None  # fixes the model's main setting; see the catalogue

    @cached_property
    def _fragments(self) -> csr_array:
        return self.inputs.molecular.ecfp.matrix()

    def table(self, fold: Fold, rows_per_fragment: int, weight: float = 1) -> tuple[Floats, Floats]:
        """Training and test features, without the columns that are constant in training.

        Fragments are those commonest in training, unfolded, and count as `weight` when present.
        """
        rows = np.concatenate([fold.train, fold.test])
        representation = "descriptors" if self.inputs.columns is not None else self.representation
        parts = []
        if representation != "fingerprints":
            parts.append(self.inputs.points(fold.train)[rows])
        if representation != "descriptors":
            count = _MOST_FRAGMENTS_ALONE
            if representation == "both":
                count = min(
                    _MOST_FRAGMENTS_BESIDE_DESCRIPTORS, len(fold.train) // rows_per_fragment
                )
            frequency = np.bincount(self._fragments[fold.train].indices, minlength=1)
            commonest = np.argsort(-frequency, kind="stable")[:count]
            parts.append(weight * self._fragments[rows][:, commonest].toarray())
        table = np.hstack(parts)
        varies = np.ptp(table[: len(fold.train)], axis=0) > 0
        table = table[:, varies] if varies.any() else np.zeros((len(rows), 1))
        return table[: len(fold.train)], table[len(fold.train) :]


@dataclass(frozen=True)
class Guess:
    """Uncalibrated predictions, and how far off the model thinks each is, up to a factor."""

    values: Floats
    deviations: Floats | float = 1.0


@dataclass(frozen=True)
class Fit:
    test: Guess
    # Training molecules, each predicted without its own group: the stuff of calibration.
    calibration: Guess
    calibration_measured: Floats
