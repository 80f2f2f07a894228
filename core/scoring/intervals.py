"""How sure a score, or a difference between two scores, is.

Overlapping folds get the correction of Nadeau and Bengio (Machine Learning 52, 239, 2003).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import nan

lazy import numpy as np
lazy from scipy.special import stdtr, stdtrit

from core.arrays import Floats, Ints

CONFIDENCE = 0.95
RESAMPLES = 500


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    p: float = nan  # two-sided, against a true value of zero

    def __neg__(self) -> Estimate:
        return Estimate(-self.mean, -self.high, -self.low, self.p)


def standard_error(scores: Floats, overlap: float) -> float:
    """`overlap` is n_test / n_train; 0 gives the plain, too small, sd / sqrt(J)."""
    return float(np.sqrt((1 / len(scores) + overlap) * np.var(scores, ddof=1)))


def from_folds(scores: Floats, overlap: float) -> Estimate:
    """The mean over the folds where the score is defined, with its corrected t interval."""
    scores = scores[np.isfinite(scores)]
    if len(scores) < 2:
        return Estimate(float(scores[0]) if len(scores) else nan, nan, nan)
    mean, error, freedom = float(scores.mean()), standard_error(scores, overlap), len(scores) - 1
    half_width = error * float(stdtrit(freedom, (1 + CONFIDENCE) / 2))
    p = 2 * float(stdtr(freedom, -abs(mean) / error)) if error else float(mean == 0)
    return Estimate(mean, mean - half_width, mean + half_width, p)


def from_bootstrap(value: float, resampled: Floats) -> Estimate:
    """A percentile interval around the score of one test set."""
    defined = resampled[np.isfinite(resampled)]
    if not np.isfinite(value) or len(defined) <= len(resampled) / 2:
        return Estimate(value, nan, nan)
    low, high = np.quantile(defined, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    beyond_zero = min(int((defined <= 0).sum()), int((defined >= 0).sum()))
    p = min(1.0, 2 * (beyond_zero + 0.5) / (len(defined) + 1))
    return Estimate(value, min(float(low), value), max(float(high), value), p)


def resamples(groups: Ints, seed: int, count: int = RESAMPLES) -> Iterator[Ints]:
    """Positions of bootstrap samples that draw whole groups. With one group there are none."""
    names, group_of = np.unique(groups, return_inverse=True)
    random = np.random.default_rng(seed)
    for _ in range(count if len(names) > 1 else 0):
        draws = np.bincount(random.integers(len(names), size=len(names)), minlength=len(names))
        yield np.repeat(np.arange(len(groups)), draws[group_of])
