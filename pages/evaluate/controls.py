"""Controls that each stand for one parameter of the URL. assets/evaluate.js keeps it in step."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html

from components.blocks import Children, attributes
from core.data.questions import Pairs

UNSET = "(unset)"  # as a control's value: leave the parameter out; empty text is a value too


def field_id(name: Any, clears: Any = "", rereads: Any = True) -> dict[str, Any]:
    """A change removes the parameters in `clears`, and with `rereads` draws the page again."""
    return {"field": name, "clears": clears, "rereads": rereads}


def _labelled(label: str, control: Children, hint: str) -> html.Div:
    words = html.Span(label, className="field-label")
    return html.Div(
        [html.Label([words, control]), html.Small(hint) if hint else None], className="field"
    )


def select(
    label: str,
    identity: dict[str, Any],
    options: Mapping[str, str],
    value: str | None,
    hint: str = "",
) -> html.Div:
    value = UNSET if value is None else value
    listed = (
        {**options}
        if value in options
        else {value: "Choose…" if value == UNSET else value, **options}
    )
    items = [{"label": text, "value": key} for key, text in listed.items()]
    return _labelled(label, dbc.Select(items, value, id=identity), hint)


def several(
    label: str,
    identity: dict[str, Any],
    options: Mapping[str, str],
    values: Sequence[str],
    placeholder: str,
    hint: str = "",
) -> html.Div:
    items: Any = [
        {"label": text, "value": key}
        for key, text in ({v: v for v in values} | {**options}).items()
    ]
    control = dcc.Dropdown(
        items, list(values), id=identity, multi=True, placeholder=placeholder, debounce=True
    )
    return _labelled(label, control, hint)


def typed(
    label: str, identity: dict[str, Any], value: object, placeholder: str = "", hint: str = ""
) -> html.Div:
    text = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    control = dbc.Input(
        value=text, id=identity, placeholder=placeholder, debounce=True, maxlength=30
    )
    return _labelled(label, control, hint)


def switch(label: str, identity: dict[str, Any], on: bool) -> dbc.Checkbox:
    return dbc.Checkbox(id=identity, label=label, value=on)


def ticks(
    label: str, identity: dict[str, Any], options: Mapping[str, str], values: Collection[str]
) -> html.Fieldset:
    items = [{"label": text, "value": key} for key, text in options.items()]
    control = dbc.Checklist(items, [v for v in options if v in values], id=identity, inline=True)
    return html.Fieldset([html.Legend(label, className="field-label"), control])


def setter(
    label: Children, pairs: Pairs = (), clears: Iterable[str] = (), style: str = "btn-sm"
) -> html.Button:
    """A button that removes the parameters in `clears`, then adds `pairs`."""
    change = json.dumps({"clears": list(clears), "pairs": pairs})
    return html.Button(
        label, className=f"btn btn-secondary {style}", **attributes(data_change=change)
    )


def folded(title: Children, key: str, *children: Children, is_open: bool = False) -> html.Details:
    """Stays as the visitor left it when the page is drawn again."""
    return html.Details(
        [html.Summary(title), html.Div(list(children), className="stack")],
        open=is_open,
        className="folded",
        **attributes(data_fold=key),
    )
