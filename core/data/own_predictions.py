"""The user's own predictions, from columns of the same file or from a second file."""

import math
from collections import defaultdict
from collections.abc import Iterable

lazy import numpy as np

from core.arrays import Floats
from core.data.attributes import medians
from core.data.dataset import Dataset, OwnPredictions, RowNote
from core.data.labels import known_class, label_key
from core.data.ledger import Ledger
from core.data.names import is_logarithm, words
from core.data.opening import Opened
from core.data.options import DataOptions
from core.data.roles import find_column, guess_id, is_row_number
from core.data.selection import as_written
from core.data.target import TargetValues
from core.data.units import converted, read_unit, unit_in_name
from core.data.wording import counted, listed
from core.errors import InputError
from core.reading.numbers import Number, is_missing

type Matches = dict[int, list[int]]  # row -> the molecules that it is about

MOST_MODELS = 10


def from_columns(ledger: Ledger, dataset: Dataset, read: TargetValues) -> list[OwnPredictions]:
    names = ledger.options.predictions
    if dataset.target.column in names:
        raise InputError(
            f"“{dataset.target.column}” is the target, so it cannot be a prediction too."
        )
    matches = {row: [m] for row, m in zip(ledger.kept, dataset.rows.molecules, strict=True)}
    models = []
    for name in names:
        by_row, unread = _on_target_scale(ledger, name, matches, dataset, read)
        models.append(OwnPredictions(name, _gather(by_row, matches, dataset), unmatched=unread))
    return models


def from_file(
    main: Ledger, file: Opened, dataset: Dataset, read: TargetValues
) -> list[OwnPredictions]:
    if not file.survey:
        raise InputError("The prediction file has several sheets. Save the right one as CSV.")
    ledger = Ledger(file.table, DataOptions(decimal=main.options.decimal))
    ledger.notes = main.notes
    names = _prediction_columns(file, main.options, dataset)
    matches = _join(ledger, file, dataset, main.options.id_column)
    runs = _runs(ledger, file, matches)
    models = []
    for name in names:
        by_row, unread = _on_target_scale(ledger, name, matches, dataset, read)
        cells = ledger.cells(name)
        strays = [note for row, note in ledger.dropped.items() if not is_missing(cells[row])]
        predicted = {
            key: rows for key, rows in runs.items() if not np.isnan(by_row[list(rows)]).all()
        }
        folds = _fold_numbers(ledger, file) if runs else by_row
        models.append(
            OwnPredictions(
                "your model" if name == dataset.target.column else name,
                _gather(by_row, matches, dataset),
                {key: _gather(by_row, rows, dataset) for key, rows in predicted.items()},
                {key: _gather(folds, rows, dataset) for key, rows in predicted.items()},
                tuple(sorted([*strays, *unread], key=lambda note: note.line)),
            )
        )
    return models


def _prediction_columns(file: Opened, options: DataOptions, dataset: Dataset) -> list[str]:
    if options.predictions:
        return [find_column(file.survey, name) for name in options.predictions]
    target = {words(dataset.target.column), words(dataset.target.label)}
    usable = [
        column
        for column in file.survey
        if column.is_numeric and words(column.name) not in ("repeat", "fold")
        if not {"unc", "uncertainty", "std", "sd", "var"} & set(words(column.name).split())
    ]
    found = (
        [c.name for c in usable if c.hint == "prediction"]
        or [c.name for c in usable if words(c.name) in target]
        or [c.name for c in usable if c.hint == "" and not is_row_number(c)]
    )
    if not 0 < len(found) <= MOST_MODELS:
        raise InputError(
            "Cannot tell which column of the prediction file holds the predictions: it has "
            f"{listed(column.name for column in file.survey)}. Call that column “prediction”."
        )
    return found


def _join(ledger: Ledger, file: Opened, dataset: Dataset, id_name: str | None) -> Matches:
    """By structure where a row has one, since two files may number their rows differently."""
    by_smiles = _positions(zip(dataset.smiles, range(len(dataset)), strict=True))
    by_id = _positions(zip(dataset.rows.ids, dataset.rows.molecules, strict=True))
    same_name = [c.name for c in file.survey if id_name and words(c.name) == words(id_name)]
    id_column = (
        same_name[0] if same_name else guess_id(file.table, file.survey, {file.structure_column})
    )
    ids, cells = ledger.cells(id_column), ledger.cells(file.structure_column)

    matches: Matches = {}
    for row, structure in enumerate(file.structures):
        with_id = by_id.get(ids[row], [])
        text = as_written(cells[row], structure) or ids[row]
        if fault := file.table.faults.get(str(file.table.lines[row])):
            ledger.drop(row, "layout", fault, text)
        elif same := by_smiles.get(structure.smiles):
            matches[row] = [m for m in with_id if dataset.smiles[m] == structure.smiles] or same
        elif structure.smiles and dataset.has_structures:
            ledger.drop(row, "unmatched", "No molecule in the data has this structure", text)
        elif len(with_id) == 1:
            matches[row] = with_id
        elif with_id:
            ledger.drop(row, "unmatched", "Several molecules in the data have this id", text)
        else:
            reason = structure.reason if cells[row] else "No molecule in the data has this id"
            ledger.drop(row, "unmatched", reason, text)
    if not matches:
        raise InputError(
            "No row of the prediction file matches the data. It needs a column with the same "
            "structures or the same ids."
        )
    return matches


