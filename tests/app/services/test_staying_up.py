import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import psutil
import pytest

from app.services import work
from app.store import records
from core.data.options import File
from core.errors import InputError
from core.tasks import Task, result_of
from tests.app.errands import is_gone, ramp, wait_for
from tests.app.small_study import ended, exactly, finish, start, table

KILLED_MID_STUDY = """
import os, sys
from app.services.site import SiteServices
from app.settings import Settings
from core.study import plan
from tests.app.errands import held_at, wait_for
from tests.app.small_study import exactly, start

plan.run_study = held_at("/no/such/gate", plan.run_study)
services = SiteServices(Settings(data_dir=sys.argv[1], workers=1))
_, study = start(services, "owner")
wait_for(lambda: services.studies.view("owner", study).progress.label == "Held")
print(study, flush=True)
sys.stdin.read()
"""


@contextmanager
def full_disk():
    """The system refuses every write by this process."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_after_kill_9_nothing_runs_on_and_the_study_resumes(
    services, open_services, tmp_path, pytestconfig, monkeypatch
):
    command = [sys.executable, "-c", KILLED_MID_STUDY, tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, **pipes) as server:
        study = server.stdout.readline().strip()
        workers = psutil.Process(server.pid).children(recursive=True)
        server.kill()
    assert len(workers) == 2
    wait_for(lambda: all(is_gone(worker.pid) for worker in workers), seconds=10)

    with open_services(tmp_path) as restarted:
        resumed = ended(restarted, "owner", study)
        assert restarted.my_data.download("owner", resumed.source.id) == table()
    expected = exactly(finish(services, "uninterrupted").progress.value)
    assert exactly(resumed.progress.value) == expected

    monkeypatch.setattr(work, "engine_version", lambda: "a later release")
    with open_services(tmp_path) as upgraded:
        assert exactly(upgraded.studies.view("owner", study).progress.value) == expected


def test_a_full_disk_is_a_message_and_loses_nothing(services, owner, gate):
    source, study = start(services, owner)
    wait_for(lambda: services.studies.view(owner, study).progress.label == "Held")
    with full_disk():
        with pytest.raises(InputError, match="disk is full"):
            services.sources.upload(owner, table(shift=5))
        with pytest.raises(InputError, match="disk is full"):
            services.sharing.share(owner, source)
        gate.touch()
        progress = ended(services, owner, study).progress
        assert services.studies.save(owner, study)
    assert "disk is full" in progress.error
    assert not list(services.settings.data_dir.rglob("*.part"))

    services.studies.resume(owner, study)
    assert ended(services, owner, study).progress.state == "done"
    assert [holding.source.id for holding in services.my_data.holdings(owner)] == [source]


def test_each_limit_has_its_message(open_services, tmp_path, gate):
    def upload(visitor, size):
        services.sources.upload(visitor, File("a.csv", bytes(size)))

    limits = {"max_file_mb": 0.1, "max_visitor_mb": 0.15, "max_storage_mb": 0.25, "max_queue": 1}
    with open_services(tmp_path / "data", **limits) as services:
        with pytest.raises(InputError, match=r"over the limit of 0\.1 MB"):
            upload("a", 200_000)
        upload("a", 100_000)
        upload("b", 100_000)
        with pytest.raises(InputError, match=r"0\.15 MB that one visitor"):
            upload("a", 60_000)
        with pytest.raises(InputError, match="storage is full"):
            upload("c", 60_000)
        start(services, "d")
        with pytest.raises(InputError, match="too much work waiting"):
            start(services, "e")


def test_the_cache_keeps_within_its_budget(open_services, tmp_path):
    def large(dataset, size):
        return result_of(Task(ramp, (size,)), "Making")

    with open_services(tmp_path, max_cache_mb=2) as services:
        for size in 100_000, 100_001, 100_002, 400_000:
            source = services.sources.upload("a", table(name=f"{size}.csv")).id
            assert services.sources.compute("a", source, large, size, wait=60).value[-1] == size - 1
    assert 0.8e6 < sum(path.stat().st_size for path in (tmp_path / "cache").iterdir()) < 2e6


def test_only_what_has_lain_unused_expires(open_services, tmp_path, monkeypatch):
    def days_later(days):
        monkeypatch.setattr(records.time, "time", lambda: now + days * 86_400)

    now = time.time()
    with open_services(tmp_path) as services:
        used, _ = (services.sources.upload("a", table(name=name)).id for name in ("used", "idle"))
        days_later(20)
        services.sources.find("a", used)
    days_later(31)
    with open_services(tmp_path, retention_days=30) as services:
        wait_for(lambda: len(services.my_data.holdings("a")) == 1)
        assert services.my_data.holdings("a")[0].source.id == used


def test_a_store_is_refused_to_a_second_server_and_to_an_older_release(open_services, tmp_path):
    with open_services(tmp_path), pytest.raises(InputError, match="another Heldout"):
        open_services(tmp_path).__enter__()
    with closing(sqlite3.connect(tmp_path / "heldout.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer Heldout"):
        open_services(tmp_path).__enter__()
