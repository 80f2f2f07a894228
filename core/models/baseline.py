"""The model to beat: the training mean, which for classes is the share of positives."""

lazy import numpy as np

from core.models.problem import Fit, Guess, Problem, Trial


def fit(problem: Problem, trial: Trial) -> Fit:
    values, groups = problem.values[trial.fold.train], trial.training_groups
    others = (values.sum() - np.bincount(groups, values)) / (len(values) - np.bincount(groups))
    return Fit(Guess(np.full(len(trial.fold.test), values.mean())), Guess(others[groups]), values)
