"""Rebuild core/features/scaling.py: descriptor scales from molecules unrelated to any study.

python -m scripts.build_scaling
"""

import tempfile
from pathlib import Path

import numpy as np
from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors

from scripts.build_examples import download, read

DESTINATION = Path(__file__).parent.parent / "core" / "features" / "scaling.py"
SAMPLE = 1500
SMALLEST_SPREAD = 0.02  # for groups that the sample hardly contains
# These take half of all descriptor time and add no accuracy; Ipc also overflows on long chains.
# The last repeats another, since structures are described without stereo.
LEFT_OUT = ("qed", "BCUT", "BertzCT", "Chi3", "Chi4", "Ipc", "NumUnspecifiedAtomStereoCenters")
HEADER = '''"""Mean and spread of arcsinh(descriptor) over 1,500 structures of the NCI AIDS screen.

No labels and no study's molecules went into these. Written by scripts/build_scaling.py.
"""

SCALING = {
'''


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        download(Path(folder))
        records = read(Path(folder), "C_41127_HIV_3.csv")
    sample = np.random.default_rng(0).choice(len(records), SAMPLE, replace=False)
    with rdBase.BlockLogs():
        parsed = [Chem.MolFromSmiles(records[row]["smiles"]) for row in sample]
        molecules = [molecule for molecule in parsed if molecule]
        lines = []
        for name, function in Descriptors.descList:
            if not any(part in name for part in LEFT_OUT):
                values = np.arcsinh([function(molecule) for molecule in molecules])
                values = values[np.isfinite(values)]
                spread = max(values.std(), SMALLEST_SPREAD)
                lines.append(f'    "{name}": ({values.mean():.4f}, {spread:.4f}),\n')
    DESTINATION.write_text(HEADER + "".join(lines) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
