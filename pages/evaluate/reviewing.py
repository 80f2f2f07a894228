"""The page once there is data: its frame, and what fills the frame after each change."""

from dataclasses import dataclass, replace

from dash import dcc, html

from components.blocks import (
    Children,
    attributes,
    callout,
    card,
    link,
    page_header,
    progress,
    stepper,
)
from components.upload import upload
from core.errors import InputError
from pages.evaluate.account import account
from pages.evaluate.address import PATH, read_address
from pages.evaluate.choosing import retention
from pages.evaluate.controls import folded, setter
from pages.evaluate.data_step import data_step
from pages.evaluate.question_step import advanced, intended_use, own_model
from pages.services import Pending, Services, Source

_WAIT_SECONDS = 1.0


@dataclass(frozen=True)
class View:
    """The contents of the elements "evaluate-data", "evaluate-account" and so on."""

    data: Children = None
    account: Children = None
    use: Children = "This step opens once the data is ready."
    own: Children = None
    advanced: Children = None


def reviewing(services: Services, source: Source) -> list[Children]:
    about = f"{source.about} {source.credit}".strip() or retention(services.retention_days)
    actions = [
        setter("Undo my choices", clears=["*"]),
        link("Choose other data", PATH, "btn btn-secondary btn-sm"),
    ]
    second_file = [
        html.Span("Drop a file of predictions here"),
        html.Button("Choose a file", className="btn btn-secondary btn-sm"),
    ]
    own = folded(
        "I have my own model's predictions",
        "own",
        html.Div(id="evaluate-own", className="stack"),
        upload("evaluate-predictions", second_file, services.limits.file_bytes, "drop-zone small"),
        html.Small("A second file is joined by structure or id. It may hold the test rows only."),
        html.Div(id="evaluate-predictions-refusal"),
    )
    question = card(
        html.Div(id="evaluate-use"),
        html.Button(
            "Run the study", id="evaluate-run", className="btn btn-primary btn-lg", disabled=True
        ),
        html.Div(id="evaluate-run-refusal"),
        html.Div(
            [
                own,
                folded("Advanced", "advanced", html.Div(id="evaluate-advanced", className="stack")),
            ]
        ),
        title="Question",
        class_name="stack question",
    )
    data = card(
        html.Div(
            progress(Pending("running", label="Reading the file")),
            id="evaluate-progress",
            **attributes(aria_live="polite"),
        ),
        html.Div(id="evaluate-data", className="stack"),
        title="Data",
    )
    return [
        stepper(2, {1: PATH}),
        page_header(source.name, about, actions=actions),
        html.Div(
            [data, question, html.Div(id="evaluate-account")], className="evaluate-halves review"
        ),
        dcc.Store(id="evaluate-query"),
        dcc.Store(id="evaluate-start"),
        dcc.Store(id="evaluate-attached"),
        dcc.Interval(id="evaluate-again", interval=100, max_intervals=0),
    ]


def current_view(services: Services, query: object) -> tuple[View, bool] | Pending[object]:
    """The view and whether a study can start, or else how far the reading has come."""
    visitor = services.visitor()
    try:
        address = read_address(query)
        attached = address.prediction_file
        pending = services.sources.prepare(
            visitor, address.source, address.options, attached, _WAIT_SECONDS
        )
        if pending.state in ("queued", "running"):
            return pending
        if (prepared := pending.value) is None:
            raise InputError(pending.error or "The reading was stopped. Reload the page.")
        file_name = services.sources.attachment(visitor, attached).name if attached else None
    except InputError as error:
        return View(callout(str(error), tone="danger")), False
    view = View(
        data_step(prepared, address.options),
        account(prepared, address),
        own=own_model(prepared, file_name),
    )
    if prepared.dataset is None or prepared.shortfall:
        return view, False
    use = intended_use(prepared.dataset, address.settings)
    return replace(
        view, use=use, advanced=advanced(prepared, prepared.dataset, address.settings)
    ), True
