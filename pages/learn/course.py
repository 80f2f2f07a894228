"""The lessons in order, and the paths through them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from components.lesson.prose import Block, Renderer, slug_of
from pages.learn.frame.lesson import Lesson
from pages.learn.frame.page import Place
from pages.learn.lessons import (
    applicability_domain,
    baselines,
    classification,
    comparing_models,
    cross_validation,
    leakage,
    overfitting,
    regression_metrics,
    residuals,
    split_luck,
    splits,
    train_test,
    uncertainty,
)

LESSONS = [
    train_test.LESSON,
    regression_metrics.LESSON,
    baselines.LESSON,
    residuals.LESSON,
    split_luck.LESSON,
    cross_validation.LESSON,
    classification.LESSON,
    overfitting.LESSON,
    splits.LESSON,
    leakage.LESSON,
    applicability_domain.LESSON,
    uncertainty.LESSON,
    comparing_models.LESSON,
]


@dataclass(frozen=True)
class Path:
    title: str
    about: str
    slugs: Sequence[str]

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for lesson in LESSONS if lesson.slug in self.slugs]


PATHS = {
    "first": Path(
        "A first evaluation",
        "Hold data out, score a model, and judge whether the score means anything.",
        ("train-test", "regression-metrics", "baselines", "residuals", "split-luck"),
    ),
    "chemistry": Path(
        "Evaluation for chemistry",
        "Why molecules come in families, and what that does to a score.",
        (
            "train-test",
            "cross-validation",
            "classification",
            "overfitting",
            "splits",
            "applicability-domain",
        ),
    ),
}


def number_of(lesson: Lesson) -> int:
    return LESSONS.index(lesson) + 1


def place_of(lesson: Lesson, path_name: object) -> Place:
    """On the named path if the lesson is part of it, and otherwise in the whole course."""
    path = PATHS.get(str(path_name))
    if path and lesson in path.lessons:
        lessons = path.lessons
        label = f"{path.title}, {lessons.index(lesson) + 1} of {len(lessons)}"
    else:
        lessons, label = LESSONS, f"Lesson {number_of(lesson)} of {len(LESSONS)}"
    around, at = [None, *lessons, None], lessons.index(lesson) + 1
    return Place(label, around[at - 1], around[at + 1])


@cache
def terms() -> list[tuple[Block, Lesson]]:
    """Each glossary entry with the lesson that defines it, in alphabetical order."""
    found = [(b, lesson) for lesson in LESSONS for b in lesson.blocks if b.kind == "term"]
    return sorted(found, key=lambda entry: slug_of(entry[0].title))


def renderer(prefix: str) -> Renderer:
    return Renderer(prefix, {slug_of(term.title): term.body for term, _ in terms()})
