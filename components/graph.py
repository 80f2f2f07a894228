"""The one way that a figure gets onto a page."""

from typing import Any

from dash import dcc, html

from components.blocks import Children, attributes
from components.figures.style import CONFIG, Figure


def graph(
    figure: Figure,
    *,
    label: str,
    id: str | dict[str, Any] | None = None,
    height: str = "24rem",
    filename: str = "heldout-figure",
) -> html.Figure:
    """`label` says what the figure shows to those who cannot see it. `id` is the `dcc.Graph`'s."""
    identity: dict[str, Any] = {"id": id} if id else {}
    config: Any = CONFIG
    plot = dcc.Graph(
        figure=figure, config=config, responsive=True, style={"height": height}, **identity
    )
    return chart(plot, label=label, filename=filename)


def chart(plots: Children, *, label: str, filename: str) -> html.Figure:
    """Plots with their download buttons, which assets/charts.js serves."""
    buttons = [
        html.Button(
            kind.upper(), **attributes(data_download=kind, aria_label=f"Download as {kind.upper()}")
        )
        for kind in ("png", "svg")
    ]
    return html.Figure(
        [plots, html.Div(buttons, className="chart-downloads")],
        className="chart",
        **attributes(aria_label=label, data_filename=filename),
    )
