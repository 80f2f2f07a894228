"""Studies, as each visitor may see and steer them."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.jobs.codec import encode
from app.jobs.engine import library_versions
from app.jobs.graph import digest
from app.services.runs import Runs, data_key
from app.services.sources import (
    EXAMPLE_SOURCES,
    READ_ONLY,
    SiteSources,
    not_found,
    require_cookie,
)
from app.services.work import BUSY, Work
from app.settings import Settings
from app.store.folder import new_id
from app.store.records import Store, StudyRecord
from app.store.saved_study import SavedStudy, dump, load
from app.store.vetting import vet
from core.data.dataset import Dataset
from core.data.options import DataOptions, File
from core.data.prepare import Prepared
from core.errors import InputError
from core.study.description import Origin
from core.study.predict import Forecast, Outside, predict
from core.study.record import FinalTest
from core.study.settings import StudySettings
from core.tasks import Flow
from pages.services import Pending, StudyView, Visitor
lazy from core.study import final, plan

NO_RESULTS = "This study has no results yet."


def _dataset_of(prepared: Prepared) -> Dataset:
    if prepared.dataset is None:
        raise InputError(prepared.problem)
    return prepared.dataset


class SiteStudies:
    def __init__(
        self, store: Store, work: Work, runs: Runs, sources: SiteSources, settings: Settings
    ) -> None:
        self._store, self._work, self._runs = store, work, runs
        self._sources, self._settings = sources, settings
        self._starting = threading.RLock()
        for record in reversed(store.studies.where(state="running")):
            self._launch(record)

    def start(
        self,
        visitor: Visitor,
        source: str,
        options: DataOptions,
        settings: StudySettings,
        prediction_file: str | None = None,
    ) -> str:
        require_cookie(visitor)
        self._sources.evaluable(visitor, source)
        attached = None
        if prediction_file:
            attached = self._sources.own_attachment(visitor, prediction_file)
        prepared = self._work.finish(visitor, *self._sources.reading(source, options, attached))
        dataset = _dataset_of(prepared)
        plan.check_settings(dataset, settings)
        if prepared.shortfall:
            raise InputError(prepared.shortfall)
        record = StudyRecord(
            new_id(),
            visitor,
            source,
            prepared.options,
            settings,
            attached.id if attached else None,
            attached.name if attached else None,
            data_key(dataset),
        )
        with self._starting:
            for known in self._store.studies.where(
                owner=visitor, source=source, options=record.options, attachment=record.attachment
            ):
                if settings in (known.settings, replace(known.settings, diagnose=False)):
                    self.resume(visitor, known.id)
                    return known.id
            self._check_queue(visitor)
            self._store.check_room(visitor, 0)
            self._store.studies.add(record)
            self._launch(record, dataset)
        return record.id

    def view(self, visitor: Visitor, study: str) -> StudyView:
        self._readable(visitor, study)
        record, progress, revision = self._runs.progress(study)
        if record is None:
            raise not_found("study")
        return StudyView(
            record.id,
            self._sources.find(visitor, record.source),
            record.options,
            record.settings,
            record.attachment,
            progress,
            revision,
            read_only=record.owner != visitor,
            origin=self._origin(record),
        )

    def stop(self, visitor: Visitor, study: str) -> None:
        self._own(visitor, study)
        self._runs.stop(study)

    def resume(self, visitor: Visitor, study: str) -> None:
        with self._starting:
            record = self._own(visitor, study)
            if record.state != "done" and not self._runs.is_running(study):
                self._check_queue(visitor)
                self._restart(study, record.settings)

    def diagnose(self, visitor: Visitor, study: str) -> None:
        with self._starting:
            record = self._own(visitor, study)
            if record.settings.diagnose:
                self.resume(visitor, study)
                return
            if not self._runs.is_running(study):
                self._check_queue(visitor)
            self._runs.stop(study)
            self._restart(study, replace(record.settings, diagnose=True))

    def open_test(
        self, visitor: Visitor, study: str, model: str, wait: float = 0
    ) -> Pending[FinalTest]:
        saved = self._runs.saved(self._own(visitor, study))
        if saved is None:
            raise InputError("Let the study finish, or stop it, before you open the test set.")
        for test in saved.study.final_tests:
            if test.model == model:
                return Pending("done", test, fraction=1.0)

        def flow() -> Flow[FinalTest]:
            test: FinalTest = yield from final.final_test(saved.study, model)
            self._runs.add_final_test(study, test)
            return test

        return self._work.ask(visitor, study, ("final test", str(model)), flow, wait)

    def compute[T](
        self,
        visitor: Visitor,
        study: str,
        flow: Callable[..., Flow[T]],
        *arguments: Any,
        wait: float = 0,
    ) -> Pending[T]:
        view = self.view(visitor, study)
        if (value := view.progress.value) is None:
            raise InputError(NO_RESULTS)
        key = view.revision, flow, digest(encode(arguments))
        return self._work.ask(visitor, study, key, lambda: flow(value, *arguments), wait)

    def predict(
        self,
        visitor: Visitor,
        study: str,
        queries: str,
        model: str | None,
        outside: Outside,
        wait: float = 0,
    ) -> Pending[Forecast]:
        view, file = self.view(visitor, study), self._sources.attachment(visitor, queries)
        if (value := view.progress.value) is None:
            raise InputError(NO_RESULTS)

        def flow() -> Flow[Forecast]:
            return predict(value, file, view.options, self._settings.limits, model, outside)

        key = study, view.revision, model, outside
        return self._work.ask(visitor, queries, key, flow, wait)

    def save(self, visitor: Visitor, study: str) -> bytes:
        record = self._readable(visitor, study)
        progress = self._runs.progress(study)[1]
        if progress.value is None:
            raise InputError(NO_RESULTS)
        return dump(SavedStudy(progress.value, self._origin(record)))

    def reopen(self, visitor: Visitor, file: File) -> str:
        require_cookie(visitor)
        self._store.check_room(visitor, 2 * len(file.content))
        scope = new_id()
        try:
            self._work.finish(visitor, scope, "", lambda: vet(file.content, self._settings.limits))
        finally:
            self._work.forget(scope)
        saved = load(file.content)
        with self._starting:
            source = self._sources.keep(visitor, file, "saved study").id
            for known in self._store.studies.where(owner=visitor, source=source):
                return known.id
            record = StudyRecord(
                new_id(),
                visitor,
                source,
                saved.origin.options,
                saved.study.settings,
                None,
                saved.origin.prediction_file,
                data_key(saved.study.dataset),
                state="done" if saved.study.is_complete else "stopped",
            )
            with self._store.db.transaction():
                self._store.studies.add(record)
                fraction = 1.0 if saved.study.is_complete else 0.99
                self._runs.write(record, saved, saved_fraction=fraction)
        return record.id

    def _check_queue(self, visitor: Visitor) -> None:
        running = self._store.studies.where(state="running")
        running = [record for record in running if self._runs.is_running(record.id)]
        most = self._settings.max_visitor_studies
        if sum(record.owner == visitor for record in running) >= most:
            raise InputError(
                f"You can run {most} {'study' if most == 1 else 'studies'} at a time here. "
                "Wait for one to finish, or open it from My data and stop it."
            )
        if len(running) >= self._settings.max_queue:
            raise InputError(BUSY)

    def _restart(self, study: str, settings: StudySettings) -> None:
        self._store.studies.update(study, state="running", error="", settings=settings)
        if record := self._store.studies.get(study):
            self._launch(record)

    def _launch(self, record: StudyRecord, dataset: Dataset | None = None) -> None:
        def read() -> Flow[Dataset]:
            if dataset is not None:
                return dataset
            attached = None
            if record.attachment:
                attached = self._sources.own_attachment(record.owner, record.attachment)
            _, _, flow = self._sources.reading(record.source, record.options, attached)
            return _dataset_of((yield from flow()))

        self._runs.launch(record, self._new_origin(record), read)

    def _origin(self, record: StudyRecord) -> Origin:
        saved = self._runs.saved(record)
        return saved.origin if saved else self._new_origin(record)

    def _new_origin(self, record: StudyRecord) -> Origin:
        upload = None if record.source in EXAMPLE_SOURCES else self._store.files.get(record.source)
        name = upload.name if upload else record.source
        return Origin(name, record.options, record.attachment_name, library_versions())

    def _readable(self, visitor: Visitor, study: str) -> StudyRecord:
        record = self._store.studies.get(study)
        if record is None or not (
            record.owner == visitor or self._store.is_guest(visitor, record.owner, record.source)
        ):
            raise not_found("study")
        self._store.studies.touch(record)
        return record

    def _own(self, visitor: Visitor, study: str) -> StudyRecord:
        record = self._readable(visitor, study)
        if record.owner != visitor:
            raise InputError(READ_ONLY)
        return record
