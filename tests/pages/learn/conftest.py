"""The lessons on the real examples, with flows run in this process."""

from functools import cache
from types import SimpleNamespace

import pytest

from app.examples import example_file
from app.services.sources import EXAMPLE_SOURCES
from core.data.options import DataOptions, Limits
from core.data.prepare import prepare
from pages.learn.frame.data import Datasets
from pages.learn.frame.frames import frame_of
from pages.services import NotFoundError, Pending, Source
from tests.studying import run_once


class Sources:
    def __init__(self):
        self.uploads = {}  # id -> File
        self.prepared = cache(self._prepared)
        self.computed = cache(self._computed)

    def find(self, visitor, source):
        if source in self.uploads:
            return Source(source, self.uploads[source].name, "own")
        if source not in EXAMPLE_SOURCES:
            raise NotFoundError("No such dataset.")
        return EXAMPLE_SOURCES[source]

    def prepare(self, visitor, source, options, wait=0):
        return Pending("done", self.prepared(source, options))

    def compute(self, visitor, source, flow, *arguments, wait=0):
        return Pending("done", self.computed(source, flow, arguments))

    def _prepared(self, source, options):
        file = self.uploads.get(source) or example_file(source.removeprefix("example:"))
        return run_once(prepare(file, options, Limits(), None))

    def _computed(self, source, flow, arguments):
        return run_once(flow(self.prepared(source, DataOptions()).dataset, *arguments))


@pytest.fixture(scope="session")
def services():
    return SimpleNamespace(sources=Sources(), visitor=lambda: "student")


@pytest.fixture(scope="session")
def data_for(services):
    datasets = Datasets(services)

    def data_for(view, source=""):
        return view.needs and datasets.choose(view.needs, "student", source, 0)[0]

    return data_for


@pytest.fixture(scope="session")
def draw(data_for):
    """`draw(view, source, control=value, ...)`: the frame, with defaults for the other controls."""
    return lambda view, source="", /, **values: frame_of(
        view, view.defaults | values, data_for(view, source)
    )


@pytest.fixture(scope="session")
def stats(draw):
    """Like `draw`, but gives the headline numbers by label, as the page writes them."""
    return lambda *where, **values: {
        stat.label: stat.value for stat in draw(*where, **values).stats
    }
