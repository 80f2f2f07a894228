"""The similarity-weighted mean of the nearest training molecules."""

lazy import numpy as np

from core.features.neighbours import Neighbours
from core.models.problem import Fit, Guess, Problem, Trial

NEIGHBOURS = 5
_MOST_TO_CALIBRATE_ON = 1000
_PRIOR_WEIGHT = 1e-3  # of the training mean, which decides when nothing is similar at all


def fit(problem: Problem, trial: Trial) -> Fit:
    inputs, train = problem.inputs, trial.fold.train
    by_structure = inputs.columns is None and problem.representation != "descriptors"
    search = inputs.structure_search if by_structure else inputs.point_search(train)
    count = int(problem.complexity or NEIGHBOURS)
    mean, variance = problem.values[train].mean(), problem.values[train].var()

    def guess(neighbours: Neighbours) -> Guess:
        weights = np.square(neighbours.similarities, dtype=float)
        offsets = problem.values[neighbours.positions] - mean
        total = weights.sum(axis=1) + _PRIOR_WEIGHT
        offset = (weights * offsets).sum(axis=1) / total
        disagreement = (weights * np.square(offsets - offset[:, None])).sum(axis=1) / total
        remoteness = variance * np.square(1.1 - neighbours.similarities[:, 0])
        return Guess(mean + offset, np.sqrt(disagreement + remoteness))

    apart = np.full(len(inputs), -1)
    apart[train] = trial.training_groups
    sample = trial.random("calibration").permutation(train)[:_MOST_TO_CALIBRATE_ON]
    return Fit(
        guess(search.nearest(trial.fold.test, train, count)),
        guess(search.nearest(sample, train, count, apart)),
        problem.values[sample],
    )
