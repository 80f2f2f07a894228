"""Whether the parts of a study from elsewhere fit together. Faults raise `ValueError`."""

from collections.abc import Sized

lazy import numpy as np

from core.data.dataset import Dataset
from core.study.record import Study


def check_study(study: Study) -> None:
    _check_dataset(study.dataset)
    _check_array(study.sealed, "b", len(study.dataset))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _check_array(array: np.ndarray, kinds: str, *shape: int) -> None:
    _require(array.dtype.kind in kinds and array.shape == shape)


def _check_dataset(dataset: Dataset) -> None:
    count, rows = len(dataset.smiles), dataset.rows
    numbers = [dataset.values, dataset.dates, *dataset.columns.values()]
    for own in dataset.own_predictions:
        numbers += [own.values, *own.by_folds.values(), *own.fold_numbers.values()]
    for array in numbers:
        if array is not None:
            _check_array(array, "fiu", count)
    texts: list[Sized | None] = [dataset.skeletons, dataset.scaffolds, dataset.ids]
    texts += [dataset.groups, dataset.split_labels]
    _require(count and all(column is None or len(column) == count for column in texts))
    _require(np.isfinite(dataset.values).all())
    _require(dataset.target.task == "regression" or np.isin(dataset.values, (0, 1)).all())
    _require(set(dataset.feature_names) <= set(dataset.columns))
    _check_array(rows.values, "fiu", len(rows.lines))
    _require(len(rows.lines) == len(rows.ids) == len(rows.molecules))
    _require(set(rows.molecules) == set(range(count)))
