"""Gaussian process regression, three ways to the same model.

`by_shortcut` serves many folds from one inverse, `by_refitting` is the textbook fit, and
`by_landmarks` approximates it where the training set is too large to invert.
"""

from collections.abc import Callable, Sequence
from functools import cache

lazy import numpy as np
lazy from scipy.linalg import blas, lapack

from core.arrays import Floats, Ints
from core.features.similarity import blocks
from core.models.kernels import Kernel, MolecularKernel, PointKernel, kernel_matrix
from core.models.leave_out import leave_groups_out
from core.models.problem import Fit, Guess, Problem, Trial
from core.models.ridge import fit_ridge

NOISE_LEVELS = (0.001, 0.004, 0.016, 0.063, 0.25, 1.0, 4.0)
MOST_EXACT_TRAINING = 5000
MOST_SHARED = 6300
LANDMARKS = 2000
_FIRST_LEVEL = 3
_WORTHWHILE = 0.985  # go on along the grid while each step cuts the squared error to this share

# A trial's leave-one-out error at one noise level, and the means to finish that fit.
type Candidate = tuple[float, Callable[[], Fit]]


def fit_all(problem: Problem, trials: Sequence[Trial]) -> list[Fit]:
    fits: dict[int, Fit] = {}
    inputs = problem.inputs
    molecular = cache(lambda: MolecularKernel(inputs.molecular, problem.representation))
    if inputs.columns is None and len(trials) > 1:
        size = len(_all_rows(trials))
        # With most rows held out, refitting is the cheaper way.
        sharing = [
            index
            for index, trial in enumerate(trials)
            if size <= MOST_SHARED and 0.4 * size < len(trial.fold.train) <= MOST_EXACT_TRAINING
        ]
        if sharing:
            shared = by_shortcut(molecular(), problem, [trials[index] for index in sharing])
            fits = dict(zip(sharing, shared, strict=True))
    for index, trial in enumerate(trials):
        if index not in fits:
            train = trial.fold.train
            kernel = molecular() if inputs.columns is None else PointKernel(inputs.points(train))
            way = by_refitting if len(train) <= MOST_EXACT_TRAINING else by_landmarks
            fits[index] = way(kernel, problem, trial)
    return [fits[index] for index in range(len(trials))]


def by_shortcut(kernel: Kernel, problem: Problem, trials: Sequence[Trial]) -> list[Fit]:
    """Exact. With P the inverse over all rows and b those not trained on, the inverse over the
    training rows t is the Schur complement P[t,t] - P[t,b] inv(P[b,b]) P[b,t].
    """
    rows = _all_rows(trials)

    def candidate(precision: Floats, _: float, trial: Trial) -> Candidate:
        train = np.searchsorted(rows, trial.fold.train)
        others = np.setdiff1d(np.arange(len(rows)), train, assume_unique=True)
        values = problem.values[trial.fold.train]
        # Rows not trained on enter as zero: their labels are never read.
        centred = np.zeros(len(rows))
        centred[train] = values - values.mean()
        pulled = precision @ centred
        of_others = precision[others]
        root = _inverse_root(of_others.take(others, axis=1))
        correction = blas.dtrmm(
            1.0, root, of_others.take(train, axis=1).T, side=1, lower=1, trans_a=1, overwrite_b=1
        )
        whitened = root @ pulled[others]
        weights = pulled[train] - correction @ whitened
        diagonal = precision.diagonal()[train] - np.einsum("ij,ij->i", correction, correction)

        def finish() -> Fit:
            tested = root[:, np.searchsorted(others, np.searchsorted(rows, trial.fold.test))]
            test = Guess(values.mean() - whitened @ tested, np.linalg.norm(tested, axis=0))
            left_out = leave_groups_out(
                weights, trial.training_groups, np.ascontiguousarray(correction), (precision, train)
            )
            return _fit(test, values, *left_out)

        return float(np.square(weights / diagonal).sum()), finish

    return _choose_noise(kernel_matrix(kernel, rows, rows), problem, trials, candidate)


def by_refitting(kernel: Kernel, problem: Problem, trial: Trial) -> Fit:
    train, test = trial.fold.train, trial.fold.test
    values = problem.values[train]
    best: list[tuple[Floats, float]] = []

    def candidate(precision: Floats, noise: float, _: Trial) -> Candidate:
        weights = precision @ (values - values.mean())

        def finish() -> Fit:
            best[:] = [(precision, noise)]
            whole = precision, np.arange(len(train))
            none = np.zeros((len(train), 0))
            left_out = leave_groups_out(weights, trial.training_groups, none, whole)
            return _fit(Guess(np.zeros(0)), values, *left_out)

        return float(np.square(weights / precision.diagonal()).sum()), finish

    [fit] = _choose_noise(kernel_matrix(kernel, train, train), problem, [trial], candidate)
    [(precision, noise)] = best
    covariances_of = kernel.against(train)
    predicted, variances = np.full(len(test), values.mean()), kernel.diagonal(test) + noise
    for block in blocks(len(test), len(train)):
        covariances = covariances_of(test[block])
        shares = covariances @ precision
        predicted[block] += shares @ (values - values.mean())
        variances[block] -= (shares * covariances).sum(axis=1)
    return Fit(Guess(predicted, np.sqrt(variances.clip(noise))), fit.calibration, values)


