"""`/study/<id>`: Evaluate's steps 3 (Results), 4 (Final test) and 5 (Use)."""

from functools import partial

from dash import Dash, dcc, html, register_page

from components.blocks import Children, link, page_header, stepper
from core.data.summary import kept_sentence
from core.errors import InputError
from pages.evaluate import evaluate_href
from pages.services import Services, StudyView
from pages.study import downloads, final_test, results, use
from pages.study.address import STEPS, study_path


def register(app: Dash, services: Services) -> None:
    register_page(
        __name__,
        path_template="/study/<study_id>",
        title="Study · Heldout",
        layout=partial(_layout, services),
    )
    for part in (results, final_test, use, downloads):
        part.register(app, services)


def _layout(services: Services, /, study_id: object = "", **query: object) -> html.Div:
    try:
        view = services.studies.view(services.visitor(), str(study_id))
    except InputError as error:
        return page_header(
            "This study cannot be shown", str(error), actions=link("My data", "/my-data")
        )
    step = str(query.get("step")) if view.progress.value else ""
    match step:
        case "test":
            body = final_test.layout(view)
        case "use":
            body = use.layout(view, services.limits)
        case _:
            step, body = "", results.layout(view, query)
    paths = {number: study_path(view.id, name) for name, number in STEPS.items() if name != step}
    return html.Div(
        [
            stepper(STEPS[step], _earlier_steps(view) | paths),
            _header(view, step),
            html.Div(body, className="stack"),
            dcc.Store(id="study-id", data=view.id),
            dcc.Store(id="study-clicked"),
        ],
        className="study",
    )


def _earlier_steps(view: StudyView) -> dict[int, str]:
    if view.read_only or view.source.name.lower().endswith(".heldout"):
        return {}
    again = evaluate_href(view.source.id, view.options, view.settings, view.attachment)
    return {1: again, 2: again}


def _header(view: StudyView, step: str) -> html.Div:
    study = view.progress.value
    about = kept_sentence(study.dataset) if study else ""
    onward = {"": ("Final test", "test"), "test": ("Predict and download", "use")}
    if study and not study.sealed.any():
        onward[""] = onward["test"]
    actions: list[Children] = [
        downloads.anchor("Download the report", view.id, "report.html", "btn btn-secondary")
    ]
    if step in onward:
        label, next_step = onward[step]
        actions.append(link(f"{label} →", study_path(view.id, next_step), "btn btn-primary"))
    lede = f"{'Shared with you to read. ' * view.read_only}{about}"
    return page_header(view.source.name, lede, actions=actions)
