"""Whether a difference between two models is real, and whether it is worth having."""

from collections.abc import Sequence
from math import isnan
from typing import Literal

from core.scoring.intervals import CONFIDENCE, Estimate

type Outcome = Literal["better", "worse", "equivalent", "undecided"]


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment for a family of tests; an undefined test counts as p = 1."""
    defined = [1.0 if isnan(p) else p for p in p_values]
    adjusted, highest = [1.0] * len(defined), 0.0
    for rank, position in enumerate(sorted(range(len(defined)), key=defined.__getitem__)):
        highest = max(highest, min(1.0, (len(defined) - rank) * defined[position]))
        adjusted[position] = highest
    return adjusted


def outcome(gain: Estimate, p: float, margin: float) -> Outcome:
    """Judge a paired difference that is positive where the first model is ahead.

    A difference whose whole interval lies within the margin is too small to matter, real or not.
    """
    if -margin < gain.low and gain.high < margin:
        return "equivalent"
    if p < 1 - CONFIDENCE:
        return "better" if gain.mean > 0 else "worse"
    return "undecided"


def best_possible_r2(assay_error: float, variance: float) -> float:
    """The ceiling that noise sets; the matching floor on RMSE is the assay error itself."""
    return 1 - assay_error**2 / variance
