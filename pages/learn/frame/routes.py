"""What assets/lesson-*.js asks the server for: frames, a QR code and a view's table."""

import csv
import io
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from dash import Dash
from flask import Response, abort, request
from msgspec import Meta, Struct
lazy import segno

from components.blocks import progress_words
from components.lesson.controls import Ladder, Slider
from core.errors import InputError
from core.lessons.sample import DESCRIPTORS, Sample
from pages.learn.frame.data import Data, Datasets, NotReadyError
from pages.learn.frame.frames import Frames, changes
from pages.learn.frame.lesson import Lesson, View
from pages.services import Services

MOST_AHEAD = 40
LONGEST_REQUEST = 20_000
WAIT_SECONDS = 0.15  # brief, since a waiting request holds one of the server's threads


class Wanted(Struct):
    lesson: str
    view: str
    data: Annotated[str, Meta(max_length=200)] = ""
    values: dict[str, Any] = msgspec.field(default_factory=dict)
    slider: str = ""
    stops: Annotated[list[str], Meta(max_length=MOST_AHEAD)] = msgspec.field(default_factory=list)


class Shared(Struct):
    url: Annotated[str, Meta(max_length=2000, pattern=r"^https?://[!-~]+$")]


class Routes:
    def __init__(self, services: Services, lessons: Sequence[Lesson]) -> None:
        self._services = services
        self._views = {
            (lesson.slug, view.name): view for lesson in lessons for view in lesson.views
        }
        self.datasets = Datasets(services)
        self.frames = Frames()

    def register(self, app: Dash) -> None:
        for name, answer in (("frames", self._frames), ("table", self._table), ("qr", _qr_code)):
            rule = f"{app.config.routes_pathname_prefix}learn/{name}"
            app.server.add_url_rule(rule, f"learn-{name}", answer, methods=["POST"])

    def _frames(self) -> Response:
        wanted = _body(Wanted)
        try:
            reply = self._reply(wanted)
        except NotReadyError as waiting:
            words = ", ".join(filter(None, progress_words(waiting.pending)))
            reply = {"waiting": f"{words}…"}
        except InputError as error:
            reply = {"problem": str(error)}
        return Response(msgspec.json.encode(reply), mimetype="application/json")

    def _reply(self, wanted: Wanted) -> dict[str, Any]:
        view, data, notice = self._open(wanted)
        values = view.read(wanted.values)
        base = self.frames.one(view, values, data)
        settings = [
            values | {control.name: control.read(stop)}
            for control in view.controls
            if control.name == wanted.slider and isinstance(control, Slider | Ladder)
            for stop in wanted.stops
        ]
        ahead = self.frames.ahead(view, settings, data) if settings else []
        return {
            "frame": changes(base, {}),
            "ahead": [changes(parts, base) for parts in ahead],
            "source": data and {"id": data.source.id, "credit": data.source.credit},
            "notice": notice,
        }

    def _table(self) -> Response:
        try:
            _, data, _ = self._open(_body(Wanted))
        except NotReadyError, InputError:
            abort(409)
        if data is None:
            abort(404)
        return Response(table_of(data.sample), mimetype="text/csv")

    def _open(self, wanted: Wanted) -> tuple[View, Data | None, str]:
        view = self._views.get((wanted.lesson, wanted.view)) or abort(404)
        if view.needs is None:
            return view, None, ""
        visitor = self._services.visitor()
        return view, *self.datasets.choose(view.needs, visitor, wanted.data, WAIT_SECONDS)


def table_of(sample: Sample) -> str:
    """The numbers that a view's script reads. Users' names stay out of the spreadsheet."""
    text = io.StringIO()
    rows = zip(sample.smiles, *sample.descriptors.T.tolist(), sample.values.tolist(), strict=True)
    csv.writer(text).writerows([("smiles", *DESCRIPTORS, "measured"), *rows])
    return text.getvalue()


def _qr_code() -> Response:
    code = segno.make(_body(Shared).url, error="L", micro=False)
    drawing = io.BytesIO()
    code.save(drawing, kind="svg", light="white", omitsize=True)
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


def _body[T](kind: type[T]) -> T:
    request.max_content_length = LONGEST_REQUEST
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except msgspec.DecodeError, UnicodeDecodeError:
        abort(400)
