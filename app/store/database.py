"""The SQLite file: its schema, and one connection that all threads share."""

import errno
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.errors import InputError

# Never edit a step that has been released: add another. `user_version` counts those applied.
SCHEMA_STEPS = (
    """
    CREATE TABLE files (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, kind TEXT NOT NULL, source TEXT NOT NULL,
        name TEXT NOT NULL, size INTEGER NOT NULL, digest TEXT NOT NULL, options TEXT,
        created REAL NOT NULL, used REAL NOT NULL
    );
    CREATE INDEX files_by_owner ON files (owner, source);
    CREATE TABLE studies (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, source TEXT NOT NULL, options TEXT NOT NULL,
        settings TEXT NOT NULL, attachment TEXT, attachment_name TEXT, state TEXT NOT NULL,
        error TEXT NOT NULL, saved_fraction REAL, opened INTEGER NOT NULL,
        revision INTEGER NOT NULL, size INTEGER NOT NULL, data_key TEXT NOT NULL,
        created REAL NOT NULL, used REAL NOT NULL
    );
    CREATE INDEX studies_by_owner ON studies (owner, source);
    CREATE TABLE openings (
        owner TEXT NOT NULL, data_key TEXT NOT NULL, look TEXT NOT NULL,
        PRIMARY KEY (owner, data_key, look)
    );
    CREATE TABLE links (
        token TEXT PRIMARY KEY, owner TEXT NOT NULL, source TEXT NOT NULL
    );
    CREATE TABLE guests (
        visitor TEXT NOT NULL, token TEXT NOT NULL REFERENCES links ON DELETE CASCADE,
        PRIMARY KEY (visitor, token)
    );
    CREATE TABLE cached (
        key TEXT NOT NULL, scope TEXT NOT NULL, size INTEGER NOT NULL, used REAL NOT NULL,
        PRIMARY KEY (key, scope)
    );
    CREATE INDEX cached_by_scope ON cached (scope);
    """,
)


class DiskFullError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The server's disk is full, so this could not be saved. Nothing already saved is "
            "harmed. Delete something under My data, or tell whoever runs this site."
        )


@contextmanager
def reporting_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise DiskFullError from None
        raise
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise DiskFullError from None
        raise


class Database:
    def __init__(self, folder: Path) -> None:
        self._lock = threading.RLock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = folder / "heldout.sqlite"
            path.touch(0o600)
            self._db = sqlite3.connect(path, timeout=2, check_same_thread=False, autocommit=True)
            self._db.executescript(
                # The exclusive lock keeps a second server out. It goes with the process.
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; "
                "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON"
            )
            self._upgrade(folder)
        except (OSError, sqlite3.Error) as error:
            is_locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            cause = "another Heldout is using it" if is_locked else error
            raise InputError(
                f"Cannot keep data in {folder}: {cause}. Set HELDOUT_DATA_DIR to another folder."
            ) from None
        self._db.row_factory = sqlite3.Row

    def _upgrade(self, folder: Path) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(SCHEMA_STEPS):
            self._db.close()
            raise InputError(f"A newer Heldout wrote the data in {folder}. Upgrade this one.")
        for number, step in enumerate(SCHEMA_STEPS[version:], version + 1):
            self._db.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")

    def run(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        with self._lock, reporting_full_disk():
            return self._db.execute(sql, parameters).fetchall()

    def one(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, if there is one."""
        rows = self.run(sql, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            self.run("BEGIN")
            try:
                yield
                self.run("COMMIT")
            finally:
                if self._db.in_transaction:
                    self.run("ROLLBACK")

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the write-ahead log."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()
