"""Read-only links: the panel that makes and revokes one, and `/shared/<token>`, where it leads."""

from functools import partial
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
from dash import MATCH, Dash, Input, Output, ctx, dcc, get_relative_path, html, register_page
from dash.exceptions import PreventUpdate
from flask import request

from components.blocks import Children, callout, card, link, page_header, table
from core.errors import InputError
from pages.kept_studies import STUDY_HEADER, study_cells
from pages.services import Services

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def _id(part: str, source: Any) -> dict[str, Any]:
    return {"share": part, "source": source}


def share_panel(source_id: str) -> html.Div:
    """For the owner of an upload, or of studies of an example. It fills itself in."""
    return html.Div(
        [
            html.Div(id=_id("status", source_id), className="stack"),
            html.Div(
                [
                    html.Button(
                        label, id=_id(part, source_id), className="btn btn-secondary", hidden=True
                    )
                    for part, label in [
                        ("create", "Create a read-only link"),
                        ("revoke", "Revoke the link"),
                    ]
                ],
                className="cluster",
            ),
        ],
        className="share-panel stack no-print",
    )


def lessons_path(source_id: str) -> str:
    return f"/learn?{urlencode({'data': source_id})}"


def register(app: Dash, services: Services) -> None:
    register_page(
        __name__,
        path_template="/shared/<token>",
        title="Shared with you · Heldout",
        layout=partial(_invitation, services),
    )

    @app.callback(
        Output(_id("status", MATCH), "children"),
        Output(_id("create", MATCH), "hidden"),
        Output(_id("revoke", MATCH), "hidden"),
        Input(_id("create", MATCH), "n_clicks"),
        Input(_id("revoke", MATCH), "n_clicks"),
    )
    def follow_clicks(*clicks: int | None) -> tuple[Children, bool, bool]:
        visitor, source = services.visitor(), ctx.outputs_list[0]["id"]["source"]
        if not isinstance(source, str):
            raise PreventUpdate
        clicked = ctx.triggered_id["share"] if any(clicks) and ctx.triggered_id else None
        try:
            if clicked == "create":
                services.sharing.share(visitor, source)
            elif clicked == "revoke":
                services.sharing.revoke(visitor, source)
            token = services.sharing.token(visitor, source)
            is_example = services.sources.find(visitor, source).kind == "example"
        except InputError as error:
            return callout(str(error), tone="warning"), True, True
        what = "read all your studies of this example"
        if not is_example:
            what = "see these structures and values, run lessons on them and read your studies"
        if token is None:
            return html.P(f"Only you can see this. A link would let others {what}."), False, True
        return _link_shown(token, what), True, False


def _link_shown(token: str, what: str) -> list[Children]:
    # The browser knows the site's public address even where a proxy hides it from the server.
    origin = (request.origin or request.host_url)[:300].rstrip("/")
    url = origin + get_relative_path(f"/shared/{token}")
    copy = dcc.Clipboard(content=url, title="Copy the link", className="btn btn-secondary")
    shown: list[Children] = [
        html.P(f"Anyone with this link can {what}. They cannot change or delete anything."),
        html.Div([html.Code(url, className="share-link"), copy], className="cluster"),
    ]
    if urlsplit(origin).hostname in _LOOPBACK:
        return [*shown, html.P("This address works on this computer only.", className="muted")]
    code = segno.make(url, micro=False).svg_data_uri(scale=8, light="white")
    picture = html.Img(src=code, alt="The link as a QR code", className="share-code")
    return [*shown, html.Details([html.Summary("Show as a QR code"), picture])]


def _invitation(services: Services, /, token: object = "", **_: object) -> html.Div:
    try:
        holding = services.sharing.accept(services.visitor(), str(token))
    except InputError as error:
        return page_header("This link does not work", str(error), eyebrow="Shared with you")
    source = holding.source
    header = page_header(
        source.name,
        "You can read this and run the lessons on it until its owner revokes the link.",
        eyebrow="Shared with you",
        actions=link("Run the lessons on this data", lessons_path(source.id), "btn btn-primary"),
    )
    rows = [study_cells(study) for study in holding.studies]
    studies = card(table(STUDY_HEADER, rows, label="Studies"), title="Studies") if rows else None
    return html.Div([header, studies])
