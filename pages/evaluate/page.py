"""The layout and callbacks of `/evaluate`."""

from dataclasses import fields, replace
from functools import partial
from typing import Any

from dash import (
    MATCH,
    ClientsideFunction,
    Dash,
    Input,
    Output,
    State,
    ctx,
    dcc,
    get_relative_path,
    html,
    no_update,
    register_page,
)
from dash.exceptions import PreventUpdate

from components.blocks import Children, callout, progress
from components.upload import uploaded
from core.data.options import File
from core.errors import InputError
from pages.evaluate import downloads
from pages.evaluate.address import PATH, evaluate_href, read_address
from pages.evaluate.choosing import choosing
from pages.evaluate.controls import field_id
from pages.evaluate.question_step import headline_of
from pages.evaluate.reviewing import View, current_view, reviewing
from pages.services import Pending, Services

_PARTS = [part.name for part in fields(View)]


def register(app: Dash, services: Services) -> None:
    layout = partial(_layout, services)
    register_page(__name__, path=PATH, title="Evaluate · Heldout", layout=layout)
    downloads.register(app, services)
    _register_choosing(app, services)
    _register_reviewing(app, services)
    _register_running(app, services)
    app.clientside_callback(
        ClientsideFunction("evaluate", "go"),
        Input("evaluate-go", "data"),
        prevent_initial_call=True,
    )


def _layout(services: Services, /, source: object = "", data: object = "", **_: object) -> html.Div:
    content: list[Children]
    try:
        if wanted := source or data:
            content = reviewing(services, services.sources.find(services.visitor(), str(wanted)))
        else:
            content = choosing(services)
    except InputError as error:
        content = [html.Div(_refusal(error), className="mb-3"), *choosing(services)]
    return html.Div([*content, dcc.Store(id="evaluate-go")], className="evaluate")


def _register_choosing(app: Dash, services: Services) -> None:
    @app.callback(
        Output("evaluate-go", "data"),
        Output("evaluate-refusal", "children"),
        Output("evaluate-file", "contents"),
        Input("evaluate-file", "contents"),
        Input("evaluate-paste", "n_clicks"),
        State("evaluate-file", "filename"),
        State("evaluate-pasted", "value"),
        running=[(Output("evaluate-file", "disabled"), True, False)],
        prevent_initial_call=True,
    )
    def take(contents: object, _: object, name: object, pasted: object) -> tuple[Any, ...]:
        visitor = services.visitor()
        try:
            if ctx.triggered_id == "evaluate-file":
                file = uploaded(contents, name)
            elif isinstance(pasted, str) and pasted.strip():
                file = File("Pasted cells.txt", pasted.encode(errors="replace"))
            else:
                raise InputError("Paste some cells into the box first.")
            if file.name.lower().endswith(".heldout"):
                path = f"/study/{services.studies.reopen(visitor, file)}"
            else:
                path = evaluate_href(services.sources.upload(visitor, file).id)
        except InputError as error:
            return no_update, _refusal(error), None
        return get_relative_path(path), None, None


def _register_reviewing(app: Dash, services: Services) -> None:
    any_field = field_id(MATCH, MATCH, MATCH)
    app.clientside_callback(
        ClientsideFunction("evaluate", "edit"),
        Output(any_field, "key"),
        Input(any_field, "value"),
        State(any_field, "id"),
        prevent_initial_call=True,
    )
    app.clientside_callback(
        ClientsideFunction("evaluate", "attach"),
        Output("evaluate-query", "data"),
        Input("evaluate-attached", "data"),
    )

    @app.callback(
        *(Output(f"evaluate-{part}", "children") for part in _PARTS),
        Output("evaluate-progress", "children"),
        Output("evaluate-run", "disabled"),
        Output("evaluate-again", "max_intervals"),
        Input("evaluate-query", "data"),
        Input("evaluate-again", "n_intervals"),
    )
    def draw(query: object, rounds: object) -> tuple[Any, ...]:
        if query is None:
            raise PreventUpdate
        found = current_view(services, query)
        if isinstance(found, Pending):
            one_more = (rounds if isinstance(rounds, int) else 0) + 1
            return *[no_update] * len(_PARTS), progress(found), True, one_more
        view, can_run = found
        return *(getattr(view, part) for part in _PARTS), None, not can_run, no_update

    @app.callback(
        Output("evaluate-attached", "data"),
        Output("evaluate-predictions-refusal", "children"),
        Output("evaluate-predictions", "contents"),
        Input("evaluate-predictions", "contents"),
        State("evaluate-predictions", "filename"),
        State("evaluate-query", "data"),
        prevent_initial_call=True,
    )
    def attach(contents: object, name: object, query: object) -> tuple[Any, ...]:
        try:
            source, file = read_address(query).source, uploaded(contents, name)
            return services.sources.attach(services.visitor(), source, file), None, None
        except InputError as error:
            return no_update, _refusal(error), None


def _register_running(app: Dash, services: Services) -> None:
    app.clientside_callback(
        ClientsideFunction("evaluate", "query"),
        Output("evaluate-start", "data"),
        Input("evaluate-run", "n_clicks"),
        prevent_initial_call=True,
    )

    @app.callback(
        Output("evaluate-go", "data", allow_duplicate=True),
        Output("evaluate-run-refusal", "children"),
        Input("evaluate-start", "data"),
        prevent_initial_call=True,
    )
    def run(query: object) -> tuple[Any, Children]:
        visitor = services.visitor()
        try:
            address = read_address(query)
            source, options, attached = address.source, address.options, address.prediction_file
            settings = address.settings
            prepared = services.sources.prepare(visitor, source, options, attached, 10).value
            if prepared and prepared.shortfall:
                raise InputError(prepared.shortfall)
            if prepared and prepared.dataset and settings.splits:
                settings = replace(settings, headline=headline_of(prepared.dataset, settings))
            study = services.studies.start(visitor, source, options, settings, attached)
        except InputError as error:
            return no_update, _refusal(error)
        return get_relative_path(f"/study/{study}"), None


def _refusal(error: InputError) -> html.Div:
    return callout(str(error), tone="danger")
