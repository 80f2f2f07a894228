"""The record of a study."""

from dataclasses import dataclass

from core.arrays import Bools
from core.data.dataset import Dataset
from core.study.settings import StudySettings


@dataclass(frozen=True)
class FinalTest:
    model: str


@dataclass(frozen=True)
class Study:
    dataset: Dataset
    settings: StudySettings
    sealed: Bools
    final_tests: tuple[FinalTest, ...] = ()
    openings: int = 0  # of any test set on this data, by this owner
