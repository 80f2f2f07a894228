"""`/learn`: the course."""

from functools import partial

from dash import Dash, get_relative_path, html, register_page

from core.errors import InputError
from pages.learn import glossary, index
from pages.learn.course import LESSONS, place_of, renderer
from pages.learn.frame.data import NotReadyError
from pages.learn.frame.lesson import MAIN, Lesson
from pages.learn.frame.page import LessonPage
from pages.learn.frame.routes import Routes
from pages.services import Services

WARM_UP_SECONDS = 60
NOBODY = "warm-up"  # a visitor whom no browser can be

_ROUTES: dict[Services, Routes] = {}  # how `warm_up` finds the site that it is to warm


def register(app: Dash, services: Services) -> None:
    _ROUTES[services] = Routes(services, LESSONS)
    _ROUTES[services].register(app)
    index.register()
    glossary.register()
    for lesson in LESSONS:
        register_page(
            f"{__name__}.{lesson.slug}",
            path=lesson.path,
            title=f"{lesson.title} · Heldout",
            description=lesson.question,
            layout=partial(_layout, lesson, services),
        )


def warm_up(services: Services) -> None:
    """Draw every view as a visitor first sees it. This blocks, so give it a thread."""
    routes = _ROUTES[services]
    views = [view for lesson in LESSONS for view in lesson.views]
    for view in sorted(views, key=lambda view: (view.needs is not None, view.name != MAIN)):
        try:
            data = None
            if view.needs:
                data, _ = routes.datasets.choose(view.needs, NOBODY, "", WARM_UP_SECONDS)
            routes.frames.one(view, view.defaults, data)
        except NotReadyError, InputError:
            continue  # the first visitor to open the view will be told


def _layout(lesson: Lesson, services: Services, /, **query: object) -> html.Article:
    sources = services.sources.available(services.visitor())
    place = place_of(lesson, query.get("path"))
    return LessonPage(lesson, place, query, sources, renderer(get_relative_path("/"))).layout()
