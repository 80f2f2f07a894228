"""Numbers and names as a study's sentences give them."""

from math import floor, isfinite, log10
from typing import SupportsFloat

from core.models.catalogue import MODELS
from core.scoring.intervals import Estimate
from core.scoring.metrics import METRICS
from core.splits.catalogue import SPLITS
from core.study.record import SEALED, Score, Study


def number(value: SupportsFloat, digits: int = 2) -> str:
    """At least `digits` decimals around 1, and as many significant figures far from it."""
    value = float(value)
    if not isfinite(value):
        return "undefined"
    size = floor(log10(abs(value))) if value else 0
    if not -6 < size < 9:
        return f"{value:.{digits}e}".replace("-", "−")
    decimals = digits if -2 <= size <= 0 else max(0, digits - size - (size < 0))
    return f"{value:z,.{decimals}f}".replace("-", "−")


def metric_value(metric: str, value: float, digits: int = 2) -> str:
    """Metrics without a unit get fixed decimals, so that 0.0001 reads as nothing."""
    if isfinite(value) and metric not in ("rmse", "mae", "width"):
        return f"{value:z,.{digits}f}".replace("-", "−")
    return number(value, digits)


def with_interval(score: Score, digits: int = 2) -> str:
    mean, low, high = (
        metric_value(score.metric, value, digits) for value in (score.mean, score.low, score.high)
    )
    return f"{mean} ({low} to {high})" if isfinite(score.low) else mean


def ranged(value: Estimate) -> str:
    mean, low, high = (number(each, 3) for each in (value.mean, value.low, value.high))
    return f"{mean} ({low} to {high})" if isfinite(value.low) else mean


def times_opened(study: Study) -> str:
    times = {0: "never been opened", 1: "been opened once", 2: "been opened twice"}
    usual = f"been opened {study.openings} times"
    return f"Test sets of this data have {times.get(study.openings, usual)}."


def labelled(score: Score) -> str:
    return f"{METRICS[score.metric].label} {metric_value(score.metric, score.mean)}"


def unit_of(study: Study) -> str:
    target = study.dataset.target
    return "log units" if target.is_log else target.unit


def split_label(name: str) -> str:
    return "Sealed test set" if name == SEALED else SPLITS[name].label


def split_phrase(name: str) -> str:
    """Completes "under ..."."""
    return "your own split" if name == "column" else f"the {name} split"


def model_phrase(model: str) -> str:
    if model not in MODELS:
        return f"your model “{model}”"
    if model == "knn":
        return "the nearest-neighbour model"
    label = MODELS[model].label
    return {"gp": f"the {label}", "boosting": label.lower()}.get(model, f"the {label.lower()}")


def joined(items: list[str], word: str = "and") -> str:
    return f" {word} ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else items[0]


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def equation_text(study: Study) -> str | None:
    if study.equation is None:
        return None
    terms = zip(study.equation.coefficients.tolist(), study.dataset.feature_names, strict=True)
    text = "".join(f" {'−' if c < 0 else '+'} {abs(c):.3g} × {name}" for c, name in terms)
    return f"{study.dataset.target.label} = {number(study.equation.intercept, 3)}{text}"
