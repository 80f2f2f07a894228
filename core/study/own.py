"""The user's own models: where they can be scored, and on which molecules."""

lazy import numpy as np

from core.arrays import Bools, Floats
from core.data.dataset import Dataset, OwnPredictions
from core.models.calibration import Predictions, with_intervals
from core.models.catalogue import MODELS
from core.models.problem import Fit, Guess
from core.splits.design import Skipped, Split

_FEWEST_PER_FOLD = 2


def own_models(dataset: Dataset) -> dict[str, OwnPredictions]:
    return {
        f"{own.name} (yours)" if own.name in MODELS else own.name: own
        for own in dataset.own_predictions
    }


def model_label(model: str) -> str:
    return MODELS[model].label if model in MODELS else model


def own_values(own: OwnPredictions, split: Split, repeat: int) -> Floats | None:
    """The predictions that apply to this repeat, if there are enough in each of its folds."""
    key = f"{split.name}/{repeat + 1}"
    values = own.by_folds.get(key) if own.by_folds else own.values
    if values is None or not _is_on_our_folds(own, key, split, repeat):
        return None
    covered = [np.isfinite(values[fold.test]).sum() for fold in split.folds(repeat)]
    return values if min(covered) >= _FEWEST_PER_FOLD else None


def own_runs(dataset: Dataset, splits: tuple[Split, ...]) -> dict[tuple[str, int, str], Floats]:
    """Predictions by split, repeat and model. One set is scored on the user's own split only."""
    has_own_split = any(split.name == "column" for split in splits)
    return {
        (split.name, repeat, name): values
        for name, own in own_models(dataset).items()
        for split in splits
        if own.by_folds or split.name == "column" or not has_own_split
        for repeat in range(split.repeats)
        if (values := own_values(own, split, repeat)) is not None
    }


def unscored_own_models(dataset: Dataset, scored: set[str]) -> list[Skipped]:
    return [
        Skipped(
            "model",
            name,
            "Its folds are not this study's. Use the data, seed and settings that made them."
            if own.by_folds
            else "It has too few predictions for the held-out molecules.",
        )
        for name, own in own_models(dataset).items()
        if name not in scored
    ]


def common_molecules(
    runs: dict[tuple[str, int, str], Floats], split: Split, repeat: int
) -> Bools | None:
    """Where one of the user's models has gaps, every model is scored without those molecules."""
    given = [np.isfinite(v) for key, v in runs.items() if key[:2] == (split.name, repeat)]
    common: Bools = np.all(given, axis=0) if given else np.ones(len(split.groups), bool)
    return None if common[split.fold_of[repeat] >= 0].all() else common


def with_own_intervals(
    values: Floats, measured: Floats, split: Split, repeat: int, is_regression: bool
) -> Predictions:
    """Intervals of constant width, from the model's errors in the other folds."""
    low, high = np.full((2, len(values)), np.nan)
    for fold in split.folds(repeat) if is_regression else ():
        # Predictions for molecules that are only ever trained on would be fitted values.
        others = fold.train[
            np.isfinite(values[fold.train]) & (split.fold_of[repeat, fold.train] >= 0)
        ]
        bounds = with_intervals(
            Fit(Guess(values[fold.test]), Guess(values[others]), measured[others])
        )
        low[fold.test], high[fold.test] = bounds.low, bounds.high
    return Predictions(values, low, high)


def _is_on_our_folds(own: OwnPredictions, key: str, split: Split, repeat: int) -> bool:
    theirs = own.fold_numbers.get(key)
    if theirs is None:
        return True
    stated = np.isfinite(theirs)
    return bool((theirs[stated] == split.fold_of[repeat, stated] + 1).all())
