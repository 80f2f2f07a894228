"""Promised against measured coverage on real molecules, for three ways of calibrating."""

from dataclasses import dataclass, replace

lazy import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.features.inputs import Inputs, compute_inputs
from core.lessons.studies import EVERY_SPLIT, MODEL, small_study
from core.models.calibration import with_intervals
from core.models.catalogue import MODELS
from core.models.problem import Fit, Guess, Problem, Trial
from core.scoring.metrics import coverage, is_constant, width
from core.splits.design import Split
from core.study.runs import Repeat
from core.tasks import Flow, Given, Task, Urgency, result_of

PROMISES = tuple(range(50, 96, 5))
CALIBRATIONS = {
    "constant": "One width for all",
    "scaled": "Scaled by the model's doubt",
    "grouped": "Scaled, and calibrated as the split holds out",
}


@dataclass(frozen=True)
class Coverage:
    """By calibration and promise, averaged over folds."""

    measured: Floats
    widths: Floats


def coverage_by_split(dataset: Dataset) -> Flow[dict[str, Coverage]]:
    study = yield from small_study(dataset, EVERY_SPLIT)
    inputs = yield from compute_inputs(study.dataset, Urgency.WAITING)
    task = Task(measure, (inputs, Given(study.dataset.values), study.splits), cost=5)
    return (yield from result_of(task, "Measuring coverage"))


def measure(inputs: Inputs, values: Floats, splits: tuple[Split, ...]) -> dict[str, Coverage]:
    trials = {
        split.name: [
            trial
            for trial in Repeat(split, 0).trials(0)
            if not is_constant(values[trial.fold.train])
        ]
        for split in splits
    }
    grouped = [trial for of_split in trials.values() for trial in of_split]
    singly = [Trial(trial.fold, np.arange(len(values))) for trial in grouped]
    fits = MODELS[MODEL].fit(Problem(inputs, values), singly + grouped)
    scores = iter(
        [_scores(way, values[trial.fold.test]) for way in (_unscaled(single), single, by_group)]
        for trial, single, by_group in zip(grouped, fits, fits[len(grouped) :], strict=False)
    )
    return {
        name: Coverage(*np.moveaxis(np.mean([next(scores) for _ in of_split], axis=0), -1, 0))
        for name, of_split in trials.items()
        if of_split
    }


def _unscaled(fit: Fit) -> Fit:
    return replace(fit, test=Guess(fit.test.values), calibration=Guess(fit.calibration.values))


def _scores(fit: Fit, measured: Floats) -> list[tuple[float, float]]:
    bounds = (with_intervals(fit, percent) for percent in PROMISES)
    return [(coverage(measured, b.low, b.high), width(b.low, b.high)) for b in bounds]
