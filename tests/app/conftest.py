from contextlib import closing, contextmanager

import pytest

from app.services import work
from app.services.site import SiteServices
from app.settings import Settings
from tests.app.errands import held_at
lazy from core.study import plan


@pytest.fixture(scope="session")
def open_services():
    @contextmanager
    def opened(folder, **settings):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(work, "FITTING_LIBRARIES", ())  # a test's workers load what they use
            services = SiteServices(Settings(**{"data_dir": folder, "workers": 1} | settings))
        with closing(services):
            yield services

    return opened


@pytest.fixture(scope="session")
def services(open_services, tmp_path_factory):
    """Shared between tests, each of which comes as a visitor of its own."""
    with open_services(tmp_path_factory.mktemp("store"), max_visitor_studies=2) as services:
        yield services


@pytest.fixture
def owner(request):
    return request.node.nodeid


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """Studies cannot finish until this file exists."""
    path = tmp_path / "gate"
    monkeypatch.setattr(plan, "run_study", held_at(path, plan.run_study))
    yield path
    path.touch()
