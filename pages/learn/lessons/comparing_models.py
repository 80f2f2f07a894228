"""Is the difference real?"""

lazy import numpy as np

from components.figures.distribution import histogram
from components.figures.marks import strip
from components.figures.regression import parity
from components.figures.scores import intervals
from components.figures.style import GREY, MUTED, ROSE, axis, figure, line, points, rule
from components.lesson.controls import Choice, Ladder, Seed, Slider
from components.lesson.results import Stat, counted, number
from components.study.common import main_metric, score_plot
from core.errors import InputError
from core.lessons import rivals
from core.lessons.studies import EVERY_MODEL
from core.models.catalogue import MODELS
from core.scoring.comparison import best_possible_r2, outcome
from core.scoring.intervals import CONFIDENCE, from_folds
from core.scoring.metrics import METRICS, r2, rmse
from core.study.wording import model_phrase, sentence
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View
from pages.learn.frame.studied import sampled, study_of

RIVALS = {name: MODELS[name].label for name in ("linear", "knn", "forest", "boosting", "gp")}
REPEATS = Slider("repeats", "Repeats of 5 folds", 1, rivals.MOST_REPEATS, default=10)
OUTCOMES = {
    "better": "The corrected interval excludes zero: the evidence favours B.",
    "worse": "The corrected interval excludes zero: the evidence favours A.",
    "equivalent": "The corrected interval lies within the margin: any gain is too small to matter.",
    "undecided": "The corrected interval includes zero: this data cannot tell them apart.",
}


def paired(advantage: float, count: int, repeats: int, margin: float, seed: int) -> Frame:
    first, second = rivals.fold_scores(count, advantage, seed)[:, 0, : repeats * rivals.FOLDS]
    plain, corrected = (from_folds(first - second, shared) for shared in (0, rivals.OVERLAP))
    span = (0.5, 1.5)
    folds = figure(
        [
            line(span, span, colour=MUTED, width=1.5, dash="dash"),
            points(first, second, subset="test", hover="A %{x:.3f}<br>B %{y:.3f}"),
        ],
        axis("Model A's RMSE in each fold", span),
        axis("Model B's RMSE in the same fold", span),
    )
    gain = intervals(
        ["Plain", "Corrected"],
        {"": [plain, corrected]},
        "B's gain in RMSE, with 95% interval",
        (-0.3, 0.3),
        shapes=[strip(-margin, margin), rule(x=0)],
    )
    truth = f"B is truly better by {advantage:g}" if advantage else "The models are truly equal"
    return Frame(
        [folds, gain],
        f"{truth}, and B wins {int((second < first).sum())} of {len(first)} folds. "
        + OUTCOMES[outcome(corrected, corrected.p, margin)],
        [
            Stat("B's gain", number(corrected.mean, signed=True), subset="test"),
            Stat("Plain p", number(plain.p)),
            Stat("Corrected p", number(corrected.p)),
        ],
    )


def false_winners(repeats: int, seed: int) -> Frame:
    first, second = rivals.equal_rivals(seed)[:, :, : repeats * rivals.FOLDS]
    gains, plots, winners = (first - second).mean(axis=1), [], {}
    for name, shared in (("Plain", 0), ("Corrected", rivals.OVERLAP)):
        is_won = np.array([from_folds(each, shared).p < 1 - CONFIDENCE for each in first - second])
        winners[name] = int(is_won.sum())
        plot = histogram(
            {"No winner": gains[~is_won], "A false winner": gains[is_won]},
            f"B's gain: {name.lower()} test",
            counted="Datasets",
            bins=20,
            span=(-0.3, 0.3),
            colours=(GREY, ROSE),
        )
        plot["layout"]["yaxis"]["range"] = [0, 30]
        plot["layout"]["barmode"] = "stack"
        plots.append(plot)
    return Frame(
        plots,
        f"With {counted(repeats, 'repeat')}, the plain test names a winner in {winners['Plain']} "
        f"of {len(gains)} datasets, and the corrected test in {winners['Corrected']}. A test at "
        "the 5% level should name about 5.",
        [Stat(f"{name} test", f"{count}%", "false winners") for name, count in winners.items()],
    )


