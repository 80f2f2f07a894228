"""Noisy points on a straight line, for seeing what each regression metric notices."""

lazy import numpy as np

from core.arrays import Floats
from core.models.least_squares import Equation, least_squares

SLOPE, INTERCEPT, WIDTH = 0.8, 1.0, 10.0
MOST_POINTS = 100


def noisy_line(count: int, noise: float, seed: int, width: float = WIDTH) -> tuple[Floats, Floats]:
    """Points on the middle `width` of [0, 10]. Each keeps its own error as the settings change."""
    random = np.random.default_rng(seed)
    x = WIDTH / 2 + width * random.uniform(-0.5, 0.5, MOST_POINTS)[:count]
    return x, SLOPE * x + INTERCEPT + noise * random.normal(size=count)


def most_central(x: Floats) -> int:
    """The point to make an outlier of: it is far from both ends, so it barely tilts the line."""
    return int(np.abs(x - WIDTH / 2).argmin())


def fit_line(x: Floats, y: Floats) -> Equation:
    return least_squares(x[:, None], y)
