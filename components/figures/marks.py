"""Marks that several lessons draw."""

from collections.abc import Mapping
from typing import Any

lazy import numpy as np

from components.figures.style import (
    GREY,
    INK,
    MUTED,
    Numbers,
    Range,
    Trace,
    faded,
    line,
    note,
    points,
)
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


def rings(x: Numbers, y: Numbers, name: str = "", size: int = 17) -> Trace:
    """Draws the eye to points of another trace, and leaves the hover to them."""
    ringed = points(x, y, name, color=INK, symbol="circle-open", size=size, opacity=1)
    del ringed["hovertemplate"]
    return ringed | {"hoverinfo": "skip"}


def strip(low: float, high: float, colour: str = GREY) -> dict[str, Any]:
    """A shape: the plot's whole height, shaded between two values of x."""
    across = {"x0": low, "x1": high, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    return {"type": "rect", **across, "fillcolor": faded(colour, 0.22), "line": {"width": 0}}
