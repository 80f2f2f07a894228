"""Tables to take away, safe to open in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

from core.data.dataset import Dataset

_FORMULA = re.compile(r"'*\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def to_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """None and NaN are blank. Text that a spreadsheet would run gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return ""
    text = str(value)
    if isinstance(value, Real) or _PLAIN_NUMBER.fullmatch(text) or not _FORMULA.match(text):
        return text
    return f"'{text}"


def account_csv(dataset: Dataset) -> str:
    """Every line of the table: used as it was, changed, or dropped."""
    account, rows = dataset.account, dataset.rows
    ids = dict(zip(rows.lines, rows.ids, strict=True))
    untouched = ids.keys() - {note.line for note in account.changed}
    entries = [(line, ids[line], "used", "", "", "", "") for line in untouched]
    for outcome, notes in (("changed", account.changed), ("dropped", account.dropped)):
        entries += [
            (n.line, ids.get(n.line, ""), outcome, n.code, n.reason, n.text, n.result)
            for n in notes
        ]
    header = ("line", "id", "outcome", "code", "reason", "before", "after")
    return to_csv(header, sorted(entries, key=lambda entry: entry[0]))


def cleaned_csv(dataset: Dataset) -> str:
    """One row per molecule, in the order of the file."""
    target = dataset.target
    lines = lines_of(dataset)
    is_class = target.task == "classification"
    name = f"{target.label} ({target.unit})" if target.unit else target.label
    columns: list[tuple[str, Any]] = [
        ("id", dataset.ids if any(dataset.ids) else None),
        ("smiles", dataset.smiles if dataset.has_structures else None),
        (name, dataset.values.astype(int) if is_class else dataset.values),
        *((feature, dataset.columns[feature]) for feature in dataset.feature_names),
        ("year", None if dataset.dates is None else dataset.dates.round(4)),
        ("group", dataset.groups),
        ("split", dataset.split_labels),
        ("lines", [f"from {' '.join(map(str, each))}" for each in lines]),
    ]
    columns = [(heading, cells) for heading, cells in columns if cells is not None]
    order = sorted(range(len(dataset)), key=lines.__getitem__)
    rows = ([cells[i] for _, cells in columns] for i in order)
    return to_csv((heading for heading, _ in columns), rows)


def lines_of(dataset: Dataset) -> list[list[int]]:
    """For each molecule, the lines of the file that it came from."""
    lines: list[list[int]] = [[] for _ in range(len(dataset))]
    for line, molecule in zip(dataset.rows.lines, dataset.rows.molecules, strict=True):
        lines[molecule].append(line)
    return lines
