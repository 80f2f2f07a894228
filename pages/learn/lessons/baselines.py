"""Baselines."""

lazy import numpy as np

from components.figures.classification import confusion_matrix
from components.figures.regression import parity
from components.figures.style import padded, titled
from components.lesson.controls import Ladder, Seed, Slider, Ticks
from components.lesson.results import Stat, counted, number, percent
from components.panels import Table
from core.lessons.linear import ALL, predict
from core.lessons.sample import DESCRIPTORS
from core.scoring.curves import confusion
from core.splits.folds import Fold, holdout
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View

SHARES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
SCREENED = 1000


def against_the_mean(data: Data, descriptors: tuple[str, ...], share: float, seed: int) -> Frame:
    sample = data.sample
    whole = holdout(len(sample), seed=seed)
    fold = Fold(whole.train[: max(8, round(share * len(whole.train)))], whole.test)
    mean, weight, model = (predict(sample, fold, used) for used in ((), ("weight",), descriptors))
    names = {"Training mean": mean, "Weight alone": weight, "Your model": model}

    span, molecules = padded(sample.values, margin=0.1), data.molecules(fold.test)
    plots = [
        titled(
            parity(
                part.measured, part.predicted, sample.target.label, molecules=molecules, span=span
            ),
            name,
        )
        for name, part in names.items()
        if part is not weight
    ]
    rows = [[name, *map(number, (part.mae, part.rmse, part.r2))] for name, part in names.items()]
    return Frame(
        plots,
        f"Trained on {counted(len(fold.train), 'molecule')}. "
        + _verdict(model.rmse, mean.rmse, descriptors),
        [
            Stat("Baseline RMSE", number(mean.rmse), "the training mean"),
            Stat("Model RMSE", number(model.rmse), counted(len(descriptors), "descriptor"), "test"),
            Stat("Baseline R²", number(mean.r2)),
            Stat("Model R²", number(model.r2), subset="test"),
        ],
        [Table(["On the test set", "MAE", "RMSE", "R²"], rows, highlight=2)],
        script={"columns": list(descriptors), "n_train": len(fold.train)},
    )


def _verdict(error: float, baseline: float, descriptors: tuple[str, ...]) -> str:
    if not descriptors:
        return "With no descriptors, the model is the baseline: one answer for every molecule."
    if error >= baseline:
        return "The model does no better than guessing the mean for every molecule."
    return f"The model removes {percent(1 - error / baseline)} of the baseline's error."


def majority(actives: float) -> Frame:
    classes = (np.arange(SCREENED) < round(actives * SCREENED)).astype(float)
    counts = confusion(classes, np.zeros(SCREENED))
    return Frame(
        [confusion_matrix(**vars(counts))],
        f"Calling all {SCREENED:,} compounds inactive is right {percent(counts.accuracy)} of the "
        f"time, and misses every one of the {counts.positives} actives.",
        [
            Stat("Accuracy", percent(counts.accuracy)),
            Stat("Actives found", str(counts.true_positives), f"of {counts.positives}"),
        ],
    )


LESSON = Lesson(
    __file__,
    slug="baselines",
    title="Baselines",
    question="Is an RMSE of 1.2 good? Compared with what?",
    goal="judge a score against the simplest thing that could have been done",
    views=[
        View(
            MAIN,
            against_the_mean,
            needs=Needs(),
            plots=["Predicted against measured, baseline", "Predicted against measured, model"],
            controls=[
                Ticks(
                    "descriptors",
                    "Descriptors",
                    {name: each.label for name, each in DESCRIPTORS.items()},
                    default=ALL,
                ),
                Ladder(
                    "share",
                    "Training data used",
                    SHARES,
                    {share: percent(share) for share in SHARES},
                    default=1.0,
                ),
                Seed(default=42),
            ],
            presets=[
                Preset("Weight alone", descriptors=("weight",)),
                Preset("Weight and polarity", descriptors=("weight", "polar_area")),
                Preset("Hardly any data", share=0.01),
            ],
        ),
        View(
            "majority",
            majority,
            plots=["Confusion matrix of a model that calls everything inactive"],
            controls=[
                Slider("actives", "Share of actives", 0.01, 0.4, 0.01, "{:.0%}", default=0.1)
            ],
        ),
    ],
)
