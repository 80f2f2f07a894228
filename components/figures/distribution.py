"""How values are spread."""

from collections.abc import Mapping, Sequence

lazy import numpy as np

from components.figures.style import (
    SERIES,
    Figure,
    Numbers,
    Range,
    axis,
    faded,
    figure,
    listed,
    padded,
    plain,
)

PATTERNS = ("", "/", ".", "\\", "x", "-")


def histogram(
    series: Mapping[str, Numbers],
    label: str,
    *,
    counted: str = "Molecules",
    bins: int = 30,
    span: Range | None = None,
    colours: Sequence[str] = SERIES,
) -> Figure:
    """Named series overlaid on the same bins. Only the counts are sent, whatever the size."""
    span = span or padded(*series.values(), margin=0.001)
    edges = np.linspace(*span, bins + 1)
    bars = [
        {
            "type": "bar",
            "name": plain(name),
            "x": listed((edges[:-1] + edges[1:]) / 2),
            "y": np.histogram(values, edges)[0].tolist(),
            "marker": {
                "color": faded(colour, 0.8 if len(series) == 1 else 0.45),
                "line": {"color": colour, "width": 1},
                "pattern": {"shape": pattern, "fgcolor": colour, "fillmode": "overlay"},
            },
            "hovertemplate": "%{y} near %{x:.3~g}<extra></extra>",
        }
        for (name, values), colour, pattern in zip(series.items(), colours, PATTERNS, strict=False)
    ]
    return figure(
        bars,
        axis(label, span, showgrid=False),
        axis(counted),
        barmode="overlay",
        bargap=0.06,
        showlegend=len(series) > 1,
    )
