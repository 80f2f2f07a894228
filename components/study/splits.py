"""Every model under every split."""

lazy import numpy as np

from components.figures.scores import spreads
from components.panels import Group, Heading, Panel, Table, Text
from components.plots import Plot
from components.study.common import score_cell, score_plot
from core.scoring.metrics import METRICS, METRICS_BY_TASK
from core.splits.catalogue import SPLITS
from core.splits.design import Split
from core.study.choice import ranked_models
from core.study.own import model_label
from core.study.record import Study
from core.study.wording import split_label


def all_splits(study: Study) -> list[Panel | None]:
    names = [split.name for split in study.splits]
    skipped = [f"Skipped the {each.name} {each.kind}. {each.reason}" for each in study.skipped]
    return [
        Text(
            "Each split answers another question. Harder is not better: go by the one whose "
            "held-out molecules are as far from training as your future ones will be."
        ),
        Group("columns", [score_plot(study, names, 25), _similarity(study)]),
        *(Text(words, "muted") for words in skipped),
        *(panel for split in study.splits for panel in _scores(study, split)),
    ]


def _similarity(study: Study) -> Panel | None:
    nearest = {
        split_label(name): placed[0].similarities[np.isfinite(placed[0].by_descriptors), 0]
        for name, placed in study.placements.items()
        if placed
    }
    if not nearest:
        return None
    kind = "Tanimoto" if study.dataset.has_structures else "1 / (1 + distance)"
    figure = spreads(nearest, f"Nearest training molecule ({kind})", (0, 1.02))
    key = "Boxes hold the middle half of held-out molecules; whiskers, nine in ten."
    return Group("", [Plot(figure, "Similarity to training by split", 22), Text(key, "muted")])


def _scores(study: Study, split: Split) -> list[Panel]:
    task, models = study.dataset.target.task, ranked_models(study, split.name)
    metrics = [*METRICS_BY_TASK[task], "coverage", *(["width"] if task == "regression" else [])]
    labels = [METRICS[metric].label for metric in metrics]
    if task == "classification":
        labels[-1] = "Coverage of 90% sets"
    scores = [[study.score(split.name, model, metric) for metric in metrics] for model in models]
    rows = [
        [model_label(model), *map(score_cell, row)]
        for model, row in zip(models, scores, strict=True)
    ]
    notes = dict.fromkeys(
        f"{METRICS[score.metric].label}, {model_label(score.model)}: {score.note}"
        for row in scores
        for score in row
        if score and score.note and (score.model, score.metric) != ("baseline", "spearman")
    )
    repeats = f", {split.repeats} repeats" if split.repeats > 1 else ""
    size = f"{split.fold_count} folds{repeats}" if split.fold_count > 1 else "One test set"
    return [
        Heading(f"{split_label(split.name)} split"),
        Text(f"{SPLITS[split.name].withholds} {split.note} {size}, with 95% intervals."),
        Table(["Model", *labels], rows),
        Text(" ".join(notes), "muted small"),
    ]
