"""Where one model's held-out errors lie."""

from collections.abc import Sequence

lazy import numpy as np

from components.figures import classification, regression
from components.figures.style import Figure
from components.panels import Drawn, Gallery, Group, Heading, Panel, Text
from components.plots import Plot, SlidingPlots, Stop
from components.study.common import (
    drawn_neighbours,
    main_metric,
    measured_text,
    molecules_at,
    name_of,
    plotted,
    sampling_note,
    scored,
)
from core.arrays import Floats
from core.data.wording import shortened
from core.domain.placement import Placement
from core.scoring import curves
from core.scoring.metrics import METRICS, is_constant
from core.study.record import SEALED, Run, Score, Study
from core.study.wording import (
    equation_text,
    metric_value,
    model_phrase,
    number,
    sentence,
    split_phrase,
    with_interval,
)

WORST = 6
_THRESHOLDS = 101
_CURVE_POINTS = 600


def errors(study: Study, run: Run, scores: Sequence[Score]) -> list[Panel | None]:
    is_regression = study.dataset.target.task == "regression"
    positions = scored(run)
    misses = np.abs(study.dataset.values - run.predictions.values)[positions]
    worst = positions[np.argsort(-misses, kind="stable")[:WORST]].tolist()
    equation = equation_text(study) if run.model == "linear" else None
    return [
        Text(_standing(study, run, scores)),
        Text(equation, "equation") if equation else None,
        *(_of_numbers(study, run) if is_regression else _of_classes(study, run)),
        Gallery("The worst misses", [_drawn(study, run, molecule) for molecule in worst]),
    ]


def neighbourhood(study: Study, run: Run, placement: Placement, molecule: int) -> Gallery:
    """A held-out molecule, beside the training molecules that are most like it."""
    nearest = placement.neighbours[molecule], placement.similarities[molecule].tolist()
    side = "inside" if placement.inside[molecule] else "outside"
    return Gallery(
        f"This molecule ({side} the domain), then its nearest neighbours in training",
        [_drawn(study, run, molecule), *drawn_neighbours(study, *nearest)],
    )


def _standing(study: Study, run: Run, scores: Sequence[Score]) -> str:
    metric = main_metric(study)
    found = {s.model: s for s in scores if (s.split, s.metric) == (run.split, metric)}
    where = "on the sealed test set" if run.split == SEALED else f"under {split_phrase(run.split)}"
    words = f"{model_phrase(run.model)} {where}: {METRICS[metric].label} "
    words += with_interval(found[run.model])
    if run.model != "baseline" and "baseline" in found:
        words += f", against the baseline's {with_interval(found['baseline'])}"
    split = study.split(run.split)
    once = " Each molecule appears once, as the first repeat held it out."
    return f"{sentence(words)}. {found[run.model].note}" + once * bool(split and split.repeats > 1)


def _drawn(study: Study, run: Run, molecule: int) -> Drawn:
    measured = measured_text(study, study.dataset.values[molecule])
    word = "predicted" if study.dataset.target.task == "regression" else "probability"
    note = f"Measured {measured}, {word} {number(run.predictions.values[molecule])}"
    return Drawn(study.dataset.smiles[molecule], name_of(study, molecule), note)


def _of_numbers(study: Study, run: Run) -> list[Panel | None]:
    shown, label = plotted(run), study.dataset.target.label
    pair = study.dataset.values[shown], run.predictions.values[shown]
    label = label if len(label) <= 24 else "value"
    molecules = molecules_at(study, shown)
    plots = [
        Plot(regression.parity(*pair, label, molecules=molecules), "Predicted against measured"),
        Plot(regression.residuals(*pair, label, molecules=molecules), "Residuals"),
    ]
    return [Group("columns", plots), sampling_note(run)]


def _of_classes(study: Study, run: Run) -> list[Panel | None]:
    positions, shown = scored(run), plotted(run)
    measured, predicted = study.dataset.values[positions], run.predictions.values[positions]
    if is_constant(measured):
        return [Text("These molecules are all of one class, so there are no curves to draw.")]
    each = classification.probabilities(
        study.dataset.values[shown],
        run.predictions.values[shown],
        study.dataset.target.classes,
        molecules_at(study, shown),
    )
    calibration = classification.calibration(*curves.calibration_curve(measured, predicted))
    return [
        _thresholds(measured, predicted, study.dataset.target.classes),
        Heading("Do the probabilities mean what they say?"),
        Group(
            "columns",
            [Plot(each, "Probability of each molecule", 19), Plot(calibration, "Calibration", 19)],
        ),
        sampling_note(run),
    ]


def _thresholds(measured: Floats, predicted: Floats, classes: tuple[str, str]) -> SlidingPlots:
    def stop(threshold: float) -> Stop:
        counts = curves.confusion(measured, predicted, threshold)
        marks = (counts.false_positive_rate, counts.recall), (counts.recall, counts.precision)
        changes: list[Figure] = [{"trace": classification.threshold_mark(at)} for at in marks]
        matrix = classification.confusion_matrix(**vars(counts))
        changes.append({"trace": matrix["data"][-1], "shapes": matrix["layout"]["shapes"]})
        rates = ", ".join(
            f"{name} {metric_value(name, getattr(counts, name))}"
            for name in ("precision", "recall", "accuracy")
        )
        majority = max(measured.mean(), 1 - measured.mean())
        return Stop(
            f"Calling “{shortened(classes[1], 30)}” from a probability of {threshold:.2f}: "
            f"{rates} (the majority class alone gets {majority:.2f}).",
            changes,
        )

    def thinned(curve: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
        kept = np.unique(np.linspace(0, len(curve[0]) - 1, _CURVE_POINTS).astype(int))
        return curve[0][kept], curve[1][kept]

    half = curves.confusion(measured, predicted)
    roc = classification.roc(
        *thinned(curves.roc_curve(measured, predicted)), at=(half.false_positive_rate, half.recall)
    )
    precision_recall = classification.precision_recall(
        *thinned(curves.precision_recall_curve(measured, predicted)),
        float(measured.mean()),
        at=(half.recall, half.precision),
    )
    matrix = classification.confusion_matrix(**vars(half), classes=classes)
    plots = [
        Plot(roc, "ROC curve", 19),
        Plot(precision_recall, "Precision-recall curve", 19),
        Plot(matrix, "Confusion matrix", 19),
    ]
    stops = [stop(step / (_THRESHOLDS - 1)) for step in range(_THRESHOLDS)]
    return SlidingPlots("Threshold", plots, stops, _THRESHOLDS // 2)
