"""A classifier at one threshold, and across all of them."""

from dataclasses import dataclass
from math import nan
from typing import SupportsFloat

lazy import numpy as np

from core.arrays import Floats, Ints


def ratio(numerator: SupportsFloat, denominator: SupportsFloat) -> float:
    return float(numerator) / float(denominator) if denominator else nan


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def negatives(self) -> int:
        return self.true_negatives + self.false_positives

    @property
    def called_positive(self) -> int:
        return self.true_positives + self.false_positives

    @property
    def accuracy(self) -> float:
        return ratio(self.true_positives + self.true_negatives, self.positives + self.negatives)

    @property
    def precision(self) -> float:
        return ratio(self.true_positives, self.called_positive)

    @property
    def recall(self) -> float:
        return ratio(self.true_positives, self.positives)

    @property
    def false_positive_rate(self) -> float:
        return ratio(self.false_positives, self.negatives)

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall + 1 - self.false_positive_rate) / 2

    @property
    def f1(self) -> float:
        return ratio(2 * self.true_positives, self.positives + self.called_positive)

    @property
    def mcc(self) -> float:
        called_negative = self.true_negatives + self.false_negatives
        return ratio(
            self.true_positives * self.true_negatives - self.false_positives * self.false_negatives,
            (self.positives * self.negatives * self.called_positive * called_negative) ** 0.5,
        )


def confusion(measured: Floats, predicted: Floats, threshold: float = 0.5) -> Confusion:
    """A molecule at or above the threshold is called positive."""
    cells = 2 * (measured == 1) + (predicted >= threshold)
    true_negatives, false_positives, false_negatives, true_positives = map(
        int, np.bincount(cells, minlength=4)
    )
    return Confusion(true_positives, false_positives, false_negatives, true_negatives)


def _counts_by_threshold(measured: Floats, predicted: Floats) -> tuple[Floats, Floats]:
    """True and false positives as the threshold falls past each distinct score."""
    _, step = np.unique(-predicted, return_inverse=True)
    return np.bincount(step, measured).cumsum(), np.bincount(step, 1 - measured).cumsum()


def roc_curve(measured: Floats, predicted: Floats) -> tuple[Floats, Floats]:
    """False and true positive rates from (0, 0) to (1, 1); needs both classes."""
    true, false = _counts_by_threshold(measured, predicted)
    return np.append(0, false / false[-1]), np.append(0, true / true[-1])


def precision_recall_curve(measured: Floats, predicted: Floats) -> tuple[Floats, Floats]:
    """Recall (rising) and precision; needs a positive."""
    true, false = _counts_by_threshold(measured, predicted)
    return true / true[-1], true / (true + false)


def calibration_curve(
    measured: Floats, predicted: Floats, bins: int = 10
) -> tuple[Floats, Floats, Ints]:
    """Mean probability, observed share of positives and count, for each occupied bin."""
    position = np.minimum((predicted * bins).astype(int), bins - 1)
    _, position, counts = np.unique(position, return_inverse=True, return_counts=True)
    return (
        np.bincount(position, predicted) / counts,
        np.bincount(position, measured) / counts,
        counts,
    )
