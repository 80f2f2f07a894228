"""What the user can say about a file. Whatever is left unset is guessed."""

from dataclasses import dataclass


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
    structure: str | None = None
    target: str | None = None
    date: str | None = None
    group: str | None = None
    split_column: str | None = None
    features: tuple[str, ...] = ()
    predictions: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()
    standardise: bool = True
    merge_replicates: bool = True
