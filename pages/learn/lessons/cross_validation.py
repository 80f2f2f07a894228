"""Cross-validation."""

lazy import numpy as np

from components.figures.marks import off_scale, rings, sticks
from components.figures.scores import row_axis
from components.figures.style import (
    BLUE,
    ROSE,
    TEAL,
    Figure,
    axis,
    faded,
    figure,
    line,
    points,
    rule,
)
from components.lesson.controls import Seed, Slider
from components.lesson.results import Stat, counted, number
from core.arrays import Ints
from core.lessons import rivals
from core.lessons.folded_curve import POINTS, folded_curve
from core.lessons.polynomial import REACH
from core.lessons.studies import MODEL
from core.scoring.intervals import from_folds, standard_error
from core.scoring.metrics import rmse
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View
from pages.learn.frame.studied import run_of, sampled, study_of, why_skipped

ERROR_SPAN = (0, 3)


def rotation(k: int, fold: int, noise: float, seed: int) -> Frame:
    result, shown = folded_curve(k, noise, seed), min(fold, k) - 1
    x, y, errors, is_tested = result.x, result.y, result.errors, result.fold_of == shown
    grid, numbers = np.linspace(-REACH, REACH, 61), np.arange(1, k + 1)
    fit = figure(
        [
            points(x[~is_tested], y[~is_tested], "Training", subset="train"),
            points(x[is_tested], y[is_tested], "Held out", subset="test"),
            line(grid, result.fits[shown].predict(grid)),
        ],
        axis("x", (-3.1, 3.1)),
        axis("y", (-5, 5)),
    )
    scores = figure(
        [
            points(numbers, errors, subset="test", hover="Fold %{x}<br>RMSE %{y:.3f}"),
            rings([shown + 1], [errors[shown]]),
        ],
        axis("Fold", (0.3, k + 0.7), showgrid=False, dtick=_tick(k)),
        axis("Held-out RMSE", ERROR_SPAN),
        shapes=[rule(y=float(errors.mean()))],
        annotations=off_scale(errors, ERROR_SPAN, "fold"),
    )
    tested = int(is_tested.sum())
    caption = (
        f"Round {shown + 1} of {k} trains on {POINTS - tested} points and tests on {tested}. "
        f"The folds score from {number(errors.min(), 2)} to {number(errors.max(), 2)}."
    )
    if k == POINTS:
        caption += " With one point in each fold, the mean of their RMSEs is really the MAE."
    return Frame(
        [_diagram(result.fold_of, shown), fit, scores],
        caption,
        [
            Stat("This fold", number(errors[shown]), subset="test"),
            Stat("Mean RMSE", number(errors.mean())),
            Stat("σ/√k", number(standard_error(errors, 0))),
            Stat("Fits", str(k)),
        ],
        script={"shown": shown},
        ceilings={"fold": k},
    )


def _tick(folds: int) -> int:
    return 1 if folds <= 8 else 5 if folds <= 25 else 10


def _diagram(fold_of: Ints, shown: int) -> Figure:
    sizes = np.bincount(fold_of)
    starts, rounds = sizes.cumsum() - sizes, np.arange(len(sizes))
    parts = ((starts, BLUE), (sizes, ROSE), (POINTS - starts - sizes, BLUE))
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "x": lengths.tolist(),
            "y": (rounds + 1).tolist(),
            "marker": {"color": [faded(colour, 1 if each == shown else 0.3) for each in rounds]},
            "hoverinfo": "skip",
            "showlegend": False,
        }
        for lengths, colour in parts
    ]
    return figure(
        bars,
        axis("The points, shuffled", (0, POINTS), showgrid=False),
        axis("Round", (len(sizes) + 0.5, 0.5), showgrid=False, dtick=_tick(len(sizes))),
        barmode="stack",
        bargap=0.15,
    )


