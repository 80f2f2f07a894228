"""The luck of the split."""

lazy import numpy as np

from components.figures.marks import off_scale, rings
from components.figures.style import MUTED, Figure, Range, axis, figure, points, rule
from components.lesson.controls import Ladder, Seed
from components.lesson.results import Stat, counted, number
from core.arrays import Floats
from core.lessons.sample import MOST_MOLECULES
from core.lessons.split_luck import on_many_splits
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View


def luck(data: Data, splits: int, molecules: int, seed: int) -> Frame:
    sample, seeds = data.sample, range(seed, seed + splits)
    tests = on_many_splits(sample, molecules, seeds)
    errors, fits = np.array([(test.rmse, test.r2) for test in tests]).T
    tested = counted(len(tests[0].positions), "test molecule")
    if splits == 1:
        caption = f"One split, {tested}, one number. Nothing here says how far it could be off."
    else:
        caption = (
            f"The same model and data give an RMSE from {number(errors.min())} to "
            f"{number(errors.max())}, depending on which {tested} the seed picks."
        )
        if np.isfinite(fits).any():
            caption += f" The luckiest R² is {number(np.nanmax(fits), 2)}."
    return Frame(
        [
            _by_seed(seeds, errors, "Test RMSE", (0, 1.25 * float(sample.values.std()))),
            _by_seed(seeds, np.nan_to_num(fits, nan=-2), "Test R²", (-1, 1.05)),
        ],
        caption,
        [
            Stat("Mean RMSE", number(errors.mean()), counted(splits, "split"), "test"),
            Stat("Lowest RMSE", number(errors.min()), f"seed {seeds[errors.argmin()]}"),
            Stat("Highest RMSE", number(errors.max()), f"seed {seeds[errors.argmax()]}"),
        ],
    )


def _by_seed(seeds: range, scores: Floats, label: str, span: Range) -> Figure:
    room, extremes = 0.5 + len(seeds) / 40, [scores.argmin(), scores.argmax()]
    ticks = {"tickformat": "d", "dtick": max(1, len(seeds) // 5), "showgrid": False}
    return figure(
        [
            points(seeds, scores, subset="test", hover="Seed %{x}<br>%{y:.3f}"),
            rings([seeds[i] for i in extremes], scores[extremes]),
        ],
        axis("Seed of the split", (seeds[0] - room, seeds[-1] + room), **ticks),
        axis(label, span),
        shapes=[rule(y=float(scores.mean()), color=MUTED)],
        annotations=off_scale(scores, span, "split"),
    )


LESSON = Lesson(
    __file__,
    slug="split-luck",
    title="The luck of the split",
    question="Would another random split have given the same score?",
    goal="tell how much of a reported score may be luck",
    views=[
        View(
            MAIN,
            luck,
            needs=Needs(),
            plots=["Test RMSE for each seed", "Test R² for each seed"],
            controls=[
                Ladder("splits", "Splits", (1, 2, 5, 10, 20, 50, 100), default=10),
                Ladder(
                    "molecules",
                    "Molecules",
                    (30, 50, 80, 120, 200, 300, 500, MOST_MOLECULES),
                    {MOST_MOLECULES: "all"},
                    default=MOST_MOLECULES,
                ),
                Seed(label="First seed", default=0),
            ],
            presets=[
                Preset("One split", splits=1),
                Preset("80 molecules", splits=100, molecules=80),
                Preset("30 molecules", splits=100, molecules=30),
            ],
        ),
    ],
)
