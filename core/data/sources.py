"""What is known about the exports of public databases."""

import re
from dataclasses import dataclass

from core.data.names import words
from core.reading.table import Table


@dataclass(frozen=True)
class Source:
    """Column names are given as `names.words` spells them, so downloads and API dumps agree."""

    name: str
    signs: tuple[str, ...]  # any of these columns gives the source away
    targets: tuple[str, ...]
    targets_are_ranked: bool  # the first that has values serves; otherwise the user chooses
    ids: tuple[str, ...]
    proteins: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()


CHEMBL = Source(
    "ChEMBL",
    signs=("pchembl value", "standard value"),
    targets=("pchembl value", "standard value"),
    targets_are_ranked=True,
    ids=("molecule chembl id",),
    proteins=("target chembl id",),
    dates=("document year",),
    groups=("document chembl id", "assay chembl id"),
)
PUBCHEM = Source(
    "PubChem",
    signs=("pubchem activity outcome",),
    targets=("pubchem activity outcome",),
    targets_are_ranked=True,
    ids=("pubchem cid", "pubchem sid"),
)
BINDINGDB = Source(
    "BindingDB",
    signs=("binding db reactant set id", "binding db monomer id"),
    targets=("ki nm", "ic50 nm", "kd nm", "ec50 nm"),
    targets_are_ranked=False,
    ids=("binding db monomer id",),
    proteins=("target name", "target source organism according to curator or data source"),
    dates=("date of publication",),
    groups=("article doi", "pmid"),
)


def source_of(table: Table) -> Source | None:
    return next((s for s in (CHEMBL, PUBCHEM, BINDINGDB) if named(table, *s.signs)), None)


def named(table: Table, *wanted: str) -> list[str]:
    """The table's own spellings of those of `wanted` that it has, in that order."""
    spellings = {words(name): name for name in reversed(table.columns)}
    return [spellings[name] for name in wanted if name in spellings]


def flagged_rows(table: Table, source: Source | None) -> dict[int, tuple[str, str, str]]:
    """Rows that their source warns against: position -> code, reason and the cell."""
    flags: dict[int, tuple[str, str, str]] = {}

    def flag(columns: tuple[str, ...], pattern: str, code: str, reason: str) -> None:
        test = re.compile(pattern)
        for name in named(table, *columns):
            for row, cell in enumerate(table.columns[name]):
                if test.search(cell):
                    flags.setdefault(row, (code, reason, cell))

    something = r"(?i)^(?!(|none|nan?|null|wt|wild.?type|manually validated)$)"
    mutant = "Measured on a mutant protein"
    if source is CHEMBL:
        flag(("data validity comment",), something, "invalid", "ChEMBL doubts this value")
        duplicate = "ChEMBL marks it as a copy of another measurement"
        flag(("potential duplicate",), r"(?i)^(1|1\.0|true)$", "duplicate", duplicate)
        flag(("assay variant mutation", "mutation"), something, "mutant", mutant)
    elif source is BINDINGDB:
        flag(("target name",), r"\[[^\]]{0,200}\b[A-Z]\d+[A-Z]\b", "mutant", mutant)
    return flags