def ceiling(error: float, spread: float, seed: int) -> Frame:
    measured, true = rivals.noisy_assay(error, spread, seed)
    limit = best_possible_r2(error, spread**2 + error**2)
    return Frame(
        [parity(measured, true, "pIC50", span=(2, 12))],
        f"This model predicts every true value exactly. Against measurements with an error of "
        f"{error:g}, it can expect an RMSE of {error:g} and an R² of {number(limit, 2)}.",
        [
            Stat("RMSE", number(rmse(measured, true)), subset="test"),
            Stat("R²", number(r2(measured, true)), subset="test"),
        ],
    )


def molecules(data: Data, first: str, second: str) -> Frame:
    study = study_of(data, EVERY_MODEL)
    split, metric = study.headline.name, METRICS[main_metric(study)].label
    if not study.scores:
        raise InputError("No model could be fitted to this dataset.")
    plots = [score_plot(study, [split]).figure]
    found = study.comparison(split, first, second) if first != second else None
    if found is None:
        return Frame(plots, "Choose two different models from the plot to compare them.")
    ahead, behind, gain = found.first, found.second, found.gain
    if gain.mean < 0:
        ahead, behind, gain = behind, ahead, -gain
    verdict = {
        "equivalent": "That is too small to matter.",
        "undecided": "That could be luck.",
    }.get(found.outcome, "That is more than luck.")
    return Frame(
        plots,
        f"{sentence(model_phrase(ahead))} leads {model_phrase(behind)} by {number(gain.mean)} in "
        f"{metric}. {verdict}{sampled(data, study)}",
        [
            Stat("Paired lead", number(gain.mean), f"{number(gain.low)} to {number(gain.high)}"),
            Stat("p", number(found.p), "allowing for all the pairs"),
        ],
    )


LESSON = Lesson(
    __file__,
    slug="comparing-models",
    title="Is the difference real?",
    question="One model scored better. Is it better?",
    goal="compare two models fairly, and tell a real gain from a useful one",
    views=[
        View(
            MAIN,
            paired,
            plots=["Both models' RMSE in each fold", "The mean difference with two intervals"],
            controls=[
                Slider("advantage", "B's true advantage", 0, 0.2, 0.01, "{:.2f}", default=0),
                Ladder("count", "Molecules", (50, 100, 200, 500, 1000, 2000, 5000), default=100),
                REPEATS,
                Slider("margin", "Useful gain", 0.01, 0.15, 0.01, "{:.2f}", default=0.05),
                Seed(default=1),
            ],
            presets=[
                Preset("A real gain", advantage=0.15, count=1000),
                Preset("Real but tiny", advantage=0.04, count=5000, margin=0.1),
                Preset("Too few to tell", advantage=0.1, count=50),
            ],
        ),
        View(
            "winners",
            false_winners,
            plots=["False winners by the plain test", "False winners by the corrected test"],
            controls=[REPEATS, Seed(default=28)],
        ),
        View(
            "ceiling",
            ceiling,
            plots=["A perfect model's predictions against noisy measurements"],
            controls=[
                Slider("error", "Assay error", 0, 1.2, 0.05, "{:.2f}", default=0.5),
                Slider("spread", "Spread of true values", 0.3, 1.5, 0.05, "{:.2f}", default=1),
                Seed(default=36),
            ],
        ),
        View(
            "molecules",
            molecules,
            needs=Needs(None),
            plots=["Each model's score with its 95% interval"],
            controls=[
                Choice("first", "Compare", RIVALS, default="forest"),
                Choice("second", "With", RIVALS, default="boosting"),
            ],
        ),
    ],
)
