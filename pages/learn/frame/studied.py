"""What the views that show one of Evaluate's studies share."""

from core.errors import InputError
from core.lessons.studies import EVERY_SPLIT, small_study
from core.study.record import Run, Study
from core.study.settings import StudySettings
from pages.learn.frame.data import Data


def study_of(data: Data, settings: StudySettings = EVERY_SPLIT) -> Study:
    return data.compute(small_study, settings)


def run_of(study: Study, split: str, model: str) -> Run:
    run = study.run(split, model)
    if run is None:
        raise InputError("The model could not be fitted to this dataset.")
    return run


def sampled(data: Data, study: Study) -> str:
    """A sentence to end a caption with, if the study left molecules out."""
    used, total = len(study.dataset), data.sample.total
    return f" This uses {used:,} of the {total:,} molecules." if used < 0.95 * total else ""


def why_skipped(study: Study, split: str) -> str:
    return next((each.reason for each in study.skipped if each.name == split), "")
