"""Examples and uploads: who may read them, and the datasets that they give."""

import re
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from app.examples import EXAMPLES, example_file
from app.jobs.codec import encode
from app.jobs.graph import digest
from app.services.work import Work
from app.store.database import DiskFullError
from app.store.folder import new_id
from app.store.records import FileKind, FileRecord, Store
from app.store.saved_study import load
from app.web.visitors import NO_COOKIE
from core.data.dataset import Dataset
from core.data.options import DataOptions, File, Limits
from core.data.prepare import Prepared, prepare
from core.errors import InputError
from core.tasks import Flow
from pages.services import NotFoundError, Pending, Source, Visitor
lazy from core.study import plan

EXAMPLE_SOURCES = {
    f"example:{key}": Source(
        f"example:{key}", example.name, "example", example.about, example.credit
    )
    for key, example in EXAMPLES.items()
}
READ_ONLY = "This was shared with you to read. Upload your own copy to change or evaluate it."
_NAME_LENGTH = 200

type Reading = tuple[str, Hashable, Callable[[], Flow[Prepared]]]  # scope, key and flow


def not_found(what: str) -> NotFoundError:
    return NotFoundError(
        f"There is no such {what} for this browser. It may have been deleted, or belong to "
        "another browser: a recovery code under My data brings it here."
    )


def require_cookie(visitor: Visitor) -> None:
    if visitor == NO_COOKIE:
        raise InputError(
            "Heldout needs a cookie to know which data is yours. "
            "Allow cookies for this site, then reload the page."
        )


class Seals(Protocol):
    def __call__(self, upload: FileRecord) -> tuple[Hashable, Callable[[Dataset], Dataset]]:
        """What is sealed now, and how to take it out of a dataset."""


