"""Training and held-out error of tree models, against depth, data and boosting rounds."""

from collections.abc import Callable
from dataclasses import dataclass

lazy import numpy as np
lazy from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor

from core.arrays import Floats
from core.data.dataset import Dataset
from core.lessons.sample import Sample
from core.scoring.metrics import rmse
from core.splits.folds import holdout
from core.tasks import Flow, Given, Task, result_of

UNPRUNED = 99
DEPTHS = (1, 2, 3, 4, 6, 8, 10, 12, 16, UNPRUNED)
SHARES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0)
ROUNDS = 200


@dataclass(frozen=True)
class Errors:
    """RMSE at each setting."""

    settings: Floats
    training: Floats
    held_out: Floats


def errors_of(_: Dataset, experiment: str, sample: Sample) -> Flow[Errors]:
    """On the lessons' sample, which for ESOL is not the merged dataset."""
    given = Given(sample.features()), Given(sample.values)
    task = Task(_EXPERIMENTS[experiment], given, cost=len(sample) / 600)
    return (yield from result_of(task, "Growing trees"))


def by_depth(features: Floats, values: Floats) -> Errors:
    scores = [_forest(features, values, len(values), depth) for depth in DEPTHS]
    return Errors(np.array(DEPTHS, float), *np.array(scores).T)


def by_amount(features: Floats, values: Floats) -> Errors:
    available = len(holdout(len(values)).train)
    counts = [max(2, round(share * available)) for share in SHARES]
    scores = [_forest(features, values, count, UNPRUNED) for count in counts]
    return Errors(np.array(counts, float), *np.array(scores).T)


def by_round(features: Floats, values: Floats) -> Errors:
    """Large steps and deep trees, so that it overshoots within a few hundred rounds."""
    fold = holdout(len(values))
    model = GradientBoostingRegressor(
        n_estimators=ROUNDS, learning_rate=0.4, max_depth=5, random_state=42
    ).fit(features[fold.train], values[fold.train])
    curves = (
        np.array([rmse(values[rows], stage) for stage in model.staged_predict(features[rows])])
        for rows in (fold.train, fold.test)
    )
    return Errors(np.arange(1.0, ROUNDS + 1), *curves)


def _forest(features: Floats, values: Floats, count: int, depth: int) -> list[float]:
    fold = holdout(len(values))
    train = fold.train[:count]
    forest = RandomForestRegressor(max_depth=depth, random_state=2)
    forest.fit(features[train], values[train])
    return [rmse(values[rows], forest.predict(features[rows])) for rows in (train, fold.test)]


_EXPERIMENTS: dict[str, Callable[[Floats, Floats], Errors]] = {
    "depth": by_depth,
    "amount": by_amount,
    "rounds": by_round,
}
