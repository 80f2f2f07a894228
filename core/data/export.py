"""Tables to take away, safe to open in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable
from numbers import Real

_FORMULA = re.compile(r"'*\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def to_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """None and NaN are blank. Text that a spreadsheet would run gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return ""
    text = str(value)
    if isinstance(value, Real) or _PLAIN_NUMBER.fullmatch(text) or not _FORMULA.match(text):
        return text
    return f"'{text}"
