"""Regression metrics."""

lazy import numpy as np

from components.figures.marks import off_scale, sticks
from components.figures.regression import parity
from components.figures.style import (
    AMBER,
    GREY,
    MUTED,
    TEAL,
    axis,
    faded,
    figure,
    line,
    padded,
    points,
)
from components.lesson.controls import Number, Seed, Slider
from components.lesson.results import Stat, number
from components.panels import Table
from core.arrays import Floats
from core.lessons.linear import predict
from core.lessons.straight_line import WIDTH, fit_line, most_central, noisy_line
from core.scoring.metrics import mae, r2, rmse
from core.splits.folds import holdout
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View

X_SPAN, Y_SPAN = (-0.2, 10.2), (-2, 14)
COMPOUNDS = "ABC"


def _scores(measured: Floats, predicted: Floats) -> list[Stat]:
    return [
        Stat("MAE", number(mae(measured, predicted)), "the average miss"),
        Stat("RMSE", number(rmse(measured, predicted)), "big misses count more"),
        Stat("R²", number(r2(measured, predicted)), "1 is perfect"),
    ]


def misses(noise: float, outlier: float, count: int, seed: int) -> Frame:
    x, y = noisy_line(count, noise, seed)
    odd = most_central(x)
    y[odd] += outlier
    fitted = fit_line(x, y).predict(x[:, None])

    order, marked = x.argsort()[[0, -1]], [odd] if outlier else []
    plot = figure(
        [
            sticks(x, fitted, y, "Residual", colour=AMBER, width=2),
            line(x[order], fitted[order], "Fit"),
            points(x, y, "Measured", subset="train"),
            points(x[marked], y[marked], "Outlier", color=AMBER, symbol="circle-open", size=20),
        ],
        axis("x", X_SPAN),
        axis("y", Y_SPAN),
        annotations=off_scale(y, Y_SPAN),
    )
    size = np.abs(y - fitted)
    return Frame(
        [plot],
        f"RMSE is {number(rmse(y, fitted) / mae(y, fitted), 2)} times MAE; bell-shaped noise gives "
        f"about 1.25. The worst of the {count} misses makes up {size.max() / size.sum():.0%} of "
        f"the absolute error and {size.max() ** 2 / (size**2).sum():.0%} of the squared error.",
        _scores(y, fitted),
    )


def narrowing(width: float, seed: int) -> Frame:
    model = fit_line(*noisy_line(100, 0.8, seed))
    x, y = noisy_line(60, 0.8, seed + 1, width)
    predicted = model.predict(x[:, None])

    ends, mean = np.array([0, WIDTH]), float(y.mean())
    plot = figure(
        [
            line(ends, model.predict(ends[:, None]), "The model"),
            line(ends, (mean, mean), "Mean of the test set", colour=MUTED, width=2, dash="dash"),
            points(x, y, "Test", subset="test"),
        ],
        axis("x", X_SPAN),
        axis("y", (-1, 11)),
    )
    spread, error = float(y.std()), rmse(y, predicted)
    verdict = (
        "The flat line through their mean does better, so R² is negative."
        if error > spread
        else f"So the model removes {r2(y, predicted):.0%} of the flat line's squared error."
    )
    return Frame(
        [plot],
        f"The model's RMSE is {number(error, 2)}, and the test values have a standard deviation of "
        f"{number(spread, 2)}. {verdict}",
        _scores(y, predicted),
    )


def by_hand(**typed: float) -> Frame:
    predicted, measured = (
        np.array([typed[f"{kind}_{name.lower()}"] for name in COMPOUNDS])
        for kind in ("predicted", "measured")
    )
    residuals, position = measured - predicted, np.arange(len(COMPOUNDS), dtype=float)
    plot = figure(
        [
            sticks(position, predicted, measured, "Residual", colour=AMBER, width=3),
            points(position, measured, "Measured", subset="test", size=13, hover="%{y}"),
            points(position, predicted, "Predicted", color=GREY, symbol="x", size=13, hover="%{y}"),
        ],
        axis("Compound", (-0.5, 2.5), tickvals=[0, 1, 2], ticktext=list(COMPOUNDS)),
        axis("logS", padded(measured, predicted, (-7, -1))),
    )
    rows = [
        [name, number(miss, 2, signed=True), number(abs(miss), 2), number(miss**2)]
        for name, miss in zip(COMPOUNDS, residuals, strict=True)
    ]
    means = [residuals.mean(), np.abs(residuals).mean(), (residuals**2).mean()]
    rows.append(["Mean", *map(number, means)])
    return Frame(
        [plot],
        f"MAE is the mean of the sizes, {number(means[1])}. RMSE is the square root of the mean "
        f"square: √{number(means[2])} = {number(rmse(measured, predicted))}.",
        _scores(measured, predicted)[:2],
        [Table(["Compound", "Measured − predicted", "Size", "Square"], rows, highlight=3)],
    )


