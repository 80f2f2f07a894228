"""A study's result in a few plain sentences."""

from dataclasses import dataclass
from math import isfinite
from typing import Literal

from core.models.catalogue import MODELS
from core.scoring.comparison import best_possible_r2
from core.scoring.metrics import MAIN_METRIC, METRICS, SECOND_METRIC
from core.splits.catalogue import SPLITS
from core.splits.design import FEWEST_TO_SEAL
from core.study.choice import chosen_model, featured_model, is_fixed_beforehand, ranking, rivals
from core.study.own import own_models
from core.study.predict import Forecast
from core.study.record import Comparison, FinalTest, Score, Study
from core.study.wording import (
    joined,
    labelled,
    metric_value,
    model_phrase,
    number,
    sentence,
    split_phrase,
    unit_of,
    with_interval,
)

type Tone = Literal["good", "doubtful", "poor"]

_MANY_BOUNDS = 0.1


@dataclass(frozen=True)
class Verdict:
    model: str
    tone: Tone
    title: str
    sentences: tuple[str, ...]
    caveats: tuple[str, ...]  # what these numbers cannot tell


@dataclass(frozen=True)
class NoiseCeiling:
    assay_error: float  # no model's RMSE can truly be lower
    best_r2: float
    source: str


def verdict_of(study: Study) -> Verdict | None:
    """None until a model other than the baseline has a result, if there is to be one."""
    model, split = featured_model(study), study.headline.name
    if model is None or not study.run(split, "baseline"):
        return None
    if model == "baseline" and len(study.models) > 1 and not study.is_complete:
        return None
    scores = [score for score in study.scores if score.split == split]
    tone, title = _against_baseline(study.comparison(split, model, "baseline"), model)
    use = SPLITS[split].intended_use
    opening = f"On {use}" if split == "column" else f"On {use} ({split_phrase(split)})"
    sentences = [*_scores(study, scores, model, opening), _among_models(study, model)]
    if is_unverified(study, model):
        tone, title = (
            "doubtful" if tone == "good" else tone,
            f"{title}, if it never saw these molecules",
        )
    else:
        title = f"{title} on {use}"
    return Verdict(model, tone, title, tuple(filter(None, sentences)), _caveats(study, model))


def final_verdict(study: Study, test: FinalTest) -> Verdict:
    tone, title = _against_baseline(next(iter(test.comparisons), None), test.model)
    count = sum(map(isfinite, test.run.predictions.values))
    sentences = _scores(study, list(test.scores), test.model, f"On {count:,} sealed molecules")
    metric, split = MAIN_METRIC[study.dataset.target.task], study.headline.name
    if (expected := study.score(split, test.model, metric)) and isfinite(expected.mean):
        sentences.append(
            f"Cross-validation under {split_phrase(split)} gave "
            f"{METRICS[metric].label} {with_interval(expected)}."
        )
    caveats = _caveats(study, test.model)
    return Verdict(test.model, tone, f"{title} on the sealed test set", tuple(sentences), caveats)


def noise_ceiling(study: Study) -> NoiseCeiling | None:
    typed, account = study.settings.assay_error, study.dataset.account
    assay_error = account.noise if typed is None else typed
    if study.dataset.target.task != "regression" or not assay_error:
        return None
    variance = float(study.dataset.values[~study.hidden].var())
    source = "as you gave it" if typed else f"from {account.replicated:,} molecules with replicates"
    return NoiseCeiling(assay_error, best_possible_r2(assay_error, variance), source)


def is_unverified(study: Study, model: str) -> bool:
    """Whether this is a model of the user's whose training set nobody has declared."""
    own = own_models(study.dataset).get(model)
    return own is not None and not own.by_folds and study.dataset.split_labels is None


def has_seen_only_measurable(study: Study) -> bool:
    left_out = study.dataset.account.bounds_left_out
    return left_out >= _MANY_BOUNDS * (left_out + len(study.dataset))


def _against_baseline(comparison: Comparison | None, model: str) -> tuple[Tone, str]:
    if model == "baseline":
        return "doubtful", "Only the baseline was run"
    match comparison and comparison.outcome:
        case "better":
            return "good", "Better than the baseline"
        case "worse":
            return "poor", "Worse than the baseline"
        case "equivalent":
            return "poor", "No better than the baseline"
    return "doubtful", "Not shown to beat the baseline"


