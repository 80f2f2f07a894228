"""Parity and residual plots."""

lazy import numpy as np

from components.figures.marks import rings
from components.figures.regression import parity, residuals
from components.figures.style import padded, titled
from components.lesson.controls import Box, Choice, Seed, Selection, Slider
from components.lesson.results import Stat, counted, number
from components.panels import Drawn, Gallery, Table
from core.arrays import Ints
from core.lessons.error_patterns import faulty_predictions
from core.lessons.linear import ALL, Predictions, predict
from core.scoring.metrics import rmse
from core.splits.folds import holdout
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View

MODELS = {"five": "Five descriptors", "weight": "Weight alone"}
MOST_DRAWN = 10
FAULTS = {"offset": "An offset", "curve": "A curve", "funnel": "A funnel"}


def misses(data: Data, model: str, worst: int, box: Box | None, seed: int) -> Frame:
    sample = data.sample
    test = predict(sample, holdout(len(sample), seed=seed), ALL if model == "five" else ("weight",))
    by_size = np.argsort(-np.abs(test.residuals))
    marked = _within(box, test, by_size) if box else by_size[:worst]

    span, label = padded(sample.values, margin=0.1), sample.target.label
    molecules = data.molecules(test.positions)
    reach = max(3 * float(sample.values.std()), 1.1 * float(np.abs(test.residuals).max()))
    plots = [
        parity(test.measured, test.predicted, label, molecules=molecules, span=span),
        residuals(
            test.measured, test.predicted, label, reach=reach, molecules=molecules, span=span
        ),
    ]
    plots[0]["data"].append(rings(test.measured[marked], test.predicted[marked]))
    plots[1]["data"].append(rings(test.predicted[marked], test.residuals[marked]))

    drawn = [
        Drawn(
            sample.smiles[test.positions[i]],
            sample.names[test.positions[i]],
            f"{number(test.residuals[i], 2, signed=True)}, measured {number(test.measured[i], 2)}",
        )
        for i in marked[:MOST_DRAWN]
    ]
    title = "The largest residuals" + " in your selection" * bool(box)
    return Frame(
        plots,
        _selection_caption(test, marked) if box else _ends_caption(test),
        [
            Stat("Test RMSE", number(test.rmse), subset="test"),
            Stat("Mean residual", number(float(test.residuals.mean()), signed=True)),
            Stat("Largest residual", number(test.residuals[by_size[0]], 2, signed=True)),
        ],
        [Gallery(title, drawn)] if drawn else [],
        script={"columns": list(ALL) if model == "five" else ["weight"]},
    )


def _within(box: Box, test: Predictions, order: Ints) -> Ints:
    x, y = (test.predicted, test.residuals) if box.plot else (test.measured, test.predicted)
    inside = (min(box.x) <= x) & (x <= max(box.x)) & (min(box.y) <= y) & (y <= max(box.y))
    return order[inside[order]]


def _selection_caption(test: Predictions, marked: Ints) -> str:
    if not len(marked):
        return "There is no molecule in your selection. Drag a box around some points."
    return (
        f"You selected {counted(len(marked), 'molecule')}, ringed in both plots. On average, the "
        f"prediction is {_too(test, marked)}."
    )


def _ends_caption(test: Predictions) -> str:
    order, tenth = np.argsort(test.measured), max(1, len(test.measured) // 10)
    return (
        f"The tenth with the lowest measured values is predicted {_too(test, order[:tenth])} on "
        f"average, and the highest tenth {_too(test, order[-tenth:])}. Drag a box to select points."
    )


def _too(test: Predictions, some: Ints) -> str:
    miss = float(test.residuals[some].mean())
    return f"{number(abs(miss), 2)} too {'low' if miss > 0 else 'high'}"


def patterns(fault: str, strength: float, seed: int) -> Frame:
    measured, predicted = faulty_predictions(fault, strength, seed)
    thirds = np.array_split((measured - predicted)[np.argsort(predicted)], 3)
    means = ", ".join(number(float(third.mean()), 2, signed=True) for third in thirds)
    spreads = ", ".join(number(float(third.std()), 2) for third in thirds)
    return Frame(
        [
            parity(measured, predicted, "logS", span=(-12, 3)),
            residuals(measured, predicted, "logS", span=(-8.3, 0.3), reach=4),
        ],
        f"In the left, middle and right thirds, the residuals average {means} and spread by "
        f"{spreads}. A healthy model has averages near zero and equal spreads.",
        [Stat("RMSE", number(rmse(measured, predicted)), subset="test")],
    )


def delaney(data: Data, seed: int) -> Frame:
    sample = data.sample
    ours = predict(sample, holdout(len(sample), seed=seed))
    his = Predictions(ours.positions, ours.measured, sample.published["Delaney"][ours.positions])
    models = {"Five descriptors": ours, "Delaney's column": his}
    span, molecules = padded(sample.values, margin=0.1), data.molecules(ours.positions)
    rows = [[name, *map(number, (each.mae, each.rmse, each.r2))] for name, each in models.items()]
    return Frame(
        [
            titled(parity(p.measured, p.predicted, "logS", molecules=molecules, span=span), name)
            for name, p in models.items()
        ],
        f"On the same {len(ours.positions)} molecules, Delaney's column has an RMSE of "
        f"{number(his.rmse)} and our model {number(ours.rmse)}.",
        panels=[Table(["Model", "MAE", "RMSE", "R²"], rows)],
    )


LESSON = Lesson(
    __file__,
    slug="residuals",
    title="Parity and residual plots",
    question="Where does the model go wrong, and on which molecules?",
    goal="read the two plots that show what a single score hides",
    views=[
        View(
            MAIN,
            misses,
            needs=Needs(),
            plots=["Predicted against measured", "Residuals against predicted"],
            controls=[
                Slider("worst", "Worst misses to mark", 0, MOST_DRAWN, default=5),
                Choice("model", "Model", MODELS, default="five"),
                Selection("box", "Selection"),
                Seed(default=42),
            ],
            presets=[
                Preset("Weight alone", model="weight"),
                Preset("The insoluble end", box=Box(0, (-13, -6), (-13, 3))),
                Preset("The worst ten", worst=10),
            ],
        ),
        View(
            "patterns",
            patterns,
            plots=["Predicted against measured", "Residuals against predicted"],
            controls=[
                Choice("fault", "Fault", FAULTS, default="curve"),
                Slider("strength", "Strength", 0, 1, 0.05, "{:.0%}", default=0.6),
                Seed(default=1),
            ],
        ),
        View(
            "delaney",
            delaney,
            needs=Needs(only_example=True),
            plots=["Predicted against measured, our model", "The same for Delaney's predictions"],
            controls=[Seed(default=42)],
        ),
    ],
)
