"""Descriptors that say much the same thing. Shuffled one at a time, each would look useless."""

import re

from core.features.molecular import DESCRIPTOR_NAMES

FRAGMENTS_FAMILY = "Substructures (fingerprints)"

# A descriptor belongs to the first family that matches.
_PATTERNS = {
    "Lipophilicity (logP)": r"MolLogP|SlogP_VSA",
    "Functional groups": r"fr_|NumAmideBonds",
    "Polarity and hydrogen bonds": r"TPSA|NumH(Donors|Acceptors|eteroatoms)|NHOHCount|NOCount",
    "Partial charges": r"PartialCharge|PEOE_VSA|Radical",
    "Electrotopological states": r"EState",
    "Polarisability": r"MolMR|SMR_VSA",
    "Rings and aromaticity": r"Ring|cycles|Bridgehead|Spiro|FractionCSP3",
    "Size": r"MolWt|HeavyAtomCount|Valence|LabuteASA|Chi[012]",
    "Shape and flexibility": r"",
}

_FAMILY_OF = [
    next(family for family, pattern in _PATTERNS.items() if re.search(pattern, name))
    for name in DESCRIPTOR_NAMES
]

DESCRIPTOR_FAMILIES = {
    family: [column for column, own in enumerate(_FAMILY_OF) if own == family]
    for family in _PATTERNS
}
