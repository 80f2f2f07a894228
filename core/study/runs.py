"""The tasks that fit models on folds and score what they predict."""

from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset, TaskKind
from core.domain.methods import Reach
from core.domain.placement import Placement, place_folds, reach_by_method
from core.features.columns import filled
from core.features.inputs import Inputs
from core.models.calibration import Predictions
from core.models.fitting import fit_and_predict
from core.models.least_squares import Equation, least_squares
from core.models.linear import is_plain
from core.models.problem import Problem, Trial
from core.scoring.folded import Sampling, sampling_for, score_folds
from core.seeds import seed_for
from core.splits.design import Split
from core.study.own import with_own_intervals
from core.study.record import Run
from core.study.settings import Representation, StudySettings


@dataclass(frozen=True)
class Labels:
    """What fits need beside the inputs. Sealed values are NaN, so that none can leak."""

    values: Floats
    task: TaskKind
    representation: Representation
    seed: int

    def problem(self, inputs: Inputs, complexity: float | None = None) -> Problem:
        return Problem(inputs, self.values, self.task, self.representation, complexity)


def labels_for(dataset: Dataset, settings: StudySettings, hidden: Bools) -> Labels:
    values = np.where(hidden, np.nan, dataset.values)
    return Labels(values, dataset.target.task, settings.representation, settings.seed)


@dataclass(frozen=True)
class Repeat:
    split: Split
    number: int
    scored: Bools | None = None  # by default, every molecule that is tested

    def trials(self, seed: int) -> list[Trial]:
        return [
            Trial(fold, self.split.groups, seed_for(seed, self.split.name, self.number, index))
            for index, fold in enumerate(self.split.folds(self.number))
        ]

    def tests(self) -> list[Ints]:
        tests = [fold.test for fold in self.split.folds(self.number)]
        return tests if self.scored is None else [test[self.scored[test]] for test in tests]

    def sampling(self, labels: Labels) -> Sampling:
        """The same for every repeat of a split."""
        classes = labels.values if labels.task == "classification" else None
        tests = [fold.test for fold in self.split.folds(0)]
        return sampling_for(tests, classes, self.split.forward)


def cross_validate(
    model: str, inputs: Inputs, labels: Labels, repeats: tuple[Repeat, ...]
) -> tuple[Run, ...]:
    trials = [repeat.trials(labels.seed) for repeat in repeats]
    everything = [trial for of_repeat in trials for trial in of_repeat]
    predicted = iter(fit_and_predict(model, labels.problem(inputs), everything))
    return tuple(
        scored_run(model, gathered(of_repeat, [next(predicted) for _ in of_repeat]), labels, repeat)
        for repeat, of_repeat in zip(repeats, trials, strict=True)
    )


def score_own(model: str, values: Floats, labels: Labels, repeat: Repeat) -> tuple[Run, ...]:
    is_regression = labels.task == "regression"
    bounded = with_own_intervals(values, labels.values, repeat.split, repeat.number, is_regression)
    return (scored_run(model, bounded, labels, repeat),)


def gathered(trials: list[Trial], parts: list[Predictions]) -> Predictions:
    """Each fold's predictions in their molecules' places."""
    whole = np.full((3, len(trials[0].groups)), np.nan)
    for trial, part in zip(trials, parts, strict=True):
        whole[:, trial.fold.test] = part.values, part.low, part.high
    return Predictions(*whole)


def scored_run(
    model: str, predictions: Predictions, labels: Labels, repeat: Repeat, only: str | None = None
) -> Run:
    tests, sampling = repeat.tests(), repeat.sampling(labels)
    kept = np.full((3, len(labels.values)), np.nan)
    rows = np.concatenate(tests)
    kept[:, rows] = predictions.values[rows], predictions.low[rows], predictions.high[rows]
    metrics = score_folds(
        labels.task,
        labels.values,
        predictions,
        tests,
        sampling,
        repeat.split.groups,
        is_baseline=model == "baseline",
        only=only,
    )
    return Run(repeat.split.name, repeat.number, model, Predictions(*kept), sampling, metrics)


def place_repeat(inputs: Inputs, split: Split, repeat: int) -> Placement:
    return place_folds(inputs, split.folds(repeat))


def compare_domains(inputs: Inputs, split: Split) -> dict[str, Reach]:
    """Distances over each fold's limit, with the mean limit to put them back on their scale."""
    relative: dict[str, Floats] = {}
    limits: dict[str, list[float]] = {}
    for fold in split.folds(0):
        for name, reach in reach_by_method(inputs, fold).items():
            distances = relative.setdefault(name, np.full(len(inputs), np.nan))
            distances[fold.test] = reach.distances / max(reach.limit, 1e-12)
            limits.setdefault(name, []).append(reach.limit)
    return {name: Reach(relative[name], float(np.mean(limits[name]))) for name in relative}


def linear_equation(inputs: Inputs, labels: Labels, train: Ints) -> Equation | None:
    if inputs.columns is None or not is_plain(labels.problem(inputs), len(train)):
        return None
    return least_squares(filled(inputs.columns, train)[train], labels.values[train])
