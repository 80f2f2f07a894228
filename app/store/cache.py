"""Task results on disk. Any of them can be computed again, so any may be evicted."""

import shutil
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.jobs.graph import ResultCache
from app.store.database import Database, DiskFullError
from app.store.folder import Folder

_LEAVE_FREE = 200_000_000  # bytes of disk, for what cannot be computed again
_BLOCK = 4096  # the least that a file takes


class DiskCache(ResultCache):
    """A result belongs to every scope (an upload, a study) that asked for it, and goes with the
    last of them."""

    def __init__(self, db: Database, folder: Folder, budget: float) -> None:
        self._db, self._folder, self._budget = db, folder, budget
        self._lock = threading.RLock()
        self._in_use: Counter[str] = Counter()
        sizes: dict[str, int] = {row["key"]: row["size"] for row in db.run("SELECT * FROM cached")}
        folder.keep_only(sizes)
        # A power cut can leave a file short.
        self._sizes = {key: size for key, size in sizes.items() if folder.size(key) == size}
        self._total = sum(size + _BLOCK for size in self._sizes.values())

    @contextmanager
    def using(self, scope: str) -> Iterator[None]:
        with self._lock:
            self._in_use[scope] += 1
        try:
            yield
        finally:
            with self._lock:
                self._in_use -= Counter([scope])

    def adopt(self, scope: str, key: str) -> int | None:
        with self._lock:
            size = self._sizes.get(key)
            if size is None or self._folder.size(key) != size:
                return None
            with suppress(DiskFullError):
                self._record(scope, key, size)
            return size

    def keep(self, scope: str, key: str, data: bytes) -> bool:
        if self.adopt(scope, key) is not None:
            return True
        try:
            if not self._make_room(len(data)):
                return False
            self._folder.write(key, data, durable=False)
            with self._lock:
                self._record(scope, key, len(data))
                self._total += 0 if key in self._sizes else len(data) + _BLOCK
                self._sizes[key] = len(data)
        except DiskFullError, FileNotFoundError:
            self._folder.delete(key)
            return False
        return True

    def read(self, key: str) -> bytes:
        return self._folder.read(key)

    def forget(self, scope: str) -> None:
        with self._lock:
            for (key,) in self._db.run(
                "SELECT key FROM cached AS mine WHERE scope = ? AND NOT EXISTS "
                "(SELECT 1 FROM cached WHERE key = mine.key AND scope != mine.scope)",
                scope,
            ):
                self._folder.delete(key)
                if key in self._sizes:
                    self._total -= self._sizes.pop(key) + _BLOCK
            self._db.run("DELETE FROM cached WHERE scope = ?", scope)

    def _record(self, scope: str, key: str, size: int) -> None:
        self._db.run("REPLACE INTO cached VALUES (?, ?, ?, ?)", key, scope, size, time.time())

    def _fits(self, size: int) -> bool:
        free = shutil.disk_usage(self._folder.path).free
        return self._total + size <= self._budget and free - size > _LEAVE_FREE

    def _make_room(self, size: int) -> bool:
        with self._lock:
            if self._fits(size):
                return True
            if size > self._budget:
                return False
            for (scope,) in self._db.run("SELECT scope FROM cached GROUP BY 1 ORDER BY max(used)"):
                if scope not in self._in_use:
                    self.forget(scope)
                    if self._fits(size):
                        return True
            return False
