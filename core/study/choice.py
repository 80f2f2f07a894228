"""Which model a study speaks for, and whether it is a winner."""

from math import isnan

from core.models.catalogue import MODELS
from core.scoring.metrics import MAIN_METRIC, METRICS
from core.splits.design import FEWEST_TO_SEAL
from core.study.record import Study

# On few molecules the best of six is mostly the luckiest, so the choice is made beforehand.
_FIXED_ORDER = ("gp", "forest", "linear", "boosting", "knn")


def is_fixed_beforehand(study: Study) -> bool:
    return len(study.dataset) < FEWEST_TO_SEAL or study.settings.single_split


def ranking(study: Study, split: str) -> list[str]:
    """The models that have a main score on this split, best first, without the baseline."""
    metric = MAIN_METRIC[study.dataset.target.task]
    scores = [
        score
        for score in study.scores
        if (score.split, score.metric) == (split, metric)
        and score.model != "baseline"
        and not isnan(score.mean)
    ]
    scores.sort(key=lambda score: score.mean, reverse=METRICS[metric].higher_is_better)
    return [score.model for score in scores]


def ranked_models(study: Study, split: str) -> list[str]:
    """Those with results, best first and the baseline last."""
    ordered = dict.fromkeys([*ranking(study, split), *study.models[::-1]])
    return [model for model in ordered if study.run(split, model)]


def chosen_model(study: Study) -> str | None:
    """The one of our models to report, test and predict with; None before any has a result."""
    split = study.headline.name
    preferred = [] if is_fixed_beforehand(study) else ranking(study, split)
    if study.settings.single_split:
        preferred = ["linear"]  # the lessons' model
    candidates = (*preferred, *_FIXED_ORDER, "baseline")
    return next((m for m in candidates if m in MODELS and study.run(split, m)), None)


def featured_model(study: Study) -> str | None:
    """The model that the verdict leads with: the user's own if there is one, else the chosen."""
    own = (m for m in study.models if m not in MODELS and study.run(study.headline.name, m))
    return next(own, None) or chosen_model(study)


def rivals(study: Study, model: str) -> list[str]:
    """Our other models that this one has not been shown to beat on the headline split."""
    split = study.headline.name
    return [
        other
        for other in ranking(study, split)
        if other != model and other in MODELS and not beats(study, split, model, other)
    ]


def beats(study: Study, split: str, model: str, other: str) -> bool:
    comparison = study.comparison(split, model, other)
    return comparison is not None and (comparison.first, comparison.outcome) == (model, "better")
