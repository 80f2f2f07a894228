"""Ridge regression, or logistic regression for classes."""

lazy import numpy as np
lazy from scipy.linalg import cho_factor, cho_solve, solve_triangular

from core.arrays import Floats
from core.models.calibration import sigmoid
from core.models.leave_out import leave_groups_out
from core.models.problem import Fit, Guess, Problem, Trial
from core.models.ridge import fit_ridge

PENALTIES = tuple(10 ** (step / 2) for step in range(-2, 13))
FEW_COLUMNS = 12
_NO_PENALTY = 1e-6
_FRAGMENT_WEIGHT = 2  # a fragment that half the molecules have then varies like a descriptor


def is_plain(problem: Problem, rows: int) -> bool:
    """A few of the file's columns on enough rows get ordinary least squares, as in a textbook."""
    columns = problem.inputs.columns
    return columns is not None and columns.shape[1] <= min(FEW_COLUMNS, rows / 10)


def fit(problem: Problem, trial: Trial) -> Fit:
    values = problem.values[trial.fold.train]
    train, test = problem.table(trial.fold, rows_per_fragment=8, weight=_FRAGMENT_WEIGHT)
    penalties = PENALTIES
    if problem.complexity is not None:
        penalties = (problem.complexity,)
    elif problem.task == "regression" and is_plain(problem, len(values)):
        penalties = (_NO_PENALTY,)
    ridge = fit_ridge(train.astype(float), values, trial.training_groups, penalties)
    if problem.task == "classification":
        # Near the prior, logistic loss is squared loss with this weight, so the penalty carries.
        return _logistic(train, test, values, trial, ridge.penalty * float(values.var()))
    predicted, variances = ridge.predict(test)
    return Fit(
        Guess(predicted, np.sqrt(variances)),
        Guess(values - ridge.left_out_residuals, np.sqrt(ridge.left_out_variances)),
        values,
    )


def _logistic(train: Floats, test: Floats, classes: Floats, trial: Trial, penalty: float) -> Fit:
    """By Newton's method, whose last step also gives the log odds with each group left out."""
    design = np.column_stack([np.ones(len(train)), train])
    penalties = np.append(1e-3, np.full(train.shape[1], penalty))
    coefficients = np.zeros(design.shape[1])

    def loss(coefficients: Floats) -> float:
        log_odds = design @ coefficients
        fit = np.logaddexp(0, log_odds).sum() - classes @ log_odds
        return float(fit + penalties @ np.square(coefficients) / 2)

    while True:
        chances = sigmoid(design @ coefficients)
        scale = np.sqrt((chances * (1 - chances)).clip(1e-8))
        weighted = design * scale[:, None]
        curvature = cho_factor(weighted.T @ weighted + np.diag(penalties), lower=True)
        gradient = design.T @ (classes - chances) - penalties * coefficients
        step = cho_solve(curvature, gradient)
        if gradient @ step < 1e-3:
            break
        while loss(coefficients + step) > loss(coefficients):
            step /= 2
        coefficients += step
    misses = (classes - chances) / scale
    whitened = solve_triangular(curvature[0], weighted.T, lower=True).T
    left_out, _ = leave_groups_out(misses, trial.training_groups, whitened)
    return Fit(
        Guess(coefficients[0] + test @ coefficients[1:]),
        Guess(design @ coefficients - (left_out - misses) / scale),
        classes,
    )
