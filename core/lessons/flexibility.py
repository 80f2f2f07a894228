"""Models of one curve, each on twelve steps from stiff to flexible."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

lazy import numpy as np
lazy from sklearn.linear_model import LassoLars
lazy from sklearn.tree import DecisionTreeRegressor

from core.arrays import Floats
from core.lessons.nearest import nearest_mean
from core.lessons.polynomial import MOST_POINTS, REACH, fit_polynomial, noisy_curve, powers
from core.scoring.metrics import rmse

STEPS = 12
GRID_POINTS = 181
_AS_GOOD = 1.05  # a held-out error within this factor of the lowest


def _ridge(x: Floats, y: Floats, strength: float, at: Floats) -> Floats:
    terms = powers(x, STEPS)
    centred = terms - terms.mean(axis=0)
    weights = np.linalg.solve(centred.T @ centred + strength * np.eye(STEPS), centred.T @ y)
    result: Floats = y.mean() + (powers(at, STEPS) - terms.mean(axis=0)) @ weights
    return result


def _lasso(x: Floats, y: Floats, strength: float, at: Floats) -> Floats:
    result: Floats = LassoLars(strength).fit(powers(x, STEPS), y).predict(powers(at, STEPS))
    return result


def _tree(x: Floats, y: Floats, depth: float, at: Floats) -> Floats:
    tree = DecisionTreeRegressor(max_depth=int(depth), random_state=0)
    result: Floats = tree.fit(x[:, None], y).predict(at[:, None])
    return result


@dataclass(frozen=True)
class Family:
    label: str
    setting: str
    settings: tuple[float, ...]
    predict: Callable[[Floats, Floats, float, Floats], Floats]  # x, y, setting, where


FAMILIES = {
    "polynomial": Family(
        "Polynomial",
        "Degree",
        tuple(range(1, STEPS + 1)),
        lambda x, y, degree, at: fit_polynomial(x, y, int(degree)).predict(at),
    ),
    "neighbours": Family(
        "Nearest neighbours",
        "Neighbours",
        (20, 18, 16, 14, 12, 10, 8, 6, 4, 3, 2, 1),
        lambda x, y, count, at: nearest_mean(x[:, None], y, at[:, None], int(count))[0],
    ),
    "tree": Family("Decision tree", "Depth", tuple(range(1, STEPS + 1)), _tree),
    "ridge": Family(
        "Ridge (L2)", "Penalty", tuple(float(f"1e{3 - step}") for step in range(STEPS)), _ridge
    ),
    "lasso": Family(
        "Lasso (L1)",
        "Penalty",
        (1, 0.3, 0.1, 0.03, 0.01, 0.003, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 3e-6),
        _lasso,
    ),
}


@dataclass(frozen=True)
class Sweep:
    """A family fitted at each of its settings."""

    x: Floats
    y: Floats
    grid: Floats
    fits: Floats  # by step, over the grid
    training: Floats  # RMSE by step
    held_out: Floats

    def diagnosis(self, step: int) -> Literal["underfits", "about right", "overfits"]:
        """From the held-out curve alone."""
        if self.held_out[step] <= _AS_GOOD * self.held_out.min():
            return "about right"
        return "underfits" if step < self.held_out.argmin() else "overfits"


@lru_cache(maxsize=256)
def sweep(family: str, count: int, noise: float, seed: int) -> Sweep:
    x, y = noisy_curve(count, noise, seed)
    new_x, new_y = noisy_curve(MOST_POINTS, noise, seed + 1)
    grid, kind = np.linspace(-REACH, REACH, GRID_POINTS), FAMILIES[family]
    everywhere = np.concatenate([x, new_x, grid])
    predicted = np.array([kind.predict(x, y, setting, everywhere) for setting in kind.settings])
    seen, unseen, fits = np.split(predicted, [count, count + MOST_POINTS], axis=1)
    return Sweep(
        x,
        y,
        grid,
        fits,
        np.array([rmse(y, row) for row in seen]),
        np.array([rmse(new_y, row) for row in unseen]),
    )
