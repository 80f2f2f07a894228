"""A dataset with some of its molecules taken out."""

from dataclasses import replace
from itertools import compress

lazy import numpy as np

from core.arrays import Bools
from core.data.dataset import Dataset, Rows


def without(dataset: Dataset, removed: Bools) -> Dataset:
    """The user's own predictions go too, and the account still describes the whole file."""
    kept = ~removed
    molecules = np.array(dataset.rows.molecules)
    rows = kept[molecules]

    def some[T](items: tuple[T, ...], mask: Bools = kept) -> tuple[T, ...]:
        return tuple(compress(items, mask))

    return replace(
        dataset,
        smiles=some(dataset.smiles),
        skeletons=some(dataset.skeletons),
        scaffolds=some(dataset.scaffolds),
        values=dataset.values[kept],
        ids=some(dataset.ids),
        rows=Rows(
            some(dataset.rows.lines, rows),
            some(dataset.rows.ids, rows),
            tuple((kept.cumsum() - 1)[molecules[rows]].tolist()),
            dataset.rows.values[rows],
        ),
        columns={name: values[kept] for name, values in dataset.columns.items()},
        dates=None if dataset.dates is None else dataset.dates[kept],
        groups=dataset.groups and some(dataset.groups),
        split_labels=dataset.split_labels and some(dataset.split_labels),
        own_predictions=(),
    )
