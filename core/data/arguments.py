"""Data options as named pieces of text: the same names serve the command line and URLs."""

import math
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from core.data.options import DataOptions
from core.data.questions import Pairs
from core.errors import InputError

_RENAMED = {"features": "feature", "predictions": "prediction", "id_column": "id"}
_SWITCHES = {
    "standardise": "no-standardise",
    "merge_replicates": "no-merge",
    "keep_flagged": "keep-flagged",
}
NAMES = {
    field.name: (_RENAMED | _SWITCHES).get(field.name, field.name.replace("_", "-"))
    for field in fields(DataOptions)
}
CHOICES = {
    "task": ("regression", "classification"),
    "scale": ("log", "raw"),
    "decimal": ("point", "comma"),
    "date_order": ("day-first", "month-first"),
}
_FIELDS = {name: field for field, name in NAMES.items()}
_DEFAULTS = DataOptions()


def option_pairs(options: DataOptions) -> Pairs:
    """The options that differ from the defaults."""
    pairs: list[tuple[str, str]] = []
    for field, name in NAMES.items():
        value = getattr(options, field)
        if value == getattr(_DEFAULTS, field):
            continue
        if field in _SWITCHES:
            pairs.append((name, "1"))
        elif field == "where":
            pairs += [(name, f"{column}={wanted}") for column, wanted in value]
        else:
            pairs += [(name, str(v)) for v in (value if isinstance(value, tuple) else [value])]
    return tuple(pairs)


def with_pairs(options: DataOptions, pairs: Iterable[tuple[str, str]]) -> DataOptions:
    """Set each named option, or add to it if it repeats. Other names are ignored."""
    changes: dict[str, Any] = {}
    for name, text in pairs:
        if (field := _FIELDS.get(name)) is None:
            continue
        if isinstance(getattr(_DEFAULTS, field), tuple):
            items = changes.setdefault(field, list(getattr(options, field)))
            items.append(_condition(text) if field == "where" else text)
        else:
            changes[field] = _value(field, text)
    for field, value in changes.items():
        if isinstance(value, list):
            changes[field] = tuple(dict.fromkeys(value))
    return replace(options, **changes)


def option_arguments(options: DataOptions) -> list[str]:
    """Command-line arguments that give these options."""
    return pair_arguments(option_pairs(options))


def pair_arguments(pairs: Pairs) -> list[str]:
    arguments = []
    for name, text in pairs:
        arguments += [f"--{name}"] if name in _SWITCHES.values() else [f"--{name}", text]
    return arguments


def _condition(text: str) -> tuple[str, str]:
    column, equals, wanted = text.partition("=")
    if not equals:
        raise InputError(f"A row filter is written COLUMN=VALUE, but this is “{text}”.")
    return column.strip(), wanted.strip()


def _value(field: str, text: str) -> object:
    if field in _SWITCHES:
        return getattr(_DEFAULTS, field) != (text == "1")
    if field in CHOICES and text not in CHOICES[field]:
        raise InputError(f"{NAMES[field]} is {' or '.join(CHOICES[field])}, not “{text}”.")
    if field != "threshold":
        return text
    try:
        threshold = float(text)
    except ValueError:
        threshold = math.nan
    if not math.isfinite(threshold):
        raise InputError(f"The threshold must be a number such as 6.5, not “{text}”.")
    return threshold
