"""Underfitting and overfitting."""

from collections.abc import Sequence
from typing import Any

lazy import numpy as np

from components.figures.marks import off_scale, rings
from components.figures.style import (
    MUTED,
    SUBSETS,
    Figure,
    Numbers,
    Subset,
    axis,
    figure,
    line,
    padded,
    points,
    rule,
)
from components.lesson.controls import Choice, Ladder, Seed, Slider
from components.lesson.results import Stat, counted, number, percent
from core.arrays import Floats
from core.lessons.flexibility import FAMILIES, STEPS, sweep
from core.lessons.polynomial import true_curve
from core.lessons.tree_curves import DEPTHS, ROUNDS, SHARES, UNPRUNED, Errors, errors_of
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View

ADVICE = {
    "underfits": "This underfits: a more flexible model has a lower held-out error",
    "overfits": "This overfits: a simpler model has a lower held-out error",
    "about right": "This is about right: the held-out error is within 5% of its lowest",
}


def flexibility(step: int, family: str, count: int, noise: float, seed: int) -> Frame:
    result, kind, at = sweep(family, count, noise, seed), FAMILIES[family], step - 1
    grid, best = result.grid, int(result.held_out.argmin())
    fit = figure(
        [
            line(grid[::3], true_curve(grid[::3]), "True curve", colour=MUTED, width=2, dash="dot"),
            points(result.x, result.y, subset="train"),
            line(grid, result.fits[at].clip(-50, 50), "Fit"),
        ],
        axis("x", (-3.1, 3.1)),
        axis("y", (-4, 4)),
    )
    labels = [f"{setting:g}" for setting in kind.settings]
    along = _steps(f"{kind.setting} (more flexible →)", labels, 1 if len(labels[-1]) < 3 else 2)
    return Frame(
        [fit, _curves(range(STEPS), result.training, result.held_out, at, along, 1.6)],
        f"{ADVICE[result.diagnosis(at)]}. The lowest is {number(result.held_out[best])} "
        f"({kind.setting.lower()}: {labels[best]}).",
        [Stat(kind.setting, labels[at]), *_errors(result.training[at], result.held_out[at])],
        script={"setting": kind.settings[at]},
    )


def _steps(title: str, labels: Sequence[str], every: int = 1) -> dict[str, Any]:
    ticks = {"tickvals": list(range(0, len(labels), every)), "ticktext": list(labels[::every])}
    return axis(title, (-0.5, len(labels) - 0.5), showgrid=False, **ticks)


def _curves(
    x: Numbers, training: Floats, held_out: Floats, at: int, along: dict[str, Any], top: float
) -> Figure:
    curves: list[tuple[Subset, str, Floats]] = [
        ("train", "Training", training),
        ("validation", "Held out", held_out),
    ]
    traces = [
        line(x, errors.clip(0, 3 * top), name, colour=SUBSETS[subset]["color"])
        | (
            {"mode": "lines+markers", "marker": SUBSETS[subset] | {"size": 8}}
            if len(x) < 30
            else {}
        )
        for subset, name, errors in curves
    ]
    return figure(
        [*traces, rings([x[at]] * 2, [training[at], held_out[at]])],
        along,
        axis("RMSE", (0, top)),
        shapes=[rule(x=float(x[at]))],
        annotations=off_scale(held_out, (0, top)),
    )


def _errors(training: float, held_out: float) -> list[Stat]:
    return [
        Stat("Training RMSE", number(training), subset="train"),
        Stat("Held-out RMSE", number(held_out), subset="validation"),
    ]


def _tree_frame(errors: Errors, x: Numbers, at: int, along: dict[str, Any], caption: str) -> Frame:
    top = padded(errors.training, errors.held_out, (0,), margin=0.1)[1]
    return Frame(
        [_curves(x, errors.training, errors.held_out, at, along, top)],
        caption,
        _errors(errors.training[at], errors.held_out[at]),
    )


def forest(data: Data, depth: int) -> Frame:
    errors, at = data.compute(errors_of, "depth", data.sample), DEPTHS.index(depth)
    gain = errors.held_out[-1] - errors.held_out.min()
    return _tree_frame(
        errors,
        range(len(DEPTHS)),
        at,
        _steps("Greatest depth of a tree", [*map(str, DEPTHS[:-1]), "any"]),
        f"Here the training error is {number(errors.training[at], 2)} and the held-out error "
        f"{number(errors.held_out[at], 2)}. The best depth improves on the full forest's held-out "
        f"error by {number(gain)}.",
    )


def learning(data: Data, share: float) -> Frame:
    errors, at = data.compute(errors_of, "amount", data.sample), SHARES.index(share)
    counts, half = errors.settings, SHARES.index(0.4)
    change = errors.held_out[-1] - errors.held_out[half]
    return _tree_frame(
        errors,
        counts,
        at,
        axis("Training molecules", padded(counts, (0,), margin=0.03)),
        f"This forest has {counted(int(counts[at]), 'training molecule')}. Going from "
        f"{counts[half]:,.0f} to all {counts[-1]:,.0f} {'raises' if change > 0 else 'lowers'} the "
        f"held-out error by {number(abs(change))}.",
    )


def stopping(data: Data, rounds: int) -> Frame:
    errors = data.compute(errors_of, "rounds", data.sample)
    best = int(np.argmin(errors.held_out))
    return _tree_frame(
        errors,
        errors.settings,
        rounds - 1,
        axis("Boosting rounds", (0, ROUNDS + 5)),
        f"The held-out error is lowest after round {best + 1}, at {number(errors.held_out[best])}. "
        f"After all {ROUNDS} it is {number(errors.held_out[-1])}.",
    )


LESSON = Lesson(
    __file__,
    slug="overfitting",
    title="Underfitting and overfitting",
    question="How flexible should a model be?",
    goal="diagnose a model from its held-out error, and choose the remedy",
    views=[
        View(
            MAIN,
            flexibility,
            plots=["The fit to the training points", "Training and held-out error by flexibility"],
            controls=[
                Slider("step", "Flexibility", 1, STEPS, default=3),
                Choice(
                    "family",
                    "Model",
                    {name: family.label for name, family in FAMILIES.items()},
                    default="polynomial",
                ),
                Slider("count", "Training points", 20, 200, 5, default=30),
                Slider("noise", "Noise", 0.1, 1, 0.05, "{:.2f}", default=0.5),
                Seed(default=16),
            ],
            presets=[
                Preset("Too wiggly", step=12),
                Preset("Too stiff", family="ridge", step=1),
                Preset("One neighbour", family="neighbours", step=12),
            ],
        ),
        View(
            "forest",
            forest,
            needs=Needs(),
            plots=["A forest's training and held-out error by depth"],
            controls=[Ladder("depth", "Depth", DEPTHS, {UNPRUNED: "any"}, default=UNPRUNED)],
        ),
        View(
            "learning",
            learning,
            needs=Needs(),
            plots=["Training and held-out error by the amount of training data"],
            controls=[
                Ladder(
                    "share",
                    "Training data used",
                    SHARES,
                    {share: percent(share) for share in SHARES},
                    default=1.0,
                )
            ],
        ),
        View(
            "stopping",
            stopping,
            needs=Needs(),
            plots=["Training and held-out error by boosting round"],
            controls=[Slider("rounds", "Stop after round", 5, ROUNDS, 5, default=ROUNDS)],
        ),
    ],
)
