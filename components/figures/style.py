"""What all figures share: colours, the base layout, and the marks they are made of.

Figures are drawn for white paper. The site's dark theme swaps INK, MUTED, GRID and PAPER by their
exact values (assets/1-theme.css); the other colours hold 3:1 contrast on both backgrounds.
"""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

lazy import numpy as np

from components.signature import sign
from core.arrays import Floats, Ints

type Figure = dict[str, Any]
type Trace = dict[str, Any]
type Numbers = Floats | Ints | Sequence[float]
type Range = tuple[float, float]
type Subset = Literal["train", "validation", "test"]

INK, MUTED, GRID, PAPER = "#1d2733", "#535e6c", "#e8e6e0", "#ffffff"
BLUE, AMBER, ROSE = "#2b7bd6", "#c78100", "#d6437c"
TEAL, VIOLET, GREY = "#12927f", "#8f6fe0", "#828c99"
CLEAR = "rgba(0,0,0,0)"

# Colour never stands alone: each series has a marker of its own too.
SERIES = (TEAL, VIOLET, AMBER, BLUE, ROSE, GREY)
SYMBOLS = ("circle", "triangle-up", "diamond", "square", "cross", "x")
SUBSETS: dict[Subset, dict[str, str]] = {
    "train": {"color": BLUE, "symbol": "circle"},
    "validation": {"color": AMBER, "symbol": "diamond"},
    "test": {"color": ROSE, "symbol": "square"},
}
SUBSET_NAMES: dict[Subset, str] = {"train": "Training", "validation": "Validation", "test": "Test"}

CONFIG = {
    "showSendToCloud": False,
    "displaylogo": False,
    "modeBarButtons": [["zoom2d", "resetScale2d"]],
    "showTips": False,
}


@dataclass(frozen=True)
class Molecules:
    """Which molecule each point is. Hovering or tapping such a point draws it."""

    smiles: Sequence[str]  # canonical, from a worker; empty text where there is no structure
    names: Sequence[str] | None = None
    keys: Sequence[int] | None = None  # `customdata[0]` of a click; by default, the position


def plain(text: str) -> str:
    """Users' text, made inert: Plotly reads tags, entities and `%{...}` in its labels."""
    return html.escape(text, quote=False).replace("%{", "%&#123;")


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def listed(values: Numbers) -> list[float | None]:
    """Six significant digits as JSON, with a gap for whatever is not finite."""
    array = np.asarray(values, dtype=float)
    finite = np.isfinite(array)
    spread = float(np.ptp(array[finite])) if finite.any() else 0.0
    if spread:
        array = array.round(max(5 - int(np.floor(np.log10(spread))), 0))
    result: list[float | None] = np.where(finite, array, np.array(None)).tolist()
    return result


def padded(*values: Numbers, margin: float = 0.06) -> Range:
    """An axis range that holds all the values."""
    joined = np.concatenate([np.ravel(each) for each in values]).astype(float)
    joined = joined[np.isfinite(joined)]
    if not len(joined):
        return 0.0, 1.0
    low, high = float(joined.min()), float(joined.max())
    room = margin * (high - low) or 0.5
    return low - room, high + room


def axis(title: str = "", span: Range | None = None, **more: Any) -> dict[str, Any]:
    """`title` is escaped here."""
    return {
        "title": {"text": plain(title), "standoff": 6, "font": {"size": 15}},
        "gridcolor": GRID,
        "linecolor": MUTED,
        "tickfont": {"color": MUTED},
        "zeroline": False,
        "automargin": True,
        **({"range": list(span)} if span else {}),
        **more,
    }


def figure(traces: Sequence[Trace], x: dict[str, Any], y: dict[str, Any], **layout: Any) -> Figure:
    return {
        "data": list(traces),
        "layout": {
            "xaxis": x,
            "yaxis": y,
            "font": {"family": "Helvetica Neue, Arial, sans-serif", "size": 14, "color": INK},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "colorway": list(SERIES),
            "margin": {"l": 56, "r": 12, "t": 30, "b": 48},
            "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
            "hovermode": "closest",
            "hoverlabel": {"bgcolor": PAPER, "bordercolor": MUTED, "font": {"color": INK}},
            "modebar": {"bgcolor": CLEAR, "color": GREY, "activecolor": TEAL},
            "dragmode": False,  # so that a finger on a figure still scrolls the page
            **layout,
        },
    }


def line(
    x: Numbers,
    y: Numbers,
    name: str = "",
    *,
    colour: str = INK,
    width: float = 2.5,
    dash: str = "solid",
    **more: Any,
) -> Trace:
    """It is in the legend if it has a name."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": listed(x),
        "y": listed(y),
        "name": plain(name),
        "showlegend": bool(name),
        "line": {"color": colour, "width": width, "dash": dash},
        "hoverinfo": "skip",
        **more,
    }


def points(
    x: Numbers,
    y: Numbers,
    name: str = "",
    *,
    subset: Subset | None = None,
    molecules: Molecules | None = None,
    hover: str = "%{x:.3~g}, %{y:.3~g}",
    **marker: Any,
) -> Trace:
    """`hover` is a Plotly template, so users' text in it needs `plain`."""
    size, opacity = (9, 0.9) if len(x) <= 150 else (7, 0.75) if len(x) <= 1000 else (5, 0.5)
    look = SUBSETS[subset] if subset else {"color": TEAL}
    trace = {
        "type": "scatter" if len(x) <= 6000 else "scattergl",
        "mode": "markers",
        "x": listed(x),
        "y": listed(y),
        "name": plain(name),
        "showlegend": bool(name),
        "marker": {"size": size, "opacity": opacity, **look, **marker},
        "hovertemplate": f"{hover}<extra></extra>",
    }
    return trace if molecules is None else with_molecules(trace, molecules)


def with_molecules(trace: Trace, molecules: Molecules) -> Trace:
    """The trace, marked so that assets/charts.js draws the structure under the pointer."""
    keys = range(len(molecules.smiles)) if molecules.keys is None else molecules.keys
    pairs = zip(keys, molecules.smiles, strict=True)
    marked = trace | {
        "meta": "molecules",
        "customdata": [[int(key), smiles, sign(smiles)] for key, smiles in pairs],
    }
    if molecules.names is not None:
        marked["hovertext"] = [plain(name) for name in molecules.names]
        marked["hovertemplate"] = "<b>%{hovertext}</b><br>" + trace.get("hovertemplate", "")
    return marked


def rule(*, x: float | None = None, y: float | None = None, **look: Any) -> dict[str, Any]:
    """A shape: a line across the whole plot, upright at `x` or level at `y`."""
    ends = (
        {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
        if y is None
        else {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "paper"}
    )
    return {"type": "line", **ends, "line": {"color": MUTED, "width": 1.5, "dash": "dash", **look}}


def note(text: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    """An annotation without an arrow. `text` is escaped here."""
    return {"text": plain(text), "x": x, "y": y, "showarrow": False, **more}


def titled(plot: Figure, title: str) -> Figure:
    """For one of several like plots. It takes the legend's place."""
    heading = {
        "text": plain(title),
        "font": {"size": 15, "weight": 600},
        "y": 1,
        "pad": {"t": 12},
        "yanchor": "top",
    }
    return plot | {"layout": plot["layout"] | {"title": heading}}
