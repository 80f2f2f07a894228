"""Scores with their intervals: side by side, and along a setting."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

lazy import numpy as np

from components.figures.style import (
    MUTED,
    SERIES,
    SYMBOLS,
    TEAL,
    Figure,
    Numbers,
    Range,
    Trace,
    axis,
    faded,
    figure,
    line,
    listed,
    padded,
    plain,
    points,
)
from core.data.wording import shortened


class Ranged(Protocol):
    @property
    def mean(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...


def row_axis(rows: Sequence[str]) -> dict[str, Any]:
    """Named rows at 0, 1, 2..., from the top."""
    names = [plain(shortened(row, 28)) for row in rows]
    ticks = {"tickvals": list(range(len(rows))), "ticktext": names}
    return axis("", (len(rows) - 0.5, -0.5), showgrid=False, fixedrange=True, **ticks)


def whiskers(values: Sequence[Ranged], colour: str) -> dict[str, Any]:
    return {
        "array": listed([value.high - value.mean for value in values]),
        "arrayminus": listed([value.mean - value.low for value in values]),
        "color": colour,
        "thickness": 2,
        "width": 0,
    }


def intervals(
    rows: Sequence[str],
    series: Mapping[str, Sequence[Ranged | None]],
    label: str,
    span: Range | None = None,
    **layout: Any,
) -> Figure:
    """A dot and a whisker for each row of each series."""
    traces = []
    gap = min(0.26, 0.7 / len(series))
    for number, (name, values) in enumerate(series.items()):
        present = {row: value for row, value in enumerate(values) if value}
        trace = points(
            [value.mean for value in present.values()],
            [row + gap * (number - (len(series) - 1) / 2) for row in present],
            name if len(series) > 1 else "",
            hover="%{x:.3~g}",
            color=SERIES[number],
            symbol=SYMBOLS[number],
            size=11 if len(series) <= 3 else 8,
            opacity=1,
        )
        traces.append(trace | {"error_x": whiskers(list(present.values()), SERIES[number])})
    return figure(traces, axis(label, span), row_axis(rows), **layout)


def band(x: Numbers, low: Numbers, high: Numbers, name: str = "", colour: str = TEAL) -> Trace:
    outline = np.concatenate([x, x[::-1]]), np.concatenate([high, low[::-1]])
    return line(*outline, name, width=0, fill="toself", fillcolor=faded(colour, 0.2))


def score_curve(settings: Numbers, scores: Sequence[Ranged], setting: str, label: str) -> Figure:
    """Settings are evenly spaced, in the order given."""
    steps, means = range(len(scores)), [score.mean for score in scores]
    marks = points(steps, means, hover="%{y:.3~g}", size=10, opacity=1)
    ticks = {"tickvals": list(steps), "ticktext": [f"{value:,g}" for value in settings]}
    return figure(
        [line(steps, means, colour=TEAL), marks | {"error_y": whiskers(scores, TEAL)}],
        axis(setting, padded(steps), **ticks),
        axis(label),
    )


def spreads(series: Mapping[str, Numbers], label: str, span: Range | None = None) -> Figure:
    """A box for each series: the median, the middle half, and the 5th to 95th percentile."""
    quantiles = np.array([np.percentile(each, [5, 25, 50, 75, 95]) for each in series.values()])
    names = ("lowerfence", "q1", "median", "q3", "upperfence")
    boxes = {
        "type": "box",
        "orientation": "h",
        "y": list(range(len(series))),
        **{name: listed(column) for name, column in zip(names, quantiles.T, strict=True)},
        "fillcolor": faded(TEAL, 0.3),
        "line": {"color": MUTED, "width": 2},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return figure([boxes], axis(label, span), row_axis(list(series)))
