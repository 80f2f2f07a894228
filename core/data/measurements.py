"""Read a numeric target: value, relation, unit and comment together."""

import math
from collections import Counter
from dataclasses import dataclass

from core.data.companions import Companions, relation_of
from core.data.labels import says_inactive, says_undecided
from core.data.ledger import Ledger
from core.data.names import is_logarithm, is_p_scale, is_potency, words
from core.data.questions import AskError, choice
from core.data.sources import CHEMBL, named, source_of
from core.data.units import Unit, converted, read_unit, unit_in_name
from core.data.wording import counted, listed
from core.reading.numbers import RELATIONS, Number, is_missing

_PLACEHOLDERS = (-999, -9999, -99999)
_OPPOSITE = {-1: RELATIONS[">"], 0: RELATIONS["="], 1: RELATIONS["<"]}


@dataclass(frozen=True)
class Measurements:
    numbers: dict[int, Number]  # by row, all in `unit`; a number with a side is a bound
    inactive: dict[int, str]  # rows that say only "not active", and how they say it
    unit: Unit


def reversed_side(number: Number, value: float) -> Number:
    return Number(value, _OPPOSITE[number.side])


def read_measurements(ledger: Ledger, target: str, companions: Companions) -> Measurements:
    cells = ledger.cells(target)
    relations, comments = ledger.cells(companions.relation), ledger.cells(companions.comment)
    is_chembl = source_of(ledger.table) is CHEMBL and _is_chembl_value(target)
    comments_apply = is_chembl or is_potency(target) or is_p_scale(target)
    written = ledger.numbers(target)
    stand_ins = _chembl_bounds(ledger) if is_chembl and is_p_scale(target) else {}

    numbers: dict[int, Number] = {}
    inactive: dict[int, str] = {}
    for row in ledger.kept:
        cell, number = cells[row], written[row] or stand_ins.get(row)
        # ChEMBL's comment overrules a value: depositors give numbers for inactives too.
        remark = comments[row] if comments_apply and (is_chembl or is_missing(cell)) else ""
        if number is None and not is_missing(cell):
            remark = cell
        relation = "=" if is_missing(relations[row]) else relation_of(relations[row])
        if says_undecided(remark):
            ledger.drop(row, "inconclusive", "Inconclusive", remark)
        elif says_inactive(remark):
            inactive[row] = remark
        elif number is None and is_missing(cell):
            ledger.drop(row, "no-value", "No value", cell or remark)
        elif number is None:
            ledger.drop(row, "not-a-number", "The value is not a number", cell)
        elif relation not in RELATIONS:
            ledger.drop(row, "relation", "The relation is not one of <, = and >", relations[row])
        else:
            side = RELATIONS[relation]
            side = _OPPOSITE[side] if companions.relation_is_reversed else side
            numbers[row] = number._replace(side=number.side or side)
    _drop_placeholders(ledger, numbers, cells)
    unit = _convert_units(ledger, target, companions.unit, numbers)
    return Measurements(numbers, inactive, unit)


def _is_chembl_value(target: str) -> bool:
    return words(target) in CHEMBL.targets or is_p_scale(target)


def _chembl_bounds(ledger: Ledger) -> dict[int, Number]:
    """ChEMBL gives no pChEMBL value for a bound, so work it out from the concentration."""
    names = named(ledger.table, "standard value", "standard units", "standard relation")
    if len(names) < 3:
        return {}
    units, relations = ledger.cells(names[1]), ledger.cells(names[2])
    bounds = {}
    for row, number in enumerate(ledger.numbers(names[0])):
        if number and number.value > 0 and RELATIONS.get(relation_of(relations[row])):
            unit = read_unit(units[row])
            if unit.family == "molar":
                bounds[row] = Number(-math.log10(number.value) - unit.power)
    return bounds


def _drop_placeholders(ledger: Ledger, numbers: dict[int, Number], cells: tuple[str, ...]) -> None:
    suspects = [row for row, number in numbers.items() if number.value in _PLACEHOLDERS]
    if suspects and all(n.value > -300 or n.value in _PLACEHOLDERS for n in numbers.values()):
        for row in suspects:
            ledger.drop(row, "no-value", "A placeholder for a missing value", cells[row])
            del numbers[row]


def _convert_units(
    ledger: Ledger, target: str, unit_column: str | None, numbers: dict[int, Number]
) -> Unit:
    """Bring `numbers` to one unit, dropping the rows that cannot be."""
    cells, unit_cells = ledger.cells(target), ledger.cells(unit_column)
    chosen = ledger.options.unit
    heading = ledger.table.units.get(target) or unit_in_name(target)
    if is_logarithm(target):
        heading = ""  # it is the unit of what was logged
    stated = {
        row: number.unit or ("" if is_missing(unit_cells[row]) else unit_cells[row])
        for row, number in numbers.items()
    }
    in_column = unit_column is not None and any(stated.values())
    usual = heading or ("" if in_column else chosen or "")
    known = {text: read_unit(text or usual) for text in set(stated.values())}
    units = {row: known[text] for row, text in stated.items()}

    # A stray word after a few numbers is a remark, not a unit.
    counts = Counter(units.values())
    for row, unit in list(units.items()):
        remark = numbers[row].unit and not unit.is_concentration and unit.family != "%"
        if remark and counts[unit] < len(numbers) / 2 and unit != read_unit(usual):
            ledger.drop(row, "not-a-number", "The value has text after the number", cells[row])
        elif in_column and not unit.symbol:
            ledger.drop(row, "no-unit", "The value has no unit", cells[row])
        else:
            continue
        del units[row]

    common = read_unit(chosen) if chosen else _common_unit(target, heading, Counter(units.values()))
    for row in list(numbers):
        if row in units and units[row].family != common.family:
            reason = f"In {units[row].symbol}, which does not convert to {common.symbol}"
            ledger.drop(row, "other-unit", reason, cells[row])
        if row in ledger.dropped:
            del numbers[row]
        elif units[row].power != common.power:
            before = numbers[row].value
            numbers[row] = numbers[row]._replace(value=converted(before, units[row], common))
            after = f"{numbers[row].value:g} {common.symbol}"
            ledger.change(row, "unit", "Unit converted", f"{before:g} {units[row].symbol}", after)
    return common


def _common_unit(target: str, heading: str, counts: Counter[Unit]) -> Unit:
    ranked = sorted(counts, key=lambda unit: (-counts[unit], unit))
    families: dict[str, list[Unit]] = {}
    for unit in ranked:
        families.setdefault(unit.family, []).append(unit)
    if "" in families and len(families) > 1:
        stated = [unit.symbol for unit in ranked if unit.symbol]
        if families.keys() == {"", "molar"}:
            stated = list(dict.fromkeys([*stated, "nM", "µM"]))
        raise AskError(
            f"Some values in {listed([target])} have a unit and others have none. "
            "Which unit are the bare numbers in?",
            (choice(symbol, "unit", symbol) for symbol in stated[:20]),
        )
    if len(families) > 1:
        raise AskError(
            f"{listed([target])} mixes units that do not convert into each other. "
            "Which rows do you want?",
            (
                choice(
                    f"{', '.join(unit.symbol for unit in units)} "
                    f"({counted(sum(counts[unit] for unit in units), 'row')})",
                    "unit",
                    units[0].symbol,
                )
                for units in list(families.values())[:20]
            ),
        )
    preferred = read_unit(heading)
    return preferred if not ranked or preferred.family in families else ranked[0]
