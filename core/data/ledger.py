"""The running account of a table's rows while it is cleaned."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from core.data.dataset import RowNote
from core.data.options import DataOptions
from core.data.questions import AskError, choice
from core.data.wording import listed, shortened
from core.reading.numbers import Mark, Number, marks_in, read_number
from core.reading.table import Table

_LONGEST_CELL = 600


class Ledger:
    """Rows are positions in the table. Each is either still kept or dropped for one reason."""

    def __init__(self, table: Table, options: DataOptions) -> None:
        self.table = table
        self.options = options
        self.dropped: dict[int, RowNote] = {}
        self.changed: list[tuple[int, RowNote]] = []
        self.notes = list(table.notes)

    @property
    def kept(self) -> list[int]:
        return [row for row in range(len(self.table)) if row not in self.dropped]

    def drop(self, row: int, code: str, reason: str, text: str = "") -> None:
        self.dropped.setdefault(row, self.row_note(row, code, reason, text))

    def change(self, row: int, code: str, reason: str, text: str = "", result: str = "") -> None:
        self.changed.append((row, self.row_note(row, code, reason, text, result)))

    def row_note(self, row: int, code: str, reason: str, text: str, result: str = "") -> RowNote:
        return RowNote(self.table.lines[row], code, reason, shortened(text, _LONGEST_CELL), result)

    def cells(self, column: str | None) -> tuple[str, ...]:
        return self.table.columns[column] if column else ("",) * len(self.table)

    def tally(self, column: str, rows: Iterable[int]) -> Counter[str]:
        cells = self.cells(column)
        return Counter(cells[row] for row in rows)

    def numbers(self, column: str) -> list[Number | None]:
        """Each cell of a column as a number, asking if its decimal mark is in doubt."""
        cells = self.cells(column)
        distinct = dict.fromkeys(cells)
        mark = self._decimal_mark(column, distinct)
        read = {cell: read_number(cell, mark) for cell in distinct}
        return [read[cell] for cell in cells]

    def _decimal_mark(self, column: str, cells: Iterable[str]) -> Mark:
        proven, undecided = marks_in(cells)
        if not undecided:
            return "point"
        if len(proven) == 1:
            return proven.pop()
        if self.options.decimal:
            return self.options.decimal
        if "," not in undecided and not proven and not self._may_group_with_points:
            return "point"
        cell = undecided.get(",") or undecided["."]
        line = self.table.lines[self.cells(column).index(cell)]
        readings = {"point": read_number(cell, "point"), "comma": read_number(cell, "comma")}
        raise AskError(
            f"Line {line} has {listed([cell])} in {listed([column])}, and the column does not "
            "show whether that mark is a decimal one or separates thousands. Which is it?",
            (
                choice(f"{number.value:g} (decimal {mark})", "decimal", mark)
                for mark, number in readings.items()
                if number
            ),
        )

    @cached_property
    def _may_group_with_points(self) -> bool:
        """Whether the rest of the file looks as if 1.234 could be a thousand and more."""
        proven, _ = marks_in(cell for cells in self.table.columns.values() for cell in cells[:200])
        return "point" not in proven and ("comma" in proven or self.table.separator == ";")
