"""A study's files: the report, its tables and the saved study."""

from dash import Dash, get_relative_path, html
from flask import Response, request

from components.blocks import Children
from components.report.page import report_html
from core.data.export import account_csv
from core.errors import InputError
from core.study.exports import forecast_csv, table_in_a_worker
from core.study.predict import Outside
from pages.services import NotFoundError, Pending, Services

_PATIENCE_SECONDS = 60
_NAMES = ("report.html", "predictions.csv", "splits.csv", "account.csv", "forecast.csv")


def anchor(children: Children, study: str, name: str, class_name: str = "") -> html.A:
    href = get_relative_path(f"/study-files/{study}/{name}")
    return html.A(children, href=href, className=class_name)


def register(app: Dash, services: Services) -> None:
    def download_study_file(study: str, name: str) -> Response:
        try:
            content = _content(services, study, name)
        except InputError as error:
            status = 404 if isinstance(error, NotFoundError) else 400
            return Response(str(error), status, mimetype="text/plain")
        disposition = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(content, mimetype="application/octet-stream", headers=disposition)

    names = ", ".join(f'"{name}"' for name in (*_NAMES, "study.heldout"))
    route = f"{app.config.routes_pathname_prefix}study-files/<study>/<any({names}):name>"
    app.server.add_url_rule(route, view_func=download_study_file)


def _content(services: Services, id: str, name: str) -> bytes:
    visitor, studies = services.visitor(), services.studies
    view = studies.view(visitor, id)
    if (study := view.progress.value) is None:
        raise InputError("This study has no results yet.")
    match name:
        case "study.heldout":
            return studies.save(visitor, id)
        case "report.html":
            return report_html(study, view.origin).encode()
        case "account.csv":
            text = account_csv(study.dataset)
        case "forecast.csv":
            queries, model = (request.args.get(key, "")[:100] for key in ("queries", "model"))
            outside: Outside = "reject" if request.args.get("outside") == "reject" else "flag"
            pending = studies.predict(visitor, id, queries, model, outside, _PATIENCE_SECONDS)
            text = forecast_csv(study, _finished(pending))
        case _:
            text = _finished(
                studies.compute(visitor, id, table_in_a_worker, name, wait=_PATIENCE_SECONDS)
            )
    return text.encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _finished[T](pending: Pending[T]) -> T:
    if pending.value is None:
        raise InputError(pending.error or "The file is still being made. Try again shortly.")
    return pending.value
