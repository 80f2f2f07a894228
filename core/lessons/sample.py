"""A dataset as the lessons use it: a few thousand molecules and five descriptors."""

from dataclasses import dataclass, field, replace

lazy import numpy as np
lazy from rdkit import Chem
lazy from rdkit.Chem import Descriptors

from core.arrays import Floats, Ints
from core.data.dataset import Dataset, Target
from core.seeds import at_most
from core.tasks import Flow, Task, result_of

MOST_MOLECULES = 5000


@dataclass(frozen=True)
class Descriptor:
    label: str
    rdkit_name: str
    esol_column: str


DESCRIPTORS = {
    "weight": Descriptor("Molecular weight", "MolWt", "Molecular Weight"),
    "donors": Descriptor("H-bond donors", "NumHDonors", "Number of H-Bond Donors"),
    "rings": Descriptor("Rings", "RingCount", "Number of Rings"),
    "rotatable": Descriptor("Rotatable bonds", "NumRotatableBonds", "Number of Rotatable Bonds"),
    "polar_area": Descriptor("Polar surface area", "TPSA", "Polar Surface Area"),
}
DELANEY_COLUMN = "ESOL predicted log solubility in mols per litre"


@dataclass(frozen=True, eq=False)
class Sample:
    target: Target
    smiles: tuple[str, ...]
    names: tuple[str, ...]
    values: Floats
    descriptors: Floats  # a column for each of DESCRIPTORS; no columns without structures
    total: int  # molecules in the dataset that it was drawn from
    has_dates: bool = False
    published: dict[str, Floats] = field(default_factory=dict)  # others' predictions, by author

    def __len__(self) -> int:
        return len(self.values)

    @property
    def has_structures(self) -> bool:
        return bool(self.descriptors.shape[1])

    def features(self, names: tuple[str, ...] = tuple(DESCRIPTORS)) -> Floats:
        return self.descriptors[:, [list(DESCRIPTORS).index(name) for name in names]]


def sample_of(dataset: Dataset) -> Flow[Sample]:
    kept = at_most(MOST_MOLECULES, len(dataset))
    descriptors: Floats = np.empty((len(kept), 0))
    if dataset.has_structures:
        smiles = tuple(dataset.smiles[i] for i in kept)
        task = Task(describe, (smiles,), cost=len(kept) / 2500)
        descriptors = yield from result_of(task, "Calculating descriptors")
    return _sample(dataset, kept, descriptors)


def esol_as_published(unmerged: Dataset) -> Sample:
    """Every row in file order with the file's own descriptors, as the textbook figures have it."""
    order = np.array(unmerged.rows.molecules)
    columns = [unmerged.columns[each.esol_column][order] for each in DESCRIPTORS.values()]
    return replace(
        _sample(unmerged, order, np.column_stack(columns)),
        target=replace(unmerged.target, label="logS", is_log=True),
        published={"Delaney": unmerged.columns[DELANEY_COLUMN][order]},
    )


def describe(smiles: tuple[str, ...]) -> Floats:
    functions = [getattr(Descriptors, each.rdkit_name) for each in DESCRIPTORS.values()]
    molecules = map(Chem.MolFromSmiles, smiles)
    return np.array([[function(mol) for function in functions] for mol in molecules], dtype=float)


def _sample(dataset: Dataset, kept: Ints, descriptors: Floats) -> Sample:
    return Sample(
        target=dataset.target,
        smiles=tuple(dataset.smiles[i] for i in kept),
        names=tuple(dataset.ids[i][:60] for i in kept),
        values=dataset.values[kept],
        descriptors=descriptors,
        total=len(dataset),
        has_dates=dataset.dates is not None,
    )