class SiteSources:
    def __init__(self, store: Store, work: Work, limits: Limits, seals: Seals) -> None:
        self._store, self._work, self._limits, self._seals = store, work, limits, seals
        self._adding = threading.Lock()

    def upload(self, visitor: Visitor, file: File) -> Source:
        self._check_size(file)
        return self.find(visitor, self.keep(visitor, file, "upload").id)

    def attach(self, visitor: Visitor, source: str, file: File) -> str:
        self.find(visitor, source)
        self._check_size(file)
        return self.keep(visitor, file, "attachment", source).id

    def attachment(self, visitor: Visitor, attachment: str) -> File:
        return self._read(self.own_attachment(visitor, attachment))

    def available(self, visitor: Visitor) -> list[Source]:
        own = [file.id for file in self._store.files.where(owner=visitor) if file.id == file.source]
        shared = [source for _, source in self._store.invitations(visitor)]
        ids = dict.fromkeys([*own, *shared, *EXAMPLE_SOURCES])
        return [self._describe(visitor, id, self._store.files.get(id)) for id in ids]

    def find(self, visitor: Visitor, source: str) -> Source:
        return self._describe(visitor, source, self._readable(visitor, source))

    def prepare(
        self,
        visitor: Visitor,
        source: str,
        options: DataOptions,
        prediction_file: str | None = None,
        wait: float = 0,
    ) -> Pending[Prepared]:
        upload = self.evaluable(visitor, source)
        attached = self.own_attachment(visitor, prediction_file) if prediction_file else None
        scope, key, flow = self.reading(source, options, attached)
        pending = self._work.ask(visitor, scope, key, flow, wait)
        if pending.state == "done" and pending.value and (dataset := pending.value.dataset):
            # The user's own predictions may lie in the second file, and lessons need none.
            for_lessons = replace(options, predictions=()) if attached else options
            if upload and upload.options != for_lessons:
                with suppress(DiskFullError):
                    self._store.files.update(source, options=for_lessons)
            self._work.ahead(visitor, scope, key, lambda: plan.featurise(dataset))
        return pending

    def compute[T](
        self,
        visitor: Visitor,
        source: str,
        flow: Callable[..., Flow[T]],
        *arguments: Any,
        wait: float = 0,
    ) -> Pending[T]:
        upload = self._readable(visitor, source)
        options = (upload and upload.options) or DataOptions()
        read = self._work.ask(visitor, *self.reading(source, options), wait)
        if read.state != "done" or read.value is None:
            return Pending(read.state, None, read.label, place=read.place, error=read.error)
        if (dataset := read.value.dataset) is None:
            return Pending("failed", error=read.value.problem)
        sealed, unseal = self._seals(upload) if upload else (None, lambda whole: whole)
        key = options, sealed, flow, digest(encode(arguments))
        return self._work.ask(visitor, source, key, lambda: flow(unseal(dataset), *arguments), wait)

    def reading(
        self, source: str, options: DataOptions, attached: FileRecord | None = None
    ) -> Reading:
        """The job that prepares a source. It checks nobody's right to it."""

        def flow() -> Flow[Prepared]:
            if source in EXAMPLE_SOURCES:
                file = example_file(source.removeprefix("example:"))
            elif upload := self._store.files.get(source):
                file = self._read(upload)
                if upload.kind == "saved study":
                    return Prepared(options, load(file.content).study.dataset)
            else:
                raise not_found("file")
            second = self._read(attached) if attached else None
            return (yield from prepare(file, options, self._limits, second))

        return attached.id if attached else source, digest(encode(options)), flow

    def evaluable(self, visitor: Visitor, source: str) -> FileRecord | None:
        """The upload, or None for an example."""
        upload = self._readable(visitor, source)
        if upload and upload.owner != visitor:
            raise InputError(READ_ONLY)
        if upload and upload.kind == "saved study":
            raise InputError(
                "A saved study holds the cleaned data, not the file it came from. "
                "Upload that file to read it in another way or to start another study."
            )
        return upload

    def own_attachment(self, visitor: Visitor, attachment: str) -> FileRecord:
        record = self._store.files.get(attachment)
        if record is None or record.owner != visitor or record.kind != "attachment":
            raise not_found("file")
        self._store.files.touch(record)
        return record

    def keep(self, visitor: Visitor, file: File, kind: FileKind, source: str = "") -> FileRecord:
        """The same file, sent again, is the same record."""
        require_cookie(visitor)
        files, id = self._store.files, new_id()
        name = _printable(file.name)
        alike: dict[str, Any] = {
            "owner": visitor,
            "kind": kind,
            "name": name,
            "digest": digest(file.content),
        }
        with self._adding:
            for record in files.where(**alike):
                if record.source == (source or record.id) and files.folder.size(record.id):
                    files.touch(record)
                    return record
            self._store.check_room(visitor, len(file.content))
            record = FileRecord(id=id, source=source or id, size=len(file.content), **alike)
            files.folder.write(id, file.content)
            try:
                files.add(record)
            except DiskFullError:
                files.folder.delete(id)
                raise
        return record

    def _check_size(self, file: File) -> None:
        if len(file.content) > self._limits.file_bytes:
            raise InputError(
                f"The file is {len(file.content) / 1e6:,.1f} MB, over the limit of "
                f"{self._limits.file_bytes / 1e6:g} MB. "
                "Remove columns or rows that you do not need."
            )

    def _read(self, record: FileRecord) -> File:
        try:
            return File(record.name, self._store.files.folder.read(record.id))
        except FileNotFoundError:
            raise not_found("file") from None

    def _readable(self, visitor: Visitor, source: str) -> FileRecord | None:
        """The upload, or None for an example."""
        if isinstance(source, str) and source in EXAMPLE_SOURCES:
            return None
        upload = self._store.files.get(source)
        if upload is None or upload.kind == "attachment":
            raise not_found("dataset")
        if upload.owner != visitor and not self._store.is_guest(visitor, upload.owner, source):
            raise not_found("dataset")
        self._store.files.touch(upload)
        return upload

    def _describe(self, visitor: Visitor, source: str, upload: FileRecord | None) -> Source:
        if upload is None:
            return EXAMPLE_SOURCES[source]
        return Source(source, upload.name, "own" if upload.owner == visitor else "shared")


def _printable(name: str) -> str:
    """A file's own name, without its folder. The end is kept, since it tells the format."""
    name = re.split(r"[/\\]", name)[-1][-_NAME_LENGTH:]
    return "".join(letter if letter.isprintable() else " " for letter in name).strip() or "data"
