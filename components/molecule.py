"""Drawings of structures. Pass only canonical SMILES that a worker has validated."""

from base64 import b64encode
from functools import lru_cache

lazy from dash import html
lazy from rdkit import Chem, rdBase
lazy from rdkit.Chem.Draw import rdMolDraw2D

# Dark enough to read on white, which RDKit's yellow, cyan and green are not.
ATOM_COLOURS = {
    7: (0.10, 0.33, 0.75),
    8: (0.78, 0.14, 0.14),
    9: (0.0, 0.48, 0.46),
    15: (0.72, 0.36, 0.0),
    16: (0.58, 0.45, 0.0),
    17: (0.08, 0.50, 0.18),
}


@lru_cache(maxsize=2048)
def molecule_svg(smiles: str, width: int = 240, height: int = 160) -> str:
    """For white paper. On the site, the class `molecule` adapts it to the dark theme."""
    drawer = rdMolDraw2D.MolDraw2DSVG(width, height)
    options = drawer.drawOptions()
    options.clearBackground = False
    options.bondLineWidth = 1.5
    options.minFontSize = 9
    options.fixedBondLength = 28
    options.updateAtomPalette(ATOM_COLOURS)
    with rdBase.BlockLogs():
        # A scaffold or fragment that RDKit wrote does not always sanitise again.
        mol = Chem.MolFromSmiles(smiles) or Chem.MolFromSmiles(smiles, sanitize=False)
        drawer.DrawMolecule(mol)
    drawer.FinishDrawing()
    svg: str = drawer.GetDrawingText()
    return svg[svg.index("<svg") :]


def molecule_uri(smiles: str, width: int = 240, height: int = 160) -> str:
    encoded = b64encode(molecule_svg(smiles, width, height).encode()).decode()
    return f"data:image/svg+xml;base64,{encoded}"


def molecule(smiles: str, width: int = 240, height: int = 160, name: str = "") -> html.Img:
    return html.Img(
        src=molecule_uri(smiles, width, height),
        alt=f"Structure of {name or smiles}",
        width=width,
        height=height,
        className="molecule",
    )
