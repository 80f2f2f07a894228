"""Every row that was dropped, merged or changed."""

from collections.abc import Sequence

from dash import get_relative_path, html

from components.blocks import Children, card, table
from components.molecule import molecule
from core.data.dataset import RowNote
from core.data.prepare import Prepared
from core.data.structures import TREATMENTS
from core.data.summary import by_reason
from core.data.wording import counted, shortened
from pages.evaluate.address import PATH, Address
from pages.evaluate.controls import folded

_ROWS_SHOWN = 25
_REASONS_SHOWN = 20


def account(prepared: Prepared, address: Address) -> Children:
    if prepared.dataset is None:
        return None
    notes = prepared.dataset.account
    groups = [
        *note_groups("Dropped", notes.dropped, {}),
        *note_groups("Kept", notes.changed, prepared.before),
    ]
    downloads = [
        html.A(
            label,
            href=get_relative_path(f"{PATH}/{name}.csv") + f"?{address.query}",
            className="btn btn-secondary btn-sm",
        )
        for name, label in (
            ("account", "Download the account"),
            ("cleaned", "Download the cleaned table"),
        )
    ]
    return card(
        html.Div(groups) if groups else html.P("Every row was used as it is."),
        html.Div(downloads, className="cluster mt-3"),
        title="What happened to each row",
    )


def note_groups(outcome: str, notes: Sequence[RowNote], before: dict[str, str]) -> list[Children]:
    groups = []
    for reason, group in list(by_reason(notes).items())[:_REASONS_SHOWN]:
        title = [
            html.Span(f"{outcome} {len(group):,}", className=f"outcome {outcome.lower()}"),
            html.Span(reason, className="reason"),
        ]
        more = f"And {counted(len(group) - _ROWS_SHOWN, 'more row')}."
        rest = html.P(more, className="muted") if len(group) > _ROWS_SHOWN else None
        rows = _table(reason, group[:_ROWS_SHOWN], before)
        groups.append(folded(title, f"{outcome}: {reason}", rows, rest))
    return groups


def _table(reason: str, notes: list[RowNote], before: dict[str, str]) -> html.Div:
    def shown(note: RowNote, text: str, validated: str) -> Children:
        drawn = note.code in TREATMENTS and str(note.line) in before
        code = html.Code(shortened(text, 120))
        return html.Div([molecule(validated, 220, 110), code], className="form") if drawn else code

    columns: dict[str, list[Children]] = {
        "Line": [note.line for note in notes],
        "Before": [shown(n, n.text, before.get(str(n.line), "")) for n in notes],
    }
    if any(note.result for note in notes):
        columns["After"] = [shown(note, note.result, note.result) for note in notes]
    else:
        columns["As written"] = columns.pop("Before")
    if any(note.reason != reason for note in notes):
        columns["Together"] = [note.reason.removeprefix(reason).strip(" ()") for note in notes]
    return table(list(columns), list(zip(*columns.values(), strict=True)), label=reason)
