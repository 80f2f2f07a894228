"""Workers on this machine.

Each has a pipe of its own, so that it is sent a large input only once and its death, at any
moment, disturbs no other.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

lazy import psutil

from app.jobs.calls import Call, Failure, Fetch
from app.jobs.codec import decode, encode
from app.jobs.worker import Done, Need, Reply, read_frame, write_frame

READING_LIBRARIES = ("numpy", "rdkit.Chem", "rdkit.Chem.MolStandardize.rdMolStandardize")
# In small steps, since a task that arrives has to wait for the import in hand.
FITTING_LIBRARIES = (
    *READING_LIBRARIES,
    "rdkit.Chem.Descriptors",
    "scipy.linalg",
    "scipy.special",
    "scipy.sparse",
    "scipy.optimize",
    "scipy.stats",
    "sklearn",
    "sklearn.ensemble",
)
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
DIED = Failure("died", "The calculation crashed, perhaps for lack of memory.")


class Worker(Protocol):
    """One call at a time. One thread starts, runs and closes it; any may interrupt it."""

    def start(self) -> None:
        """Get ready, unless it is already."""

    def run(self, call: Call, fetch: Fetch) -> bytes | Failure: ...

    def usage(self) -> tuple[int, float]:
        """Bytes in use (0 where that is another's to watch), and a clock of its working time."""

    def interrupt(self) -> None:
        """Make the call in hand end as `DIED`."""

    def close(self) -> None: ...


class LocalWorker:
    def __init__(self, niceness: int = 0, preload: Sequence[str] = ()) -> None:
        # -P: a folder named `app` or `core` in the working directory is not ours.
        self._command = [sys.executable, "-P", "-m", "app.jobs.worker", str(niceness), *preload]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._process and self._process.poll() is None:
            return
        self.close()
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # libraries quote structures in their warnings
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            pipesize=1 << 20,
        )

    def run(self, call: Call, fetch: Fetch) -> bytes | Failure:
        process = self._process
        assert process is not None
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            write_frame(process.stdin, encode(call))
            while True:
                match decode(read_frame(process.stdout), Reply):
                    case Need(keys):
                        for data in fetch(keys):
                            write_frame(process.stdin, data)
                    case Done():
                        return read_frame(process.stdout)
                    case Failure() as failure:
                        return failure
        except EOFError, OSError:
            self.close()
            return DIED

    def usage(self) -> tuple[int, float]:
        with suppress(psutil.Error):
            if process := self._process:
                seen = psutil.Process(process.pid)
                return seen.memory_info().rss, sum(seen.cpu_times()[:2])
        return 0, 0.0

    def interrupt(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()
            process.wait()
