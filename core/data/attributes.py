"""What is known about each molecule besides its target: numbers, date, group and split."""

import math
import statistics
from collections.abc import Sequence

lazy import numpy as np

from core.arrays import Floats
from core.data.labels import known_class, label_key
from core.data.ledger import Ledger
from core.data.questions import AskError, choice
from core.data.survey import Column
from core.data.wording import counted, listed
from core.errors import InputError
from core.reading.dates import DateOrder, orders_in, read_date
from core.reading.numbers import is_missing

type Members = list[list[int]]

_TRAIN = {"train", "training", "train set", "training set", "trainset", "tr", "calibration"}
_VALIDATION = {"valid", "val", "validation", "validate", "validation set", "dev"}
_TEST = {"test", "testing", "test set", "testset", "te", "holdout", "hold-out", "external"}


def numbers_by_row(ledger: Ledger, column: Column) -> Floats:
    """NaN stands for a blank, a bound, or anything else that is no exact number."""
    if column.kind == "label":
        cells = ledger.cells(column.name)
        sides = {cell: known_class(label_key(cell)) for cell in set(cells)}
        return np.array([sides[cell] for cell in cells], dtype=float)
    return np.array(
        [n.value if n and not n.side else math.nan for n in ledger.numbers(column.name)]
    )


def medians(by_row: Floats, members: Members) -> Floats:
    merged = by_row[[rows[0] for rows in members]]
    for position, rows in enumerate(members):
        if len(rows) > 1:
            known = [value for value in by_row[rows].tolist() if not math.isnan(value)]
            merged[position] = statistics.median(known) if known else math.nan
    return merged


def earliest_dates(ledger: Ledger, column: str, members: Members) -> Floats:
    cells = ledger.cells(column)
    distinct = dict.fromkeys(cells)
    order = _date_order(ledger, column, list(distinct))
    dates = {cell: read_date(cell, order) for cell in distinct}
    if all(date is None for date in dates.values()):
        raise InputError(
            f"{listed([column])} holds no dates: it has {listed(distinct, 3)}. "
            "Write them as 2024-03-31, or as years."
        )
    for row in ledger.kept:
        if dates[cells[row]] is None and not is_missing(cells[row]):
            ledger.change(row, "date", "Not a date, so the row is undated", cells[row])
    known = ([d for row in rows if (d := dates[cells[row]]) is not None] for rows in members)
    return np.array([min(found, default=math.nan) for found in known])


def _date_order(ledger: Ledger, column: str, cells: list[str]) -> DateOrder:
    proven, undecided = orders_in(cells)
    if ledger.options.date_order and len(proven) != 1:
        return ledger.options.date_order
    if not undecided or len(proven) == 1:
        return proven.pop() if proven else "day-first"
    line = ledger.table.lines[ledger.cells(column).index(undecided)]
    raise AskError(
        f"Line {line} has {listed([undecided])} in {listed([column])}, and the column does not "
        "show whether the day or the month comes first. Which is it?",
        (
            choice("Day first", "date-order", "day-first"),
            choice("Month first", "date-order", "month-first"),
            choice("Do not use dates", "date", ""),
        ),
    )


def groups_of(ledger: Ledger, column: str, members: Members) -> tuple[str, ...]:
    cells = ledger.cells(column)
    names = _one_spelling(cells)
    found = [{names[cells[row]] for row in rows} - {""} for rows in members]
    if shared := sum(len(labels) > 1 for labels in found):
        ledger.notes.append(
            f"{counted(shared, 'molecule')} had rows in several groups of {listed([column])}, "
            "and went to the first of them in alphabetical order."
        )
    return tuple(min(labels, default="") for labels in found)


def split_labels_of(ledger: Ledger, column: str, members: Members) -> tuple[str, ...]:
    cells = ledger.cells(column)
    names = _one_spelling(cells)
    used = {names[cells[row]] for rows in members for row in rows} - {""}
    sides = _sides(ledger, column, used) or {label: label for label in used}
    labels = []
    shared = 0
    for rows in members:
        found = {sides.get(names[cells[row]], "") for row in rows} - {""}
        labels.append("train" if "train" in found else min(found, default=""))
        if len(found) > 1:
            shared += 1
            for row in rows:
                reason = "The same molecule is in several parts of the split"
                ledger.change(row, "split", reason, cells[row], labels[-1])
    if shared:
        ledger.notes.append(
            f"{counted(shared, 'molecule')} had rows in more than one part of {listed([column])}. "
            "Each is now in one part only, and never in the test set if it was trained on."
        )
    return tuple(labels)


def _sides(ledger: Ledger, column: str, labels: set[str]) -> dict[str, str]:
    """Each label as "train" or "test"; nothing if the labels are names of folds."""
    train, validation, test = (
        sorted(label for label in labels if label.lower().replace("_", " ") in words)
        for words in (_TRAIN, _VALIDATION, _TEST)
    )
    if not train or not (test or validation):
        return {}
    if validation:
        use = "joins the training set" if test else "serves as the test set"
        ledger.notes.append(f"In {listed([column])}, {listed(validation)} {use}.")
    sides = dict.fromkeys(train + validation, "train") | dict.fromkeys(test or validation, "test")
    if others := sorted(labels - sides.keys()):
        ledger.notes.append(f"Rows with {listed(others)} in {listed([column])} sit that split out.")
    return sides


def _one_spelling(cells: Sequence[str]) -> dict[str, str]:
    """ "Series A" and "series a" are one label."""
    spellings: dict[str, str] = {}
    return {
        cell: "" if is_missing(cell) else spellings.setdefault(label_key(cell), cell)
        for cell in sorted(set(cells))
    }
