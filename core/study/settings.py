"""What the user can choose about a study."""

from dataclasses import dataclass
from typing import Literal

type Representation = Literal["both", "descriptors", "fingerprints"]
type Clustering = Literal["butina", "kmeans"]


@dataclass(frozen=True)
class StudySettings:
    headline: str | None = None  # by default scaffold, or the user's own split column
    splits: tuple[str, ...] = ()  # empty: every split that applies
    models: tuple[str, ...] = ()  # empty: all; the baseline always runs
    folds: int = 5
    repeats: int | None = None  # by default 5, or 1 above 5,000 molecules
    test_fraction: float = 0.2
    seed: int = 42
    representation: Representation = "both"  # unused when the file's columns are the features
    clustering: Clustering = "butina"
    single_split: bool = False  # one 80/20 split in file order, as in the lessons
    margin: float | None = None  # a difference too small to matter, in the main metric
    assay_error: float | None = None  # typed σ; otherwise it comes from replicates
    diagnose: bool = False  # learning curve, complexity, y-scrambling, importance
