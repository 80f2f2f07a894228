"""Numbers as people write them: with bounds, units, decimal commas and thousands marks."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

type Mark = Literal["point", "comma"]
type Side = Literal[-1, 0, 1]  # the true value is below, at or above the number

LARGEST = 1e30  # its square still fits every later calculation
RELATIONS: dict[str, Side] = {
    **dict.fromkeys(("<", "<=", "=<", "<<", "≤", "⩽", "lt", "le"), -1),
    **dict.fromkeys(("=", "==", "~", "≈", "eq"), 0),
    **dict.fromkeys((">", ">=", "=>", ">>", "≥", "⩾", "gt", "ge"), 1),
}
_MISSING = frozenset(
    {"", "-", "--", "---", "–", "—", "?", ".", "na", "n/a", "n.a.", "n.a", "nan", "nd", "n.d."}
    | {"n.d", "n/d", "nt", "n.t.", "null", "none", "nil", "missing", "tbd", "unknown", "<na>"}
    | {"not determined", "not tested", "not available", "not measured", "not evaluated", "\\n"}
    | {"#n/a", "#value!", "#div/0!", "#num!", "#ref!", "#name?", "#null!", "#nv", "nat"}
)
_LOOKALIKES = str.maketrans("−–—‐‑－＞＜\u00a0\u202f\u2009’", "------><   '")
_CELL = re.compile(
    r"(?P<relation>[<>=≤≥⩽⩾~≈]{0,2}) *(?P<sign>[+-]?) *"
    r"(?P<digits>\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|[.,]?\d[\d.,]*+)"
    r"(?:(?:[eE]| *[x×*·] *10\^?(?=[+-])| *[x×*·] *10\^)(?P<exponent>[+-]?\d{1,3}))?"
    r"(?: *(?:±|\+/-) *[\d.,]++)?"
    r" *(?P<unit>(?![eE]$)(?:[^\W\d]|[%°])[^ ,;<>]{0,15})?"
)
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    "point": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?"),
    "comma": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?"),
}
_PLAIN = re.compile(r"-?\d{1,20}(?:\.\d+)?")


class Number(NamedTuple):
    value: float
    side: Side = 0
    unit: str = ""


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def read_number(cell: str, mark: Mark = "point") -> Number | None:
    """`mark` settles only a cell that could be read either way, such as 1,234."""
    if mark == "point" and _PLAIN.fullmatch(cell):
        return Number(float(cell))
    match = _match(cell)
    if match is None or (side := RELATIONS.get(match["relation"] or "=")) is None:
        return None
    digits = match["digits"].replace(" ", "").replace("'", "")
    possible = _possible_marks(digits)
    if not possible:
        return None
    mark = mark if mark in possible else possible[0]
    plain = digits.replace(",", "") if mark == "point" else digits.replace(".", "")
    value = float(f"{match['sign']}{plain.replace(',', '.')}e{match['exponent'] or 0}")
    if not math.isfinite(value) or abs(value) > LARGEST:
        return None
    return Number(value, side, match["unit"] or "")


def is_number(cell: str) -> bool:
    """A number with a unit counts only if it stands apart or is common: "12a" is a name."""
    number = read_number(cell)
    if number is None:
        return False
    return not number.unit or " " in cell or re.search(r"[M%/]", number.unit) is not None


def marks_in(cells: Iterable[str]) -> tuple[set[Mark], dict[str, str]]:
    """The decimal marks that the cells prove, and for "," and "." a cell that leaves it open."""
    proven: set[Mark] = set()
    undecided: dict[str, str] = {}
    for cell in cells:
        if ("," in cell or "." in cell) and (match := _match(cell)):
            digits = match["digits"]
            if _EITHER_MARK.fullmatch(digits) and not match["exponent"]:
                undecided.setdefault(digits[-4], cell)
            elif _EITHER_MARK.fullmatch(digits):
                proven.add("point" if "." in digits else "comma")
            elif len(possible := _possible_marks(re.sub("[ ']", "", digits))) == 1:
                proven.add(possible[0])
    return proven, undecided


def _match(cell: str) -> re.Match[str] | None:
    if len(cell) > 80:
        return None
    return _CELL.fullmatch(cell.translate(_LOOKALIKES).strip("'\" "))


def _possible_marks(digits: str) -> list[Mark]:
    marks: tuple[Mark, ...] = ("point", "comma")
    return [mark for mark in marks if _GROUPED[mark].fullmatch(digits)]
