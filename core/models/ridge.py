"""Ridge regression whose penalty is chosen by exact leave-one-out error."""

from collections.abc import Sequence
from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Floats, Ints
from core.features.similarity import blocks
from core.models.leave_out import leave_groups_out


@dataclass(frozen=True)
class Ridge:
    penalty: float
    mean: float
    centre: Floats
    whitening: Floats  # to coordinates in which a row's squared length is its leverage
    coefficients: Floats  # in those coordinates
    left_out_residuals: Floats
    left_out_variances: Floats

    def predict(self, features: Floats) -> tuple[Floats, Floats]:
        """Predictions, and their variance in units of the noise."""
        whitened = (features - self.centre) @ self.whitening
        return self.mean + whitened @ self.coefficients, 1 + np.square(whitened).sum(axis=1)


def fit_ridge(features: Floats, values: Floats, groups: Ints, penalties: Sequence[float]) -> Ridge:
    """Overwrites `features`, which may be the largest array of a study."""
    count, width = features.shape
    centre, mean = features.mean(axis=0), float(values.mean())
    features -= centre
    strengths, directions = np.linalg.eigh(features.T @ features)
    shrinkage = 1 / (strengths.clip(0)[:, None] + np.array(penalties))
    projections = directions.T @ (features.T @ (values - mean))
    errors = np.zeros(len(penalties))
    for block in blocks(count, width):
        rotated = features[block] = features[block] @ directions
        misses = (values[block] - mean)[:, None] - rotated @ (shrinkage * projections[:, None])
        leverage = np.square(rotated) @ shrinkage + 1 / count
        errors += np.square(misses / (1 - leverage).clip(1e-9)).sum(axis=0)
    best = int(errors.argmin())
    scale = np.sqrt(shrinkage[:, best])
    features *= scale
    coefficients = projections * scale
    misses = values - mean - features @ coefficients
    left_out = leave_groups_out(misses, groups, features)
    return Ridge(penalties[best], mean, centre, directions * scale, coefficients, *left_out)
