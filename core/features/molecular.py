"""RDKit descriptors and Morgan fragments.

Nothing here depends on which other molecules are present, so it is done once for a whole study.
"""

from dataclasses import dataclass

lazy import numpy as np
lazy from rdkit import Chem, rdBase
lazy from rdkit.Chem import Descriptors, rdFingerprintGenerator
lazy from scipy.sparse import csr_array

from core.arrays import Floats, Ints
from core.features.scaling import SCALING

DESCRIPTOR_NAMES = tuple(SCALING)
CLIP = 6.0
_OCCURRENCE_BITS = 20


@dataclass(frozen=True)
class Fragments:
    """Unfolded Morgan counts as sets: the third copy of a fragment is a token of its own.

    Plain Tanimoto on these sets is the count (MinMax) Tanimoto of the fingerprints.
    """

    sizes: Ints  # tokens per molecule
    tokens: Ints

    def matrix(self) -> csr_array:
        """Molecules by tokens. The tokens must have been renumbered by `join`."""
        return csr_array(
            (np.ones(len(self.tokens), np.float32), self.tokens, np.append(0, self.sizes.cumsum())),
            shape=(len(self.sizes), self.tokens.max(initial=0) + 1),
        )

    def take(self, rows: Ints) -> Fragments:
        return Fragments(self.sizes[rows], self.matrix()[rows].indices)


@dataclass(frozen=True)
class Features:
    descriptors: Floats  # after arcsinh, scaled by fixed constants and clipped
    ecfp: Fragments
    fcfp: Fragments

    def take(self, rows: Ints) -> Features:
        return Features(self.descriptors[rows], self.ecfp.take(rows), self.fcfp.take(rows))


def describe(structures: tuple[str, ...]) -> Features:
    """Features of canonical SMILES, blind to stereo. Pass one or more results through `join`.

    A descriptor that RDKit cannot give, as for metals and selenium, takes its typical value.
    """
    functions = [dict(Descriptors.descList)[name] for name in DESCRIPTOR_NAMES]
    morgan = rdFingerprintGenerator.GetMorganGenerator
    by_role = rdFingerprintGenerator.GetMorganFeatureAtomInvGen()
    with rdBase.BlockLogs():
        molecules = [Chem.MolFromSmiles(smiles) for smiles in structures]
        for molecule in molecules:
            Chem.RemoveStereochemistry(molecule)
        raw = np.array([[function(molecule) for function in functions] for molecule in molecules])
    means, spreads = np.array(list(SCALING.values())).T
    scaled = np.nan_to_num((np.arcsinh(raw) - means) / spreads, posinf=0, neginf=0)
    return Features(
        scaled.clip(-CLIP, CLIP).astype(np.float32),
        _fragments(molecules, morgan(radius=2)),
        _fragments(molecules, morgan(radius=2, atomInvariantsGenerator=by_role)),
    )


def featureless() -> Features:
    """Stands in for a molecule that RDKit parses but cannot describe: like nothing else."""
    nothing = Fragments(np.zeros(1, np.int32), np.zeros(0, np.int64))
    return Features(np.zeros((1, len(SCALING)), np.float32), nothing, nothing)


def join(parts: tuple[Features, ...]) -> Features:
    return Features(
        np.concatenate([part.descriptors for part in parts]),
        _renumbered([part.ecfp for part in parts]),
        _renumbered([part.fcfp for part in parts]),
    )


def log_p(descriptors: Floats) -> Floats:
    """Crippen's logP, back on its own scale."""
    mean, spread = SCALING["MolLogP"]
    column = descriptors[:, DESCRIPTOR_NAMES.index("MolLogP")].astype(float)
    result: Floats = np.sinh(column * spread + mean)
    return result


def _fragments(
    molecules: list[Chem.Mol], generator: rdFingerprintGenerator.FingerprintGenerator64
) -> Fragments:
    counts = [generator.GetSparseCountFingerprint(m).GetNonzeroElements() for m in molecules]
    tokens = [
        fragment << _OCCURRENCE_BITS | occurrence
        for fingerprint in counts
        for fragment, count in fingerprint.items()
        for occurrence in range(count)
    ]
    sizes = [sum(fingerprint.values()) for fingerprint in counts]
    return Fragments(np.array(sizes, np.int32), np.array(tokens, np.int64))


def _renumbered(parts: list[Fragments]) -> Fragments:
    # Numbers follow the hashes' order, so no tie between tokens depends on other molecules.
    _, tokens = np.unique(np.concatenate([part.tokens for part in parts]), return_inverse=True)
    return Fragments(np.concatenate([part.sizes for part in parts]), tokens.astype(np.int32))