def by_landmarks(kernel: Kernel, problem: Problem, trial: Trial) -> Fit:
    """Nyström's approximation, on landmarks drawn from the training rows."""
    train, test = trial.fold.train, trial.fold.test
    values = problem.values[train]
    order = trial.random("landmarks").permutation(len(train))
    if problem.task == "classification":
        # A rare class gets up to half of the landmarks, or it would hardly be represented.
        is_rare = values[order] == (values.mean() < 0.5)
        order = order[np.argsort(~(is_rare & (is_rare.cumsum() <= LANDMARKS // 2)), kind="stable")]
    landmarks = train[order[:LANDMARKS]]
    among_landmarks = kernel_matrix(kernel, landmarks, landmarks)
    root = _inverse_root(among_landmarks + 1e-5 * np.eye(len(landmarks)))

    def coordinates(rows: Ints) -> tuple[Floats, Floats]:
        """With the variance that the landmarks cannot express."""
        covariances = kernel_matrix(kernel, rows, landmarks)
        points = blas.dtrmm(1.0, root, covariances.T, lower=1, overwrite_b=1).T
        return points, (kernel.diagonal(rows) - np.einsum("ij,ij->i", points, points)).clip(0)

    points, unexplained = coordinates(train)
    ridge = fit_ridge(points, values, trial.training_groups, _noise_levels(problem))
    del points
    predicted, variances = np.empty(len(test)), np.empty(len(test))
    for block in blocks(len(test), LANDMARKS // 4):
        points, unexplained_here = coordinates(test[block])
        predicted[block], relative = ridge.predict(points)
        variances[block] = ridge.penalty * relative + unexplained_here
    left_out_variances = ridge.penalty * ridge.left_out_variances + unexplained
    test_guess = Guess(predicted, np.sqrt(variances))
    return _fit(test_guess, values, ridge.left_out_residuals, left_out_variances)


def _choose_noise(
    covariances: Floats,
    problem: Problem,
    trials: Sequence[Trial],
    candidate: Callable[[Floats, float, Trial], Candidate],
) -> list[Fit]:
    """Each trial walks the grid from a fixed start while its own training error falls.

    They walk level by level together, so that only one inverse is held at a time.
    """
    errors = [np.inf] * len(trials)
    fits: dict[int, Fit] = {}

    def try_level(noise: float, walking: list[int]) -> list[int]:
        """Those of `walking` for which this level was a worthwhile gain."""
        if not walking:
            return []
        precision, gained = _inverse(covariances, noise), []
        for index in walking:
            error, finish = candidate(precision, noise, trials[index])
            if error < _WORTHWHILE * errors[index]:
                gained.append(index)
            if error < errors[index]:
                errors[index], fits[index] = error, finish()
        return gained

    levels = _noise_levels(problem)
    start = min(_FIRST_LEVEL, len(levels) - 1)
    walking = try_level(levels[start], list(range(len(trials))))
    at_start = list(errors)
    for noise in reversed(levels[:start]):
        walking = try_level(noise, walking)
    walking = [index for index, error in enumerate(errors) if error == at_start[index]]
    for noise in levels[start + 1 :]:
        walking = try_level(noise, walking)
    return [fits[index] for index in range(len(trials))]


def _noise_levels(problem: Problem) -> tuple[float, ...]:
    return NOISE_LEVELS if problem.complexity is None else (problem.complexity,)


def _all_rows(trials: Sequence[Trial]) -> Ints:
    folds = [trial.fold for trial in trials]
    return np.unique(np.concatenate([rows for f in folds for rows in (f.train, f.test)]))


def _fit(test: Guess, values: Floats, residuals: Floats, variances: Floats) -> Fit:
    return Fit(test, Guess(values - residuals, np.sqrt(variances)), values)


def _cholesky(symmetric: Floats) -> Floats:
    """The lower factor, in place: the transpose is the same matrix in LAPACK's order."""
    lower: Floats
    lower, failed = lapack.dpotrf(symmetric.T, lower=1, overwrite_a=1)
    if failed:
        raise np.linalg.LinAlgError("The kernel is not positive definite.")
    return lower


def _inverse_root(symmetric: Floats) -> Floats:
    """Lower triangular R with R.T @ R the inverse. Overwrites its argument."""
    root: Floats = lapack.dtrtri(_cholesky(symmetric), lower=1, overwrite_c=1)[0]
    return root


def _inverse(covariances: Floats, noise: float) -> Floats:
    noisy = covariances.copy()
    noisy.flat[:: len(noisy) + 1] += noise
    upper: Floats = lapack.dpotri(_cholesky(noisy), lower=1, overwrite_c=1)[0].T
    for start in range(0, len(upper), 256):
        end = start + 256
        upper[end:, start:end] = upper[start:end, end:].T
        upper[start:end, start:end] += np.triu(upper[start:end, start:end], 1).T
    return upper