def at_the_bench(data: Data, tolerance: float) -> Frame:
    sample = data.sample
    test = predict(sample, holdout(len(sample)))
    span = padded(sample.values, test.predicted)
    plot = parity(
        test.measured,
        test.predicted,
        sample.target.label,
        molecules=data.molecules(test.positions),
        span=span,
    )
    low, high = span
    band = line(
        (low, high, high, low),
        (low - tolerance, high - tolerance, high + tolerance, low + tolerance),
        width=0,
        fill="toself",
        fillcolor=faded(TEAL, 0.18),
    )
    plot["data"].insert(0, band)

    def factor(error: float) -> str:
        is_log = sample.target.is_log and error < 12
        return f"a factor of {number(10**error, 0 if error >= 0.7 else 1)}" if is_log else ""

    inside = float((np.abs(test.residuals) <= tolerance).mean())
    return Frame(
        [plot],
        f"{inside:.0%} of the {len(test.measured):,} test molecules lie in the band: they are "
        f"predicted to within {factor(tolerance) or f'{tolerance:g}'}."
        + " These values are not marked as logarithms, so no factor is given."
        * (not sample.target.is_log),
        [
            Stat("MAE", number(test.mae), factor(test.mae), "test"),
            Stat("RMSE", number(test.rmse), factor(test.rmse), "test"),
            Stat("R²", number(test.r2), "", "test"),
        ],
    )


LESSON = Lesson(
    __file__,
    slug="regression-metrics",
    title="Regression metrics",
    question="How wrong is the model, in one number?",
    goal="read MAE, RMSE and R², and say what each one hides",
    views=[
        View(
            MAIN,
            misses,
            plots=["A line fitted to noisy points, with each residual drawn"],
            controls=[
                Slider("outlier", "Push one point up by", 0, 8, 0.25, "{:.2f}", default=0),
                Slider("noise", "Noise", 0.1, 3, 0.1, "{:.1f}", default=0.5),
                Slider("count", "Points", 20, 100, 5, default=40),
                Seed(default=42),
            ],
            presets=[
                Preset("One bad measurement", outlier=8),
                Preset("A noisy assay", noise=2),
                Preset("An outlier among many", outlier=8, count=100),
            ],
        ),
        View(
            "by-hand",
            by_hand,
            plots=["Predicted and measured logS of three compounds"],
            controls=[
                Number(f"{kind}_{name.lower()}", f"{name}, {kind}", -20, 20, default=value)
                for name, *pair in (("A", -2.0, -2.5), ("B", -3.5, -3.0), ("C", -5.0, -6.0))
                for kind, value in zip(("predicted", "measured"), pair, strict=True)
            ],
            presets=[
                Preset("Three equal misses", predicted_a=-1.5, predicted_b=-4.0),
                Preset("One big miss", predicted_a=-2.5, predicted_b=-3.0, predicted_c=-3.0),
            ],
        ),
        View(
            "range",
            narrowing,
            plots=["One fixed model, and test points from a range that can be narrowed"],
            controls=[
                Slider("width", "Width of the test range", 0.25, 10, 0.25, "{:.2f}", default=10),
                Seed(default=42),
            ],
            presets=[Preset("One series", width=3), Preset("Near-identical compounds", width=0.25)],
        ),
        View(
            "bench",
            at_the_bench,
            needs=Needs(),
            plots=["Predicted against measured, with a band of tolerated error"],
            controls=[Slider("tolerance", "Error you can live with", 0.1, 3, 0.1, default=1)],
            presets=[Preset("Within 0.3", tolerance=0.3), Preset("Within 2", tolerance=2)],
        ),
    ],
)
