"""All the services of one running site."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing

from app.services.keeping import SiteMyData, SiteSharing
from app.services.runs import Runs
from app.services.sources import SiteSources
from app.services.studies import SiteStudies
from app.services.work import Work, open_queue, unhurried
from app.settings import MB, Settings
from app.store.cache import DiskCache
from app.store.folder import Folder
from app.store.records import Store
from app.web.visitors import present_secret, visitor_of
from pages.services import Services, Visitor

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 3600


class SiteServices:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.retention_days = settings.retention_days
        self._closed = threading.Event()
        with ExitStack() as opened:
            self._store = store = Store(settings)
            opened.callback(store.db.close)
            folder = Folder(settings.data_dir / "cache")
            cache = DiskCache(store.db, folder, settings.max_cache_mb * MB)
            self._queue = opened.enter_context(open_queue(settings, cache))
            work = opened.enter_context(closing(Work(self._queue, cache)))
            runs = opened.enter_context(closing(Runs(store, work)))
            self.sources = SiteSources(store, work, self.limits, runs.seals)
            self.studies = SiteStudies(store, work, runs, self.sources, settings)
            self._opened = opened.pop_all()
        self.sharing = SiteSharing(store, self.sources)
        self.my_data = SiteMyData(store, work, runs, self.sources, self.studies, settings)
        if settings.retention_days:
            threading.Thread(target=self._sweep, args=[self.retention_days], daemon=True).start()

    def visitor(self) -> Visitor:
        return visitor_of(present_secret())

    def in_background(self, chore: Callable[[Services], object]) -> None:
        """Its jobs give way to any visitor's."""

        def run() -> None:
            unhurried.set(True)
            self._attempt(lambda: chore(self))

        threading.Thread(target=run, daemon=True).start()

    def is_healthy(self) -> bool:
        return self._queue.is_healthy() and self._store.db.one("SELECT 1") == 1

    def close(self) -> None:
        self._closed.set()
        self._opened.close()

    def _sweep(self, days: float) -> None:
        while not self._closed.is_set():
            self._attempt(lambda: self.my_data.delete_unused(days))
            self._closed.wait(_SWEEP_SECONDS)

    def _attempt(self, chore: Callable[[], object]) -> None:
        try:
            chore()
        except Exception:
            if not self._closed.is_set():
                log.exception("A background chore failed")
