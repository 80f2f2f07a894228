"""From runs to scores with intervals, and to paired comparisons."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import isnan

from core.scoring.comparison import holm, outcome
from core.scoring.folded import difference, estimate, in_proportion
from core.scoring.intervals import Estimate
from core.scoring.metrics import METRICS
from core.study.record import Comparison, Run, Score


def summarise(runs: Sequence[Run]) -> tuple[Score, ...]:
    return tuple(
        _score(repeats, metric)
        for of_split in _arranged(runs).values()
        for repeats in of_split.values()
        for metric in repeats[0].metrics
    )


def compare(runs: Sequence[Run], metric: str, margin: float) -> tuple[Comparison, ...]:
    """Each pair of models on each split. Comparisons with the baseline are a family apart."""
    comparisons = []
    for split, by_model in _arranged(runs).items():
        rivals = [model for model in by_model if model != "baseline"]
        against_baseline = [(model, "baseline") for model in rivals if "baseline" in by_model]
        for family in (against_baseline, list(combinations(rivals, 2))):
            gains = {}
            for first, second in family:
                ahead = gain(by_model[first], by_model[second], metric)
                if ahead and ahead.mean < 0 and second != "baseline":
                    gains[second, first] = -ahead
                elif ahead:
                    gains[first, second] = ahead
            adjusted = holm([ahead.p for ahead in gains.values()])
            comparisons += [
                Comparison(split, *pair, ahead, p, outcome(ahead, p, margin))
                for (pair, ahead), p in zip(gains.items(), adjusted, strict=True)
            ]
    return tuple(comparisons)


def gain(first: Sequence[Run], second: Sequence[Run], metric: str) -> Estimate | None:
    """How far `first` is ahead, on the repeats that both have."""
    order = 1 if METRICS[metric].higher_is_better else -1
    pairs = [
        (one.metrics[metric], other.metrics[metric])
        for one in first
        for other in second
        if one.repeat == other.repeat
    ]
    if not pairs:
        return None
    gains, sampling = [difference(*pair[::order]) for pair in pairs], first[0].sampling
    # The baseline's error is a fold's spread of values, which differs widely between scaffolds.
    if second[0].model == "baseline" and order < 0 and sampling.method != "bootstrap":
        gains = in_proportion(gains, [error for _, error in pairs])
    return estimate(gains, sampling)


def bounded(runs: Sequence[Run], metric: str) -> Estimate:
    """The score over repeats, its interval cut to the values that the metric can take."""
    result = estimate([run.metrics[metric] for run in runs], runs[0].sampling)
    lowest, highest = METRICS[metric].bounds
    return replace(result, low=max(result.low, lowest), high=min(result.high, highest))


def _arranged(runs: Sequence[Run]) -> dict[str, dict[str, list[Run]]]:
    arranged: dict[str, dict[str, list[Run]]] = {}
    for run in runs:
        arranged.setdefault(run.split, {}).setdefault(run.model, []).append(run)
    return arranged


def _score(repeats: Sequence[Run], metric: str) -> Score:
    result, first = bounded(repeats, metric), repeats[0]
    undefined = sum(run.metrics[metric].undefined_folds for run in repeats)
    reason, note = METRICS[metric].undefined_when, ""
    if first.sampling.method == "bootstrap":
        note = f"Undefined: {reason}." if undefined else ""
    elif undefined or isnan(result.mean):
        folds = sum(len(run.metrics[metric].samples) for run in repeats)
        note = f"Undefined in {undefined} of {folds} folds: {reason}."
    return Score(first.split, first.model, metric, result.mean, result.low, result.high, note)
