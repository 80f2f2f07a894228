"""`/my-data`: what this browser keeps here, and the code that brings it to another."""

import io
from functools import partial
from typing import Any

from dash import (
    ALL,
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
    set_props,
)
from dash.exceptions import PreventUpdate
from flask import Response, send_file

from components.blocks import Children, attributes, callout, card, link, page_header, table
from components.upload import uploaded
from core.errors import InputError
from pages.kept_studies import STUDY_HEADER, study_cells, time_ago
from pages.services import Holding, KeptFile, KeptStudy, NotFoundError, Services
from pages.sharing import lessons_path, share_panel

_SMALL_BUTTON = "btn btn-secondary btn-sm"


def register(app: Dash, services: Services) -> None:
    my_data = services.my_data
    register_page(
        __name__, path="/my-data", title="My data · Heldout", layout=partial(_layout, services)
    )

    def download_kept(kept: str) -> Response:
        try:
            file = my_data.download(services.visitor(), kept)
        except NotFoundError as error:
            return Response(str(error), 404, mimetype="text/plain")
        response = send_file(io.BytesIO(file.content), "application/octet-stream", True, file.name)
        response.headers["Cache-Control"] = "no-store"
        return response

    route = f"{app.config.routes_pathname_prefix}my-data/download/<kept>"
    app.server.add_url_rule(route, view_func=download_kept)

    @app.callback(
        Output("my-data-holdings", "children"),
        Output("my-data-code", "children"),
        Output("my-data-notice", "children"),
        Output("my-data-recovery-notice", "children"),
        Output("my-data-typed-code", "value"),
        Input({"my-data-delete": ALL}, "submit_n_clicks"),
        Input("my-data-forget", "submit_n_clicks"),
        Input("my-data-recover", "n_clicks"),
        Input("my-data-typed-code", "n_submit"),
        State("my-data-typed-code", "value"),
        prevent_initial_call=True,
    )
    def change(*values: Any) -> tuple[Children, ...]:
        if len(ctx.triggered) != 1 or not ctx.triggered[0]["value"]:
            raise PreventUpdate  # the list was redrawn
        notice = None
        try:
            match ctx.triggered_id:
                case {"my-data-delete": kept}:
                    my_data.delete(services.visitor(), kept)
                case "my-data-forget":
                    my_data.forget_browser()
                case _:
                    my_data.recover(str(values[-1]))
                    notice = callout("Your data is now in this browser too.", tone="good")
        except InputError as error:
            problem = callout(str(error), tone="danger")
            notices = (problem, None) if isinstance(ctx.triggered_id, dict) else (None, problem)
            return no_update, no_update, *notices, no_update
        return _holdings(services), my_data.recovery_code(), None, notice, ""

    @app.callback(
        Output("my-data-opened", "children"),
        Output("my-data-saved-study", "contents"),
        Input("my-data-saved-study", "contents"),
        State("my-data-saved-study", "filename"),
        prevent_initial_call=True,
    )
    def reopen(contents: object, name: object) -> tuple[Children, None]:
        try:
            study = services.studies.reopen(services.visitor(), uploaded(contents, name))
        except InputError as error:
            return callout(str(error), tone="danger"), None
        set_props("site-location", {"href": get_relative_path(f"/study/{study}")})
        return None, None


def _layout(services: Services, /, **_: object) -> html.Div:
    days = services.retention_days
    until = f"for {days:g} {'day' if days == 1 else 'days'} after its last use" if days else ""
    header = page_header(
        "My data",
        "Your files and studies belong to this browser. Nobody else can see them unless you share "
        f"them. Each is kept {until or 'until you delete it'}.",
        actions=dcc.Upload(
            html.Button("Open a saved study", className="btn btn-secondary"),
            id="my-data-saved-study",
        ),
    )
    try:
        code = services.my_data.recovery_code()
    except InputError as error:
        return html.Div([header, callout(str(error), tone="warning")])
    return html.Div(
        [
            header,
            html.Div(id="my-data-opened"),
            html.Div(id="my-data-notice"),
            html.Div(_holdings(services), id="my-data-holdings", className="stack"),
            html.Div([_recovery_code(code), _recovery_form()], className="columns"),
        ],
        className="stack my-data",
    )


