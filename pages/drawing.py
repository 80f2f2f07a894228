"""`/draw`: the structure of a hovered point, for assets/charts.js."""

from dash import Dash
from flask import Response, request

from components.molecule import molecule_svg
from components.signature import is_signed
from pages.services import Services


def register(app: Dash, services: Services) -> None:
    app.server.add_url_rule(
        f"{app.config.routes_pathname_prefix}draw", view_func=draw, methods=["POST"]
    )


def draw() -> Response:
    request.max_content_length = 20_000
    match request.get_json(silent=True):
        case {"smiles": str(smiles), "signature": str(signature)} if is_signed(smiles, signature):
            return Response(molecule_svg(smiles), mimetype="image/svg+xml")
    return Response(
        "Only structures from this site's figures are drawn.", 403, mimetype="text/plain"
    )
