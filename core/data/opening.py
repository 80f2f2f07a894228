"""The first steps with any file: its table, its columns and its parsed structures."""

from dataclasses import dataclass

from core.data.options import DataOptions, File, Limits
from core.data.roles import Survey, guess_structure
from core.data.structures import Chunks, ChunkTasks, Structure, by_text, parse_in_chunks
from core.data.survey import survey_columns
from core.errors import InputError
from core.reading.files import check_bytes, read_table
from core.reading.numbers import is_missing
from core.reading.table import Table
from core.tasks import Flow, Given, Task, TaskFailedError, result_of


@dataclass(frozen=True)
class Opened:
    """A table with what its cells were found to be."""

    table: Table
    survey: Survey
    structure_column: str
    structures: list[Structure]  # by row


type OpeningTasks = tuple[Task[Table], Task[Survey], str | None, ChunkTasks]


def open_file(file: File, options: DataOptions, limits: Limits) -> Flow[OpeningTasks]:
    """Gives the arguments of `opened`, to pass on to a task that calls it."""
    check_bytes(len(file.content), limits)
    cost = len(file.content) / 2e7
    table = Task(read_table, (Given(file), options.sheet, limits), cost=cost)
    survey = Task(survey_columns, (table,), cost=cost)
    listing = Task(structure_texts, (table, survey, options.structure, limits), cost=cost)
    try:
        texts = yield from result_of(listing, "Reading the file")
    except TaskFailedError as error:
        raise InputError(
            "The file could not be read in the time and memory allowed; it may be damaged. "
            "Save the table as CSV and try again."
        ) from error
    chunks = yield from parse_in_chunks(texts, options.standardise, limits.heavy_atoms)
    return table, survey, options.structure, chunks


def structure_texts(
    table: Table, survey: Survey, structure: str | None, limits: Limits
) -> tuple[str, ...]:
    column = guess_structure(survey, structure)
    texts = _distinct(table, column)
    if (number := len(texts) if column else len(table)) > limits.molecules:
        raise InputError(
            f"The file has {number:,} molecules, and the limit is {limits.molecules:,}. "
            "Use a part of it."
        )
    return texts


def opened(table: Table, survey: Survey, structure: str | None, chunks: Chunks) -> Opened:
    column = guess_structure(survey, structure)
    parsed = by_text(_distinct(table, column), chunks)
    blank = Structure(code="no-structure", reason="No structure")
    cells = table.columns[column] if column else ("",) * len(table)
    return Opened(table, survey, column, [parsed.get(cell, blank) for cell in cells])


def _distinct(table: Table, column: str) -> tuple[str, ...]:
    cells = set(table.columns[column]) if column else set()
    return tuple(sorted(cell for cell in cells if not is_missing(cell)))
