"""`/learn/glossary`: the terms that the lessons define."""

from dash import get_relative_path, html, register_page
from markupsafe import Markup

from components.blocks import markup, page_header
from components.lesson.prose import slug_of
from pages.learn.course import number_of, renderer, terms
from pages.learn.frame.page import course_link

_ENTRY = Markup('<div id="{}"><dt>{}</dt><dd>{} <span class="taught">{}</span></dd></div>')


def register() -> None:
    register_page(__name__, path="/learn/glossary", title="Glossary · Heldout", layout=layout)


def layout(**_: object) -> html.Div:
    prose = renderer(get_relative_path("/"))
    entries = Markup().join(
        _ENTRY.format(
            slug_of(term.title),
            term.title,
            prose.inline(term.body),
            prose.inline(f"[Lesson {number_of(lesson)}: {lesson.title}]({lesson.path})"),
        )
        for term, lesson in terms()
    )
    back = course_link("All lessons", "/learn", "btn btn-secondary")
    return html.Div(
        [
            page_header("Glossary", "Each term links to the lesson that shows it.", actions=back),
            markup(Markup('<dl class="glossary">{}</dl>').format(entries)),
        ]
    )
