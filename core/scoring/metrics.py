"""Scores of predictions against measurements. An undefined score is NaN.

For classes, `measured` is 0 or 1 and `predicted` is the probability of 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, nan

lazy import numpy as np

from core.arrays import Floats
from core.data.dataset import TaskKind
from core.scoring.curves import confusion, precision_recall_curve, ratio


def mse(measured: Floats, predicted: Floats) -> float:
    return ratio(np.square(measured - predicted).sum(), len(measured))


def rmse(measured: Floats, predicted: Floats) -> float:
    return float(mse(measured, predicted) ** 0.5)


def mae(measured: Floats, predicted: Floats) -> float:
    return ratio(np.abs(measured - predicted).sum(), len(measured))


def r2(measured: Floats, predicted: Floats) -> float:
    if is_constant(measured):
        return nan
    return 1 - mse(measured, predicted) / float(np.var(measured))


def spearman(measured: Floats, predicted: Floats) -> float:
    if is_constant(measured) or is_constant(predicted):
        return nan
    return float(np.corrcoef(ranks(measured), ranks(predicted))[0, 1])


def roc_auc(measured: Floats, predicted: Floats) -> float:
    positives = measured.sum()
    wins = ranks(predicted) @ measured - positives * (positives + 1) / 2
    return ratio(wins, positives * (len(measured) - positives))


def pr_auc(measured: Floats, predicted: Floats) -> float:
    """Average precision."""
    if is_constant(measured):
        return nan
    recall, precision = precision_recall_curve(measured, predicted)
    return float(np.diff(recall, prepend=0) @ precision)


def is_constant(values: Floats) -> bool:
    return len(values) == 0 or bool(values.min() == values.max())


def ranks(values: Floats) -> Floats:
    """From 1, with ties sharing their mean rank."""
    _, position, counts = np.unique(values, return_inverse=True, return_counts=True)
    result: Floats = (np.cumsum(counts) - (counts - 1) / 2)[position]
    return result


def _of_confusion(name: str) -> Callable[[Floats, Floats], float]:
    return lambda measured, predicted: getattr(confusion(measured, predicted), name)


@dataclass(frozen=True)
class Metric:
    label: str
    higher_is_better: bool = True
    bounds: tuple[float, float] = (0, 1)
    undefined_when: str = "there are no molecules to score"


@dataclass(frozen=True, kw_only=True)
class PointMetric(Metric):
    """One that needs only the measurements and the predictions."""

    function: Callable[[Floats, Floats], float]


_ONE_CLASS = "the held-out molecules are all of one class"

METRICS_BY_TASK: dict[TaskKind, dict[str, PointMetric]] = {
    "regression": {
        "rmse": PointMetric("RMSE", False, (0, inf), function=rmse),
        "mae": PointMetric("MAE", False, (0, inf), function=mae),
        "r2": PointMetric("R²", True, (-inf, 1), "the measurements are all the same", function=r2),
        "spearman": PointMetric(
            "Spearman ρ", True, (-1, 1), "there is no spread of values to rank", function=spearman
        ),
    },
    "classification": {
        "roc_auc": PointMetric("ROC-AUC", undefined_when=_ONE_CLASS, function=roc_auc),
        "pr_auc": PointMetric("PR-AUC", undefined_when=_ONE_CLASS, function=pr_auc),
        "accuracy": PointMetric("Accuracy", function=_of_confusion("accuracy")),
        "balanced_accuracy": PointMetric(
            "Balanced accuracy",
            undefined_when=_ONE_CLASS,
            function=_of_confusion("balanced_accuracy"),
        ),
        "precision": PointMetric(
            "Precision",
            undefined_when="nothing is predicted positive",
            function=_of_confusion("precision"),
        ),
        "recall": PointMetric(
            "Recall", undefined_when="nothing is positive", function=_of_confusion("recall")
        ),
        "f1": PointMetric(
            "F1", undefined_when="nothing is or is called positive", function=_of_confusion("f1")
        ),
        "mcc": PointMetric(
            "MCC",
            bounds=(-1, 1),
            undefined_when="only one class is measured or predicted",
            function=_of_confusion("mcc"),
        ),
        "brier": PointMetric("Brier score", False, function=mse),
    },
}


def coverage(measured: Floats, low: Floats, high: Floats) -> float:
    if not np.isfinite(low).all():
        return nan
    return ratio(((low <= measured) & (measured <= high)).sum(), len(measured))


def width(low: Floats, high: Floats) -> float:
    return ratio((high - low).sum(), len(low))


_NO_INTERVAL = "there are too few calibration molecules for an interval"
INTERVAL_METRICS = {
    "coverage": Metric("Coverage of 90% intervals", undefined_when=_NO_INTERVAL),
    "width": Metric("Width of 90% intervals", False, (0, inf), _NO_INTERVAL),
}

METRICS: dict[str, Metric] = {
    **METRICS_BY_TASK["regression"],
    **METRICS_BY_TASK["classification"],
    **INTERVAL_METRICS,
}

# The metric that ranks models, and the one that is quoted beside it.
MAIN_METRIC: dict[TaskKind, str] = {"regression": "rmse", "classification": "roc_auc"}
SECOND_METRIC: dict[TaskKind, str] = {"regression": "r2", "classification": "pr_auc"}
