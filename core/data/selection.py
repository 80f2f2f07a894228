"""Leave out the rows that cannot or should not be used, before any value is read."""

from collections import defaultdict

from core.data.labels import label_key
from core.data.ledger import Ledger
from core.data.questions import AskError, choice
from core.data.roles import MOST_CHOICES
from core.data.sources import flagged_rows, source_of
from core.data.structures import Structure
from core.data.wording import counted, listed
from core.errors import InputError
from core.reading.notation import is_molblock
from core.reading.numbers import is_missing


def select_rows(ledger: Ledger, structures: list[Structure]) -> None:
    table, options = ledger.table, ledger.options
    for row, line in enumerate(table.lines):
        if fault := table.faults.get(str(line)):
            ledger.drop(row, "layout", fault, ledger.cells(options.structure)[row])
    _apply_filters(ledger)
    if options.structure:
        _account_for_structures(ledger, structures)
    if source := source_of(table):
        ledger.notes.append(f"Read as an export from {source.name}.")
    if not options.keep_flagged:
        for row, flag in flagged_rows(table, source).items():
            ledger.drop(row, *flag)


def as_written(cell: str, structure: Structure) -> str:
    """A structure cell on one line."""
    if not is_molblock(cell):
        return cell
    return structure.written or structure.smiles or cell.partition("\n")[0].strip()


def refuse_to_pool(ledger: Ledger, column: str, rows: list[int], what: str) -> None:
    """Ask for a filter if the rows differ in `column`, unless the user has set one."""
    if any(column == filtered for filtered, _ in ledger.options.where):
        return
    kinds: dict[str, list[str]] = defaultdict(list)
    for cell in ledger.tally(column, rows).elements():
        if not is_missing(cell):
            kinds[label_key(cell)].append(cell)
    if len(kinds) > 1:
        commonest = sorted(kinds.values(), key=lambda cells: (-len(cells), cells[0]))
        raise AskError(
            f"{listed([column])} shows {len(kinds):,} different {what}, which cannot be pooled. "
            "Which rows do you want?",
            (
                choice(f"{c[0]} ({counted(len(c), 'row')})", "where", f"{column}={c[0]}")
                for c in commonest[:MOST_CHOICES]
            ),
        )


def _apply_filters(ledger: Ledger) -> None:
    wanted: dict[str, list[str]] = defaultdict(list)
    for column, value in ledger.options.where:
        wanted[column].append(value)
    for column, values in wanted.items():
        cells = ledger.cells(column)
        keys = {cell: label_key(cell.strip("'")) for cell in dict.fromkeys(cells)}
        accepted = {label_key(value.strip("'")) for value in values}
        present = set(keys.values())
        if absent := [value for value in values if label_key(value.strip("'")) not in present]:
            raise InputError(
                f"No row has {listed(absent)} in {listed([column])}. It has {listed(keys)}."
            )
        reason = f"Filtered out: {listed([column])} is not {listed(values, 3)}"
        for row, cell in enumerate(cells):
            if keys[cell] not in accepted:
                ledger.drop(row, "filtered", reason, cell)


def _account_for_structures(ledger: Ledger, structures: list[Structure]) -> None:
    cells = ledger.cells(ledger.options.structure)
    for row in ledger.kept:
        structure = structures[row]
        if structure.code:
            written = as_written(cells[row], structure)
            if structure.smiles:
                ledger.change(row, structure.code, structure.reason, written, structure.smiles)
            else:
                ledger.drop(row, structure.code, structure.reason, written)
