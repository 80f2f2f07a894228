"""Scores of held-out predictions, fold by fold, with the samples that their intervals need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

lazy import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import TaskKind
from core.models.calibration import Predictions
from core.scoring.curves import ratio
from core.scoring.intervals import Estimate, from_bootstrap, from_folds, resamples
from core.scoring.metrics import METRICS_BY_TASK, coverage, width

type Method = Literal["folds", "pooled", "bootstrap"]

_SMALLEST_FOLD_TO_SCORE = 25
_FEWEST_OF_A_CLASS = 5
_RANKING_METRICS = ("roc_auc", "pr_auc", "spearman")


@dataclass(frozen=True)
class Sampling:
    """How a split's scores vary, and so how their intervals are made."""

    method: Method
    overlap: float = 0.0  # n_test / n_train; 0 for folds that go forward in time


@dataclass(frozen=True)
class Sampled:
    """One metric on one repeat."""

    value: float
    samples: Floats  # per fold, or per bootstrap sample
    undefined_folds: int = 0


def sampling_for(tests: Sequence[Ints], classes: Floats | None, forward: bool) -> Sampling:
    if len(tests) == 1:
        return Sampling("bootstrap")
    are_small = np.median([len(test) for test in tests]) < _SMALLEST_FOLD_TO_SCORE
    if classes is not None:
        tested = classes[np.concatenate(tests)]
        are_small |= min(tested.sum(), (1 - tested).sum()) < _FEWEST_OF_A_CLASS * len(tests)
    # Temporal folds take the plain t interval: there the correction hides real differences.
    return Sampling("pooled" if are_small else "folds", 0 if forward else 1 / (len(tests) - 1))


def score_folds(
    task: TaskKind,
    measured: Floats,
    predictions: Predictions,
    tests: Sequence[Ints],
    sampling: Sampling,
    groups: Ints,
    *,
    is_baseline: bool = False,
    only: str | None = None,
) -> dict[str, Sampled]:
    """Every metric of the task, or `only` one. Arrays cover the whole dataset."""
    everyone = np.concatenate(tests)
    measures = _measures(task, measured, predictions, is_baseline)
    drawn: list[Ints] = []
    if sampling.method == "bootstrap":
        # The same draws for every model, so that their differences are paired.
        drawn = [everyone[positions] for positions in resamples(groups[everyone], seed=0)]
    elif sampling.method == "pooled":
        drawn = [np.setdiff1d(everyone, test, assume_unique=True) for test in tests]

    def sampled(measure: Callable[[Ints], float]) -> Sampled:
        by_fold = np.array([measure(test) for test in tests])
        defined = by_fold[np.isfinite(by_fold)]
        undefined = len(by_fold) - len(defined)
        if sampling.method == "folds":
            return Sampled(float(defined.mean()) if len(defined) else np.nan, by_fold, undefined)
        value, others = measure(everyone), np.array([measure(rows) for rows in drawn])
        if sampling.method == "bootstrap":
            return Sampled(value, others, undefined)
        # Jackknife pseudo-values stand in for fold scores; for a plain mean they are those scores.
        # A score that rests on one fold alone has none, and stays undefined.
        pseudo_values = value + (len(tests) - 1) * (others.mean() - others)
        return Sampled(float(pseudo_values.mean()), pseudo_values, undefined)

    return {name: sampled(measure) for name, measure in measures.items() if only in (None, name)}


def estimate(repeats: Sequence[Sampled], sampling: Sampling) -> Estimate:
    if sampling.method == "bootstrap":
        return from_bootstrap(repeats[0].value, repeats[0].samples)
    return from_folds(np.concatenate([repeat.samples for repeat in repeats]), sampling.overlap)


def difference(first: Sampled, second: Sampled) -> Sampled:
    return Sampled(first.value - second.value, first.samples - second.samples)


def in_proportion(gains: Sequence[Sampled], errors: Sequence[Sampled]) -> list[Sampled]:
    """The same mean gain, less the spread that comes of some folds having more error to remove.

    This is the ratio estimator. Where the gain is near zero it changes nothing.
    """
    gained, error = (np.concatenate([each.samples for each in side]) for side in (gains, errors))
    share = ratio(gained.sum(), error.sum())
    if not share > 0:
        return list(gains)
    return [
        Sampled(gain.value, gain.samples - share * (before.samples - error.mean()))
        for gain, before in zip(gains, errors, strict=True)
    ]


def _measures(
    task: TaskKind, measured: Floats, predictions: Predictions, is_baseline: bool
) -> dict[str, Callable[[Ints], float]]:
    def point(name: str) -> Callable[[Ints], float]:
        # The baseline's level shifts a little between folds, which is no ranking of molecules.
        is_flat = is_baseline and name in _RANKING_METRICS
        predicted = np.zeros(len(measured)) if is_flat else predictions.values
        function = METRICS_BY_TASK[task][name].function
        return lambda rows: function(measured[rows], predicted[rows])

    low, high = predictions.low, predictions.high
    measures = {name: point(name) for name in METRICS_BY_TASK[task]}
    measures["coverage"] = lambda rows: coverage(measured[rows], low[rows], high[rows])
    if task == "regression":
        measures["width"] = lambda rows: width(low[rows], high[rows])
    return measures
