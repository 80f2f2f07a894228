"""What the parts of a study's results share."""

from collections.abc import Sequence

from markupsafe import Markup
lazy import numpy as np

from components.figures.scores import intervals
from components.figures.style import Molecules
from components.panels import Drawn, Text
from components.plots import Plot
from core.arrays import Ints
from core.data.wording import shortened
from core.scoring.metrics import MAIN_METRIC, METRICS
from core.seeds import at_most
from core.study.choice import ranked_models
from core.study.own import model_label
from core.study.record import Run, Score, Study
from core.study.wording import metric_value, number, split_label

MOST_POINTS = 4000
NOT_YET = Text("These results are not in yet.", "muted")


def main_metric(study: Study) -> str:
    return MAIN_METRIC[study.dataset.target.task]


def score_plot(study: Study, splits: Sequence[str], height: float = 21) -> Plot:
    metric, models = main_metric(study), ranked_models(study, splits[0])
    series = {
        f"{split_label(split)} split": [study.score(split, model, metric) for model in models]
        for split in splits
    }
    better = "higher" if METRICS[metric].higher_is_better else "lower"
    under = f", {next(iter(series)).lower()}" if len(splits) == 1 else ""
    label = f"{METRICS[metric].label}{under} ({better} is better)"
    figure = intervals([model_label(model) for model in models], series, label)
    return Plot(figure, "Scores of the models with 95% intervals", height)


def score_cell(score: Score | None) -> str:
    if score is None:
        return ""
    mean, low, high = (
        metric_value(score.metric, value, 3) for value in (score.mean, score.low, score.high)
    )
    interval = f"{low} to {high}" if np.isfinite(score.low) else ""
    return Markup("{} <small>{}</small>").format(mean, interval)


def scored(run: Run) -> Ints:
    return np.flatnonzero(np.isfinite(run.predictions.values))


def plotted(run: Run) -> Ints:
    """As many of the scored molecules as a plot can show apart."""
    everyone = scored(run)
    return everyone[at_most(MOST_POINTS, len(everyone))]


def sampling_note(run: Run) -> Text | None:
    count = len(scored(run))
    words = f"The plots show a random {MOST_POINTS:,} of the {count:,} molecules."
    return Text(words, "muted") if count > MOST_POINTS else None


def name_of(study: Study, molecule: int) -> str:
    dataset = study.dataset
    if dataset.ids[molecule]:
        return shortened(dataset.ids[molecule], 40)
    return f"Line {dataset.rows.lines[dataset.rows.molecules.index(molecule)]}"


def molecules_at(study: Study, positions: Ints) -> Molecules:
    keys, dataset = positions.tolist(), study.dataset
    names = [shortened(dataset.ids[i] or dataset.smiles[i], 40) for i in keys]
    return Molecules([dataset.smiles[i] for i in keys], names, keys)


def measured_text(study: Study, value: float) -> str:
    target = study.dataset.target
    return number(value) if target.task == "regression" else shortened(target.classes[int(value)])


def drawn_neighbours(study: Study, neighbours: Ints, similarities: Sequence[float]) -> list[Drawn]:
    dataset = study.dataset
    return [
        Drawn(
            dataset.smiles[molecule],
            name_of(study, molecule),
            f"Measured {measured_text(study, dataset.values[molecule])}, similarity {near:.2f}",
        )
        for molecule, near in zip(neighbours.tolist(), similarities, strict=True)
        if molecule >= 0
    ]
