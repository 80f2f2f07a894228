"""Uncertainty."""

lazy import numpy as np

from components.figures.marks import strip
from components.figures.scores import band
from components.figures.style import MUTED, SERIES, SYMBOLS, axis, figure, line, points, rule
from components.lesson.controls import Choice, Seed, Slider
from components.lesson.results import Stat, number, percent
from components.panels import Table
from core.errors import InputError
from core.lessons.coverage import CALIBRATIONS, PROMISES, coverage_by_split
from core.lessons.gapped_curve import GAP_CENTRE, gapped_data, true_curve
from core.lessons.polynomial import REACH
from core.lessons.studies import SPLIT_NAMES
from core.scoring.curves import ratio
from core.study.wording import split_label
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View
from pages.learn.frame.studied import sampled, study_of

METHODS = {"ensemble": "Ensemble", "process": "Gaussian process", "conformal": "Conformal"}
PROMISE = Slider("promise", "Promised coverage", PROMISES[0], PROMISES[-1], 5, "{:g}%", default=90)


def bands(method: str, promise: int, gap: float, noise: float, seed: int) -> Frame:
    made = gapped_data(gap, noise, seed)
    interval = made.interval(method, promise, made.new_x)
    is_covered = (interval.low <= made.new_y) & (made.new_y <= interval.high)
    in_gap = np.abs(made.new_x - GAP_CENTRE) < gap / 2
    near, far = (ratio(is_covered[some].sum(), some.sum()) for some in (~in_gap, in_gap))
    drawn = np.linspace(0, len(made.new_x) - 1, 100, dtype=int)
    x = made.new_x[drawn]
    plot = figure(
        [
            band(x, interval.low[drawn], interval.high[drawn], f"{promise}% interval"),
            line(x, true_curve(x), "True curve", colour=MUTED, width=2, dash="dot"),
            points(made.x, made.y, "Training", subset="train", size=7),
            line(x, interval.values[drawn], "Prediction"),
        ],
        axis("x", (-REACH, REACH)),
        axis("y", (-3.5, 3.5)),
        shapes=[strip(GAP_CENTRE - gap / 2, GAP_CENTRE + gap / 2)],
    )
    in_the_gap = f", and {percent(far)} in the gap" if gap else ""
    return Frame(
        [plot],
        f"The band promises to hold {promise}% of new measurements. It holds {percent(near)} "
        f"where there is training data{in_the_gap}.",
        [
            Stat("Covered near data", percent(near, 1)),
            Stat("Covered in the gap", percent(far, 1) if gap else "no gap"),
            Stat("Mean width", number(float((interval.high - interval.low).mean()), 2)),
        ],
    )


def promises(data: Data, promise: int, calibration: str) -> Frame:
    found = data.compute(coverage_by_split)
    by_split = {name: found[name] for name in SPLIT_NAMES if name in found}
    if not by_split:
        raise InputError("The model could not be fitted to this dataset.")
    way, at = list(CALIBRATIONS).index(calibration), PROMISES.index(promise)
    curves = [
        line(PROMISES, 100 * each.measured[way], split_label(name), colour=colour)
        | {"mode": "lines+markers", "marker": {"symbol": symbol, "size": 8}}
        for (name, each), colour, symbol in zip(by_split.items(), SERIES, SYMBOLS, strict=False)
    ]
    held = {name: float(each.measured[way, at]) for name, each in by_split.items()}
    worst = min(held, key=held.__getitem__)
    rows = [
        [split_label(name), percent(held[name], 1), number(each.widths[way, at], 2)]
        for name, each in by_split.items()
    ]
    return Frame(
        [
            figure(
                [line((45, 100), (45, 100), colour=MUTED, width=1.5, dash="dash"), *curves],
                axis("Promised coverage", (47, 98), ticksuffix="%"),
                axis("Measured coverage", (20, 101), ticksuffix="%"),
                shapes=[rule(x=promise, dash="dot")],
            )
        ],
        f"Below the dashed line, a promise is broken. For a promise of {promise}%, the lowest "
        f"coverage is {percent(held[worst])}, under the {worst} split."
        + sampled(data, study_of(data)),
        panels=[Table(["Split", "Measured coverage", "Mean width"], rows)],
    )


LESSON = Lesson(
    __file__,
    slug="uncertainty",
    title="Uncertainty",
    question="How far off could this one prediction be?",
    goal="put an interval on a prediction, and check that it keeps its promise",
    views=[
        View(
            MAIN,
            bands,
            plots=["A prediction and its interval, along a curve with a gap in its data"],
            controls=[
                Choice("method", "Method", METHODS, default="process"),
                Slider("gap", "Width of the gap", 0, 3, 0.1, "{:.1f}", default=2),
                PROMISE,
                Slider("noise", "Noise", 0.1, 0.8, 0.05, "{:.2f}", default=0.25),
                Seed(default=65),
            ],
            presets=[
                Preset("Ask an ensemble", method="ensemble"),
                Preset("Conformal, no gap", method="conformal", gap=0),
                Preset("Conformal, wide gap", method="conformal", gap=3),
            ],
        ),
        View(
            "coverage",
            promises,
            needs=Needs(example="example:a3"),
            plots=["Measured against promised coverage for each split"],
            controls=[
                PROMISE,
                Choice("calibration", "Interval", CALIBRATIONS, default="constant"),
            ],
        ),
    ],
)
