"""Whole processes with cold caches: their time, their memory, and a server to visit."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil

HELDOUT = str(shutil.which("heldout", path=Path(sys.executable).parent))


@dataclass
class Usage:
    seconds: float = 0
    peak_gb: float = 0  # of a process and all its children, with shared pages counted once


@contextmanager
def watching(pid: int) -> Iterator[Usage]:
    usage, done, start = Usage(), Event(), time.perf_counter()

    def watch() -> None:
        while not done.wait(0.5):
            with suppress(psutil.Error):
                family = [parent := psutil.Process(pid), *parent.children(recursive=True)]
                total = sum(each.memory_full_info().pss for each in family)
                usage.peak_gb = max(usage.peak_gb, total / 1e9)

    Thread(target=watch, daemon=True).start()
    try:
        yield usage
    finally:
        usage.seconds = time.perf_counter() - start
        done.set()


def run(*command: object) -> tuple[str, Usage]:
    with (
        subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process,
        watching(process.pid) as usage,
    ):
        output = process.communicate()[0]
    if process.returncode:
        sys.exit(f"This failed: {command}")
    return output, usage


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    seconds_to_start: float

    def wait_until_idle(self) -> float:
        """Seconds until it, and its workers, have nothing left to do."""
        start, parent = time.perf_counter(), psutil.Process(self.pid)

        def used() -> float:
            return sum(sum(p.cpu_times()[:2]) for p in (parent, *parent.children(recursive=True)))

        before = -1.0
        while (now := used()) - before > 0.05:
            before = now
            time.sleep(1)
        return time.perf_counter() - start


@contextmanager
def serving(**environment: str) -> Iterator[Server]:
    """On loopback, with an empty store."""
    start = time.perf_counter()
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [HELDOUT, "serve", "--port=0"],
            env=os.environ | {"HELDOUT_DATA_DIR": folder} | environment,
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        try:
            assert process.stdout is not None
            url = next(word for word in process.stdout.readline().split() if "://" in word)
            yield Server(url.rstrip("/"), process.pid, time.perf_counter() - start)
        finally:
            process.terminate()
