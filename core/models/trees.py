"""Random forest and gradient boosting. Classes are fitted as 0 and 1, then calibrated."""

lazy import numpy as np
lazy from sklearn import config_context
lazy from sklearn.ensemble import HistGradientBoostingRegressor
lazy from sklearn.tree import DecisionTreeRegressor

from core.arrays import Floats
from core.models.problem import Fit, Guess, Problem, Trial
from core.splits.folds import k_folds

TREES = 32
TREES_FOR_CLASSES = 64  # a ranking needs finer votes than a mean does
ROUNDS = 80
_BAG_SHARE = 0.7
_FEWEST_TO_CALIBRATE_ON = 30


def _binned(problem: Problem, trial: Trial, bins: int) -> tuple[Floats, Floats]:
    """Ranks among training quantiles: trees split these faster, and no less accurately."""
    train, test = problem.table(trial.fold, rows_per_fragment=32)
    if problem.inputs.columns is not None:
        bins = 255  # a file has few columns, and each must keep its detail
    table = np.vstack([train, test])
    ordered = np.sort(train.T, axis=1)
    edges = ordered[:, np.linspace(0, len(train), bins - 1, endpoint=False, dtype=int)]
    binned = np.empty(table.shape, np.float32, order="F")
    for column, column_edges in enumerate(edges):
        binned[:, column] = np.searchsorted(np.unique(column_edges), table[:, column])
    return binned[: len(train)], binned[len(train) :]


def fit_forest(problem: Problem, trial: Trial) -> Fit:
    """Each tree draws whole groups, so out-of-bag errors are as hard as the split's own."""
    train, test = _binned(problem, trial, bins=16)
    table = np.ascontiguousarray(np.vstack([train, test]))
    train = np.asfortranarray(train)
    values, groups = problem.values[trial.fold.train], trial.training_groups
    random = trial.random("forest")
    trees = TREES if problem.task == "regression" else TREES_FOR_CLASSES
    # Every group is in the same number of bags, so that none is over- or under-represented.
    schedule = np.tile(np.arange(trees) < _BAG_SHARE * trees, (groups.max() + 1, 1))
    in_bag = random.permuted(schedule, axis=1)[groups].T
    in_bag[~in_bag.any(axis=1)] = True
    tree = DecisionTreeRegressor(
        max_features=max(round(train.shape[1] ** 0.5), train.shape[1] // 8),
        min_samples_split=4,
        max_depth=None if problem.complexity is None else int(problem.complexity),
        random_state=np.random.RandomState(random.integers(2**32)),
    )
    votes = np.empty((trees, len(table)))
    with config_context(skip_parameter_validation=True):
        for index, bag in enumerate(in_bag):
            tree.fit(train, values, sample_weight=bag.astype(float), check_input=False)
            votes[index] = tree.predict(table, check_input=False)
    # Trees that agree by chance must not promise an interval of no width.
    floor = 0.25 * values.std()
    test_votes, training_votes = votes[:, len(train) :], votes[:, : len(train)]
    return Fit(
        Guess(test_votes.mean(axis=0), test_votes.std(axis=0) + floor),
        Guess(
            training_votes.mean(axis=0, where=~in_bag),
            training_votes.std(axis=0, where=~in_bag) + floor,
        ),
        values,
    )


def fit_boosting(problem: Problem, trial: Trial) -> Fit:
    """Early rounds leave some groups out, to calibrate on; the last rounds see every molecule.

    That gives intervals for the price of one fit, slightly on the wide side.
    """
    train, test = _binned(problem, trial, bins=32)
    table = np.vstack([train, test])
    values, random = problem.values[trial.fold.train], trial.random("boosting")
    rounds = int(problem.complexity or ROUNDS)

    def boosted(rows: np.ndarray, targets: Floats, rounds: int) -> Floats:
        model = HistGradientBoostingRegressor(
            max_iter=max(rounds, 1),
            learning_rate=0.13,
            max_leaf_nodes=int(np.clip(len(train) ** 0.6 / 4.6, 4, 48)),
            min_samples_leaf=int(np.clip(len(train) / 60, 2, 20)),
            max_features=0.3 if train.shape[1] > 20 else 1.0,
            max_bins=int(train.max()) + 2 if train.max() < 254 else 255,
            early_stopping=False,
            random_state=int(random.integers(2**32)),
        )
        with config_context(assume_finite=True, skip_parameter_validation=True):
            predicted: Floats = model.fit(train[rows], targets[rows]).predict(table)
        return predicted

    classes = values if problem.task == "classification" else None
    count = int(np.clip(len(train) // 300, 6, 10))  # a few hundred are enough to calibrate on
    inner = k_folds(trial.training_groups, count, random, classes)
    left_out = np.full(len(train), np.nan)
    early = []
    # The fold nearest its share first: one huge group would be a poor sample, and a big loss.
    parts, sizes = np.unique(inner, return_counts=True)
    for part in parts[np.argsort(np.abs(sizes - len(train) / count), kind="stable")]:
        early.append(boosted(inner != part, values, rounds - rounds // 3))
        left_out[inner == part] = early[-1][: len(train)][inner == part]
        if np.isfinite(left_out).sum() >= min(_FEWEST_TO_CALIBRATE_ON, len(train) / 2):
            break
    predicted = np.mean(early, axis=0)
    predicted += boosted(np.arange(len(train)), values - predicted[: len(train)], rounds // 3)
    calibrated = np.isfinite(left_out)
    return Fit(Guess(predicted[len(train) :]), Guess(left_out[calibrated]), values[calibrated])
