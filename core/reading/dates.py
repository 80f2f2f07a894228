"""Dates in their usual spellings, as decimal years."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

type DateOrder = Literal["day-first", "month-first"]

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_TIME = re.compile(r"(?:t|,? +)\d{1,2}:\d\d.*")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d(?:[.,]\d+)?")
_SPREADSHEET_DAY = re.compile(r"[1-6]\d{4}(?:\.\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_SPELLING = re.compile(r"[a-z\d ,./-]+")


def read_date(cell: str, order: DateOrder = "day-first") -> float | None:
    """`order` settles only a cell that could be read either way, such as 01/02/2024."""
    readings = _readings(cell)
    return readings.get(order, next(iter(readings.values()), None))


def orders_in(cells: Iterable[str]) -> tuple[set[DateOrder], str]:
    """The orders that the cells prove, and a cell that leaves it open."""
    proven: set[DateOrder] = set()
    undecided = ""
    for cell in cells:
        readings = _readings(cell)
        if len(readings) == 1:
            proven.update(readings)
        elif len(set(readings.values())) == 2:
            undecided = undecided or cell
    return proven, undecided


def _readings(cell: str) -> dict[DateOrder, float]:
    if len(cell) > 60:
        return {}
    text = _ORDINAL.sub("", _WEEKDAY.sub("", _TIME.sub("", cell.lower())))
    if _YEAR.fullmatch(text):
        return _either(float(text.replace(",", ".")))
    if _SPREADSHEET_DAY.fullmatch(text):
        day = date(1899, 12, 30) + timedelta(days=int(text[:5]))
        return _either(_decimal_year(str(day.year), day.month, str(day.day)))
    if not _SPELLING.fullmatch(text):
        return {}
    compact = _COMPACT.fullmatch(text)
    parts = list(compact.groups()) if compact else re.findall(r"\d+|[a-z]+", text)
    numbers = [part for part in parts if part.isdigit()]
    if len(parts) == len(numbers) + 1:
        return _either(_with_month_name(next(p for p in parts if p.isalpha()), numbers))
    match numbers if numbers == parts else []:
        case [year, month, day_of_month] if len(year) == 4:
            return _either(_decimal_year(year, int(month), day_of_month))
        case [first, second, year]:
            both: dict[DateOrder, float | None] = {
                "day-first": _decimal_year(year, int(second), first),
                "month-first": _decimal_year(year, int(first), second),
            }
            return {order: value for order, value in both.items() if value is not None}
        case [year, month] if len(year) == 4:
            return _either(_decimal_year(year, int(month), "1"))
        case [month, year] if len(year) == 4:
            return _either(_decimal_year(year, int(month), "1"))
    return {}


def _with_month_name(name: str, numbers: list[str]) -> float | None:
    months = [i for i, month in enumerate(_MONTHS, 1) if len(name) > 2 and month.startswith(name)]
    if not months:
        return None
    match numbers:
        case [year]:
            return _decimal_year(year, months[0], "1")
        case [year, day] if len(year) == 4:
            return _decimal_year(year, months[0], day)
        case [day, year]:
            return _decimal_year(year, months[0], day)
    return None


def _decimal_year(year_text: str, month: int, day: str) -> float | None:
    year = int(year_text)
    if len(year_text) == 2:
        year += 1900 if year >= 69 else 2000
    try:
        days = date(year, month, int(day)).timetuple().tm_yday - 1
    except ValueError, OverflowError:
        return None
    return year + days / (365 + calendar.isleap(year)) if 1800 <= year < 2200 else None


def _either(value: float | None) -> dict[DateOrder, float]:
    return {} if value is None else {"day-first": value, "month-first": value}
