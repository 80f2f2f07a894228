"""What each column of a table holds, judged from its content and its name."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from core.data.labels import known_class, label_key, says_inactive, says_undecided
from core.data.names import Hint, hint_of
from core.data.wording import shortened
from core.reading.dates import read_date
from core.reading.notation import looks_like_structure, names_structures
from core.reading.numbers import is_missing, is_number
from core.reading.table import Table

type Kind = Literal["structure", "number", "label", "date", "text", "empty"]

FEW_VALUES = 30
_SAMPLE = 200


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    hint: Hint
    filled: int
    distinct: int
    example: str
    values: tuple[str, ...] = ()  # all of them, commonest first, where they are few
    counts_rows: bool = False  # 1, 2, 3 and so on

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "label")


def survey_columns(table: Table) -> tuple[Column, ...]:
    sound = [str(line) not in table.faults for line in table.lines] if table.faults else None
    return tuple(
        _survey(name, [c for c, ok in zip(cells, sound, strict=True) if ok] if sound else cells)
        for name, cells in table.columns.items()
    )


def _survey(name: str, cells: tuple[str, ...] | list[str]) -> Column:
    counts = Counter(cells)
    present = sorted(cell for cell in counts if not is_missing(cell))
    if len(present) <= _SAMPLE:
        sample = {cell: counts[cell] for cell in present}
    else:
        sample = dict.fromkeys(present[:: len(present) // _SAMPLE], 1)
    hint = hint_of(name)
    kind = _kind(name, hint, sample)
    few = sorted(present, key=lambda cell: -counts[cell]) if len(present) <= FEW_VALUES else []
    filled = sum(counts[cell] for cell in present)
    if kind in ("text", "label") and _are_split_labels(few):
        hint = "split"
    return Column(
        name,
        kind,
        hint,
        filled,
        len(present),
        shortened(next((cell for cell in cells if not is_missing(cell)), "")),
        tuple(cell for cell in few if len(cell) <= 200),
        kind == "number" and len(present) == filled and _counts_rows(present),
    )


def _kind(name: str, hint: Hint, sample: dict[str, int]) -> Kind:
    def share(cells: list[str]) -> float:
        return sum(sample[cell] for cell in cells) / sum(sample.values())

    if not sample:
        return "empty"
    numbers = [cell for cell in sample if is_number(cell)]
    undecided = [cell for cell in sample if says_undecided(cell)]
    if len(sample) <= FEW_VALUES:
        known = [cell for cell in sample if known_class(label_key(cell)) is not None]
        keys = {label_key(cell) for cell in numbers}
        two_numbers = keys <= {"0", "1"} or keys <= {"-1", "1"}
        if known and two_numbers and share(known + undecided) >= 0.8:
            return "label"
    if hint == "date" or not numbers:
        dates = [cell for cell in sample if read_date(cell) is not None]
        if share(dates) >= 0.6:
            return "date"
    inactive = [cell for cell in sample if says_inactive(cell)]
    if numbers and share(numbers + inactive + undecided) >= 0.5:
        return "number"
    structures = [cell for cell in sample if looks_like_structure(cell)]
    if names_structures(name) and (structures or "smiles" in name.lower()):
        return "structure"
    if share(structures) >= 0.5 and any(len(cell) > 2 for cell in structures):
        return "structure"
    return (
        "date" if share([c for c in sample if c not in numbers and read_date(c)]) > 0.6 else "text"
    )


def _are_split_labels(values: list[str]) -> bool:
    return any(value.lower() in ("train", "training") for value in values)


def _counts_rows(cells: list[str]) -> bool:
    """Distinct whole numbers with few gaps, as rows keep after some were deleted."""
    if not all(cell.isascii() and cell.isdigit() and len(cell) < 12 for cell in cells):
        return False
    numbers = sorted(map(int, cells))
    span = numbers[-1] - numbers[0] + 1
    return span == len(numbers) or (len(numbers) > 100 and span < 1.2 * len(numbers))
