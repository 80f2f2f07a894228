"""Classification metrics."""

from collections.abc import Sequence

from components.figures.classification import (
    UNIT,
    confusion_matrix,
    precision_recall,
    probabilities,
    roc,
)
from components.figures.distribution import histogram
from components.figures.style import INK, Figure, rule
from components.lesson.controls import Choice, Seed, Slider
from components.lesson.results import Stat, counted, number, percent
from components.study.common import molecules_at, scored
from core.arrays import Floats
from core.lessons.classifier import scored_compounds
from core.lessons.studies import MODEL
from core.scoring.curves import Confusion, confusion, precision_recall_curve, roc_curve
from core.scoring.metrics import pr_auc, roc_auc
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View
from pages.learn.frame.studied import run_of, sampled, study_of

COMPOUNDS, SCREENED = 200, 2000
THRESHOLD = Slider("threshold", "Threshold", 0, 1, 0.025, "{:.3f}", default=0.5)
SEPARABILITY = Slider("separability", "Separability", 0.5, 4, 0.1, "{:.1f}", default=2)


def threshold_view(threshold: float, separability: float, actives: float, seed: int) -> Frame:
    classes, scores = scored_compounds(COMPOUNDS, actives, separability, seed)
    counts = confusion(classes, scores, threshold)
    spread = histogram(
        {"Active": scores[classes == 1], "Inactive": scores[classes == 0]},
        "Score",
        counted="Compounds",
        bins=20,
        span=(0, 1),
    )
    spread["layout"]["xaxis"]["range"] = list(UNIT)
    spread["layout"]["yaxis"]["range"] = [0, 36]
    return Frame(
        [_cut(spread, threshold), _roc(classes, scores, counts), confusion_matrix(**vars(counts))],
        _found(counts, "compound", "active"),
        _rates(counts, roc_auc(classes, scores)),
    )


def _cut(plot: Figure, threshold: float) -> Figure:
    plot["layout"]["shapes"] = [rule(x=threshold, color=INK, width=2.5, dash="solid")]
    return plot


def _roc(classes: Floats, scores: Floats, counts: Confusion) -> Figure:
    return roc(*roc_curve(classes, scores), at=(counts.false_positive_rate, counts.recall))


def _rates(counts: Confusion, area: float) -> Sequence[Stat]:
    return [
        Stat("Accuracy", percent(counts.accuracy, 1)),
        Stat("Precision", percent(counts.precision, 1)),
        Stat("Recall", percent(counts.recall, 1)),
        Stat("ROC AUC", number(area)),
    ]


def _found(counts: Confusion, noun: str, positive: str) -> str:
    if not counts.called_positive:
        return f"No {noun} reaches the threshold, so none is found and precision is undefined."
    return (
        f"The model calls {counted(counts.called_positive, noun)} {positive}. It finds "
        f"{counts.true_positives:,} of the {counts.positives:,} that really are, with "
        f"{counted(counts.false_positives, 'false alarm')}."
    )


def imbalance(actives: float, threshold: float, separability: float, seed: int) -> Frame:
    classes, scores = scored_compounds(SCREENED, actives, separability, seed)
    counts = confusion(classes, scores, threshold)
    at = (counts.recall, counts.precision) if counts.called_positive else None
    return Frame(
        [
            _roc(classes, scores, counts),
            precision_recall(*precision_recall_curve(classes, scores), actives, at=at),
        ],
        _found(counts, "compound", "active"),
        [
            Stat("Accuracy", percent(counts.accuracy, 1)),
            Stat("ROC AUC", number(roc_auc(classes, scores))),
            Stat("PR AUC", number(pr_auc(classes, scores)), f"chance {number(actives, 2)}"),
            Stat("MCC", number(counts.mcc)),
        ],
    )


def molecules(data: Data, threshold: float, split: str) -> Frame:
    study = study_of(data)
    used = split if study.split(split) else "random"
    run = run_of(study, used, MODEL)
    shown, names = scored(run), study.dataset.target.classes
    classes, scores = study.dataset.values[shown], run.predictions.values[shown]
    counts = confusion(classes, scores, threshold)
    majority = max(counts.positives, counts.negatives) / len(shown)
    return Frame(
        [
            _cut(probabilities(classes, scores, names, molecules_at(study, shown)), threshold),
            _roc(classes, scores, counts),
            confusion_matrix(**vars(counts), classes=names),
        ],
        f"{_found(counts, 'molecule', 'positive')} Always naming the commoner class would be "
        f"{percent(majority, 1)} accurate."
        + " These molecules allow only a random split." * (used != split)
        + sampled(data, study),
        _rates(counts, roc_auc(classes, scores)),
    )


LESSON = Lesson(
    __file__,
    slug="classification",
    title="Classification metrics",
    question="Active or inactive: how do you score a yes or a no?",
    goal="choose a threshold, and a metric that suits the cost of each mistake",
    views=[
        View(
            MAIN,
            threshold_view,
            plots=["Scores of actives and inactives", "ROC curve", "Confusion matrix"],
            controls=[
                THRESHOLD,
                SEPARABILITY,
                Slider("actives", "Share of actives", 0.01, 0.9, 0.01, "{:.0%}", default=0.5),
                Seed(default=9),
            ],
            presets=[
                Preset("Miss nothing", threshold=0.15),
                Preset("Only sure hits", threshold=0.85),
                Preset("Rare actives", actives=0.05),
            ],
        ),
        View(
            "imbalance",
            imbalance,
            plots=["ROC curve", "Precision against recall"],
            controls=[
                Slider("actives", "Share of actives", 0.01, 0.9, 0.01, "{:.0%}", default=0.05),
                THRESHOLD,
                SEPARABILITY,
                Seed(default=4),
            ],
            presets=[Preset("Balanced", actives=0.5), Preset("A screen", actives=0.01)],
        ),
        View(
            "molecules",
            molecules,
            needs=Needs("classification", "example:bace"),
            plots=["Predicted probability of each molecule", "ROC curve", "Confusion matrix"],
            controls=[
                THRESHOLD,
                Choice(
                    "split",
                    "Split",
                    {"random": "Random", "scaffold": "Scaffold"},
                    default="scaffold",
                ),
            ],
        ),
    ],
)
