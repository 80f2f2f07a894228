"""Which differences between models are real, and which are worth having."""

from components.figures.marks import strip
from components.figures.scores import intervals
from components.figures.style import rule
from components.panels import Callout, Panel, Table, Text
from components.plots import Plot
from components.study.common import NOT_YET, main_metric
from core.scoring.intervals import Estimate
from core.scoring.metrics import METRICS
from core.study.choice import ranked_models
from core.study.own import model_label
from core.study.record import Comparison, Study
from core.study.verdict import noise_ceiling
from core.study.wording import metric_value, model_phrase, number, ranged, split_phrase

_OUTCOMES = {
    "better": "Better",
    "worse": "Worse",
    "equivalent": "Equivalent in practice",
    "undecided": "Undecided",
}


def comparison(study: Study, split: str, model: str) -> list[Panel | None]:
    others = [other for other in ranked_models(study, split) if other != model]
    pairs = {other: pair for other in others if (pair := study.comparison(split, model, other))}
    if not pairs:
        return [NOT_YET if len(study.models) > 1 else Text("There is only one model.")]
    seen = {model_label(other): _seen_from(model, pair) for other, pair in pairs.items()}
    label, margin = METRICS[main_metric(study)].label, study.margin
    gains = {"": [gain for gain, _ in seen.values()]}
    figure = intervals(
        list(seen), gains, f"Gain in {label}", shapes=[strip(-margin, margin), rule(x=0)]
    )
    rows = [
        [other, ranged(gain), "< 0.001" if pair.p < 0.001 else f"{pair.p:.3f}", _OUTCOMES[outcome]]
        for (other, (gain, outcome)), pair in zip(seen.items(), pairs.values(), strict=True)
    ]
    return [
        Text(
            f"How far {model_phrase(model)} is ahead of each other model on the same held-out "
            f"molecules, under {split_phrase(split)}. A gain within ±{number(margin)} (the grey "
            "band) is too small to matter."
        ),
        Plot(figure, "Paired differences with 95% intervals", 6 + 2 * len(seen)),
        Table(["Against", f"Gain in {label} (95% interval)", "p", "Outcome"], rows, words=[3]),
        Text(
            "Each p allows for the number of pairs compared (Holm), so an interval can clear zero "
            "while its outcome stays undecided.",
            "muted small",
        ),
        _ceiling(study),
    ]


def _seen_from(model: str, pair: Comparison) -> tuple[Estimate, str]:
    if pair.first == model:
        return pair.gain, pair.outcome
    return -pair.gain, {"better": "worse", "worse": "better"}.get(pair.outcome, pair.outcome)


def _ceiling(study: Study) -> Panel | None:
    if study.dataset.target.task != "regression":
        return None
    words = "There are no replicates to judge it by. Give the assay error with the settings."
    if ceiling := noise_ceiling(study):
        words = (
            f"The assay error is {number(ceiling.assay_error)}, {ceiling.source}. No model can "
            f"truly have an RMSE below that, or an R² above {metric_value('r2', ceiling.best_r2)}."
        )
    return Callout("The noise ceiling", words)
