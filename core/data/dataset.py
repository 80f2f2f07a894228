"""The cleaned data that every later stage works on."""

from dataclasses import dataclass, field
from typing import Literal

from core.arrays import Floats

type TaskKind = Literal["regression", "classification"]


@dataclass(frozen=True)
class Target:
    column: str
    label: str  # what the values are after any conversion, such as "pKi"
    task: TaskKind
    unit: str = ""
    is_log: bool = False  # base 10, so an error of 1 is a factor of 10
    classes: tuple[str, str] = ("0", "1")  # negative, positive


@dataclass(frozen=True)
class RowNote:
    """What happened to one line of the file."""

    line: int
    code: str
    reason: str
    text: str = ""  # the cell at issue, as written
    result: str = ""  # what it became, if it was changed


@dataclass(frozen=True)
class Account:
    """Rows read = rows used + rows dropped."""

    rows: int
    dropped: tuple[RowNote, ...] = ()
    changed: tuple[RowNote, ...] = ()
    notes: tuple[str, ...] = ()  # sentences about the file as a whole
    bounds_left_out: int = 0  # molecules lost for having only a bound or "not active"
    conflicts: int = 0  # molecules whose replicates disagree
    replicated: int = 0  # molecules with more than one row
    noise: float | None = None  # pooled standard deviation of replicates


@dataclass(frozen=True)
class Rows:
    """The used rows before merging, in file order."""

    lines: tuple[int, ...]
    ids: tuple[str, ...]  # the user's own; empty text where the file has none
    molecules: tuple[int, ...]  # position in the dataset
    values: Floats


@dataclass(frozen=True)
class OwnPredictions:
    """A model of the user's, one value per molecule and NaN where it gave none."""

    name: str
    values: Floats
    # From a round trip on our folds: "split/repeat" -> predictions, in place of `values`.
    by_folds: dict[str, Floats] = field(default_factory=dict)
    # The fold that the user's file gave each molecule under the same keys; NaN where absent.
    fold_numbers: dict[str, Floats] = field(default_factory=dict)
    unmatched: tuple[RowNote, ...] = ()


@dataclass(frozen=True)
class Dataset:
    """One entry per molecule, in an order that the file's row order cannot change."""

    target: Target
    structure_column: str | None
    smiles: tuple[str, ...]  # canonical and sorted; all empty for a table without structures
    skeletons: tuple[str, ...]  # canonical SMILES without stereo
    scaffolds: tuple[str, ...]  # Bemis-Murcko without stereo; empty if ring-free
    values: Floats  # 0 or 1 for classes
    ids: tuple[str, ...]  # of each molecule's first row
    rows: Rows
    account: Account
    columns: dict[str, Floats] = field(default_factory=dict)  # other numeric columns
    feature_names: tuple[str, ...] = ()  # those of `columns` chosen as features
    dates: Floats | None = None  # decimal years; NaN if undated
    groups: tuple[str, ...] | None = None  # empty text if ungrouped
    split_labels: tuple[str, ...] | None = None  # "train"/"test", or fold names; empty if none
    own_predictions: tuple[OwnPredictions, ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    @property
    def has_structures(self) -> bool:
        return self.structure_column is not None
