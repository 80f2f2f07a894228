"""A cubic, cross-validated on a noisy curve."""

from dataclasses import dataclass
from functools import lru_cache

lazy import numpy as np

from core.arrays import Floats, Ints
from core.lessons.polynomial import Polynomial, fit_polynomial, noisy_curve
from core.scoring.metrics import rmse
from core.splits.folds import folds_of, in_blocks

POINTS = 40
DEGREE = 3


@dataclass(frozen=True)
class FoldedCurve:
    x: Floats
    y: Floats
    fold_of: Ints
    fits: list[Polynomial]
    errors: Floats  # RMSE by fold


@lru_cache(maxsize=256)
def folded_curve(folds: int, noise: float, seed: int) -> FoldedCurve:
    x, y = noisy_curve(POINTS, noise, seed)
    fold_of = in_blocks(np.arange(POINTS), folds)
    parts = folds_of(fold_of)
    fits = [fit_polynomial(x[part.train], y[part.train], DEGREE) for part in parts]
    errors = [rmse(y[p.test], fit.predict(x[p.test])) for p, fit in zip(parts, fits, strict=True)]
    return FoldedCurve(x, y, fold_of, fits, np.array(errors))
