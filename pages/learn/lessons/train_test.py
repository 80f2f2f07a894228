"""Train, validation, test."""

lazy import numpy as np

from components.figures.marks import off_scale
from components.figures.regression import parity
from components.figures.style import (
    MUTED,
    SUBSET_NAMES,
    SUBSETS,
    Subset,
    axis,
    figure,
    line,
    padded,
    points,
)
from components.lesson.controls import Seed, Slider
from components.lesson.results import Stat, counted, number
from core.lessons.linear import Predictions, predict
from core.lessons.polynomial import REACH, fit_polynomial, noisy_curve, true_curve
from core.lessons.three_way import Sizes, three_way_sizes
from core.scoring.metrics import mse
from core.splits.folds import Fold, holdout
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View

Y_SPAN = (-5, 5)


def curve(
    train: float, validation: float, noise: float, degree: int, count: int, seed: int
) -> Frame:
    x, y = noisy_curve(count, noise, seed)
    sizes = three_way_sizes(count, train, validation)
    parts = dict(zip(SUBSETS, sizes.slices, strict=True))
    model = fit_polynomial(x[parts["train"]], y[parts["train"]], degree)
    errors = {subset: mse(y[part], model.predict(x[part])) for subset, part in parts.items()}

    grid = np.linspace(-REACH, REACH, 181)
    plot = figure(
        [
            line(grid[::3], true_curve(grid[::3]), "True curve", colour=MUTED, width=2, dash="dot"),
            *(points(x[part], y[part], SUBSET_NAMES[s], subset=s) for s, part in parts.items()),
            line(grid, model.predict(grid).clip(-50, 50), "Fit"),
        ],
        axis("x", (-3.1, 3.1)),
        axis("y", Y_SPAN),
        annotations=off_scale(y, Y_SPAN),
    )
    stats = [
        Stat(
            f"{SUBSET_NAMES[subset]} MSE",
            number(errors[subset]),
            f"{counted(len(x[part]), 'point')}, {len(x[part]) / count:.0%}",
            subset,
        )
        for subset, part in parts.items()
    ]
    return Frame(
        [plot],
        _curve_caption(sizes, degree, errors["train"], errors["test"], noise),
        stats,
        script={"n_train": sizes.train, "n_validation": sizes.validation},
    )


def _curve_caption(sizes: Sizes, degree: int, train: float, test: float, noise: float) -> str:
    coefficients = degree + 1
    if sizes.train <= coefficients:
        fewer = sizes.train < coefficients
        amount = "fewer training points than" if fewer else "as many training points as"
        words = (
            f"There are {amount} coefficients ({sizes.train} and {coefficients}), so the fit "
            "passes through every one. A training error of zero says nothing about new points."
        )
    elif test > train:
        words = (
            f"The test error is {number(test / train, 2)} times the training error. Even the true "
            f"curve would score about {number(noise**2, 2)}, from the noise alone."
        )
    else:
        words = (
            f"The test error is no higher than the training error this time. With "
            f"{counted(sizes.test, 'test point')}, that can be luck: draw again."
        )
    return words + " Validation is cut short to leave 5% for the test." * sizes.is_capped


def molecules(data: Data, test: float, seed: int) -> Frame:
    sample = data.sample
    fold = holdout(len(sample), test, seed)
    seen, unseen = predict(sample, Fold(fold.train, fold.train)), predict(sample, fold)
    baseline = predict(sample, fold, ())

    parts: dict[Subset, Predictions] = {"train": seen, "test": unseen}
    span = padded(sample.values, margin=0.1)
    plots = [
        parity(
            part.measured,
            part.predicted,
            sample.target.label,
            molecules=data.molecules(part.positions),
            subset=subset,
            span=span,
        )
        for subset, part in parts.items()
    ]
    gap = unseen.rmse - seen.rmse
    return Frame(
        plots,
        f"On {data.source.name}, the error on molecules that the model has not seen is "
        f"{number(abs(gap))} {'higher' if gap > 0 else 'lower'} than on those it has. "
        "Hover over a point, or tap it, to see its molecule.",
        [
            Stat("Training RMSE", number(seen.rmse), counted(len(fold.train), "molecule"), "train"),
            Stat("Test RMSE", number(unseen.rmse), counted(len(fold.test), "molecule"), "test"),
            Stat("Baseline RMSE", number(baseline.rmse), "guessing the mean"),
        ],
    )


LESSON = Lesson(
    __file__,
    slug="train-test",
    title="Train, validation, test",
    question="Why not score a model on the data it learned from?",
    goal="split a dataset three ways and say what each part is for",
    views=[
        View(
            MAIN,
            curve,
            plots=["A polynomial fitted to noisy points around a true curve"],
            controls=[
                Slider("degree", "Polynomial degree", 1, 12, default=3),
                Slider("train", "Training share", 0.3, 0.8, 0.05, "{:.0%}", default=0.6),
                Slider("validation", "Validation share", 0.05, 0.65, 0.05, "{:.0%}", default=0.2),
                Slider("noise", "Noise", 0.1, 2, 0.05, "{:.2f}", default=0.8),
                Slider("count", "Points", 30, 200, 5, default=80),
                Seed(default=57),
            ],
            presets=[
                Preset("Too flexible", degree=12, count=40),
                Preset("Memorise everything", degree=12, count=30, train=0.3),
                Preset("Plenty of data", degree=12, count=200),
            ],
        ),
        View(
            "molecules",
            molecules,
            needs=Needs(),
            plots=["Predicted against measured, training", "Predicted against measured, test"],
            controls=[
                Slider("test", "Test share", 0.1, 0.5, 0.05, "{:.0%}", default=0.2),
                Seed(default=42),
            ],
        ),
    ],
)
