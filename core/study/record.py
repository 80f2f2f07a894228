"""The record of a study. A saved study holds exactly this, so fields may only be added."""

from dataclasses import dataclass, field

from core.arrays import Bools, Floats
from core.data.dataset import Dataset
from core.domain.methods import Reach
from core.domain.placement import Placement
from core.models.calibration import Predictions
from core.models.least_squares import Equation
from core.scoring.comparison import Outcome
from core.scoring.folded import Sampled, Sampling
from core.scoring.intervals import Estimate
from core.splits.design import Skipped, Split
from core.study.settings import StudySettings

SEALED = "test"  # the name that the sealed test set goes by, beside the splits


@dataclass(frozen=True)
class Run:
    """One model's held-out predictions on one repeat of one split: the central record.

    Arrays cover the whole dataset, with NaN for a molecule that was not scored.
    """

    split: str
    repeat: int
    model: str
    predictions: Predictions
    sampling: Sampling
    metrics: dict[str, Sampled]


@dataclass(frozen=True)
class Score:
    split: str
    model: str
    metric: str
    mean: float
    low: float  # of the 95% interval
    high: float
    note: str = ""  # where and why it is undefined


@dataclass(frozen=True)
class Comparison:
    """A paired difference in the main metric, positive where `first` is ahead."""

    split: str
    first: str
    second: str
    gain: Estimate
    p: float  # after Holm's adjustment
    outcome: Outcome


@dataclass(frozen=True)
class FinalTest:
    model: str
    run: Run
    placement: Placement
    scores: tuple[Score, ...]  # the model's and the baseline's
    comparisons: tuple[Comparison, ...]


@dataclass(frozen=True)
class Curve:
    """The main metric, held out, against one setting."""

    label: str
    settings: Floats
    scores: tuple[Estimate, ...]
    molecules: int  # fewer than the study's where a sample was used
    last_gain: Estimate | None = None  # paired, over the last step; positive is better


@dataclass(frozen=True)
class Scrambling:
    real: float
    scrambled: Floats
    p: float
    molecules: int


@dataclass(frozen=True)
class Diagnosis:
    """For one model, on the first repeat of the headline split."""

    model: str
    learning: Curve | None = None
    complexity: Curve | None = None
    scrambling: Scrambling | None = None
    # How much the main metric worsens when a family of features is shuffled; largest first.
    importance: dict[str, Estimate] = field(default_factory=dict)


@dataclass(frozen=True)
class Study:
    dataset: Dataset
    settings: StudySettings
    sealed: Bools
    splits: tuple[Split, ...]  # the headline first
    wanted_headline: str  # differs from the headline's name if that one stands in
    models: tuple[str, ...]  # ours by name, then the user's own
    margin: float  # a difference in the main metric that is too small to matter
    skipped: tuple[Skipped, ...] = ()
    runs: tuple[Run, ...] = ()
    scores: tuple[Score, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    placements: dict[str, tuple[Placement, ...]] = field(default_factory=dict)  # by repeat
    # The five domain methods on the headline's first repeat, as multiples of each fold's limit.
    domain: dict[str, Reach] = field(default_factory=dict)
    equation: Equation | None = None  # in the order of the dataset's feature names
    diagnosis: Diagnosis | None = None
    is_complete: bool = False  # every fit that was planned has ended
    final_tests: tuple[FinalTest, ...] = ()
    openings: int = 0  # of any test set on this data, by this owner

    @property
    def headline(self) -> Split:
        return self.splits[0]

    @property
    def hidden(self) -> Bools:
        """The molecules that nothing may show or learn from yet."""
        return self.sealed & (not self.final_tests)

    def split(self, name: str) -> Split | None:
        return next((split for split in self.splits if split.name == name), None)

    def score(self, split: str, model: str, metric: str) -> Score | None:
        key = split, model, metric
        return next((s for s in self.scores if (s.split, s.model, s.metric) == key), None)

    def run(self, split: str, model: str) -> Run | None:
        """The earliest finished repeat: the one that plots show."""
        return next((run for run in self.runs if (run.split, run.model) == (split, model)), None)

    def placement(self, run: Run) -> Placement | None:
        placements = self.placements.get(run.split, ())
        return placements[run.repeat] if run.repeat < len(placements) else None

    def comparison(self, split: str, first: str, second: str) -> Comparison | None:
        """Between two models, in whichever order it was made."""
        pair = {first, second}
        found = (c for c in self.comparisons if c.split == split and {c.first, c.second} == pair)
        return next(found, None)
