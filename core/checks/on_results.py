"""Checks on the featured model under the headline split. Each gives its evidence, or None."""

from math import isfinite

lazy import numpy as np

from core.arrays import Floats
from core.scoring.metrics import MAIN_METRIC, METRICS, mae, rmse
from core.study.choice import beats, featured_model
from core.study.record import Score, Study
from core.study.verdict import is_unverified, noise_ceiling
from core.study.wording import (
    joined,
    labelled,
    model_phrase,
    number,
    sentence,
    split_phrase,
    times_opened,
    with_interval,
)

_ROSIER_RMSE = 0.85
_ROSIER_AUC = 0.05
_NEAR_DUPLICATE = 0.9
_MANY_NEAR_DUPLICATES = 0.1
_HEAVY_TAILS = 1.5  # RMSE over MAE; it is 1.25 for normal errors
_LOWEST_COVERAGE = 0.85
_FEWEST_FOR_SHAPE = 50
_FEWEST_REPLICATED = 20


def _score(
    study: Study, metric: str | None = None, split: str | None = None, model: str | None = None
) -> Score | None:
    score = study.score(
        split or study.headline.name,
        model or featured_model(study) or "",
        metric or MAIN_METRIC[study.dataset.target.task],
    )
    return score if score and isfinite(score.mean) else None


def _held_out(study: Study) -> tuple[Floats, Floats] | None:
    """Measured and predicted values, if there are enough for their shape to mean something."""
    run = study.run(study.headline.name, featured_model(study) or "")
    if run is None or study.dataset.target.task != "regression":
        return None
    scored = np.isfinite(run.predictions.values)
    if scored.sum() < _FEWEST_FOR_SHAPE:
        return None
    return study.dataset.values[scored], run.predictions.values[scored]


def no_better_than_baseline(study: Study) -> str | None:
    score, baseline = _score(study), _score(study, model="baseline")
    if not score or not baseline or score.model == "baseline":
        return None
    if beats(study, score.split, score.model, "baseline"):
        return None
    return (
        f"Under {split_phrase(score.split)}, {model_phrase(score.model)} has "
        f"{METRICS[score.metric].label} {with_interval(score)} and the baseline "
        f"{with_interval(baseline)}."
    )


def own_training_unknown(study: Study) -> str | None:
    unverified = [model_phrase(model) for model in study.models if is_unverified(study, model)]
    return f"Nothing says what {joined(unverified)} was trained on." if unverified else None


def test_set_reopened(study: Study) -> str | None:
    return times_opened(study) if study.openings > 1 else None


def undefined_in_folds(study: Study) -> str | None:
    metric = MAIN_METRIC[study.dataset.target.task]
    notes = [
        f"{METRICS[metric].label} under {split_phrase(split.name)}: {score.note}"
        for split in study.splits
        if (score := study.score(split.name, "baseline", metric)) and score.note
    ]
    return " ".join(note.replace(": Undefined", " is undefined") for note in notes) or None


def random_split_rosier(study: Study) -> str | None:
    score, at_random = _score(study), _score(study, split="random")
    if not score or not at_random:
        return None
    if score.metric == "rmse":
        is_rosier = at_random.mean < _ROSIER_RMSE * score.mean
    else:
        is_rosier = at_random.mean > score.mean + _ROSIER_AUC
    if not is_rosier:
        return None
    return sentence(
        f"{model_phrase(score.model)} has {labelled(at_random)} under the random split, "
        f"but {labelled(score)} under {split_phrase(score.split)}."
    )


def near_duplicates(study: Study) -> str | None:
    placements = study.placements.get(study.headline.name)
    if not placements or not study.dataset.has_structures:
        return None
    nearest = placements[0].similarities[:, 0]
    nearest = nearest[np.isfinite(nearest)]
    share, twins = (nearest >= _NEAR_DUPLICATE).mean(), int((nearest == 1).sum())
    if share < _MANY_NEAR_DUPLICATES and twins < 0.02 * len(nearest):
        return None
    evidence = (
        f"{share:.0%} of held-out molecules have a training molecule with similarity "
        f"{_NEAR_DUPLICATE} or more"
    )
    return f"{evidence}; {twins:,} have an identical fingerprint." if twins else f"{evidence}."


def better_than_noise(study: Study) -> str | None:
    score, ceiling = _score(study, "rmse"), noise_ceiling(study)
    if not score or not ceiling or not score.high < ceiling.assay_error:
        return None
    if study.settings.assay_error is None and study.dataset.account.replicated < _FEWEST_REPLICATED:
        return None
    return (
        f"RMSE is {with_interval(score)}, below the assay error of "
        f"{number(ceiling.assay_error)} ({ceiling.source})."
    )


def intervals_under_cover(study: Study) -> str | None:
    score = _score(study, "coverage")
    if not score or not (score.mean < _LOWEST_COVERAGE and score.high < 0.9):
        return None
    return f"Under {split_phrase(score.split)}, 90% intervals held {score.mean:.0%} of the values."


def heavy_tailed_errors(study: Study) -> str | None:
    pairs = _held_out(study)
    if not pairs or rmse(*pairs) <= _HEAVY_TAILS * mae(*pairs):
        return None
    squares = np.sort(np.square(pairs[0] - pairs[1]))
    share = squares[-len(squares) // 20 :].sum() / squares.sum()
    return (
        f"RMSE is {rmse(*pairs) / mae(*pairs):.1f} times MAE, and the worst 5% of molecules make "
        f"{share:.0%} of the squared error."
    )


def bias_at_extremes(study: Study) -> str | None:
    pairs, model = _held_out(study), featured_model(study)
    # A model that has learned nothing misses the extremes too, but that is another finding.
    if not pairs or not model or not beats(study, study.headline.name, model, "baseline"):
        return None
    measured, predicted = pairs
    errors = (predicted - measured)[np.argsort(measured, kind="stable")]
    tenth, typical = len(errors) // 10, rmse(*pairs)
    ends = {("lowest", "high"): errors[:tenth].mean(), ("highest", "low"): -errors[-tenth:].mean()}
    found = [
        f"The {end} tenth of values is predicted {number(bias)} too {way} on average."
        for (end, way), bias in ends.items()
        if bias > typical
    ]
    return " ".join(found) or None
