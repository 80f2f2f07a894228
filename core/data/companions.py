"""The columns that say how to read the target: its relation, unit, endpoint and comment."""

import re
from dataclasses import dataclass

from core.data.names import is_logarithm, is_p_scale, is_potency, words
from core.data.sources import named
from core.data.survey import Column
from core.data.units import read_unit, unit_in_name
from core.reading.numbers import RELATIONS
from core.reading.table import Table

_RELATION = r"relation|qualifier|operator|modifier|mod|prefix|sign|op|censor\w*"
_UNIT = r"units?|uom"
_ENDPOINT = r"endpoint|type|parameter|measurement|measure|property|readout"
_GENERAL = {"standard", "activity", "published", "result", "value", "measurement", "affinity"}


@dataclass(frozen=True)
class Companions:
    relation: str | None = None
    relation_is_reversed: bool = False  # it was written for the concentration, not its p-value
    unit: str | None = None
    endpoint: str | None = None
    comment: str | None = None


def relation_of(cell: str) -> str:
    return cell.strip("'\" ").lower()


def companions_of(table: Table, survey: tuple[Column, ...], target: str) -> Companions:
    others = [column for column in survey if column.name != target]
    places = {name: place for place, name in enumerate(table.columns)}
    numeric = {words(column.name) for column in others if column.is_numeric}

    def find(keyword: str, candidates: list[Column], side: int) -> str | None:
        """The nearest that is not named after another column; at a tie, the one on `side`."""
        own = set(words(target).split())
        own |= {word.removeprefix("p") for word in own}
        fitting = []
        for column in candidates:
            stem = re.sub(rf"\b({keyword}|column|\d+)\b", "", words(column.name)).split()
            specific = set(stem) - _GENERAL
            of_another = any(specific & set(name.split()) for name in numeric)
            distance = places[column.name] - places[target]
            general = not of_another and (abs(distance) == 1 or _is_main_result(target, others))
            if (specific and specific <= own) or general:
                rank = (not specific & own, "standard" not in stem, abs(distance - side / 4))
                fitting.append((rank, column.name))
        return min(fitting)[1] if fitting else None

    def called(keyword: str, column: Column) -> bool:
        return re.search(rf"\b({keyword})\b", words(column.name)) is not None

    texts = [column for column in others if column.kind == "text"]
    relations = [
        c
        for c in texts
        if c.values and sum(relation_of(v) in RELATIONS for v in c.values) > len(c.values) / 2
    ]
    units = [c for c in texts if called(_UNIT, c) or _all_concentrations(c.values)]
    endpoints = [c for c in texts if _names_endpoints(c, called(_ENDPOINT, c))]
    relation = find(_RELATION, relations, -1)
    has_concentration = any(
        c.is_numeric and (is_potency(c.name) or words(c.name) == "standard value") for c in others
    )
    comments = named(table, "comment", "activity comment", "pubchem activity outcome", "comments")
    return Companions(
        relation,
        relation is not None
        and is_p_scale(target)
        and not is_p_scale(relation)
        and (has_concentration or is_potency(relation) or "chembl" in words(target)),
        None if is_logarithm(target) else find(_UNIT, units, 1),
        find(_ENDPOINT, endpoints, -1),
        next((name for name in comments if name != target), None),
    )


def _is_main_result(target: str, others: list[Column]) -> bool:
    """Whether a plain "Units" or "Relation" far from the target can still be about it."""
    if is_p_scale(target) or set(words(target).split()) <= _GENERAL:
        return True
    if is_potency(target) and not unit_in_name(target):
        return True
    return not any(c.kind == "number" and c.hint in ("", "measured") for c in others)


def _all_concentrations(values: tuple[str, ...]) -> bool:
    return bool(values) and all(len(v) > 1 and read_unit(v).is_concentration for v in values)


def _names_endpoints(column: Column, by_name: bool) -> bool:
    if words(column.name) in ("standard type", "endpoint", "activity type", "measurement type"):
        return True
    short = [value for value in column.values if len(value) < 20]
    known = sum(is_potency(v) or is_logarithm(v) or "inhibition" in v.lower() for v in short)
    return known > (0 if by_name else len(column.values) / 2)