def _positions(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    positions: dict[str, set[int]] = defaultdict(set)
    for key, position in pairs:
        if key:
            positions[key].add(position)
    return {key: sorted(found) for key, found in positions.items()}


def _runs(ledger: Ledger, file: Opened, matches: Matches) -> dict[str, Matches]:
    """The rows of each "split/repeat", if the file came from Heldout's own folds."""
    names = {column.name.lower(): column.name for column in file.survey}
    if not {"split", "repeat"} <= names.keys():
        return {}
    splits, repeats = ledger.cells(names["split"]), ledger.cells(names["repeat"])
    runs: dict[str, Matches] = defaultdict(dict)
    for row, molecules in matches.items():
        runs[f"{splits[row].lower()}/{label_key(repeats[row])}"][row] = molecules
    if len(runs) > 1000:
        raise InputError("The prediction file has too many splits and repeats to be Heldout's.")
    return dict(sorted(runs.items()))


def _fold_numbers(ledger: Ledger, file: Opened) -> Floats:
    name = next((c.name for c in file.survey if c.name.lower() == "fold"), None)
    if name is None:
        return np.full(len(file.table), math.nan)
    return _floats(ledger.numbers(name))


def _gather(by_row: Floats, matches: Matches, dataset: Dataset) -> Floats:
    rows_of: dict[int, list[int]] = defaultdict(list)
    for row, molecules in matches.items():
        for molecule in molecules:
            rows_of[molecule].append(row)
    values = np.full(len(dataset), math.nan)
    values[list(rows_of)] = medians(by_row, list(rows_of.values()))
    return values


def _floats(numbers: Iterable[Number | None]) -> Floats:
    return np.array([n.value if n and not n.side else math.nan for n in numbers])


def _on_target_scale(
    ledger: Ledger, name: str, matches: Matches, dataset: Dataset, read: TargetValues
) -> tuple[Floats, tuple[RowNote, ...]]:
    """The predictions by row, and the cells that gave none."""
    cells, rows = ledger.cells(name), list(matches)
    numbers = ledger.numbers(name)
    values = _floats(numbers)
    known = values[rows][~np.isnan(values[rows])]
    is_class = dataset.target.task == "classification"
    if is_class and not known.size:
        sides = {
            cell: read.classes.get(k := label_key(cell), known_class(k)) for cell in set(cells)
        }
        values = np.array([sides[cell] for cell in cells], dtype=float)
    elif is_class and known.min() >= 0 and known.max() <= 1:
        ledger.notes.append(
            f"Read {listed([name])} as the chance of “{dataset.target.classes[1]}”."
        )
    elif is_class and read.cut is None:
        raise InputError(
            f"{listed([name])} runs from {known.min():g} to {known.max():g}, but predictions of "
            "a class must be labels, or probabilities from 0 to 1."
        )
    else:
        measured = dataset.values[[matches[row][0] for row in rows]]
        values = _rescaled(ledger, name, numbers, read, rows, measured)
    if np.isnan(values[rows]).all():
        raise InputError(f"{listed([name])} holds no prediction for any molecule in the data.")
    unread = [row for row in rows if math.isnan(values[row]) and not is_missing(cells[row])]
    if unread:
        ledger.notes.append(f"{listed([name])} is unusable in {counted(len(unread), 'row')}.")
    reason = "Not a prediction on the target's scale"
    return values, tuple(ledger.row_note(row, "unusable", reason, cells[row]) for row in unread)


def _rescaled(
    ledger: Ledger,
    name: str,
    numbers: list[Number | None],
    read: TargetValues,
    rows: list[int],
    measured: Floats,
) -> Floats:
    """Predictions may be in the file's units or already on the modelled scale."""
    scale, cut = read.scale, read.cut
    assert scale is not None

    def in_target_unit(number: Number | None) -> Number | None:
        if number is None or number.side:
            return None
        unit = read_unit(number.unit or heading)
        if unit.family != scale.unit.family:
            return None if unit.symbol and scale.unit.symbol else number
        return Number(converted(number.value, unit, scale.unit))

    def finished(found: Iterable[Number | None]) -> Floats:
        if cut is None:
            return _floats(found)
        return np.array([n and cut.class_of(n) for n in found], dtype=float)

    def miss(values: Floats) -> float:
        errors = np.nan_to_num(np.abs(values[rows] - measured), nan=1e3)
        return float(np.minimum(errors, 3).mean())

    heading = "" if is_logarithm(name) else unit_in_name(name)
    like_target = finished(n and scale.apply(n) for n in map(in_target_unit, numbers))
    unconverted = finished(numbers)
    if scale.takes_log and (is_logarithm(name) or miss(unconverted) < miss(like_target)):
        ledger.notes.append(f"Read {listed([name])} as {scale.label}.")
        return unconverted
    if scale.takes_log:
        ledger.notes.append(f"Converted {listed([name])} to {scale.label}, like the target.")
    elif is_logarithm(name) and scale.unit.is_concentration:
        raise InputError(
            f"{listed([name])} is a logarithm, but the target is in {scale.unit.symbol}. "
            "Put the target on a log scale."
        )
    return like_target
