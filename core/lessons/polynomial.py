"""A noisy curve, and polynomials fitted to it."""

from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Floats
from core.models.least_squares import Equation, least_squares

REACH = 3  # x runs from -REACH to REACH
MOST_POINTS = 200


def true_curve(x: Floats) -> Floats:
    return np.sin(x) + 0.3 * x


def noisy_curve(count: int, noise: float, seed: int) -> tuple[Floats, Floats]:
    """Points in random order. Asking for more keeps those already there."""
    random = np.random.default_rng(seed)
    x = random.uniform(-REACH, REACH, MOST_POINTS)[:count]
    return x, true_curve(x) + noise * random.normal(size=count)


@dataclass(frozen=True)
class Polynomial:
    equation: Equation

    def predict(self, x: Floats) -> Floats:
        return self.equation.predict(powers(x, len(self.equation.coefficients)))


def powers(x: Floats, degree: int) -> Floats:
    """Scaled to ±1, so that high powers stay well conditioned."""
    return np.vander(x / REACH, degree + 1, increasing=True)[:, 1:]


def fit_polynomial(x: Floats, y: Floats, degree: int) -> Polynomial:
    return Polynomial(least_squares(powers(x, degree), y))
