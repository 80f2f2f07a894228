"""Pieces of page that are plain HTML, so that lessons, results and the report can share them.

All text is escaped, so users' names and labels may go anywhere.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from markupsafe import Markup

from components.molecule import molecule_uri

type Tone = Literal["note", "good", "warning", "danger"]


class Panel(Protocol):
    def html(self) -> Markup: ...


def rendered(panels: Iterable[Panel | None]) -> Markup:
    return Markup().join(panel.html() for panel in panels if panel)


@dataclass(frozen=True)
class Text:
    words: str
    style: str = ""

    def html(self) -> Markup:
        return Markup('<p class="{}">{}</p>').format(self.style, self.words)


@dataclass(frozen=True)
class Heading:
    words: str

    def html(self) -> Markup:
        return Markup("<h3>{}</h3>").format(self.words)


@dataclass(frozen=True)
class Callout:
    title: str
    words: str
    tone: Tone = "note"

    def html(self) -> Markup:
        box = Markup('<div class="callout {}"><strong class="callout-title">{}</strong>{}</div>')
        return box.format(self.tone, self.title, self.words)


@dataclass(frozen=True)
class Group:
    """Panels in one element, arranged by its CSS class."""

    style: str
    panels: Sequence[Panel | None]

    def html(self) -> Markup:
        return Markup('<div class="{}">{}</div>').format(self.style, rendered(self.panels))


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it; the others are aligned as numbers unless in `words`."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    highlight: int | None = None  # a row
    words: Collection[int] = ()  # columns

    def html(self) -> Markup:
        def cells(tag: str, row: Sequence[str]) -> Markup:
            return Markup().join(
                Markup('<{0} class="{1}">{2}</{0}>').format(
                    tag, "" if column in self.words else "number", cell
                )
                for column, cell in enumerate(row[1:], start=1)
            )

        head = Markup("<tr><th>{}</th>{}</tr>").format(self.header[0], cells("th", self.header))
        body = Markup().join(
            Markup('<tr class="{}"><th scope="row">{}</th>{}</tr>').format(
                "highlight" if position == self.highlight else "", row[0], cells("td", row)
            )
            for position, row in enumerate(self.rows)
        )
        return Markup(
            '<div class="table-scroll" tabindex="0">'
            '<table class="data-table"><thead>{}</thead><tbody>{}</tbody></table></div>'
        ).format(head, body)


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
        gallery = Markup('<div class="gallery"><p>{}</p><ul>{}</ul></div>')
        return gallery.format(self.title, rendered(self.molecules))
