"""What a study can say under each of the OECD's five principles for QSAR models."""

from dataclasses import dataclass

from core.models.catalogue import MODELS
from core.study.choice import featured_model
from core.study.record import Study
from core.study.wording import equation_text, joined, model_phrase, split_phrase


@dataclass(frozen=True)
class Principle:
    title: str
    known: str
    for_the_author: str  # what only they can say


def principles(study: Study) -> list[Principle]:
    target, model = study.dataset.target, featured_model(study) or "baseline"
    unit = f" ({target.unit})" if target.unit else ""
    about = (
        MODELS[model].described(study.dataset.target.task)
        if model in MODELS
        else f"{model_phrase(model)}, trained elsewhere"
    )
    splits = joined([split_phrase(split.name) for split in study.splits])
    scrambled = study.diagnosis and study.diagnosis.scrambling
    tested = "a sealed test set" if study.final_tests else "no sealed test set"
    return [
        Principle(
            "A defined endpoint",
            f"{target.label}{unit}, from the column “{target.column}”, as a {target.task} task.",
            "The assay, its protocol, species and conditions, and where the values come from.",
        ),
        Principle(
            "An unambiguous algorithm",
            f"The verdict is about {about}. The methods give the features, versions and seed.",
            "For a model trained elsewhere: its algorithm, features, settings and training set.",
        ),
        Principle(
            "A defined domain of applicability",
            "Distance to the five nearest training molecules, within the 95th percentile of the "
            "training set's own. Errors inside and outside it are under “Domain and intervals”.",
            "Classes of compound, or mechanisms, that you know lie outside the model's scope.",
        ),
        Principle(
            "Measures of fit, robustness and predictivity",
            f"Held-out scores with 95% intervals under {splits}, against a baseline, with "
            f"{tested} opened and {'with' if scrambled else 'without'} y-scrambling. Fit to the "
            "training molecules is not reported, since it says little about new ones.",
            "Any test on molecules measured later or elsewhere.",
        ),
        Principle(
            "A mechanistic interpretation, where possible",
            _interpretation(study),
            "Why these features should matter for this endpoint.",
        ),
    ]


def _interpretation(study: Study) -> str:
    parts = []
    if equation := equation_text(study):
        parts.append(f"The linear model is {equation}.")
    if study.diagnosis and study.diagnosis.importance:
        leading = joined([f"“{name}”" for name in list(study.diagnosis.importance)[:3]])
        parts.append(f"The score of {model_phrase(study.diagnosis.model)} rests most on {leading}.")
    return " ".join(parts) or "The importance of features was not measured; the diagnosis adds it."
