"""The example datasets that ship with Heldout. scripts/build_examples.py rebuilds them."""

import gzip
from dataclasses import dataclass
from importlib.resources import files

from core.data.options import File
from core.errors import InputError


@dataclass(frozen=True)
class Example:
    name: str
    about: str
    credit: str


EXAMPLES: dict[str, Example] = {
    "esol": Example(
        "ESOL solubility",
        "Water solubility (log mol/L) of 1,128 small molecules.",
        "Delaney, J. Chem. Inf. Comput. Sci. 2004, through MoleculeNet.",
    ),
    "lipophilicity": Example(
        "Lipophilicity",
        "logD at pH 7.4 of 4,200 drug-like molecules.",
        "AstraZeneca, through ChEMBL and MoleculeNet. CC BY-SA 3.0.",
    ),
    "bace": Example(
        "BACE inhibitors",
        "1,513 molecules, active or not against β-secretase 1.",
        "Subramanian et al., J. Chem. Inf. Model. 2016, through MoleculeNet.",
    ),
    "bbbp": Example(
        "Blood-brain barrier",
        "2,039 molecules that do or do not enter the brain.",
        "Martins et al., J. Chem. Inf. Model. 2012, through MoleculeNet.",
    ),
    "a3": Example(
        "Adenosine A3 affinity",
        "pKi of 3,731 ligands with the year of publication, 1996 to 2021.",
        "ChEMBL 36. CC BY-SA 3.0.",
    ),
}


def example_file(name: str) -> File:
    if name not in EXAMPLES:
        raise InputError(f"There is no example called {name!r}. Choose from {', '.join(EXAMPLES)}.")
    packed = files(__name__).joinpath(f"{name}.csv.gz").read_bytes()
    return File(f"{name}.csv", gzip.decompress(packed))
