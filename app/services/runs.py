"""The life of a study: running, then kept in its file. Nothing here asks who wants it."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any

lazy import numpy as np

from app.jobs.codec import decode, encode
from app.jobs.graph import digest
from app.jobs.job import Job
from app.services.work import Work
from app.store.database import DiskFullError
from app.store.folder import new_id
from app.store.records import FileRecord, Store, StudyRecord
from app.store.saved_study import SavedStudy, dump, load
from core.data.dataset import Dataset
from core.errors import InputError
from core.study.description import Origin
from core.study.record import FinalTest, Study
from core.study.settings import StudySettings
from core.tasks import Flow
from pages.services import Pending
lazy from core.study import plan, subset

_OPEN_MOLECULES = 150_000  # in all the saved studies that are held in memory


def data_key(dataset: Dataset) -> str:
    """The same for the same molecules and values, whatever the file or its order."""
    return digest(encode(sorted(zip(dataset.smiles, dataset.values.tolist(), strict=True))))


def _look(study: Study, model: str) -> str:
    """Looks that must give the same number count as one."""
    settings = decode(encode(replace(study.settings, diagnose=False)), StudySettings)  # 1 is 1.0
    return digest(encode([settings, study.dataset.feature_names, study.sealed, model]))


class Runs:
    def __init__(self, store: Store, work: Work) -> None:
        self._store, self._work = store, work
        self._lock = threading.RLock()  # held while a study's file, record or job changes
        self._jobs: dict[str, tuple[Job[Study], str]] = {}  # with a name for this run
        self._open: dict[tuple[str, int], SavedStudy] = {}  # least recently used first
        self._opening = threading.Lock()
        self._closing = False

    def is_running(self, id: str) -> bool:
        run = self._jobs.get(id)
        return run is not None and not run[0].ended

    def launch(
        self, record: StudyRecord, origin: Origin, read: Callable[[], Flow[Dataset]]
    ) -> None:
        def flow() -> Flow[Study]:
            saved = self.saved(record)
            dataset = saved.study.dataset if saved else (yield from read())
            return (yield from plan.run_study(dataset, record.settings))

        def on_end(job: Job[Study]) -> None:
            try:
                self._settle(record.id, origin, job)
            except DiskFullError as error:  # the results stay in memory, to be read or downloaded
                job.outcome, job.message = "failed", str(error)

        with self._lock:
            job = Job(self._work.queue, flow(), record.owner, record.id, on_end=on_end)
            self._jobs[record.id] = job, new_id()

    def stop(self, id: str) -> None:
        if run := self._jobs.get(id):
            run[0].stop(keep_partial=True)
            run[0].wait()

    def delete(self, id: str) -> None:
        with self._lock:
            self._store.studies.delete(id)
            run = self._jobs.pop(id, None)
        if run:
            run[0].stop()
            run[0].wait()
        self._work.forget(id)
        with self._opening:
            self._open = {key: saved for key, saved in self._open.items() if key[0] != id}

    def close(self) -> None:
        """What is running stays recorded as running, and so resumes at the next start."""
        self._closing = True
        for job, _ in list(self._jobs.values()):
            job.stop()
            job.wait()

    def progress(self, id: str) -> tuple[StudyRecord | None, Pending[Study], str]:
        """The study as it stands, and its revision."""
        run = self._jobs.get(id)  # first: a job is dropped only once its end is recorded
        record = self._store.studies.get(id)
        if record is None:
            return None, Pending("failed"), ""
        openings = self._store.openings(record)
        revision = f"{record.revision}-{openings}"
        saved = self.saved(record)
        study = saved.study if saved else None
        pending: Pending[Study] = Pending(
            record.state, fraction=record.saved_fraction or 0.0, error=record.error
        )
        if run:
            job, name = run
            is_ahead = _is_ahead(job, record)
            pending = job.progress(with_partial=is_ahead)
            number, value = job.latest
            if is_ahead and value:
                study = replace(value, final_tests=study.final_tests if study else ())
                revision += f"-{name[:8]}-{number}"
        if study:
            study = replace(study, openings=max(openings, study.openings))
        return record, replace(pending, value=study), revision

    def saved(self, record: StudyRecord) -> SavedStudy | None:
        if record.saved_fraction is None:
            return None
        key = record.id, record.revision
        with self._opening:
            try:
                saved = self._open.pop(key, None) or load(
                    self._store.studies.folder.read(record.id)
                )
            except FileNotFoundError:
                raise InputError("This study's file is missing from the server.") from None
            self._hold(key, saved)
            return saved

    def write(self, record: StudyRecord, saved: SavedStudy, **changes: Any) -> None:
        content, tests = dump(saved), saved.study.final_tests
        for test in tests:  # first, so that no crash can leave a look uncounted
            self._store.count_opening(record, _look(saved.study, test.model))
        self._store.studies.folder.write(record.id, content)
        revision = record.revision + 1
        with self._opening:
            self._open.pop((record.id, record.revision), None)
            self._hold((record.id, revision), saved)
        self._store.studies.update(
            record.id, size=len(content), revision=revision, opened=len(tests), **changes
        )

    def add_final_test(self, id: str, test: FinalTest) -> None:
        with self._lock:
            record = self._store.studies.get(id)
            if record and (saved := self.saved(record)):
                others = [known for known in saved.study.final_tests if known.model != test.model]
                study = replace(saved.study, final_tests=(*others, test))
                self.write(record, replace(saved, study=study))

    def seals(self, upload: FileRecord) -> tuple[Hashable, Callable[[Dataset], Dataset]]:
        records = self._store.studies.where(owner=upload.owner, source=upload.id, opened=0)
        ids = tuple(
            record.id
            for record in records
            if record.saved_fraction is not None or self.progress(record.id)[1].value
        )

        def unseal(dataset: Dataset) -> Dataset:
            mask = np.zeros(len(dataset), bool)
            for id in ids:
                if study := self.progress(id)[1].value:
                    mask |= _sealed_in(study, dataset)
            return subset.without(dataset, mask) if mask.any() else dataset

        return ids, unseal

    def _hold(self, key: tuple[str, int], saved: SavedStudy) -> None:
        self._open[key] = saved
        while len(self._open) > 2 and (
            sum(max(len(held.study.dataset), 2000) for held in self._open.values())
            > _OPEN_MOLECULES
        ):
            del self._open[next(iter(self._open))]

    def _settle(self, id: str, origin: Origin, job: Job[Study]) -> None:
        with self._lock:
            record = self._store.studies.get(id)
            if record is None or (self._closing and job.outcome == "stopped"):
                return
            end: dict[str, Any] = {"state": job.outcome, "error": job.message}
            before = None
            with suppress(InputError):
                before = self.saved(record)
            if job.value and _is_ahead(job, record):
                study = job.value
                if before:
                    old = before.study
                    study = replace(study, final_tests=old.final_tests, openings=old.openings)
                    origin = replace(origin, source_name=before.origin.source_name)
                self.write(record, SavedStudy(study, origin), saved_fraction=job.fraction, **end)
            elif before and record.saved_fraction == 1:  # only a diagnosis was cut short
                end |= {"state": "done", "settings": before.study.settings}
                self._store.studies.update(id, **end)
            else:
                self._store.studies.update(id, **end)
            del self._jobs[id]


def _is_ahead(job: Job[Study], record: StudyRecord) -> bool:
    """A run that starts over must not hide, or replace, results that are already saved."""
    return job.fraction >= (record.saved_fraction or 0.0)


def _sealed_in(study: Study, dataset: Dataset) -> np.ndarray:
    """Other options clean a file in other ways, so a molecule is known by line or by structure."""
    theirs = study.dataset
    lines = np.array(theirs.rows.lines)[study.sealed[list(theirs.rows.molecules)]]
    structures = {theirs.smiles[i] for i in np.flatnonzero(study.sealed)} - {""}
    mask = np.array([smiles in structures for smiles in dataset.smiles])
    mask[np.array(dataset.rows.molecules)[np.isin(dataset.rows.lines, lines)]] = True
    return mask
