"""Whose files and studies there are, and where their bytes lie."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import msgspec

from app.settings import MB, Settings
from app.store.database import Database, DiskFullError
from app.store.folder import Folder
from core.data.options import DataOptions
from core.errors import InputError
from core.study.settings import StudySettings
from pages.services import State

type FileKind = Literal["upload", "attachment", "saved study"]

_MOST_ITEMS = 1000  # for one visitor, however small they are
_TOUCH_SECONDS = 3600


@dataclass(frozen=True)
class FileRecord:
    id: str
    owner: str
    kind: FileKind
    source: str  # its own id, unless it is an attachment
    name: str
    size: int
    digest: str
    options: DataOptions | None = None  # the last that gave a dataset
    created: float = field(default_factory=time.time)
    used: float = field(default_factory=time.time)


@dataclass(frozen=True)
class StudyRecord:
    id: str
    owner: str
    source: str
    options: DataOptions
    settings: StudySettings
    attachment: str | None  # the file of predictions
    attachment_name: str | None
    data_key: str
    state: State = "running"
    error: str = ""
    saved_fraction: float | None = None  # how much of the study its file holds, if it has one
    opened: int = 0  # final tests
    revision: int = 0  # of its file
    size: int = 0
    created: float = field(default_factory=time.time)
    used: float = field(default_factory=time.time)


def _to_column(value: Any) -> Any:
    is_json = isinstance(value, dict | DataOptions | StudySettings)
    return msgspec.json.encode(value).decode() if is_json else value


class Table[R: (FileRecord, StudyRecord)]:
    def __init__(self, db: Database, name: str, record: type[R], folder: Folder) -> None:
        self._db, self._name, self.folder = db, name, folder
        self._record: type[R] = record
        folder.keep_only({row["id"] for row in db.run(f"SELECT id FROM {name}")})

    def where(self, **equal: Any) -> list[R]:
        """Newest first."""
        conditions = " AND ".join(f"{column} IS ?" for column in equal)
        return self._select(conditions, *map(_to_column, equal.values()))

    def get(self, id: str) -> R | None:
        return next(iter(self.where(id=id)), None) if _is_id(id) else None

    def unused_since(self, moment: float) -> list[R]:
        return self._select("used < ?", moment)

    def add(self, record: R) -> None:
        row = asdict(record)
        sql = f"INSERT INTO {self._name} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        self._db.run(sql, *map(_to_column, row.values()))

    def update(self, id: str, **changes: Any) -> None:
        sql = f"UPDATE {self._name} SET {', '.join(f'{column} = ?' for column in changes)}"
        self._db.run(f"{sql} WHERE id = ?", *map(_to_column, changes.values()), id)

    def touch(self, record: R) -> None:
        if record.used < time.time() - _TOUCH_SECONDS:
            with suppress(DiskFullError):
                self.update(record.id, used=time.time())

    def delete(self, id: str) -> None:
        self.folder.delete(id)  # first, since on a full disk the database needs the room
        self._db.run(f"DELETE FROM {self._name} WHERE id = ?", id)

    def _select(self, conditions: str, *parameters: Any) -> list[R]:
        sql = f"SELECT * FROM {self._name} WHERE {conditions} ORDER BY created DESC"
        rows = [dict(row) for row in self._db.run(sql, *parameters)]
        for row in rows:
            for column in ("options", "settings"):
                if row.get(column):
                    row[column] = msgspec.json.decode(row[column])
        return [msgspec.convert(row, self._record) for row in rows]


def _is_id(id: object) -> bool:
    return isinstance(id, str) and len(id) == 32 and id.isascii()


class Store:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        root = settings.data_dir
        self.db = Database(root)
        self.files = Table(self.db, "files", FileRecord, Folder(root / "files"))
        self.studies = Table(self.db, "studies", StudyRecord, Folder(root / "studies"))

    def usage(self, owner: str | None = None) -> tuple[int, int]:
        """Items and bytes, of one owner or of all."""
        ((items, size),) = self.db.run(
            "SELECT count(*), total(size) FROM "
            "(SELECT owner, size FROM files UNION ALL SELECT owner, size FROM studies) "
            "WHERE owner = coalesce(?, owner)",
            owner,
        )
        return items, int(size)

    def check_room(self, owner: str, size: int) -> None:
        items, used = self.usage(owner)
        allowed = self._settings.max_visitor_mb
        if used + size > allowed * MB or items >= _MOST_ITEMS:
            limit = f"{_MOST_ITEMS:,} items" if items >= _MOST_ITEMS else f"{allowed:g} MB"
            raise InputError(
                f"This would take you past the {limit} that one visitor may keep here. "
                "Delete something under My data, then try again."
            )
        if self.usage()[1] + size > self._settings.max_storage_mb * MB:
            raise InputError(
                "This site's storage is full. Delete something under My data, "
                "or tell whoever runs the site."
            )

    def count_opening(self, study: StudyRecord, look: str) -> None:
        self.db.run("REPLACE INTO openings VALUES (?, ?, ?)", study.owner, study.data_key, look)

    def openings(self, study: StudyRecord) -> int:
        sql = "SELECT count(*) FROM openings WHERE owner = ? AND data_key = ?"
        return int(self.db.one(sql, study.owner, study.data_key))

    def is_guest(self, visitor: str, owner: str, source: str) -> bool:
        return (owner, source) in self.invitations(visitor)

    def invitations(self, visitor: str) -> list[tuple[str, str]]:
        """The owner and source of each link that this visitor has followed."""
        sql = "SELECT owner, source FROM guests JOIN links USING (token) WHERE visitor = ?"
        return [(owner, source) for owner, source in self.db.run(sql, visitor)]

    def hand_over(self, old: str, new: str) -> None:
        with self.db.transaction():
            # A link to one's studies of an example would come to show the other's too.
            self.db.run("DELETE FROM links WHERE owner = ? AND source LIKE 'example:%'", old)
            for table in ("files", "studies", "openings", "links"):
                self.db.run(f"UPDATE OR REPLACE {table} SET owner = ? WHERE owner = ?", new, old)
            self.db.run("UPDATE OR REPLACE guests SET visitor = ? WHERE visitor = ?", new, old)
