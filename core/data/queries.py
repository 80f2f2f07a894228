"""New molecules to predict, read and standardised as the training data was."""

from dataclasses import dataclass, replace

lazy import numpy as np

from core.arrays import Floats
from core.data.attributes import numbers_by_row
from core.data.ledger import Ledger
from core.data.opening import open_file, opened
from core.data.options import DataOptions, File, Limits
from core.data.questions import AskError
from core.data.roles import Survey, find_column, guess_id, guess_structure
from core.data.selection import as_written
from core.data.structures import Chunks
from core.data.wording import listed, shortened
from core.errors import InputError
from core.reading.table import Table
from core.tasks import Flow, Task, result_of


@dataclass(frozen=True)
class Queries:
    """One entry per row of the file, whether or not it can be used."""

    inputs: tuple[str, ...]
    ids: tuple[str, ...]
    lines: tuple[int, ...]
    smiles: tuple[str, ...]  # canonical; empty if bad
    reasons: tuple[str, ...]  # empty if fine
    columns: dict[str, Floats]

    def __len__(self) -> int:
        return len(self.lines)


def read_queries(
    file: File,
    options: DataOptions,
    feature_names: tuple[str, ...],
    needs_structures: bool,
    limits: Limits,
) -> Flow[Queries]:
    """`options` are those of the training data."""
    alike = DataOptions(standardise=options.standardise)
    table, survey, _, chunks = yield from open_file(file, alike, limits)
    if needs_structures:
        # The column of the training data's name, or failing any other the first, so that
        # even a list of nothing but bad lines gets a reason for each.
        naming = Task(structure_column, (survey, options.structure))
        alike = replace(alike, structure=(yield from result_of(naming, "Reading the file")))
        table, survey, _, chunks = yield from open_file(file, alike, limits)
    settled = replace(alike, decimal=options.decimal)
    task = Task(to_queries, (table, survey, chunks, settled, feature_names))
    return (yield from result_of(task, "Reading the file"))


def structure_column(survey: Survey, trained_on: str | None) -> str:
    if not survey:
        raise InputError("The workbook has several sheets. Save the right one as CSV.")
    if any(column.name == trained_on and column.kind == "structure" for column in survey):
        return str(trained_on)
    if found := guess_structure(survey, None):
        return found
    if survey[0].name == "column 1" or len(survey) == 1:
        return survey[0].name
    raise InputError(
        "No column holds structures. Give one SMILES or InChI on each line, or a table with a "
        "column called “smiles”."
    )


def to_queries(
    table: Table, survey: Survey, chunks: Chunks, options: DataOptions, features: tuple[str, ...]
) -> Queries:
    file = opened(table, survey, options.structure, chunks)
    ledger = Ledger(table, options)
    columns = {name: _feature(ledger, survey, name, features) for name in features}
    id_column = guess_id(table, survey, {file.structure_column, *features})
    if not table.has_header and len(survey) == 2 and file.structure_column == survey[0].name:
        id_column = survey[1].name  # a .smi list, in which only some lines may have names
    ids = ledger.cells(id_column)
    cells = ledger.cells(file.structure_column)

    inputs, reasons = [], []
    for row, structure in enumerate(file.structures):
        reason = table.faults.get(str(table.lines[row]), "")
        if options.structure and not structure.smiles:
            reason = reason or structure.reason
        if gaps := [name for name, values in columns.items() if np.isnan(values[row])]:
            reason = reason or f"No number for {listed(gaps, 3)}"
        reasons.append(reason)
        fallback = "" if file.structure_column else ids[row] or f"line {table.lines[row]}"
        inputs.append(shortened(as_written(cells[row], structure) or fallback, 2000))
    smiles = tuple("" if bad else s.smiles for s, bad in zip(file.structures, reasons, strict=True))
    return Queries(tuple(inputs), ids, table.lines, smiles, tuple(reasons), columns)


def _feature(ledger: Ledger, survey: Survey, name: str, features: tuple[str, ...]) -> Floats:
    try:
        found = find_column(survey, name)
        return numbers_by_row(ledger, next(column for column in survey if column.name == found))
    except AskError as doubt:
        cause = str(doubt).removesuffix(" Which is it?")
        raise InputError(f"{cause} Write numbers as 1234.5.") from doubt
    except InputError as error:
        raise InputError(f"The model needs the columns {listed(features)}. {error}") from error
