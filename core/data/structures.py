"""The one place where a user's text becomes a molecule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

lazy from rdkit import Chem, rdBase

from core.data.parents import Mol, parent_of
from core.reading.notation import has_open_ring, is_molblock, is_spelt_as_smiles
from core.tasks import Flow, Task, in_chunks

CHUNK_SIZE = 500
SECONDS_PER_STRUCTURE = 0.0005
_CHARACTERS_PER_ATOM = 40  # more than any line notation needs
_NEEDS_STANDARDISING = re.compile(r"\.|[+-]\d*\]|\[(?:Li|Na|K|Mg|Ca)\]")
_HAS_STEREO = re.compile(r"[@/\\]")
_SMILES_AND_EXTENSION = re.compile(r"\S+(?: +\|[^|]*\|)?")

TREATMENTS = {
    "salt": "Counter-ions or solvent removed",
    "charge": "Charges neutralised",
    "mixture": "A mixture or complex with no single parent; kept as written",
    "inorganic": "Inorganic; kept as written",
}


@dataclass(frozen=True)
class Structure:
    smiles: str = ""  # canonical; empty if the text gave no molecule
    skeleton: str = ""
    scaffold: str = ""
    code: str = ""  # the fault, or one of TREATMENTS
    reason: str = ""
    written: str = ""  # canonical SMILES before a treatment


type Chunks = tuple[tuple[Structure, ...], ...]
type ChunkTasks = tuple[Task[tuple[Structure, ...]], ...]


class _UnusableError(Exception):
    """Carries a code and a reason."""


def parse_in_chunks(texts: Sequence[str], standardise: bool, heavy_atoms: int) -> Flow[ChunkTasks]:
    """Tasks whose results, end to end, match `texts`."""

    def task_for(chunk: tuple[str, ...]) -> Task[tuple[Structure, ...]]:
        cost = len(chunk) * SECONDS_PER_STRUCTURE
        arguments = (chunk, standardise, heavy_atoms)
        return Task(parse_structures, arguments, cost=cost, timeout=5 + 60 * cost)

    starts = range(0, len(texts), CHUNK_SIZE)
    chunks = [tuple(texts[start : start + CHUNK_SIZE]) for start in starts] or [()]
    later_cost = len(texts) * SECONDS_PER_STRUCTURE / 10
    return in_chunks(
        "Reading structures", chunks, task_for, lambda _: Task(gave_up, ()), later_cost
    )


def gave_up() -> tuple[Structure, ...]:
    return (Structure(code="crashed", reason="RDKit crashed or took too long on this structure"),)


def by_text(texts: Sequence[str], chunks: Chunks) -> dict[str, Structure]:
    return dict(zip(texts, (structure for chunk in chunks for structure in chunk), strict=True))


def parse_structures(
    texts: tuple[str, ...], standardise: bool, heavy_atoms: int
) -> tuple[Structure, ...]:
    parsed = []
    with rdBase.BlockLogs():
        for text in texts:
            try:
                parsed.append(_parse(text, standardise, heavy_atoms))
            except _UnusableError as fault:
                parsed.append(Structure(code=fault.args[0], reason=fault.args[1]))
            except ValueError, RuntimeError:
                parsed.append(Structure(code="unreadable", reason="RDKit cannot process this"))
    return tuple(parsed)


def _parse(text: str, standardise: bool, heavy_atoms: int) -> Structure:
    mol = _read(text, heavy_atoms)
    written = smiles = _canonical(mol)
    if "*" in smiles:
        reason = "Has a wildcard atom (*): a fragment or polymer, not a whole molecule"
        raise _UnusableError("wildcard", reason)
    code = ""
    if standardise and _NEEDS_STANDARDISING.search(smiles):
        mol, code = parent_of(mol)
        smiles = _canonical(mol)
        if code == "charge" and smiles == written:
            code = ""
    if code or not is_spelt_as_smiles(text):
        # Read it back, so that every way of writing a molecule ends at the same SMILES.
        mol = Chem.MolFromSmiles(smiles)
        if mol is None:
            raise ValueError
        smiles = _canonical(mol)
    elif smiles != text and "[" in smiles:
        Chem.SanitizeMol(Chem.MolFromSmiles(smiles, sanitize=False))  # later stages must read it

    skeleton = smiles
    if _HAS_STEREO.search(smiles):
        Chem.RemoveStereochemistry(mol)
        mol = Chem.RemoveHs(mol) if "[H]" in smiles else mol
        skeleton = Chem.MolToSmiles(mol)
    reason = TREATMENTS.get(code, "")
    return Structure(smiles, skeleton, _scaffold(mol), code, reason, written if code else "")


def _read(text: str, heavy_atoms: int) -> Mol:
    too_large = _UnusableError("too-large", f"Larger than the limit of {heavy_atoms} heavy atoms")
    if not text:
        raise _UnusableError("no-structure", "No structure")
    if is_molblock(text):
        read = Chem.MolFromMolBlock
    elif len(text) > heavy_atoms * _CHARACTERS_PER_ATOM:
        raise too_large
    elif not (text.isascii() and text.isprintable()):
        raise _UnusableError("unreadable", "Has a character that no SMILES or InChI has")
    elif not _SMILES_AND_EXTENSION.fullmatch(text):
        raise _UnusableError("space", "Has a space inside, so it is not one SMILES")
    else:
        read = Chem.MolFromInchi if text.startswith("InChI=") else Chem.MolFromSmiles

    # Sanitising a huge molecule is the slow part, so a long text is measured first.
    mol = read(text, sanitize=False) if len(text) > heavy_atoms else None
    if mol is not None and mol.GetNumHeavyAtoms() > heavy_atoms:
        raise too_large
    mol = read(text)
    if mol is None:
        raise _diagnosis(text, read(text, sanitize=False))
    if mol.GetNumHeavyAtoms() > heavy_atoms:
        raise too_large
    if mol.GetNumHeavyAtoms() == 0 and "*" not in text and not is_molblock(text):
        raise _UnusableError("no-structure", "No heavy atoms")
    if mol.GetNumAtoms() == 0:
        raise _UnusableError("no-structure", "No structure")
    if ":" in text or is_molblock(text):
        for atom in mol.GetAtoms():
            if atom.GetAtomicNum() == 0:
                raise _UnusableError("wildcard", "Has a wildcard atom or R group")
            atom.SetAtomMapNum(0)
    return mol


def _diagnosis(text: str, unchecked: Mol | None) -> _UnusableError:
    if unchecked is not None:
        for problem in Chem.DetectChemistryProblems(unchecked):
            if problem.GetType() == "AtomValenceException":
                symbol = unchecked.GetAtomWithIdx(problem.GetAtomIdx()).GetSymbol()
                reason = f"Impossible valence: too many bonds on {symbol}; is a charge missing?"
                return _UnusableError("valence", reason)
            reason = "Aromatic atoms that cannot be kekulised; is an [nH] missing?"
            return _UnusableError("aromaticity", reason)
    if is_spelt_as_smiles(text):
        if text.count("(") != text.count(")"):
            return _UnusableError("brackets", "Unmatched bracket in the SMILES")
        if has_open_ring(text):
            return _UnusableError("unclosed-ring", "Unclosed ring in the SMILES")
    kind = "molblock" if is_molblock(text) else "InChI" if text.startswith("InChI") else "SMILES"
    return _UnusableError("unreadable", f"Not a valid {kind}")


def _canonical(mol: Mol) -> str:
    absolute = Chem.StereoGroupType.STEREO_ABSOLUTE
    if any(group.GetGroupType() != absolute for group in mol.GetStereoGroups()):
        # A racemate is not its drawn enantiomer.
        fields = Chem.CXSmilesFields.CX_ENHANCEDSTEREO
        return str(Chem.MolToCXSmiles(mol, Chem.SmilesWriteParams(), fields))
    return str(Chem.MolToSmiles(mol))


def _scaffold(mol: Mol) -> str:
    if not mol.GetRingInfo().NumRings():
        return ""
    scaffold = Chem.MurckoDecompose(mol)
    scaffold.UpdatePropertyCache(strict=False)
    Chem.FastFindRings(scaffold)
    return str(Chem.MolToSmiles(scaffold, isomericSmiles=False))
