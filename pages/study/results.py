"""Step 3: progress, the verdict, and the tabs."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from dash import Dash, Input, Output, State, ctx, dcc, get_relative_path, html, no_update

from components.blocks import Children, attributes, callout, card, markup, progress
from components.study.overview import overview
from core.errors import InputError
from core.study.record import Study
from pages.services import Services, StudyView
from pages.study import tabs
from pages.study.controls import asking_again, once_more

_EAGER_MS, _PATIENT_MS = 100, 900  # between requests, before and after the first verdict


def layout(view: StudyView, query: Mapping[str, object]) -> list[Children]:
    buttons = [
        html.Button(label, id=f"study-{name}", className="btn btn-secondary", hidden=True)
        for name, label in (("stop", "Stop here"), ("resume", "Carry on"))
    ]
    status = html.Div(id="study-progress", **attributes(role="status"))
    return [
        html.Div([status, *buttons], className="study-progress no-print"),
        html.Div(id="study-overview"),
        tabs.layout(query),
        dcc.Store(id="study-revision"),
        dcc.Store(id="study-milestone"),
        asking_again("study-again"),
    ]


def register(app: Dash, services: Services) -> None:
    tabs.register(app, services)

    @app.callback(
        output={
            "progress": Output("study-progress", "children"),
            "no_stop": Output("study-stop", "hidden"),
            "no_resume": Output("study-resume", "hidden"),
            "overview": Output("study-overview", "children"),
            "revision": Output("study-revision", "data"),
            "milestone": Output("study-milestone", "data"),
            "rounds": Output("study-again", "max_intervals"),
            "pause": Output("study-again", "interval"),
        },
        inputs={
            "rounds": Input("study-again", "n_intervals"),
            "_": [Input(f"study-{name}", "n_clicks") for name in ("stop", "resume", "diagnose")],
            "study": State("study-id", "data"),
            "shown": [State("study-revision", "data"), State("study-milestone", "data")],
        },
    )
    def follow(rounds: object, _: object, study: object, shown: list[object]) -> dict[str, Any]:
        visitor, studies = services.visitor(), services.studies
        unchanged = dict.fromkeys(
            ["overview", "revision", "milestone", "rounds", "pause"], no_update
        )
        actions = {
            "study-stop": studies.stop,
            "study-resume": studies.resume,
            "study-diagnose": studies.diagnose,
        }
        try:
            for trigger in ctx.triggered_prop_ids.values():
                if action := actions.get(str(trigger)):
                    action(visitor, str(study))
            view = studies.view(visitor, str(study))
        except InputError as error:
            refusal = callout(str(error), tone="danger")
            return unchanged | {"progress": refusal, "no_stop": True, "no_resume": no_update}
        return unchanged | _changes(view, rounds, *shown)


def _changes(
    view: StudyView, rounds: object, revision: object, milestone: object
) -> dict[str, Any]:
    pending, study = view.progress, view.progress.value
    is_running = pending.state in ("queued", "running")
    changes: dict[str, Any] = {
        "progress": progress(pending) if is_running else _ending(view),
        "no_stop": view.read_only or not is_running,
        "no_resume": view.read_only or pending.state not in ("stopped", "failed"),
    }
    if is_running:
        is_waiting = not (study and study.scores) and not pending.place
        changes |= {"rounds": once_more(rounds), "pause": _EAGER_MS if is_waiting else _PATIENT_MS}
    if study and revision != (present := f"{view.revision} {is_running}"):
        changes |= {"revision": present, "overview": _overview(view, study, is_running)}
    if study and milestone != (reached := _milestone(study, is_running)):
        changes["milestone"] = reached
    return changes


def _ending(view: StudyView) -> Children:
    if view.progress.state == "failed":
        return callout(view.progress.error, tone="danger", title="The study could not finish")
    if view.progress.state == "stopped":
        return callout("It keeps what was done by then.", title="This study was stopped early")
    return None


def _overview(view: StudyView, study: Study, is_running: bool) -> Children:
    def lesson_href(slug: str) -> str:
        return str(get_relative_path(f"/learn/{slug}?{urlencode({'data': view.source.id})}"))

    panel = overview(study, lesson_href, is_running=is_running and not study.is_complete)
    return panel and card(markup(panel.html()))


def _milestone(study: Study, is_running: bool) -> str:
    """Changes less often than the revision, so that a tab holds still enough to be read."""
    split = study.headline.name
    models = sum(bool(study.run(split, model)) for model in study.models)
    parts = vars(study.diagnosis).values() if study.diagnosis else ()
    return f"{is_running} {models} {bool(study.domain)} {sum(map(bool, parts))}"
