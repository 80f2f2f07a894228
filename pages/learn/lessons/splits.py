"""How you split decides what you measure."""

from collections import Counter

lazy import numpy as np

from components.figures.scores import intervals, spreads
from components.figures.style import (
    GREY,
    MUTED,
    SUBSET_NAMES,
    Figure,
    Subset,
    axis,
    figure,
    note,
    padded,
    points,
    titled,
)
from components.lesson.controls import Choice, Seed, Slider
from components.lesson.results import Stat, counted, number, percent
from components.panels import Drawn, Gallery
from components.study.common import main_metric, molecules_at
from core.arrays import Floats, Ints
from core.lessons.families import Families, families
from core.lessons.nearest import nearest_mean
from core.lessons.studies import BY_K_MEANS, EVERY_SPLIT, MODEL, chemical_map
from core.scoring.metrics import METRICS, rmse
from core.splits.folds import Fold
from core.study.record import Study
from pages.learn.frame.data import Data, Needs
from pages.learn.frame.lesson import MAIN, Frame, Lesson, Preset, View
from pages.learn.frame.studied import sampled, study_of, why_skipped

KINDS = {"random": "Random", "scaffold": "By scaffold"}
REAL_KINDS = {
    "random": "Random",
    "scaffold": "Scaffold",
    "cluster": "Butina clusters",
    "kmeans": "k-means clusters",
    "temporal": "Temporal",
}
A3 = Needs(None, "example:a3")


def simulated(kind: str, groups: int, test: float, seed: int) -> Frame:
    made = families(groups, seed)
    folds = {name: made.split(name, test, seed) for name in KINDS}
    errors = {name: _error(made, fold) for name, fold in folds.items()}
    fold = folds[kind]
    related = np.isin(made.family_of[fold.test], made.family_of[fold.train]).mean()
    return Frame(
        [_side(made, fold.train, "train"), _side(made, fold.test, "test")],
        f"{percent(related)} of these test points have a relative in training. The same model's "
        f"error is {number(errors['scaffold'] / errors['random'], 1)} times as large by scaffold "
        "as at random.",
        [
            Stat("Random RMSE", number(errors["random"]), "more of the same families"),
            Stat("Scaffold RMSE", number(errors["scaffold"]), "new families"),
        ],
    )


def _error(made: Families, fold: Fold) -> float:
    known, new = made.points[fold.train], made.points[fold.test]
    return rmse(made.values[fold.test], nearest_mean(known, made.values[fold.train], new, 3)[0])


def _side(made: Families, shown: Ints, subset: Subset) -> Figure:
    others = np.delete(made.points, shown, axis=0)
    names = [
        note(
            chr(ord("A") + family),
            *(0.55 * made.points[made.family_of == family].mean(axis=0)).round(2).tolist(),
            font={"color": MUTED},
        )
        for family in range(made.family_of.max() + 1)
    ]
    plot = figure(
        [
            points(*others.T, color=GREY, opacity=0.3, size=5),
            points(*made.points[shown].T, subset=subset),
        ],
        axis("Descriptor 1", (-6, 6)),
        axis("Descriptor 2", (-6, 6)),
        annotations=names,
    )
    return titled(plot, f"{SUBSET_NAMES[subset]}: {counted(len(shown), 'point')}")


def _source(data: Data, kind: str) -> tuple[Study, str]:
    """The study that holds a kind of split, and the split's name there."""
    is_k_means = kind == "kmeans"
    return study_of(
        data, BY_K_MEANS if is_k_means else EVERY_SPLIT
    ), "cluster" if is_k_means else kind


