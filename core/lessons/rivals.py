"""Two models whose true errors are known, cross-validated on simulated datasets.

The value is the sum of two causes and noise. Model A sees one cause and model B the other, so A's
true RMSE is 1, and B's is lower by `advantage`.
"""

from functools import lru_cache

lazy import numpy as np

from core.arrays import Floats
from core.splits.folds import in_blocks

FOLDS = 5
MOST_REPEATS = 10
OVERLAP = 1 / (FOLDS - 1)
DATASETS, DATASET_SIZE = 100, 100
_NOISE = 0.8
# Model A's: a line fitted to n points adds about 2/n to the squared error.
RMSE_ON_NEW_DATA = (1 + 2 / (DATASET_SIZE * (1 - 1 / FOLDS))) ** 0.5


def fold_scores(count: int, advantage: float, seed: int, datasets: int = 1) -> Floats:
    """RMSE by model, dataset and fold, on the folds that `RepeatedKFold` makes."""
    first, second, noise = np.random.default_rng(seed).normal(size=(3, datasets, count))
    values = np.sqrt((1 - advantage) ** 2 - _NOISE**2) * first + 0.6 * second + _NOISE * noise
    shuffler = np.random.RandomState(seed)
    repeats = [in_blocks(shuffler.permutation(count), FOLDS) for _ in range(MOST_REPEATS)]
    tested = np.array([fold_of == fold for fold_of in repeats for fold in range(FOLDS)], float).T
    return np.array([_held_out_rmse(seen, values, tested) for seen in (first, second)])


@lru_cache(maxsize=16)
def equal_rivals(seed: int) -> Floats:
    return fold_scores(DATASET_SIZE, 0, seed, DATASETS)


def _held_out_rmse(x: Floats, y: Floats, tested: Floats) -> Floats:
    """A straight line for every dataset and fold at once, from means alone."""
    terms = np.array([x, y, x * x, x * y, y * y])
    mean_x, mean_y, mean_xx, mean_xy, _ = terms @ ((1 - tested) / (1 - tested).sum(axis=0))
    slope = (mean_xy - mean_x * mean_y) / (mean_xx - mean_x**2)
    offset = mean_y - slope * mean_x
    mean_x, mean_y, mean_xx, mean_xy, mean_yy = terms @ (tested / tested.sum(axis=0))
    squared = mean_yy - 2 * slope * mean_xy + slope**2 * mean_xx
    result: Floats = np.sqrt(squared + offset * (offset - 2 * mean_y + 2 * slope * mean_x))
    return result


def noisy_assay(assay_error: float, spread: float, seed: int) -> tuple[Floats, Floats]:
    """The measured and the true pIC50 of 200 compounds."""
    truth, noise = np.random.default_rng(seed).normal(size=(2, 200))
    return 7 + spread * truth + assay_error * noise, 7 + spread * truth
