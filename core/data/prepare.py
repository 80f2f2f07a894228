"""From a file to a dataset, or to the questions that stand in the way."""

from dataclasses import dataclass

from core.data.dataset import Dataset
from core.data.options import DataOptions


@dataclass(frozen=True)
class Prepared:
    options: DataOptions  # with every guess filled in
    dataset: Dataset | None
    problem: str = ""  # why there is no dataset, and the remedy
