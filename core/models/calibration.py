"""From a model's raw output to intervals and probabilities, using training molecules only."""

from dataclasses import dataclass
from math import nan

lazy import numpy as np

from core.arrays import Floats
from core.models.problem import Fit

COVERAGE_PERCENT = 90
_SMALLEST_SLOPE = 0.01


@dataclass(frozen=True)
class Predictions:
    """For classes, `values` are probabilities and the plausible classes run from low to high.

    So (0, 1) is "either", (1, 1) is "positive", and (1, 0) is "neither".
    """

    values: Floats
    low: Floats
    high: Floats


def conformal_quantile(scores: Floats, percent: int = COVERAGE_PERCENT) -> float:
    """The ceil((n + 1) * coverage)-th smallest score; NaN if there are too few."""
    rank = -(-(len(scores) + 1) * percent // 100)  # in integers: int((1 - 0.9) * 10) is 0
    return float(np.partition(scores, rank - 1)[rank - 1]) if rank <= len(scores) else nan


def with_intervals(fit: Fit, percent: int = COVERAGE_PERCENT) -> Predictions:
    misses = np.abs(fit.calibration_measured - fit.calibration.values) / fit.calibration.deviations
    half_width = conformal_quantile(misses, percent) * fit.test.deviations
    return Predictions(fit.test.values, fit.test.values - half_width, fit.test.values + half_width)


def with_probabilities(fit: Fit, percent: int = COVERAGE_PERCENT) -> Predictions:
    """Platt scaling, and a conformal set that covers each class separately."""
    scores, classes = fit.calibration.values, fit.calibration_measured
    centre, spread = scores.mean(), scores.std() or 1.0
    slope, intercept = _platt((scores - centre) / spread, classes)
    # A class with too few examples has a NaN limit, and so is never ruled out.
    highest_negative = conformal_quantile(scores[classes == 0], percent)
    lowest_positive = -conformal_quantile(-scores[classes == 1], percent)
    return Predictions(
        sigmoid(slope * (fit.test.values - centre) / spread + intercept),
        low=(fit.test.values > highest_negative).astype(float),
        high=(~(fit.test.values < lowest_positive)).astype(float),
    )


def sigmoid(log_odds: Floats) -> Floats:
    result: Floats = np.exp(-np.logaddexp(0, -log_odds))
    return result


def _platt(scores: Floats, classes: Floats) -> tuple[float, float]:
    """Platt's smoothed targets, by damped Newton steps. The slope never reverses the ranking."""
    positives = classes.sum()
    targets = np.where(
        classes, (positives + 1) / (positives + 2), 1 / (len(classes) - positives + 2)
    )
    prior = float(np.log(targets.mean() / (1 - targets.mean())))
    design = np.column_stack([scores, np.ones(len(scores))])
    line = np.array([0.0, prior])

    def loss(line: Floats) -> float:
        log_odds = design @ line
        return float(np.logaddexp(0, log_odds).sum() - targets @ log_odds)

    for _ in range(50):
        chances = sigmoid(design @ line)
        curvature = (design.T * chances * (1 - chances)) @ design + 1e-9 * np.eye(2)
        step = np.linalg.solve(curvature, design.T @ (targets - chances))
        while loss(line + step) > loss(line) + 1e-9:
            step /= 2
        line += step
        if np.abs(step).max() < 1e-9:
            break
    return (line[0], line[1]) if line[0] > _SMALLEST_SLOPE else (_SMALLEST_SLOPE, prior)
