"""From a table whose columns have their parts to a dataset."""

import math
from contextlib import suppress

lazy import numpy as np

from core.arrays import Floats
from core.data.attributes import earliest_dates, groups_of, medians, numbers_by_row, split_labels_of
from core.data.dataset import Account, Dataset, Rows
from core.data.ledger import Ledger
from core.data.merging import Merged, merge_replicates
from core.data.options import DataOptions
from core.data.questions import AskError
from core.data.roles import Survey, is_row_number
from core.data.structures import Structure
from core.data.survey import Column
from core.data.target import TargetValues
from core.data.wording import counted, listed
from core.errors import InputError

SPARE_COLUMNS = 40  # kept beside the chosen features, for the lessons


def assemble(
    ledger: Ledger, survey: Survey, structures: list[Structure], read: TargetValues
) -> Dataset:
    options = ledger.options
    numbers = _numeric_columns(ledger, survey)
    if options.structure and options.merge_replicates:
        merged = merge_replicates(ledger, structures, read)
    else:
        merged = _row_by_row(ledger, structures, read, numbers)
    members = merged.members
    dates = earliest_dates(ledger, options.date, members) if options.date else None
    groups = groups_of(ledger, options.group, members) if options.group else None
    split = split_labels_of(ledger, options.split_column, members) if options.split_column else None

    ids, kept = ledger.cells(options.id_column), ledger.kept
    position = {row: i for i, rows in enumerate(members) for row in rows}
    first = [structures[rows[0]] for rows in members]
    return Dataset(
        read.target,
        options.structure or None,
        tuple(structure.smiles for structure in first),
        tuple(structure.skeleton for structure in first),
        tuple(structure.scaffold for structure in first),
        np.array(merged.values, dtype=float),
        tuple(ids[rows[0]] for rows in members),
        Rows(
            tuple(ledger.table.lines[row] for row in kept),
            tuple(ids[row] for row in kept),
            tuple(position[row] for row in kept),
            np.array([read.values[row] for row in kept], dtype=float),
        ),
        _account(ledger, structures, merged),
        {name: medians(by_row, members) for name, by_row in numbers.items()},
        options.features,
        dates,
        groups,
        split,
    )


def _numeric_columns(ledger: Ledger, survey: Survey) -> dict[str, Floats]:
    options = ledger.options
    features = set(options.features)
    if options.target in features:
        raise InputError(f"“{options.target}” is the target, so it cannot be a feature too.")
    numbers: dict[str, Floats] = {}
    spare = 0
    for column in survey:
        if column.name in features:
            numbers[column.name] = _feature(ledger, numbers_by_row(ledger, column), column.name)
        elif spare < SPARE_COLUMNS and column.is_numeric and not _is_spoken_for(column, options):
            spare += 1
            with suppress(AskError):  # an unused column is not worth a question
                numbers[column.name] = numbers_by_row(ledger, column)
    return numbers


def _is_spoken_for(column: Column, options: DataOptions) -> bool:
    return column.name == options.target or column.hint == "id" or is_row_number(column)


def _feature(ledger: Ledger, by_row: Floats, name: str) -> Floats:
    kept = ledger.kept
    gaps = int(np.isnan(by_row[kept]).sum())
    if kept and gaps == len(kept):
        raise InputError(f"{listed([name])} holds no numbers, so it cannot be a feature.")
    if gaps and len(ledger.notes) < 30:
        ledger.notes.append(
            f"The feature {listed([name])} has no number in {counted(gaps, 'row')}."
        )
    return by_row


def _row_by_row(
    ledger: Ledger, structures: list[Structure], read: TargetValues, numbers: dict[str, Floats]
) -> Merged:
    """Every row is an entry, sorted by content. The value comes last, to leak least."""
    options = ledger.options
    features = [np.nan_to_num(numbers[name], nan=math.inf).tolist() for name in options.features]
    named = (options.id_column, options.date, options.group, options.split_column)
    texts = [ledger.cells(column) for column in named if column]

    def content(row: int) -> tuple[object, ...]:
        return (structures[row].smiles, *(c[row] for c in (*features, *texts)), read.values[row])

    rows = sorted(ledger.kept, key=content)
    return Merged([[row] for row in rows], [read.values[row] for row in rows])


def _account(ledger: Ledger, structures: list[Structure], merged: Merged) -> Account:
    def molecule(row: int) -> str | int:
        return structures[row].smiles or row

    censored = (row for row, note in ledger.dropped.items() if note.code in ("bound", "inactive"))
    lost = set(map(molecule, censored)) - set(map(molecule, ledger.kept))
    changes = sorted(ledger.changed, key=lambda change: change[0])
    return Account(
        rows=len(ledger.table),
        dropped=tuple(note for _, note in sorted(ledger.dropped.items())),
        changed=tuple(note for row, note in changes if row not in ledger.dropped),
        notes=tuple(ledger.notes),
        bounds_left_out=len(lost),
        conflicts=merged.conflicts,
        replicated=sum(len(rows) > 1 for rows in merged.members),
        noise=merged.noise,
    )
