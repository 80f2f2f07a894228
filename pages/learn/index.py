"""`/learn`: the whole course, and the paths through it."""

from dash import html, register_page

from components.blocks import card, page_header
from pages.learn.course import LESSONS, PATHS, Path, number_of
from pages.learn.frame.lesson import Lesson
from pages.learn.frame.page import course_link

LEDE = (
    "Each lesson asks one question and gives you a figure to answer it with. "
    "You need a little chemistry and no statistics."
)


def register() -> None:
    register_page(__name__, path="/learn", title="Learn · Heldout", description=LEDE, layout=layout)


def layout(**_: object) -> html.Div:
    glossary = course_link("Glossary", "/learn/glossary", "btn btn-secondary")
    return html.Div(
        [
            page_header("Learn to evaluate a model", LEDE, actions=glossary),
            html.Div([_path(name, path) for name, path in PATHS.items()], className="columns"),
            html.H2("The whole course", className="mt-5 mb-3"),
            html.Ol([_entry(lesson) for lesson in LESSONS], className="course columns"),
        ]
    )


def _path(name: str, path: Path) -> html.Section:
    first = f"{path.lessons[0].path}?path={name}"
    steps = [
        html.Li(
            course_link(lesson.title, f"{lesson.path}?path={name}"), value=str(number_of(lesson))
        )
        for lesson in path.lessons
    ]
    buttons = [
        course_link("Start", first, "btn btn-primary", aria_label=f"Start {path.title}"),
        course_link(
            "Present", f"{first}&present=1", "btn btn-secondary", aria_label=f"Present {path.title}"
        ),
    ]
    return card(
        html.P("Fits one lecture", className="eyebrow"),
        html.H2(path.title),
        html.P(path.about, className="muted"),
        html.Ol(steps),
        html.Div(buttons, className="cluster"),
        class_name="path",
    )


def _entry(lesson: Lesson) -> html.Li:
    words = [html.Strong(lesson.title), html.Span(lesson.question, className="muted")]
    return html.Li(course_link(words, lesson.path, "panel"))
