"""Residuals with the faults that a residual plot shows and a score hides."""

lazy import numpy as np

from core.arrays import Floats


def faulty_predictions(fault: str, strength: float, seed: int) -> tuple[Floats, Floats]:
    """Measured and predicted values. The RMSE is 0.8 whatever the fault and its strength."""
    random = np.random.default_rng(seed)
    predicted, noise = random.uniform(-8, 0, 150), random.normal(size=150)
    position = (predicted + 4) / 4
    pattern = {
        "offset": np.ones(len(noise)),
        "curve": 1 / 3 - position**2,
        "funnel": noise * (1 - position) ** 2,
    }[fault]
    misses = strength * _unit(pattern) + (1 - strength) * _unit(noise)
    return predicted + 0.8 * _unit(misses), predicted


def _unit(values: Floats) -> Floats:
    result: Floats = values / np.sqrt(np.square(values).mean())
    return result
