"""From a molecule as written to its neutral parent."""

from functools import cache
from typing import Any

lazy from rdkit import Chem
lazy from rdkit.Chem.MolStandardize import rdMolStandardize

type Mol = Any

_INORGANIC_IONS = """
    [Li+] [Na+] [K+] [Rb+] [Cs+] [Mg+2] [Ca+2] [Sr+2] [Ba+2] [Zn+2] [Li] [Na] [K] [Mg] [Ca] [Zn]
    [LiH] [NaH] [KH] [MgH2] [CaH2] [H+] [H] [HH] O N F Cl Br I [Cl] [Br] [I] O=[N+]([O-])O ON=O
    OS(=O)(=O)O OS(=O)O NS(=O)(=O)O OP(=O)(O)O OC(=O)O [O-][Cl+3]([O-])([O-])O SC#N N=C=S
    F[B-](F)(F)F F[P-](F)(F)(F)(F)F
"""
_SOLVENTS = """
    CO CCO CC(C)O CC(C)=O CC#N CS(C)=O CN(C)C=O ClCCl ClC(Cl)Cl CCOCC CCOC(C)=O C1CCOC1 C1COCCO1
"""
_ORGANIC_IONS = """
    OC=O CC(=O)O OC(=O)C(F)(F)F CC(O)C(=O)O OCC(=O)O OC(=O)C(=O)O OC(=O)CC(=O)O OC(=O)CCC(=O)O
    OC(=O)CCCCC(=O)O OC(=O)C=CC(=O)O OC(=O)CC(O)C(=O)O OC(=O)C(O)C(O)C(=O)O
    OC(=O)CC(O)(CC(=O)O)C(=O)O OCC(O)C(O)C(O)C(O)C(=O)O OC(=O)C(O)C(O)C(O)C(O)C(=O)O
    OCC(O)C(OC1OC(CO)C(O)C(O)C1O)C(O)C(O)C(=O)O CS(=O)(=O)O CCS(=O)(=O)O OCCS(=O)(=O)O
    OS(=O)(=O)CCS(=O)(=O)O COS(=O)(=O)O CCOS(=O)(=O)O OS(=O)(=O)C(F)(F)F OS(=O)(=O)c1ccccc1
    Cc1ccc(cc1)S(=O)(=O)O OS(=O)(=O)c1ccc2ccccc2c1 OS(=O)(=O)c1cccc2c(cccc12)S(=O)(=O)O
    CC1(C)C2CCC1(CS(=O)(=O)O)C(=O)C2 OC(=O)c1ccccc1 OC(=O)c1ccccc1O OC(=O)c1ccc2ccccc2c1O
    OC(=O)c1cc2ccccc2c(Cc2c(O)c(cc3ccccc23)C(=O)O)c1O CCCCCCCCCCCCCCCCCC(=O)O
    Oc1c(cc(cc1[N+](=O)[O-])[N+](=O)[O-])[N+](=O)[O-] CNCC(O)C(O)C(O)C(O)CO NC(CO)(CO)CO
    C[N+](C)(C)CCO NCCO OCCNCCO OCCN(CCO)CCO CNC CCNCC CCN(CC)CC CC(C)(C)N NCCN NC1CCCCC1
    C1CCC(CC1)NC1CCCCC1 NCCCCC(N)C(=O)O NC(=N)NCCCC(N)C(=O)O
"""
_METAL = "[!#1;!#2;!#5;!#6;!#7;!#8;!#9;!#14;!#15;!#16;!#17;!#33;!#34;!#35;!#52;!#53]"
_BONDED_SALT = "[Li,Na,K,Mg,Ca]-[#7,#8,#16]"
_SEPARATED_OXIDE = "oxide\t[S,P;+1:1]-[O-:2]>>[*+0:1]=[O+0:2]\n"


def parent_of(mol: Mol) -> tuple[Mol, str]:
    """The parent, and a code for what was done: "salt", "charge", or why it stays as it is."""
    whole = mol
    if mol.HasSubstructMatch(_pattern(_BONDED_SALT)):
        mol = rdMolStandardize.MetalDisconnector().Disconnect(mol)
        Chem.SanitizeMol(mol)
    pieces = Chem.GetMolFrags(mol, asMols=True)
    if len(pieces) == 1:
        return _neutral(whole), "charge"

    neutral = {Chem.MolToSmiles(piece): piece for piece in map(_neutral, pieces)}
    remaining = [(piece, _flat(piece)) for piece in neutral.values()]
    # Most expendable first, so that sodium acetate keeps its acetate and an acetate salt loses it.
    for listed in (_INORGANIC_IONS, _SOLVENTS, _ORGANIC_IONS):
        others = [(piece, flat) for piece, flat in remaining if flat not in _known(listed)]
        if any(_has_carbon(piece) for piece, _ in others):
            remaining = others
        elif listed is _INORGANIC_IONS:
            return whole, "inorganic"
    if len(remaining) == 1:
        return remaining[0][0], "salt"
    return whole, "mixture"


def _neutral(mol: Mol) -> Mol:
    if mol.HasSubstructMatch(_pattern(_METAL)):
        return mol  # a complex's charges describe its bonds
    normaliser, uncharger = _tools()
    if mol.HasSubstructMatch(_pattern("[S,P;+1]-[O-]")):
        mol = normaliser.normalize(mol)
    return uncharger.uncharge(mol)


def _has_carbon(mol: Mol) -> bool:
    return bool(mol.HasSubstructMatch(_pattern("[#6]")))


def _flat(mol: Mol) -> str:
    return str(Chem.MolToSmiles(mol, isomericSmiles=False))


@cache
def _known(listed: str) -> frozenset[str]:
    return frozenset(_flat(_neutral(Chem.MolFromSmiles(smiles))) for smiles in listed.split())


@cache
def _pattern(smarts: str) -> Mol:
    return Chem.MolFromSmarts(smarts)


@cache
def _tools() -> tuple[Any, Any]:
    settings = rdMolStandardize.CleanupParameters()
    normaliser = rdMolStandardize.NormalizerFromData(_SEPARATED_OXIDE, settings)
    return normaliser, rdMolStandardize.Uncharger()
