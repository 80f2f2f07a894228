"""Step 4: the sealed test set, opened by a deliberate click."""

from typing import Any

from dash import Dash, Input, Output, State, ctx, html, no_update

from components.blocks import Children, callout, card, markup, progress
from components.panels import rendered
from components.study.errors import errors
from components.study.overview import VerdictPanel
from core.errors import InputError
from core.splits.design import FEWEST_TO_SEAL
from core.study.choice import chosen_model, featured_model
from core.study.final import testable_models
from core.study.record import Study
from core.study.verdict import final_verdict
from core.study.wording import split_phrase, times_opened
from pages.services import Services, StudyView
from pages.study.controls import asking_again, model_labels, once_more, picker
from pages.study.tabs import POINTING, around

_WAIT_SECONDS = 1.0


def layout(view: StudyView) -> list[Children]:
    study = view.progress.value
    assert study is not None
    if not study.sealed.any():
        why = (
            f"Nothing is sealed below {FEWEST_TO_SEAL} molecules, with a split of your own, or "
            "with a sealed fraction of 0. The scores under Results use every molecule."
        )
        return [callout(why, title="This study has no sealed test set")]
    models = testable_models(study)
    first = next(m for m in (featured_model(study), chosen_model(study), *models) if m in models)
    button = html.Button("Open the test set", id="study-open", className="btn btn-primary")
    opening = card(
        html.P(_invitation(study), id="study-invitation"),
        html.Div(
            [picker("Model", "study-tested", model_labels(models), first), button],
            className="cluster",
        ),
        html.Div(id="study-opening", role="status"),
        class_name="stack no-print",
    )
    return [
        html.Div(_results(study), id="study-final", className="stack"),
        html.Div(id="study-final-neighbours"),
        html.Div(opening, hidden=view.read_only and bool(study.final_tests)),
        asking_again("study-open-again"),
    ]


def register(app: Dash, services: Services) -> None:
    @app.callback(
        Output("study-final", "children"),
        Output("study-invitation", "children"),
        Output("study-opening", "children"),
        Output("study-open", "disabled"),
        Output("study-tested", "disabled"),
        Output("study-open-again", "max_intervals"),
        Input("study-open", "n_clicks"),
        Input("study-open-again", "n_intervals"),
        State("study-tested", "value"),
        State("study-id", "data"),
        prevent_initial_call=True,
    )
    def open_test(clicks: object, rounds: object, model: object, id: object) -> tuple[Any, ...]:
        visitor = services.visitor()
        if not clicks or not ctx.triggered_id:
            return (no_update,) * 6
        try:
            pending = services.studies.open_test(visitor, str(id), str(model)[:300], _WAIT_SECONDS)
            if pending.state in ("queued", "running"):
                return no_update, no_update, progress(pending), True, True, once_more(rounds)
            study = services.studies.view(visitor, str(id)).progress.value
            if pending.error or study is None:
                raise InputError(pending.error)
        except InputError as error:
            return no_update, no_update, callout(str(error), tone="danger"), False, False, no_update
        return _results(study), _invitation(study), None, False, False, no_update

    @app.callback(
        Output("study-final-neighbours", "children"),
        Input("study-clicked", "data"),
        State("study-id", "data"),
        prevent_initial_call=True,
    )
    def neighbours(clicked: object, id: object) -> Children:
        study = services.studies.view(services.visitor(), str(id)).progress.value
        if study is None or not study.final_tests:
            return None
        test = study.final_tests[-1]
        return around(study, test.run, test.placement, clicked)


def _invitation(study: Study) -> str:
    if study.final_tests:
        return (
            f"{times_opened(study)} You can test another model, but choosing between models on "
            "these molecules spoils them as a test. Every opening is printed in the report."
        )
    return (
        f"{study.sealed.sum():,} molecules were set aside by {split_phrase(study.headline.name)} "
        "before any model was fitted. No score or plot so far has seen them. Settle on one model, "
        "then open the test set once: that score is the one to report. "
        + times_opened(study)
        * bool(study.openings)
    )


def _results(study: Study) -> list[Children]:
    """The latest opening in full, and the earlier ones as verdicts."""
    cards: list[Children] = []
    for test in reversed(study.final_tests):
        verdict = VerdictPanel(final_verdict(study, test), "Final test")
        details = [] if cards else [*errors(study, test.run, test.scores), POINTING]
        cards.append(card(markup(rendered([verdict, *details]))))
    return cards
