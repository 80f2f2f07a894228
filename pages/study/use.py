"""Step 5: predict new molecules, and take the study away."""

from typing import Any
from urllib.parse import urlencode

import dash_bootstrap_components as dbc
from dash import Dash, Input, Output, State, ctx, dcc, html, no_update

from components.blocks import Children, callout, card, markup, progress
from components.panels import rendered
from components.study.forecast import PAGE, forecast_panels
from components.upload import upload, uploaded
from core.data.options import File, Limits
from core.data.wording import listed
from core.errors import InputError
from core.models.catalogue import MODELS
from core.study.choice import chosen_model
from core.study.description import methods_paragraph, reproducing_command
from core.study.predict import Outside
from core.study.record import Study
from pages.services import Services, StudyView
from pages.sharing import share_panel
from pages.study.controls import asking_again, model_labels, once_more, picker
from pages.study.downloads import anchor

_WAIT_SECONDS = 1.0
_OUTSIDE = {"flag": "Predict, and flag it", "reject": "Give no prediction"}
_FILES = {
    "report.html": ("The report", "One file that opens offline and prints."),
    "predictions.csv": ("Held-out predictions", "Every model, split and repeat, by your ids."),
    "splits.csv": ("The folds", "Train your own model on them, then upload its predictions."),
    "account.csv": ("The data account", "What happened to each row of the file."),
    "study.heldout": ("The saved study", "Reopens here or on any other Heldout."),
}


def layout(view: StudyView, limits: Limits) -> list[Children]:
    study = view.progress.value
    assert study is not None
    files = [
        html.Li([anchor(title, view.id, name), html.Span(about)])
        for name, (title, about) in _FILES.items()
    ]
    taking = [card(html.Ul(files, className="downloads"), title="Take it away")]
    if not view.read_only:
        taking.append(card(share_panel(view.source.id), title="Share it"))
    methods = card(
        html.P(methods_paragraph(study, view.origin)),
        html.Pre(reproducing_command(study, view.origin), className="command"),
        title="Methods, for a paper",
    )
    return [
        _predicting(study, limits),
        html.Div([html.Div(taking, className="stack"), methods], className="columns wide"),
        dcc.Store(id="study-queries"),
        asking_again("study-predict-again"),
    ]


def _predicting(study: Study, limits: Limits) -> html.Section:
    names = study.dataset.feature_names
    wanted = "SMILES or InChI, one on each line"
    if names:
        structures = "structures and " * study.dataset.has_structures
        wanted = f"A table with a header, {structures}the columns {listed(names, 6)}"
    typed = dbc.Textarea(id="study-typed", rows=4, spellcheck=False, wrap="off")
    choose = html.Button("Or choose a file", className="btn btn-secondary")
    models = model_labels(model for model in study.models if model in MODELS)
    return card(
        html.Label([wanted, typed]),
        html.Div(
            [
                html.Button("Predict", id="study-predict", className="btn btn-primary"),
                upload("study-file", choose, limits.file_bytes, ""),
                picker("Model", "study-predictor", models, chosen_model(study)),
                picker("Outside the domain", "study-outside", _OUTSIDE, "flag"),
            ],
            className="cluster",
        ),
        html.Div(id="study-refusal"),
        html.Div(id="study-forecast", className="stack"),
        html.Div(
            dbc.Pagination(
                id="study-page", max_value=1, active_page=1, fully_expanded=False, size="sm"
            ),
            id="study-pages",
            hidden=True,
        ),
        title="Predict new molecules",
        class_name="stack",
    )


def register(app: Dash, services: Services) -> None:
    @app.callback(
        Output("study-queries", "data"),
        Output("study-refusal", "children"),
        Output("study-file", "contents"),
        Output("study-page", "active_page"),
        Input("study-predict", "n_clicks"),
        Input("study-file", "contents"),
        State("study-file", "filename"),
        State("study-typed", "value"),
        State("study-id", "data"),
        prevent_initial_call=True,
    )
    def take(
        _: object, contents: object, name: object, typed: object, id: object
    ) -> tuple[Any, ...]:
        visitor = services.visitor()
        try:
            if ctx.triggered_id == "study-file":
                file = uploaded(contents, name)
            elif isinstance(typed, str) and typed.strip():
                file = File("Molecules to predict.txt", typed.encode(errors="replace"))
            else:
                raise InputError("Type or paste some molecules first.")
            source = services.studies.view(visitor, str(id)).source.id
            return services.sources.attach(visitor, source, file), None, None, 1
        except InputError as error:
            return no_update, callout(str(error), tone="danger"), None, no_update

    @app.callback(
        Output("study-forecast", "children"),
        Output("study-page", "max_value"),
        Output("study-pages", "hidden"),
        Output("study-predict-again", "max_intervals"),
        inputs={
            "queries": Input("study-queries", "data"),
            "model": Input("study-predictor", "value"),
            "outside": Input("study-outside", "value"),
            "page": Input("study-page", "active_page"),
            "rounds": Input("study-predict-again", "n_intervals"),
            "id": State("study-id", "data"),
        },
        prevent_initial_call=True,
    )
    def show(rounds: object, page: object, **chosen: object) -> tuple[Any, ...]:
        if not chosen["queries"]:
            return (no_update,) * 4
        id, queries, model = (str(chosen[name])[:100] for name in ("id", "queries", "model"))
        outside: Outside = "reject" if chosen["outside"] == "reject" else "flag"
        visitor = services.visitor()
        try:
            pending = services.studies.predict(visitor, id, queries, model, outside, _WAIT_SECONDS)
            if pending.state in ("queued", "running"):
                return progress(pending), no_update, True, once_more(rounds)
            study, forecast = services.studies.view(visitor, id).progress.value, pending.value
            if study is None or forecast is None:
                raise InputError(pending.error)
        except InputError as error:
            return callout(str(error), tone="danger"), no_update, True, no_update
        pages = -(-len(forecast.queries) // PAGE)
        number = page - 1 if isinstance(page, int) and 1 <= page <= pages else 0
        query = urlencode({"queries": queries, "model": model, "outside": outside})
        download = anchor("Download these predictions", id, f"forecast.csv?{query}")
        shown = markup(rendered(forecast_panels(study, forecast, number)))
        return [shown, html.P(download)], pages, pages == 1, no_update