def _scores(study: Study, scores: list[Score], model: str, opening: str) -> list[str]:
    target = study.dataset.target
    found = {(score.model, score.metric): score for score in scores}
    metric, other = MAIN_METRIC[target.task], SECOND_METRIC[target.task]
    main, second = found[model, metric], found[model, other]
    if not isfinite(main.mean):
        return [f"{opening}, {METRICS[metric].label} cannot be measured. {main.note}"]
    unit = f" {unit_of(study)}".rstrip() if target.task == "regression" else ""
    interval = (
        f" (95% interval {metric_value(metric, main.low)} to {metric_value(metric, main.high)})"
        if isfinite(main.low)
        else ""
    )
    first = (
        f"{opening}, {model_phrase(model)} predicts {target.label} with "
        f"{labelled(main)}{unit}{interval} and {labelled(second)}"
    )
    if target.task == "regression" and target.is_log and main.mean < 6:
        first += f": it is typically off by a factor of {number(10**main.mean, 1)}"
    baseline = labelled(found["baseline", metric])
    if target.task == "regression":
        return [f"{first}.", f"Always guessing the average gives {baseline}."]
    prevalence = labelled(found["baseline", other])
    return [f"{first}.", f"Guessing gives {baseline} and {prevalence}, the share of positives."]


def _among_models(study: Study, model: str) -> str:
    split, metric = study.headline.name, MAIN_METRIC[study.dataset.target.task]
    if model not in MODELS:
        ours = chosen_model(study) or "baseline"
        comparison, score = study.comparison(split, model, ours), study.score(split, ours, metric)
        if ours == "baseline" or comparison is None or score is None:
            return ""
        judgement = {
            "better": "yours is better" if comparison.first == model else "it is better than yours",
            "equivalent": "the two are equivalent in practice",
        }.get(comparison.outcome, "the difference could be chance")
        return f"On the same molecules {model_phrase(ours)} has {labelled(score)}: {judgement}."
    if sum(other in MODELS for other in ranking(study, split)) < 2 or study.settings.single_split:
        return ""
    if is_fixed_beforehand(study):
        return (
            f"With fewer than {FEWEST_TO_SEAL} molecules the best of several models is mostly the "
            "luckiest, so this one was fixed beforehand and no test set was sealed."
        )
    if not study.is_complete:
        return "It leads the models that have finished."
    if unbeaten := rivals(study, model):
        others = joined([model_phrase(other) for other in unbeaten], "or")
        return f"It scored best, but is not clearly ahead of {others}."
    return sentence(f"{model_phrase(model)} is clearly the best of the models tried.")


def _caveats(study: Study, model: str) -> tuple[str, ...]:
    caveats = []
    if is_unverified(study, model):
        caveats.append(
            "We cannot know which molecules your model was trained on. If it saw these, its "
            "scores flatter it, whatever the split."
        )
    if (wanted := study.wanted_headline) != (split := study.headline.name):
        reason = next(s.reason for s in study.skipped if (s.kind, s.name) == ("split", wanted))
        caveats.append(
            sentence(f"{split_phrase(wanted)} could not be made. {reason} ")
            + sentence(f"{split_phrase(split)} stands in, so this cannot tell how the model does ")
            + f"on {SPLITS[wanted].intended_use}."
        )
    if study.dataset.target.task == "regression" and has_seen_only_measurable(study):
        caveats.append(
            f"{study.dataset.account.bounds_left_out:,} molecules with only a bound or "
            "“not active” were left out. The model has seen only binders, or whatever the assay "
            "could measure, and will call inactive molecules active."
        )
    return tuple(caveats)


def forecast_sentences(study: Study, forecast: Forecast) -> list[str]:
    """What made the predictions, and which of the measured errors to expect of them."""
    placed, inside = int(forecast.is_placed.sum()), int(forecast.placement.inside.sum())
    sentences = [
        sentence(
            f"{model_phrase(forecast.model)} was refitted on {forecast.trained_on:,} molecules"
        )
        + (", without the sealed test set." if study.hidden.any() else "."),
        f"Inside its domain: {inside:,} of {placed:,}.",
    ]
    split, metric = forecast.resembles or "", MAIN_METRIC[study.dataset.target.task]
    score, baseline = (study.score(split, name, metric) for name in (forecast.model, "baseline"))
    if score and baseline:
        sentences.append(
            "By similarity to training, these molecules are most like those held out by "
            f"{split_phrase(split)}, where {METRICS[metric].label} was {with_interval(score)} "
            f"against the baseline's {metric_value(metric, baseline.mean)}."
        )
    if placed > inside:
        sentences.append("Outside the domain, expect worse than that.")
    return sentences
