"""Ways to get a good score that means nothing, and y-scrambling, which exposes some."""

from dataclasses import dataclass, replace

lazy import numpy as np

from core.arrays import Floats, Ints
from core.features.columns import standardised
from core.lessons.linear import Predictions, predict
from core.lessons.nearest import nearest_mean
from core.lessons.sample import Sample
from core.models.least_squares import least_squares
from core.seeds import at_most
from core.splits.folds import folds_of, holdout, in_blocks

MOST_MODELS = 500
FRESH = 1000
MOLECULES, KEPT = 50, 8
_MOST_TO_COPY_AMONG = 1200


def guessing_models(models: int, tested: int, seed: int) -> tuple[Floats, Floats]:
    """The accuracy of coin tosses on a test set, and on fresh compounds."""
    random = np.random.default_rng(seed)
    on_test, on_fresh = (random.binomial(n, 0.5, MOST_MODELS) / n for n in (tested, FRESH))
    return on_test[:models], on_fresh[:models]


@dataclass(frozen=True)
class Selected:
    """Cross-validated predictions of noise from noise, by when the features were chosen."""

    measured: Floats
    before: Floats
    inside: Floats


def select_from_noise(features: int, seed: int) -> Selected:
    random = np.random.default_rng(seed)
    values = random.normal(size=MOLECULES)
    table = random.normal(size=(features, MOLECULES)).T
    before, inside = np.empty((2, MOLECULES))
    from_all = _best_columns(table, values)
    for fold in folds_of(in_blocks(np.arange(MOLECULES), 5)):
        from_training = _best_columns(table[fold.train], values[fold.train])
        for predicted, columns in ((before, from_all), (inside, from_training)):
            chosen = table[:, columns]
            equation = least_squares(chosen[fold.train], values[fold.train])
            predicted[fold.test] = equation.predict(chosen[fold.test])
    return Selected(values, before, inside)


def _best_columns(table: Floats, values: Floats) -> Ints:
    strength = np.abs((values - values.mean()) @ table) / table.std(axis=0)
    return np.argsort(strength)[-KEPT:]


def with_copies(sample: Sample, share: float) -> tuple[Predictions, Predictions, int]:
    """The nearest neighbour's value, without and with some test molecules copied into training."""
    kept = at_most(_MOST_TO_COPY_AMONG, len(sample))
    fold = holdout(len(kept))
    train, test = kept[fold.train], kept[fold.test]
    points = standardised(sample.features(), train)
    honest = nearest_mean(points[train], sample.values[train], points[test], 1)[0]
    copied = round(share * len(test))
    leaky = np.where(np.arange(len(test)) < copied, sample.values[test], honest)
    measured = sample.values[test]
    return Predictions(test, measured, honest), Predictions(test, measured, leaky), copied


def scrambled_scores(sample: Sample, runs: int, seed: int) -> tuple[float, Floats]:
    """Test R² with the real values, and with the values shuffled before each fit."""
    fold = holdout(len(sample))
    random = np.random.default_rng(seed)
    shuffled = (replace(sample, values=random.permutation(sample.values)) for _ in range(runs))
    return predict(sample, fold).r2, np.array([predict(each, fold).r2 for each in shuffled])
