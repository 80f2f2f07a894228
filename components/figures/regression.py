"""Where a regression model's errors lie."""

from components.figures.style import (
    MUTED,
    Figure,
    Molecules,
    Range,
    Subset,
    axis,
    figure,
    line,
    padded,
    points,
    rule,
)
from core.arrays import Floats


def parity(
    measured: Floats,
    predicted: Floats,
    label: str,
    *,
    molecules: Molecules | None = None,
    subset: Subset = "test",
    span: Range | None = None,
) -> Figure:
    """Predicted against measured `label`, on equal ranges. The points are the last trace."""
    span = span or padded(measured, predicted)
    hover = "Measured %{x:.3~g}<br>Predicted %{y:.3~g}"
    return figure(
        [
            line(span, span, colour=MUTED, width=1.5, dash="dash"),
            points(measured, predicted, subset=subset, molecules=molecules, hover=hover),
        ],
        axis(f"Measured {label}", span),
        axis(f"Predicted {label}", span),
    )


def residuals(
    measured: Floats,
    predicted: Floats,
    label: str,
    *,
    molecules: Molecules | None = None,
    subset: Subset = "test",
    span: Range | None = None,
    reach: float | None = None,
) -> Figure:
    """Measured minus predicted, from -`reach` to `reach`, against predicted over `span`."""
    misses = measured - predicted
    hover = "Predicted %{x:.3~g}<br>Residual %{y:+.3~g}"
    return figure(
        [points(predicted, misses, subset=subset, molecules=molecules, hover=hover)],
        axis(f"Predicted {label}", span or padded(predicted)),
        axis("Measured − predicted", (-reach, reach) if reach else padded(misses, -misses)),
        shapes=[rule(y=0)],
    )
