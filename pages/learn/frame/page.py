"""A lesson's page, put together from its Markdown and its views."""

import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dash import get_relative_path, html
from markupsafe import Markup

from components.blocks import Children, attributes, markup
from components.figures.style import CONFIG
from components.lesson.prose import Renderer
from pages.learn.frame import passages
from pages.learn.frame.lesson import MAIN, Lesson
from pages.learn.frame.stage import stage
from pages.services import Source

_SHARE = Markup(
    '<dialog class="share panel" aria-label="Share this view"><h2>Share this view</h2>'
    '<img alt="QR code of the link"><p class="muted" data-share-note></p>'
    '<input type="text" class="form-control" readonly aria-label="Link">'
    '<label><input type="checkbox"> Homework: hide the answers and solutions</label>'
    '<form method="dialog" class="cluster">'
    '<button type="button" class="btn btn-primary" data-copy-link>Copy the link</button>'
    '<button class="btn btn-secondary" autofocus>Close</button></form></dialog>'
)
_NAME = Markup(
    '<label class="written">Homework. Your answers stay in this browser; print the page to hand '
    'them in. Your name <input type="text" class="form-control" data-answer="name"></label>'
)


def course_link(children: Children, path: str, class_name: str = "", **more: object) -> html.A:
    """A link that takes the chosen dataset, path and mode along (assets/lesson-page.js)."""
    href = get_relative_path(path)
    return html.A(children, href=href, className=class_name, **attributes(data_visit="", **more))


@dataclass(frozen=True)
class Place:
    """Where a lesson stands on the path that the reader is following."""

    label: str
    previous: Lesson | None
    next: Lesson | None


@dataclass(frozen=True)
class LessonPage:
    lesson: Lesson
    place: Place
    query: Mapping[str, object]
    sources: Sequence[Source]
    prose: Renderer

    @property
    def is_homework(self) -> bool:
        return self.query.get("homework") == "1"

    def layout(self) -> html.Article:
        return html.Article(
            [self._header(), *self._body(), self._pager(), markup(_SHARE)],
            className="lesson",
            key=secrets.token_hex(4),  # so that React never reuses what the scripts have filled
            **attributes(data_lesson=self.lesson.slug, data_config=json.dumps(CONFIG)),
        )

    def _header(self) -> html.Header:
        lesson = self.lesson
        tools = [
            html.Button(label, className="btn btn-secondary btn-sm", **attributes(data_tool=tool))
            for tool, label in (("present", "Present"), ("share", "Share"), ("print", "Print"))
        ]
        words = [
            html.P(
                [course_link(self.place.label, "/learn"), f" · {lesson.title}"], className="eyebrow"
            ),
            html.H1(lesson.question),
            html.P(f"You will be able to {lesson.goal}.", className="goal muted"),
        ]
        name = markup(_NAME, "homework") if self.is_homework else None
        return html.Header([html.Div(words), html.Div(tools, className="cluster no-print"), name])

    def _body(self) -> Iterator[Children]:
        yield self._experiment(MAIN, "")
        exercises = 0
        for block in self.lesson.blocks:
            match block.kind:
                case "text":
                    yield markup(self.prose.html(block.body), "prose")
                case "view":
                    yield self._experiment(block.title, block.body)
                case "folded":
                    yield markup(passages.folded(block, self.prose), "prose")
                case "code":
                    uses_data = self.lesson.view(block.title).needs is not None
                    yield markup(passages.code(block, uses_data=uses_data), "prose")
                case "exercise":
                    exercises += 1
                    asked = passages.exercise(
                        block, exercises, self.prose, homework=self.is_homework
                    )
                    yield markup(asked, "prose")
                case "guess" | "term":
                    pass  # shown with its view, and in the glossary
                case _:
                    raise ValueError(f"{self.lesson.slug} has a block of unknown kind {block.kind}")

    def _experiment(self, name: str, introduction: str) -> html.Section:
        guesses = [
            markup(passages.guess(block, self.prose, homework=self.is_homework))
            for block in self.lesson.blocks
            if (block.kind, block.title) == ("guess", name)
        ]
        return html.Section(
            [
                markup(self.prose.html(introduction), "prose introduction")
                if introduction
                else None,
                *guesses,
                stage(self.lesson, self.lesson.view(name), self.query, self.sources),
            ],
            className="experiment",
            **attributes(data_experiment=name),
        )

    def _pager(self) -> html.Nav:
        def to(lesson: Lesson | None, rel: str, word: str) -> html.A:
            if lesson is None:
                return course_link([html.Small("Back to"), "All lessons"], "/learn", "panel")
            return course_link([html.Small(word), lesson.title], lesson.path, "panel", rel=rel)

        steps = [
            html.Button("←", **attributes(data_step="-1", aria_label="Previous view")),
            html.Span(className="position"),
            html.Button("→", **attributes(data_step="1", aria_label="Next view")),
        ]
        return html.Nav(
            [
                to(self.place.previous, "prev", "Previous"),
                html.Div(steps, className="slides"),
                to(self.place.next, "next", "Next"),
            ],
            className="pager no-print",
            **attributes(aria_label="Lessons"),
        )
