"""How a classifier ranks, and what it does at one threshold."""

lazy import numpy as np

from components.figures.style import (
    AMBER,
    INK,
    MUTED,
    PAPER,
    TEAL,
    Figure,
    Molecules,
    Numbers,
    Trace,
    axis,
    faded,
    figure,
    line,
    note,
    plain,
    points,
)
from core.arrays import Floats
from core.data.wording import shortened

UNIT = (-0.03, 1.03)


def roc(
    false_positive_rate: Numbers,
    true_positive_rate: Numbers,
    *,
    at: tuple[float, float] | None = None,
) -> Figure:
    """`at` marks the present threshold, as (false positive rate, true positive rate)."""
    return figure(
        [
            line((0, 1), (0, 1), colour=MUTED, width=1.5, dash="dash"),
            line(false_positive_rate, true_positive_rate, colour=TEAL),
            threshold_mark(at),
        ],
        axis("False positive rate", UNIT),
        axis("True positive rate", UNIT),
        annotations=[note("chance", 0.6, 0.55, xanchor="left", font={"color": MUTED})],
    )


def precision_recall(
    recall: Numbers,
    precision: Numbers,
    prevalence: float,
    *,
    at: tuple[float, float] | None = None,
) -> Figure:
    """In steps, as average precision counts it. `at` is the present (recall, precision)."""
    curve = line(recall, precision, colour=TEAL)
    curve["line"]["shape"] = "vh" if recall[0] <= recall[-1] else "hv"
    side = "top" if prevalence > 0.5 else "bottom"
    return figure(
        [
            line((0, 1), (prevalence, prevalence), colour=MUTED, width=1.5, dash="dash"),
            curve,
            threshold_mark(at),
        ],
        axis("Recall", UNIT),
        axis("Precision", UNIT),
        annotations=[
            note("chance", 0, prevalence, xanchor="left", yanchor=side, font={"color": MUTED})
        ],
    )


def confusion_matrix(
    *,
    true_positives: int,
    false_positives: int,
    false_negatives: int,
    true_negatives: int,
    classes: tuple[str, str] = ("Inactive", "Active"),
) -> Figure:
    """`classes` are negative, positive. A cell's shade is its share of the measured class."""
    positives, negatives = true_positives + false_negatives, true_negatives + false_positives
    cells = [
        (0, 1, true_positives, positives, "true<br>positives", TEAL),
        (1, 1, false_negatives, positives, "false<br>negatives", AMBER),
        (0, 0, false_positives, negatives, "false<br>positives", AMBER),
        (1, 0, true_negatives, negatives, "true<br>negatives", TEAL),
    ]
    shapes = [
        {
            "type": "rect",
            "x0": x - 0.48,
            "x1": x + 0.48,
            "y0": y - 0.48,
            "y1": y + 0.48,
            "fillcolor": faded(colour, round(0.08 + 0.5 * count / max(total, 1), 2)),
            "line": {"width": 0},
            "layer": "below",
        }
        for x, y, count, total, _, colour in cells
    ]
    counts = {
        "type": "scatter",
        "mode": "text",
        "x": [cell[0] for cell in cells],
        "y": [cell[1] for cell in cells],
        "text": [f"<b>{count:,}</b><br>{name}" for _, _, count, _, name, _ in cells],
        "hoverinfo": "skip",
    }
    names = [plain(shortened(name, 18)) for name in classes]
    bare = {"showgrid": False, "showline": False, "tickvals": [0, 1], "fixedrange": True}
    return figure(
        [counts],
        axis("Predicted", (-0.5, 1.5), ticktext=names[::-1], **bare),
        axis("Measured", (-0.5, 1.5), ticktext=names, tickangle=-90, **bare),
        shapes=shapes,
    )


def probabilities(
    measured: Floats, predicted: Floats, classes: tuple[str, str], molecules: Molecules
) -> Figure:
    """A point for each molecule, in a row for its measured class."""
    scatter = np.random.default_rng(0).uniform(-0.35, 0.35, len(measured))
    hover = "Probability %{x:.2f}"
    names = [plain(shortened(name, 18)) for name in classes]
    return figure(
        [points(predicted, measured + scatter, subset="test", molecules=molecules, hover=hover)],
        axis("Predicted probability", UNIT),
        axis("Measured", (-0.5, 1.5), tickvals=[0, 1], ticktext=names, tickangle=-90),
    )


def calibration(promised: Numbers, observed: Numbers, counts: Numbers) -> Figure:
    """The share of positives against the predicted probability; larger marks hold more."""
    sizes = [7 + 14 * (count / max(counts)) ** 0.5 for count in counts]
    hover = "Predicted %{x:.2f}<br>Observed %{y:.2f}"
    return figure(
        [
            line((0, 1), (0, 1), colour=MUTED, width=1.5, dash="dash"),
            points(promised, observed, hover=hover, size=sizes),
        ],
        axis("Predicted probability", UNIT),
        axis("Share that is positive", UNIT),
    )


def threshold_mark(at: tuple[float, float] | None) -> Trace:
    x, y = ([at[0]], [at[1]]) if at else ([], [])
    return points(x, y, color=INK, size=14, opacity=1, line={"color": PAPER, "width": 2})
