"""The one way from folds to calibrated predictions."""

from collections.abc import Sequence

lazy import numpy as np

from core.models.calibration import (
    COVERAGE_PERCENT,
    Predictions,
    with_intervals,
    with_probabilities,
)
from core.models.catalogue import MODELS
from core.models.problem import Problem, Trial
from core.scoring.metrics import is_constant


def fit_and_predict(
    model: str, problem: Problem, trials: Sequence[Trial], percent: int = COVERAGE_PERCENT
) -> list[Predictions]:
    """Predictions for each trial's test rows, from its training rows alone."""
    # Where every training label is the same, any model is the baseline.
    is_blank = [is_constant(problem.values[trial.fold.train]) for trial in trials]
    learnable = [trial for trial, blank in zip(trials, is_blank, strict=True) if not blank]
    fits = iter(MODELS[model].fit(problem, learnable))
    results = []
    for trial, blank in zip(trials, is_blank, strict=True):
        fit = MODELS["baseline"].fit(problem, [trial])[0] if blank else next(fits)
        if problem.task == "regression":
            results.append(with_intervals(fit, percent))
        elif blank or model == "baseline":
            prior = fit.test.values
            results.append(Predictions(prior, np.zeros(len(prior)), np.ones(len(prior))))
        else:
            results.append(with_probabilities(fit, percent))
    return results
