"""Marks that several lessons draw."""

from collections.abc import Mapping
from typing import Any

lazy import numpy as np

from components.figures.style import MUTED, Range, Trace, line, note
from core.arrays import Floats


def sticks(x: Floats, start: Floats, end: Floats, name: str = "", **look: Any) -> Trace:
    """An upright line at each x, as one trace."""
    gaps = np.full(len(x), np.nan)
    return line(np.repeat(x, 3), np.column_stack([start, end, gaps]).ravel(), name, **look)


def off_scale(values: Floats, span: Range, noun: str = "point") -> list[Mapping[str, Any]]:
    """An annotation, if an axis that holds still hides some of the values."""
    hidden = int(((values < span[0]) | (values > span[1])).sum())
    words = f"{hidden} {noun}{'s' * (hidden > 1)} off the scale"
    corner = {"xref": "paper", "yref": "paper", "font": {"color": MUTED, "size": 12}}
    return [note(words, 1, 0, **corner)] if hidden else []
