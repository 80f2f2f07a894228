"""Recognise chemical notation by its spelling alone, so that guessing never runs RDKit."""

import re
from collections import Counter

_SMILES = re.compile(
    r"(?=[A-Za-z\[*])(?:Cl|Br|[BCNOPSFIbcnops*\d()=#$:/\\.%~-]|->|<-|\[[^\[\]\s]++\])++"
    r"(?: +\|[^|]*+\|)?"
)
_BRACKET_ATOM = re.compile(r"\[[^\]]*+\]?")
_RING_LABEL = re.compile(r"%\(\d+\)|%\d\d|\d")
_STRUCTURE_NAME = re.compile(r"smiles|inchi(?![ _-]?key)|^(structure|mol|molecule|smi)$", re.I)


def is_molblock(text: str) -> bool:
    return "\n" in text and "M  END" in text


def names_structures(name: str) -> bool:
    return _STRUCTURE_NAME.search(name) is not None


def looks_like_structure(text: str) -> bool:
    if text.startswith("InChI=") or is_molblock(text):
        return True
    if not _SMILES.fullmatch(text) or has_open_ring(text):
        return False
    # Words such as "No" and "soon" spell aromatic atoms, but with no ring to hold them.
    bare = _outside_brackets(text).replace("Cl", "").replace("Br", "")
    return bare == bare.upper() or _RING_LABEL.search(bare) is not None


def has_open_ring(smiles: str) -> bool:
    labels = Counter(_RING_LABEL.findall(_outside_brackets(smiles)))
    return any(count % 2 for count in labels.values())


def is_spelt_as_smiles(text: str) -> bool:
    return _SMILES.fullmatch(text) is not None


def _outside_brackets(smiles: str) -> str:
    return _BRACKET_ATOM.sub("*", smiles.partition(" ")[0])
