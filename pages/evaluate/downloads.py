"""The template, the account and the cleaned table, as CSV files."""

from dash import Dash
from flask import Response, request

from core.data.export import account_csv, cleaned_csv, to_csv
from core.errors import InputError
from pages.evaluate.address import PATH, read_address
from pages.evaluate.choosing import TEMPLATE_HEADER, TEMPLATE_ROWS
from pages.services import NotFoundError, Services

_PATIENCE_SECONDS = 20


def register(app: Dash, services: Services) -> None:
    def download_table(name: str) -> Response:
        try:
            text = to_csv(TEMPLATE_HEADER, TEMPLATE_ROWS) if name == "template" else _table(name)
        except InputError as error:
            status = 404 if isinstance(error, NotFoundError) else 400
            return Response(str(error), status, mimetype="text/plain")
        headers = {
            "Content-Disposition": f"attachment; filename={name}.csv",
            "Cache-Control": "no-store",
        }
        # The mark tells Excel that the text is UTF-8.
        return Response(text.encode("utf-8-sig"), mimetype="text/csv", headers=headers)

    def _table(name: str) -> str:
        address = read_address(request.query_string.decode(errors="replace"))
        pending = services.sources.prepare(
            services.visitor(),
            address.source,
            address.options,
            address.prediction_file,
            _PATIENCE_SECONDS,
        )
        if pending.value is None:
            raise InputError(pending.error or "The file is still being read. Try again shortly.")
        if (dataset := pending.value.dataset) is None:
            raise InputError(pending.value.problem)
        return account_csv(dataset) if name == "account" else cleaned_csv(dataset)

    folder = f"{app.config.routes_pathname_prefix}{PATH.lstrip('/')}"
    route = f"{folder}/<any(template, account, cleaned):name>.csv"
    app.server.add_url_rule(route, view_func=download_table)