def mapped(data: Data, kind: str, fold: int) -> Frame:
    study, name = _source(data, kind)
    places, split, excuse = data.compute(chemical_map), study.split(name), ""
    if split is None:
        excuse = f"{why_skipped(study, name)} This is a random split instead. "
        split = study.split("random") or study.headline
    shown = split.folds(0)[min(fold, split.fold_count) - 1]
    scaffolds = study.dataset.scaffolds
    seen = {scaffolds[i] for i in shown.train}
    tested = Counter(scaffolds[i] for i in shown.test)
    known = sum(count for scaffold, count in tested.items() if scaffold in seen) / len(shown.test)
    nearest = study.placements[split.name][0].similarities[shown.test, 0]
    drawn = [
        Drawn(scaffold, f"{count} in test", "also in training" if scaffold in seen else "new")
        for scaffold, count in tested.most_common(6)
        if scaffold
    ]
    return Frame(
        [_map(study, places, shown)],
        f"{excuse}This fold tests {counted(len(shown.test), 'molecule')} on a model of "
        f"{len(shown.train):,}. Of those tested, {percent(known)} have a scaffold that is in "
        f"training.{sampled(data, study)}",
        [
            Stat("Known scaffold", percent(known), "of test molecules"),
            Stat(
                "Median similarity",
                number(float(np.median(nearest)), 2),
                "to the nearest in training",
            ),
        ],
        [Gallery("The commonest scaffolds in this fold's test set", drawn[:5])] if drawn else [],
        ceilings={"fold": split.fold_count},
    )


def _map(study: Study, places: Floats, fold: Fold) -> Figure:
    parts: dict[Subset, Ints] = {"train": fold.train, "test": fold.test}
    bare = {"showticklabels": False, "showgrid": False}
    return figure(
        [
            points(
                places[some, 0],
                places[some, 1],
                SUBSET_NAMES[subset],
                subset=subset,
                molecules=molecules_at(study, some),
                hover=SUBSET_NAMES[subset],
                size=6,
            )
            for subset, some in parts.items()
        ],
        axis("Similar molecules lie close together (t-SNE)", padded(places[:, 0]), **bare),
        axis("", padded(places[:, 1]), **bare),
    )


def compared(data: Data) -> Frame:
    scores, nearness = {}, {}
    for kind, label in REAL_KINDS.items():
        study, name = _source(data, kind)
        if score := study.score(name, MODEL, main_metric(study)):
            nearest = study.placements[name][0].similarities[:, 0]
            scores[label], nearness[label] = score, nearest[np.isfinite(nearest)]
    metric = METRICS[main_metric(study)]
    ranked = sorted(scores, key=lambda label: scores[label].mean, reverse=metric.higher_is_better)
    best, worst = (f"{number(scores[end].mean, 2)} ({end})" for end in (ranked[0], ranked[-1]))
    missing = ", ".join(label for label in REAL_KINDS.values() if label not in scores)
    return Frame(
        [
            spreads(nearness, "Similarity to the nearest in training", (0, 1.02)),
            intervals(
                list(scores), {"": list(scores.values())}, f"{metric.label} with 95% interval"
            ),
        ],
        f"One model, one dataset: its {metric.label} runs from {best} to {worst}."
        + f" This dataset does not allow: {missing}." * bool(missing)
        + sampled(data, study),
    )


LESSON = Lesson(
    __file__,
    slug="splits",
    title="How you split decides what you measure",
    question="Will the model work on a new series, or only on more of the same?",
    goal="choose the split that matches how a model will be used",
    views=[
        View(
            MAIN,
            simulated,
            plots=["The training points of each family", "The test points of each family"],
            controls=[
                Choice("kind", "Split", KINDS, default="random"),
                Slider("groups", "Scaffold families", 3, 8, default=5),
                Slider("test", "Test share", 0.1, 0.4, 0.05, "{:.0%}", default=0.2),
                Seed(default=2),
            ],
            presets=[
                Preset("Hold out a family", kind="scaffold"),
                Preset("Three of eight families", kind="scaffold", groups=8, test=0.35),
            ],
        ),
        View(
            "map",
            mapped,
            needs=A3,
            plots=["A map of chemical space with training and test molecules"],
            controls=[
                Choice("kind", "Split", REAL_KINDS, default="scaffold"),
                Slider("fold", "Fold", 1, 5, default=1),
            ],
        ),
        View(
            "scores",
            compared,
            needs=A3,
            plots=["Similarity of test to training molecules, by split", "The score, by split"],
            controls=[],
        ),
    ],
)
