"""Whether the parts of a study from elsewhere fit together. Faults raise `ValueError`."""

from collections.abc import Sized
from itertools import chain

lazy import numpy as np

from core.data.dataset import Dataset
from core.models.catalogue import MODELS
from core.splits.catalogue import SPLITS
from core.splits.folds import UNUSED
from core.study.own import own_models
from core.study.record import SEALED, Study


def check_study(study: Study) -> None:
    _check_dataset(study.dataset)
    count = len(study.dataset)
    _check_array(study.sealed, "b", count)
    _require(study.splits)
    for split in study.splits:
        _require(split.name in SPLITS and split.fold_of.ndim == 2)
        _check_array(split.fold_of, "i", max(len(split.fold_of), 1), count)
        _check_array(split.groups, "iu", count)
        _require(UNUSED <= split.fold_of.min() <= split.fold_of.max() < count)
    _require(set(study.models) <= {*MODELS, *own_models(study.dataset)})
    _check_results(study)


def _check_results(study: Study) -> None:
    count, tests = len(study.dataset), study.final_tests
    repeats = {split.name: split.repeats for split in study.splits} | {SEALED: 1}
    for run in [*study.runs, *(test.run for test in tests)]:
        _require(run.model in study.models and 0 <= run.repeat < repeats.get(run.split, 0))
        for array in run.predictions.values, run.predictions.low, run.predictions.high:
            _check_array(array, "f", count)
    for score in [*study.scores, *(score for test in tests for score in test.scores)]:
        _require(score.model in study.models and score.split in repeats)
    for pair in [*study.comparisons, *(pair for test in tests for pair in test.comparisons)]:
        _require({pair.first, pair.second} <= set(study.models) and pair.split in repeats)
    _require(all(test.model == test.run.model for test in tests))
    for placement in chain(*study.placements.values(), (test.placement for test in tests)):
        _require(placement.neighbours.ndim == 2)
        _check_array(placement.neighbours, "i", count, placement.neighbours.shape[1])
        _check_array(placement.similarities, "f", *placement.neighbours.shape)
        _require(-1 <= placement.neighbours.min() <= placement.neighbours.max() < count)
        _check_array(placement.by_structure, "f", count)
        _check_array(placement.by_descriptors, "f", count)
    for reach in study.domain.values():
        _check_array(reach.distances, "f", count)
    if study.equation:
        _check_array(study.equation.coefficients, "f", len(study.dataset.feature_names))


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
