"""The words that people use for two classes."""

import re

from core.reading.numbers import read_number

_POSITIVE = {"1", "true", "t", "yes", "y", "active", "positive", "pos", "+", "wahr", "vrai"}
_NEGATIVE = {"0", "-1", "false", "f", "no", "n", "inactive", "negative", "neg", "falsch", "faux"}
_INACTIVE = re.compile(r"(not |non[ -]?|in)active|no (activity|inhibition|binding|effect)", re.I)
_UNDECIDED = re.compile(r"inconclusive|unspecified|equivocal|ambiguous|indeterminate", re.I)


def label_key(cell: str) -> str:
    """One spelling for "Active" and "ACTIVE", and for "1" and "1.0"."""
    number = read_number(cell)
    if number is not None and not number.side and not number.unit:
        return f"{number.value + 0.0:.15g}"
    return " ".join(cell.casefold().split())


def known_class(key: str) -> bool | None:
    if key in _POSITIVE:
        return True
    return False if key in _NEGATIVE or says_inactive(key) else None


def says_inactive(text: str) -> bool:
    return _INACTIVE.match(text) is not None


def says_undecided(text: str) -> bool:
    return _UNDECIDED.match(text) is not None
