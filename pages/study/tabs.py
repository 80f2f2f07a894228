"""The details of step 3, one tab at a time."""

from collections.abc import Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import ClientsideFunction, Dash, Input, Output, State, ctx, html
from dash.exceptions import PreventUpdate

from components.blocks import Children, callout, markup
from components.panels import Panel, Text, rendered
from components.study.common import NOT_YET, scored
from components.study.comparison import comparison
from components.study.diagnosis import diagnosis
from components.study.domain import domain
from components.study.errors import errors, neighbourhood
from components.study.splits import all_splits
from core.domain.placement import Placement
from core.errors import InputError
from core.study.choice import featured_model
from core.study.own import model_label
from core.study.record import Run, Study
from core.study.wording import split_label
from pages.services import Services, StudyView
from pages.study.controls import model_labels, options_of, picker

TABS = {
    "errors": "Errors",
    "splits": "All splits",
    "comparison": "Comparison",
    "domain": "Domain",
    "diagnosis": "Diagnosis",
}
POINTING = Text("Hover over a point to see its molecule; click it for its neighbours.", "muted")
_USUAL = "-"  # the verdict's model or split; a select shows nothing for empty text
_ABOUT_ONE_MODEL = ("errors", "comparison", "domain")
_UNDIAGNOSED = Text(
    "Would more data help? Is the model too simple or too flexible? Which features does it lean "
    "on, and could its score be chance? Finding out takes many more fits, so it is done on request."
)


def layout(query: Mapping[str, object]) -> html.Section:
    tab, model, split = (str(query.get(name) or _USUAL)[:300] for name in ("tab", "model", "split"))
    names = dbc.Tabs(
        [dbc.Tab(label=label, tab_id=name) for name, label in TABS.items()],
        active_tab=tab if tab in TABS else "errors",
        id="study-tab",
    )
    pickers = [
        picker("Model", "study-model", {model: model}, model),
        picker("Split", "study-split", {split: split}, split),
    ]
    diagnose = html.Button(
        "Run the diagnosis", id="study-diagnose", className="btn btn-primary", hidden=True
    )
    return html.Section(
        [
            html.Div(
                [html.Div(names), html.Div(pickers, id="study-pickers", className="cluster")],
                className="study-tabs no-print",
            ),
            html.Div(id="study-detail"),
            diagnose,
            html.Div(id="study-neighbours"),
        ],
        id="study-tabs",
        className="panel",
        hidden=True,
    )


def register(app: Dash, services: Services) -> None:
    choices = [
        Input("study-tab", "active_tab"),
        Input("study-model", "value"),
        Input("study-split", "value"),
    ]
    app.clientside_callback(
        ClientsideFunction("study", "remember"), *choices, prevent_initial_call=True
    )

    @app.callback(
        Output("study-detail", "children"),
        Output("study-tabs", "hidden"),
        Output("study-pickers", "hidden"),
        Output("study-diagnose", "hidden"),
        Output("study-model", "options"),
        Output("study-split", "options"),
        *choices,
        Input("study-milestone", "data"),
        State("study-id", "data"),
        prevent_initial_call=True,
    )
    def show(tab: object, model: object, split: object, _: object, id: object) -> tuple[Any, ...]:
        try:
            view = services.studies.view(services.visitor(), str(id))
        except InputError as error:
            return callout(str(error), tone="danger"), False, True, True, [], []
        study = view.progress.value
        if study is None or (featured := featured_model(study)) is None:
            raise PreventUpdate
        models = {_USUAL: f"{model_label(featured)} (as in the verdict)"} | model_labels(
            study.models
        )
        splits = {_USUAL: f"{split_label(study.headline.name)} (headline)"}
        splits |= {each.name: split_label(each.name) for each in study.splits[1:]}
        return (
            markup(rendered(_panels(view, study, str(tab), _run(study, model, split)))),
            False,
            tab not in _ABOUT_ONE_MODEL,
            tab != "diagnosis" or view.read_only or view.settings.diagnose,
            options_of(
                {name: label for name, label in models.items() if name != featured or name == model}
            ),
            options_of(splits),
        )

    @app.callback(
        Output("study-neighbours", "children"),
        Input("study-clicked", "data"),
        *choices,
        State("study-id", "data"),
        prevent_initial_call=True,
    )
    def neighbours(
        clicked: object, _: object, model: object, split: object, id: object
    ) -> Children:
        if ctx.triggered_id != "study-clicked":
            return None
        study = services.studies.view(services.visitor(), str(id)).progress.value
        run = study and _run(study, model, split)
        return study and run and around(study, run, study.placement(run), clicked)


def around(study: Study, run: Run, placement: Placement | None, clicked: object) -> Children:
    """Only for a molecule that this run scored, so that no sealed one can be asked for."""
    if placement is None or type(clicked) is not int or clicked not in scored(run):
        return None
    return markup(neighbourhood(study, run, placement, clicked).html())


def _run(study: Study, model: object, split: object) -> Run | None:
    """A name that this study lacks, as from an old link, means the default."""
    return study.run(
        str(split) if study.split(str(split)) else study.headline.name,
        str(model) if model in study.models else featured_model(study) or "",
    )


def _panels(view: StudyView, study: Study, tab: str, run: Run | None) -> list[Panel | None]:
    match tab:
        case "splits":
            return all_splits(study)
        case "diagnosis" if study.diagnosis:
            return diagnosis(study, study.diagnosis)
        case "diagnosis" if view.settings.diagnose and view.progress.state == "done":
            return [Text("The baseline learns nothing, so there is nothing to diagnose.")]
        case "diagnosis":
            return [NOT_YET if view.settings.diagnose else _UNDIAGNOSED]
        case _ if run is None:
            is_over = view.progress.state == "done"
            return [Text("This model has no results under this split.") if is_over else NOT_YET]
        case "comparison":
            return comparison(study, run.split, run.model)
        case "domain":
            return domain(study, run)
    return [*errors(study, run, study.scores), POINTING]