def overlap(repeats: int, seed: int) -> Frame:
    scores = rivals.equal_rivals(seed)[0, :, : repeats * rivals.FOLDS]
    scores = scores[np.argsort(scores.mean(axis=1))]
    truth, datasets = rivals.RMSE_ON_NEW_DATA, np.arange(1.0, len(scores) + 1)
    plots, held = [], []
    for name, shared in (("Plain", 0), ("Corrected", rivals.OVERLAP)):
        low, high = np.array([(e.low, e.high) for e in (from_folds(s, shared) for s in scores)]).T
        holds = (low <= truth) & (truth <= high)
        held.append(int(holds.sum()))
        traces = [
            sticks(datasets[some], low[some], high[some], label, colour=colour, width=width)
            for some, label, colour, width in (
                (holds, "Holds the truth", TEAL, 1.2),
                (~holds, "Misses", ROSE, 2.5),
            )
        ]
        plots.append(
            figure(
                traces,
                axis("Simulated dataset", (0, len(scores) + 1), showgrid=False),
                axis(f"{name} 95% interval of RMSE", (0.4, 1.6)),
                shapes=[rule(y=truth)],
            )
        )
    return Frame(
        plots,
        f"With {counted(repeats, 'repeat')} of 5 folds, the plain interval holds the true error "
        f"for {held[0]} of {len(scores)} datasets and the corrected one for {held[1]}. Both "
        "promise 95.",
        [Stat("Plain interval", f"{held[0]}%"), Stat("Corrected interval", f"{held[1]}%")],
    )


def grouped(data: Data) -> Frame:
    study = study_of(data)
    values, errors = study.dataset.values, {}
    for name in ("random", "scaffold"):
        if split := study.split(name):
            predicted = run_of(study, name, MODEL).predictions.values
            errors[name] = [rmse(values[f.test], predicted[f.test]) for f in split.folds(0)]
    traces = [
        points(scores, [row] * len(scores), subset="test", hover="RMSE %{x:.3f}", size=12)
        for row, scores in enumerate(errors.values())
    ]
    means = {name: float(np.mean(scores)) for name, scores in errors.items()}
    if "scaffold" in means:
        change = means["scaffold"] - means["random"]
        caption = (
            f"Holding out whole scaffolds {'raises' if change > 0 else 'lowers'} the mean RMSE on "
            f"{data.source.name} by {number(abs(change))}. Each point is one fold."
        )
    else:
        caption = f"These molecules cannot be grouped by scaffold. {why_skipped(study, 'scaffold')}"
    reach = 1.15 * max(map(max, errors.values())) or 1
    rows = row_axis([f"{name.capitalize()} folds" for name in errors])
    return Frame(
        [figure(traces, axis("Held-out RMSE", (0, reach)), rows)],
        caption + sampled(data, study),
        [
            Stat(f"{name.capitalize()} folds", number(mean), "mean RMSE")
            for name, mean in means.items()
        ],
    )


LESSON = Lesson(
    __file__,
    slug="cross-validation",
    title="Cross-validation",
    question="How can every molecule be used for both training and testing?",
    goal="run k-fold cross-validation and say how sure its average is",
    views=[
        View(
            MAIN,
            rotation,
            plots=["Which points each round holds out", "This round's fit", "RMSE of each fold"],
            controls=[
                Slider("fold", "Show round", 1, POINTS, default=1),
                Slider("k", "Number of folds, k", 2, POINTS, default=5),
                Slider("noise", "Noise", 0.1, 2, 0.05, "{:.2f}", default=0.8),
                Seed(default=20),
            ],
            presets=[
                Preset("Two folds", k=2),
                Preset("Ten folds", k=10),
                Preset("Leave one out", k=POINTS),
            ],
        ),
        View(
            "overlap",
            overlap,
            plots=["Plain intervals for 100 datasets", "Corrected intervals for the same datasets"],
            controls=[
                Slider("repeats", "Repeats", 1, rivals.MOST_REPEATS, default=5),
                Seed(default=3),
            ],
        ),
        View(
            "grouped",
            grouped,
            needs=Needs(),
            plots=["RMSE of random folds and of scaffold folds"],
            controls=[],
        ),
    ],
)
