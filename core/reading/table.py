"""A file as named columns of text."""

from dataclasses import dataclass, field

type Row = tuple[int, list[str]]  # a line number, counted from 1, and its cells


@dataclass(frozen=True)
class Table:
    columns: dict[str, tuple[str, ...]]
    lines: tuple[int, ...]
    faults: dict[str, str] = field(default_factory=dict)  # line -> why its cells cannot be trusted
    units: dict[str, str] = field(default_factory=dict)  # from a row under the header
    notes: tuple[str, ...] = ()
    separator: str = ""
    has_header: bool = True
    sheet: str | None = None  # None beside several `sheets`: the user has to choose
    sheets: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)
