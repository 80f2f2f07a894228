"""One model, scored on many random splits of the same molecules."""

lazy import numpy as np

from core.lessons.linear import Predictions, predict
from core.lessons.sample import Sample
from core.splits.folds import Fold, holdout


def on_many_splits(sample: Sample, molecules: int, seeds: range) -> list[Predictions]:
    """A smaller dataset is a fixed draw from the sample, whatever the seeds."""
    kept = np.sort(np.random.default_rng(0).permutation(len(sample))[:molecules])
    folds = (holdout(len(kept), seed=seed) for seed in seeds)
    return [predict(sample, Fold(kept[fold.train], kept[fold.test])) for fold in folds]
