"""Find the header and the data among a file's rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from core.data.options import Limits
from core.errors import InputError
from core.reading.notation import (
    is_molblock,
    is_spelt_as_smiles,
    looks_like_structure,
    names_structures,
)
from core.reading.numbers import is_missing, is_number
from core.reading.table import Row, Table

ROWS_PER_MOLECULE = 5
MOST_COLUMNS = 20_000
_TOP_ROWS = 200
_UNIT = re.compile(
    r"[(\[].*[)\]]|[munpµμ]?(M|[Mm]ol|g)(/\w+)?|%|log ?\S*|k(cal|J)/mol|°C|(?i:units?)"
)
_SUMMARY = re.compile(r"(grand )?(total|sum|mean|average|median|count|std|stdev)s?:?", re.I)
_GUARDED_FORMULA = re.compile(r"'+\s*[=+\-@]")
_FULL_WIDTH = {0xFF01 + n: 0x21 + n for n in range(94)}  # as East Asian keyboards type ASCII
_INVISIBLE = " \t\r\n\u00a0\u202f\u200b\ufeff\x1a"


@dataclass(frozen=True)
class _Body:
    """What the rows far from the top hold."""

    structures: set[int]
    numbers: set[int]

    def has_structure(self, cells: list[str]) -> bool:
        return any(
            looks_like_structure(cell) or (len(cell) > 3 and is_spelt_as_smiles(cell))
            for cell in _at(cells, self.structures)
        )

    def holds_data(self, cells: list[str]) -> bool:
        if self.has_structure(cells):
            return True
        values = [cell for cell in _at(cells, self.numbers) if not is_missing(cell)]
        return sum(map(is_number, values)) > len(values) / 2

    def is_named_by(self, cells: list[str]) -> bool:
        return any(map(_names_structures, _at(cells, self.structures)))


def _names_structures(cell: str) -> bool:
    return names_structures(cell) and len(cell) < 50 and "InChI=" not in cell


def to_table(source: Iterable[Row], limits: Limits, separator: str = "") -> Table:
    rows = _filled_rows(source, limits)
    top = rows[:_TOP_ROWS]
    body = _body_of(top)
    header_at, start = _find_header(top, body)
    if header_at is None:
        widths = [len(cells) for _, cells in top[start:]]
        header = [""] * max(widths, key=lambda width: (widths.count(width), -width))
        notes = ["The file has no header, so its columns are numbered."]
    else:
        header, notes = rows[header_at][1], []
    if above := start if header_at is None else header_at:
        notes.append(f"Skipped {_lines(above)} above the table.")

    units: dict[int, str] = {}
    below = start
    while header_at is not None and start < len(rows) and _is_metadata(rows[start][1], body):
        cells = rows[start][1]
        if cells[0] == "RESULT_UNIT" or not cells[0].startswith("RESULT_"):
            units |= {i: cell.strip("()[]") for i, cell in enumerate(cells) if i and cell}
        start += 1
    if start > below:
        notes.append(f"Skipped {_lines(start - below)} of metadata under the header.")

    data = [row for row in rows[start:] if not _is_comment(row[1])]
    if not data:
        raise InputError("The file has a header but no rows. Add one row for each molecule.")
    header, data = _align(header, data, body)
    names = unique_names(header)
    faults = {str(line): fault for line, cells in data if (fault := _fault(cells, header))}
    return Table(
        columns_of(names, data, limits),
        tuple(line for line, _ in data),
        faults,
        {names[i]: unit for i, unit in units.items() if i < len(names)},
        tuple(notes),
        separator,
        header_at is not None,
    )


def columns_of(names: list[str], data: list[Row], limits: Limits) -> dict[str, tuple[str, ...]]:
    width = len(names)
    check_size(width, len(data), limits)
    padded = (cells[:width] + [""] * (width - len(cells)) for _, cells in data)
    return dict(zip(names, zip(*padded, strict=True), strict=True))


def check_size(columns: int, rows: int, limits: Limits) -> None:
    if rows > limits.molecules * ROWS_PER_MOLECULE:
        raise InputError(
            f"The file has more than {limits.molecules * ROWS_PER_MOLECULE:,} rows. The limit is "
            f"{limits.molecules:,} molecules, and {ROWS_PER_MOLECULE} times as many rows. "
            "Use a part of it."
        )
    if columns > MOST_COLUMNS or columns * rows > limits.file_bytes:
        raise InputError(
            f"The table is too large: the limits are {MOST_COLUMNS:,} columns and "
            f"{limits.file_bytes:,} cells. Remove the columns that you do not need."
        )


def unique_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        stem = name = " ".join(cell.translate(_FULL_WIDTH).split())[:200] or f"column {position}"
        if name in names:
            copies = count(2 if f"{stem} (2)" not in names else position)
            name = next(new for copy in copies if (new := f"{stem} ({copy})") not in names)
        names[name] = None
    return list(names)


def _filled_rows(source: Iterable[Row], limits: Limits) -> list[Row]:
    rows: list[Row] = []
    for line, raw in source:
        cells = [cell.strip(_INVISIBLE) for cell in raw]
        joined = "".join(cells)
        if "'" in joined:  # the apostrophe that keeps a spreadsheet from running a cell
            cells = [cell[1:] if _GUARDED_FORMULA.match(cell) else cell for cell in cells]
        if not joined.isascii():
            cells = [plain if is_number(plain := c.translate(_FULL_WIDTH)) else c for c in cells]
        if "M  END" in joined:  # a molblock's first line may be blank
            cells = [old if is_molblock(old) else new for old, new in zip(raw, cells, strict=True)]
        if joined.strip("-=|:+ ") or 0 < len(joined) < 3:  # not blank, and not a ruled line
            rows.append((line, cells))
            check_size(0, len(rows) - 1, limits)
    if not rows:
        raise InputError("The file is empty. It needs a column of structures and one of values.")
    return rows


def _body_of(top: list[Row]) -> _Body:
    sample = [cells for _, cells in top if not _is_comment(cells)]
    sample = sample[max(len(sample) // 3, len(sample) > 1) :][-40:]
    structures, numbers = set(), set()
    for i in range(min(max(map(len, sample), default=0), 300)):
        filled = [cells[i] for cells in sample if i < len(cells) and not is_missing(cells[i])]
        if filled and sum(map(looks_like_structure, filled)) >= len(filled) / 2:
            structures.add(i)
        elif filled and sum(map(is_number, filled)) >= len(filled) / 2:
            numbers.add(i)
    return _Body(structures, numbers)


def _find_header(top: list[Row], body: _Body) -> tuple[int | None, int]:
    """The position of the header, if there is one, and of the row after it."""
    filled = [sum(map(bool, cells)) for _, cells in top]
    usual = sorted(filled)[len(filled) // 2]
    wide_enough = max(min(usual, 2), usual / 2)
    if all(len(cells) == 1 for _, cells in top):
        # In a bare list, a first line that is no known name is a bad entry and keeps its place.
        first = next((i for i, row in enumerate(top) if not _is_comment(row[1])), 0)
        return (first, first + 1) if _names_structures(top[first][1][0]) else (None, first)
    first_data = next((i for i, row in enumerate(top) if body.has_structure(row[1])), len(top))
    named = [i for i in range(first_data) if body.is_named_by(top[i][1])]
    if named and filled[best := max(reversed(named), key=filled.__getitem__)] >= wide_enough:
        return best, best + 1

    is_data = [filled[i] >= wide_enough and body.holds_data(row[1]) for i, row in enumerate(top)]
    if not any(is_data):
        best = filled.index(max(filled))
        return best, best + 1
    # Data is a run of such rows: a lone "Year,2024" above the header is not.
    runs = (i for i in range(len(top)) if all(is_data[i : i + 2]))
    start = min(first_data, next(runs, is_data.index(True)))
    start = min(start, len(top) - 1)
    candidates = [i for i in range(start) if filled[i] >= wide_enough and not is_data[i]]
    named = [i for i in candidates if not _is_metadata(top[i][1], body)] or candidates
    if not named:
        return None, next(i for i in range(start + 1) if i == start or is_data[i])
    best = max(reversed(named), key=filled.__getitem__)
    return best, best + 1


def _is_metadata(cells: list[str], body: _Body) -> bool:
    if cells[0].startswith("RESULT_"):
        return True
    return not body.holds_data(cells) and any(map(_UNIT.fullmatch, _at(cells, body.numbers)))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith(("#", "//")) and not any(
        is_number(cell) or looks_like_structure(cell) for cell in cells[1:]
    )


def _align(header: list[str], data: list[Row], body: _Body) -> tuple[list[str], list[Row]]:
    """Make the header as wide as the table."""
    header = [header[0].removeprefix("#").strip() or header[0], *header[1:]]
    if "BindingDB Reactant_set_id" in header:  # its rows grow with the target's chains
        return header, [(line, cells[: len(header)]) for line, cells in data]
    one_more = sum(len(cells) == len(header) + 1 and bool(cells[-1]) for _, cells in data)
    if one_more == len(data) and body.is_named_by(["", *header]) and not body.is_named_by(header):
        return ["", *header], data  # R leaves its column of row names unnamed
    while len(header) > 1 and not header[-1]:
        # A column that has no name and is nearly empty holds only what spilled into it.
        if sum(any(cells[len(header) - 1 :]) for _, cells in data) > len(data) / 2:
            break
        if not any(header) or len(header) > MOST_COLUMNS:
            break
        header.pop()
    return header, data


def _fault(cells: list[str], header: list[str]) -> str:
    if any(cells[len(header) :]):
        return (
            f"Has more cells than the table's {len(header)} columns; "
            "a separator inside a cell needs quotes around the cell"
        )
    if any(header) and cells[: len(header)] == header:
        return "Repeats the header"
    if _SUMMARY.fullmatch(next(filter(None, cells))):
        return "A summary row"
    return ""


def _at(cells: list[str], positions: set[int]) -> list[str]:
    return [cells[i] for i in positions if i < len(cells)]


def _lines(number: int) -> str:
    return "1 line" if number == 1 else f"{number:,} lines"
