"""What the user can say about a file. Whatever is left unset is guessed."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Limits:
    file_bytes: int = 50_000_000  # after decompression too
    molecules: int = 100_000
    heavy_atoms: int = 500


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class DataOptions:
    """For a column, None means "guess" and empty text means "there is none"."""

    structure: str | None = None
    target: str | None = None
    date: str | None = None
    group: str | None = None
    split_column: str | None = None
    features: tuple[str, ...] = ()
    predictions: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()  # any of a column's values, in every column named
    standardise: bool = True
    merge_replicates: bool = True
    sheet: str | None = None
    id_column: str | None = None
    task: Literal["regression", "classification"] | None = None
    threshold: float | None = None  # on the target's scale after any conversion
    positive: str | None = None  # a label; with a threshold, "above" or "below"
    scale: Literal["log", "raw"] | None = None
    unit: str | None = None  # of bare numbers; values that cannot be converted to it are left out
    decimal: Literal["point", "comma"] | None = None  # where a column leaves it open
    date_order: Literal["day-first", "month-first"] | None = None
    keep_flagged: bool = False  # rows that the source calls invalid, duplicate or mutant
