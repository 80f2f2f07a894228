"""What a view shows beside its plots: headline numbers, small tables and drawn molecules.

All text is escaped, so users' names and labels may go anywhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

from markupsafe import Markup

from components.figures.style import Subset
from components.molecule import molecule_uri


def number(value: float, decimals: int = 3, *, signed: bool = False) -> str:
    """With a real minus sign, no NaN, and no more digits than a large value deserves."""
    if not isfinite(value):
        return "undefined"
    sign = "+" if signed else ""
    if abs(value) >= 1e7:
        text = f"{value:{sign}.2e}"
    else:
        text = f"{value:{sign},.{0 if abs(value) >= 1000 else decimals}f}"
    return text.replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    note: str = ""
    subset: Subset | None = None  # shows that subset's marker

    def html(self) -> Markup:
        return Markup(
            '<div class="stat {}"><dt>{}</dt><dd><b>{}</b> <span>{}</span></dd></div>'
        ).format(self.subset or "", self.label, self.value, self.note)


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it; the others are aligned as numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    highlight: int | None = None  # a row

    def html(self) -> Markup:
        cell, heading = Markup('<td class="number">{}</td>'), Markup('<th class="number">{}</th>')
        first, *others = self.header
        head = Markup("<tr><th>{}</th>{}</tr>").format(
            first, Markup().join(map(heading.format, others))
        )
        body = Markup().join(
            Markup('<tr class="{}"><th scope="row">{}</th>{}</tr>').format(
                "highlight" if position == self.highlight else "",
                name,
                Markup().join(map(cell.format, cells)),
            )
            for position, (name, *cells) in enumerate(self.rows)
        )
        table = Markup('<table class="data-table"><thead>{}</thead><tbody>{}</tbody></table>')
        return table.format(head, body)


@dataclass(frozen=True)
class Drawn:
    smiles: str  # canonical, from a worker; empty text draws nothing
    name: str
    note: str = ""

    def html(self) -> Markup:
        image = Markup('<img class="molecule" src="{}" alt="Structure" width="180" height="110">')
        picture = image.format(molecule_uri(self.smiles, 180, 110)) if self.smiles else ""
        return Markup("<li>{}<b>{}</b> <span>{}</span></li>").format(picture, self.name, self.note)


@dataclass(frozen=True)
class Gallery:
    title: str
    molecules: Sequence[Drawn]

    def html(self) -> Markup:
        items = Markup().join(molecule.html() for molecule in self.molecules)
        return Markup('<div class="gallery"><p>{}</p><ul>{}</ul></div>').format(self.title, items)


type Panel = Table | Gallery
