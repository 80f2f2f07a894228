"""How errors relate to a molecule's distance from the training set."""

lazy import numpy as np

from components.figures.style import (
    MUTED,
    Figure,
    Molecules,
    axis,
    figure,
    line,
    note,
    padded,
    points,
    rule,
)
from core.arrays import Floats

WILLIAMS_BAND = 3
_BINS = 6


def williams(
    leverage: Floats, residuals: Floats, limit: float, molecules: Molecules | None = None
) -> Figure:
    """Residuals, in units of their root mean square, against leverage."""
    standardised = residuals / (np.sqrt(np.square(residuals).mean()) or 1)
    hover = "Leverage %{x:.3~g}<br>Standardised residual %{y:+.2f}"
    return figure(
        [points(leverage, standardised, subset="test", molecules=molecules, hover=hover)],
        axis("Leverage", padded(leverage, (0, 1.2 * limit))),
        axis("Standardised residual", padded(standardised, -standardised, (-4, 4))),
        shapes=[rule(x=limit), rule(y=WILLIAMS_BAND), rule(y=-WILLIAMS_BAND)],
        annotations=[note("h*", limit, 1, yref="paper", yanchor="bottom", font={"color": MUTED})],
    )


def error_by_distance(
    distance: Floats, errors: Floats, molecules: Molecules | None = None
) -> Figure:
    """`distance` is a multiple of the domain's limit; `errors` are sizes."""
    bins = np.array_split(np.argsort(distance), max(1, min(_BINS, len(distance) // 8)))
    hover = "Distance %{x:.2f}<br>Error %{y:.3~g}"
    edge = note("outside →", 1, 1, yref="paper", xanchor="left", font={"color": MUTED})
    return figure(
        [
            points(distance, errors, subset="test", molecules=molecules, hover=hover),
            line(
                [float(np.median(distance[members])) for members in bins],
                [float(errors[members].mean()) for members in bins],
                "Mean error",
                width=3,
            ),
        ],
        axis("Distance from training (1 is the limit)", padded(distance, (0.5, 1.3))),
        axis("Size of the error", padded(errors, (0,))),
        shapes=[rule(x=1)],
        annotations=[edge],
    )
