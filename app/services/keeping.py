"""What a visitor keeps: listing, sharing, recovering and deleting it."""

import secrets
import time
from pathlib import PurePath

from app.services.runs import Runs
from app.services.sources import EXAMPLE_SOURCES, READ_ONLY, SiteSources, not_found, require_cookie
from app.services.studies import SiteStudies
from app.services.work import Work
from app.settings import MB, Settings
from app.store.records import FileRecord, Store
from app.store.saved_study import SUFFIX
from app.web import visitors
from core.data.options import File
from core.errors import InputError
from pages.services import Holding, KeptFile, KeptStudy, NotFoundError, Source, Visitor


def _kept(file: FileRecord) -> KeptFile:
    return KeptFile(file.id, file.name, file.size, file.created, file.kind == "saved study")


def _studies(store: Store, owner: Visitor, source: Source) -> tuple[KeptStudy, ...]:
    return tuple(
        KeptStudy(study.id, study.options, study.settings, study.state, study.size, study.created)
        for study in store.studies.where(owner=owner, source=source.id)
    )


class SiteSharing:
    def __init__(self, store: Store, sources: SiteSources) -> None:
        self._store, self._sources = store, sources

    def token(self, visitor: Visitor, source: str) -> str | None:
        self._check_own(visitor, source)
        sql = "SELECT token FROM links WHERE owner = ? AND source = ?"
        token: str | None = self._store.db.one(sql, visitor, source)
        return token

    def share(self, visitor: Visitor, source: str) -> str:
        require_cookie(visitor)
        with self._store.db.transaction():
            token = self.token(visitor, source) or secrets.token_urlsafe(16)
            self._store.db.run(
                "INSERT OR IGNORE INTO links VALUES (?, ?, ?)", token, visitor, source
            )
        return token

    def revoke(self, visitor: Visitor, source: str) -> None:
        self._check_own(visitor, source)
        self._store.db.run("DELETE FROM links WHERE owner = ? AND source = ?", visitor, source)

    def accept(self, visitor: Visitor, token: str) -> Holding:
        require_cookie(visitor)
        sql = "SELECT owner, source FROM links WHERE token = ?"
        for owner, id in self._store.db.run(sql, str(token)[:100]):
            self._store.db.run("INSERT OR IGNORE INTO guests VALUES (?, ?)", visitor, token)
            source = self._sources.find(visitor, id)
            return Holding(source, None, (), _studies(self._store, owner, source))
        raise NotFoundError("This link has been revoked, or is incomplete. Ask for a new one.")

    def _check_own(self, visitor: Visitor, source: str) -> None:
        if self._sources.find(visitor, source).kind == "shared":
            raise InputError(READ_ONLY)


class SiteMyData:
    def __init__(
        self,
        store: Store,
        work: Work,
        runs: Runs,
        sources: SiteSources,
        studies: SiteStudies,
        settings: Settings,
    ) -> None:
        self._store, self._work, self._runs = store, work, runs
        self._sources, self._studies, self._settings = sources, studies, settings

    def holdings(self, visitor: Visitor) -> list[Holding]:
        files = self._store.files.where(owner=visitor)
        hosts = {source: owner for owner, source in self._store.invitations(visitor)}
        links = self._store.db.run("SELECT source FROM links WHERE owner = ?", visitor)
        linked = {row["source"] for row in links}
        holdings = [
            Holding(
                source,
                next((_kept(file) for file in files if file.id == source.id), None),
                tuple(_kept(file) for file in files if file.source == source.id != file.id),
                _studies(
                    self._store, hosts[source.id] if source.kind == "shared" else visitor, source
                ),
                source.id in linked,
            )
            for source in self._sources.available(visitor)
        ]
        return [
            holding
            for holding in holdings
            if holding.source.kind != "example"
            or holding.studies
            or holding.attachments
            or holding.has_link
        ]

    def room(self, visitor: Visitor) -> tuple[int, int]:
        return self._store.usage(visitor)[1], round(self._settings.max_visitor_mb * MB)

    def download(self, visitor: Visitor, kept: str) -> File:
        if (file := self._store.files.get(kept)) and file.owner == visitor:
            return File(file.name, self._store.files.folder.read(kept))
        name = PurePath(self._studies.view(visitor, kept).source.name).stem
        return File(name + SUFFIX, self._studies.save(visitor, kept))

    def delete(self, visitor: Visitor, kept: str) -> None:
        if (file := self._store.files.get(kept)) and file.owner == visitor:
            self._delete_file(file)
        elif (study := self._store.studies.get(kept)) and study.owner == visitor:
            source = self._store.files.get(study.source)
            if source and source.kind == "saved study":  # which is the study over again
                self._delete_file(source)
            else:
                self._runs.delete(kept)
        else:
            raise not_found("file or study")
        self._store.db.scrub()

    def delete_unused(self, days: float) -> None:
        """An upload stays, with all that belongs to it, as long as any of that is used."""
        cutoff = time.time() - days * 86_400
        for file in self._store.files.unused_since(cutoff):
            if file.id == file.source or file.source in EXAMPLE_SOURCES:
                self._delete_file(file)
        for study in self._store.studies.unused_since(cutoff):
            if study.source in EXAMPLE_SOURCES:
                self._runs.delete(study.id)
        self._store.db.scrub()

    def recovery_code(self) -> str:
        secret = visitors.present_secret()
        require_cookie(visitors.visitor_of(secret))
        return visitors.as_code(secret or "")

    def recover(self, code: str) -> None:
        secret = visitors.from_code(code)
        if secret is None:
            raise InputError("A recovery code is five groups of five letters and digits.")
        old, new = visitors.visitor_of(visitors.present_secret()), visitors.visitor_of(secret)
        if not self.holdings(new):
            raise InputError("Nothing is kept under that code. Check it for a slip.")
        if old != new:
            self._store.hand_over(old, new)
        visitors.give_secret(secret)

    def forget_browser(self) -> None:
        visitors.give_secret(visitors.new_secret())

    def _delete_file(self, file: FileRecord) -> None:
        self._store.files.folder.delete(file.id)  # first, to make room on a full disk
        self._store.db.run("DELETE FROM links WHERE source = ?", file.id)
        for study in self._store.studies.where(source=file.id):
            self._runs.delete(study.id)
        for attached in self._store.files.where(source=file.id, kind="attachment"):
            self._delete_file(attached)
        self._store.files.delete(file.id)
        self._work.forget(file.id)
