"""The pieces that pages are built from. Their styles are in assets/2-site.css.

Three classes arrange them: `stack` (a column with gaps), `cluster` (a wrapping row) and `columns`
(as many as fit; set `--column` for the least width). `eyebrow`, `lede`, `muted` and `prose` style
text, and `no-print` hides a thing on paper.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol

from dash import dcc, get_relative_path, html
from markupsafe import Markup

from components.panels import Tone

type Children = Any  # whatever Dash accepts: text, a component, or a list of them

EVALUATE_STEPS = ("Data", "Question", "Results", "Final test", "Use")


def attributes(**values: object) -> dict[str, Any]:
    """`aria_label=...` as the `aria-label` that Dash's components take by keyword."""
    return {name.replace("_", "-"): value for name, value in values.items()}


def link(children: Children, path: str, class_name: str = "") -> dcc.Link:
    """A link within the site, right under any URL prefix."""
    return dcc.Link(children, href=get_relative_path(path), className=class_name)


def markup(trusted: Markup, class_name: str = "") -> html.Div:
    """HTML that Dash has no components for, such as MathML. It is filled in once, on arrival."""
    text = str(Markup.escape(trusted))
    # The key makes React replace the element, not reuse it, when the text changes.
    return html.Div(className=class_name, key=str(hash(text)), **attributes(data_markup=text))


def page_header(
    title: str, lede: Children = None, *, eyebrow: str = "", actions: Children = None
) -> html.Div:
    words = [
        html.P(eyebrow, className="eyebrow") if eyebrow else None,
        html.H1(title),
        html.P(lede, className="lede") if lede else None,
    ]
    buttons = html.Div(actions, className="cluster no-print") if actions else None
    return html.Div([html.Div(words), buttons], className="page-header")


def card(*children: Children, title: str = "", class_name: str = "") -> html.Section:
    heading = [html.H2(title)] if title else []
    return html.Section([*heading, *children], className=f"panel {class_name}")


def callout(*children: Children, tone: Tone = "note", title: str = "") -> html.Div:
    heading = [html.Strong(title, className="callout-title")] if title else []
    return html.Div(
        [*heading, *children],
        className=f"callout {tone}",
        role="alert" if tone == "danger" else None,
    )


def stepper(current: int, paths: Mapping[int, str] | None = None) -> html.Ol:
    """Evaluate's steps, counted from 1. Those in `paths` are links."""
    steps = [
        html.Li(
            link(name, paths[number]) if paths and number in paths else name,
            className="done" if number < current else "",
            **attributes(aria_current="step" if number == current else None),
        )
        for number, name in enumerate(EVALUATE_STEPS, start=1)
    ]
    return html.Ol(steps, className="stepper no-print", **attributes(aria_label="Steps"))


def table(
    header: Sequence[Children],
    rows: Sequence[Sequence[Children]],
    *,
    label: str,
    numeric: Collection[int] = (),
) -> html.Div:
    """`label` names the table for screen readers; `numeric` columns are aligned right."""

    def cells(tag: Any, row: Sequence[Children]) -> html.Tr:
        return html.Tr(
            [tag(cell, className="number" if i in numeric else None) for i, cell in enumerate(row)]
        )

    body = html.Tbody([cells(html.Td, row) for row in rows])
    return html.Div(
        html.Table([html.Thead(cells(html.Th, header)), body], className="data-table"),
        className="table-scroll",
        role="group",
        tabIndex=0,
        **attributes(aria_label=label),
    )


class Progress(Protocol):
    """The part of `pages.services.Pending` that a bar shows."""

    @property
    def state(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def fraction(self) -> float: ...
    @property
    def seconds_left(self) -> float | None: ...
    @property
    def place(self) -> int: ...


def progress_words(pending: Progress) -> tuple[str, str]:
    """What is happening, and how long it will take."""
    if pending.state == "queued":
        return "Waiting for a free worker", f"{pending.place} ahead of you" if pending.place else ""
    doing, seconds = pending.label or "Working", pending.seconds_left
    if seconds is None:
        return doing, ""
    if seconds < 8:
        return doing, "a few seconds left"
    if seconds < 90:
        return doing, f"about {5 * round(seconds / 5)} seconds left"
    return doing, f"about {round(seconds / 60)} minutes left"


def progress(pending: Progress) -> html.Div:
    doing, left = progress_words(pending)
    bar = html.Progress(
        value=f"{pending.fraction:.3f}" if pending.fraction else None,
        max="1",
        **attributes(aria_label=doing),
    )
    words = html.P([html.Span(doing), html.Span(left, className="muted")])
    return html.Div([words, bar], className="pending")