def _holdings(services: Services) -> list[Children]:
    visitor = services.visitor()
    holdings = services.my_data.holdings(visitor)
    if not holdings:
        way_in = link("Evaluate your data", "/evaluate", "btn btn-primary")
        return [card(html.P("Nothing is kept for this browser yet."), way_in)]
    used, allowed = services.my_data.room(visitor)
    usage = html.P(f"You are using {_size(used)} of {_size(allowed)}.", className="muted")
    return [*map(_holding, holdings), usage]


def _holding(holding: Holding) -> html.Section:
    source, file = holding.source, holding.file
    is_own = source.kind != "shared"
    actions: list[Children] = [link("Use in lessons", lessons_path(source.id), _SMALL_BUTTON)]
    about = "Example" if is_own else "Shared with you"
    if file:
        about = f"{_size(file.size)}, uploaded {time_ago(file.created)}"
        actions += _file_actions(file, "with its studies and its link")
    if is_own and not (file and file.is_saved_study):
        actions.insert(0, link("New study", f"/evaluate?data={source.id}", _SMALL_BUTTON))
    heading = html.Div([html.H2(source.name), html.P(about, className="muted")])
    parts: list[Children] = [html.Header([heading, html.Div(actions, className="cluster")])]
    if holding.studies:
        rows = [[*study_cells(study), _study_actions(study, is_own)] for study in holding.studies]
        parts.append(table([*STUDY_HEADER, "Actions"], rows, label=f"Studies of {source.name}"))
    if holding.attachments:
        rows = [
            [kept.name, _size(kept.size), html.Div(_file_actions(kept), className="cluster")]
            for kept in holding.attachments
        ]
        label = f"Files added to {source.name}"
        parts.append(table(["Added file", "Size", "Actions"], rows, label=label))
    if is_own:
        summary = html.Summary("Shared by link" if holding.has_link else "Share")
        parts.append(html.Details([summary, share_panel(source.id)]))
    return card(*parts, class_name="holding stack")


def _file_actions(file: KeptFile, extent: str = "") -> list[Children]:
    return [_download(file.id, file.name), _delete(file.id, f"{file.name} {extent}".strip())]


def _study_actions(study: KeptStudy, is_own: bool) -> html.Div:
    return html.Div(
        [
            _download(study.id, "this study") if study.size else None,
            _delete(study.id, "this study") if is_own else None,
        ],
        className="cluster",
    )


def _download(kept: str, what: str) -> html.A:
    href = get_relative_path(f"/my-data/download/{kept}")
    named = attributes(aria_label=f"Download {what}")
    return html.A("Download", href=href, className=_SMALL_BUTTON, **named)


def _delete(kept: str, what: str) -> dcc.ConfirmDialogProvider:
    named = attributes(aria_label=f"Delete {what}")
    return dcc.ConfirmDialogProvider(
        html.Button("Delete", className=_SMALL_BUTTON, **named),
        id={"my-data-delete": kept},
        message=f"Delete {what}? This cannot be undone.",
    )


def _recovery_code(code: str) -> html.Section:
    forget = dcc.ConfirmDialogProvider(
        html.Button("Forget this browser", className=_SMALL_BUTTON),
        id="my-data-forget",
        message="This browser will lose its way to your data. Have you noted the recovery code?",
    )
    return card(
        html.P(
            "With this code you can get your data back after clearing cookies, or in another "
            "browser. Keep it like a password: it gives full access."
        ),
        html.Details([html.Summary("Show the code"), html.Code(code, id="my-data-code")]),
        html.P("On a shared computer, note the code and then leave no trace.", className="muted"),
        forget,
        title="Your recovery code",
    )


def _recovery_form() -> html.Section:
    field = dcc.Input(id="my-data-typed-code", maxLength=60, autoComplete="off", spellCheck=False)
    button = html.Button("Recover", id="my-data-recover", className="btn btn-secondary")
    return card(
        html.P(
            "What this browser holds now will move to that code, so never enter a code that "
            "someone else gave you."
        ),
        html.Label("Recovery code", htmlFor="my-data-typed-code"),
        html.Div([field, button], className="recovery-form"),
        html.Div(id="my-data-recovery-notice", role="status"),
        title="Use a code",
    )


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB".replace(".0 ", " ") if size >= 1e6 else f"{-(-size // 1000)} kB"
