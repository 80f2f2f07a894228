"""A simulated classifier, whose skill can be set."""

lazy import numpy as np

from core.arrays import Floats
from core.models.calibration import sigmoid


def scored_compounds(
    count: int, actives: float, separability: float, seed: int
) -> tuple[Floats, Floats]:
    """Classes, and scores from two unit Gaussians that lie `separability` apart."""
    classes = (np.arange(count) < round(actives * count)).astype(float)
    luck = np.random.default_rng(seed).normal(size=count)
    return classes, sigmoid(luck + separability * (classes - 0.5))
