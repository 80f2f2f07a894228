"""Workers on a Dask cluster. The queue still decides what runs next, so it stays fair."""

import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, cast

lazy import distributed

from app.jobs.calls import Call, Executor, Failure, Fetch
from app.jobs.codec import decode, encode
from app.jobs.engine import engine_version
from app.jobs.pool import DIED, Worker
from core.errors import InputError

# An outcome, or else a worker's address and the inputs that it lacks.
type _Answer = bytes | Failure | tuple[str, list[str]]

_CONNECT_SECONDS = 30
_GLANCE_SECONDS = 0.25
_on_worker = threading.local()


class _InputsMissing(BaseException):
    """Not an `Exception`, which the executor would take for a fault of the task."""


def run_on_cluster(engine: str, call: bytes, inputs: dict[str, bytes]) -> _Answer:
    if engine != engine_version():
        return Failure("bug", "A cluster worker has other versions of Heldout or its libraries.")

    def fetch(keys: list[str]) -> list[bytes]:
        if not inputs.keys() >= set(keys):
            raise _InputsMissing(keys)
        return [inputs[key] for key in keys]

    executor = vars(_on_worker).setdefault("executor", Executor())
    try:
        outcome: bytes | Failure = executor.run(decode(call, Call), fetch)
    except _InputsMissing as missing:
        return distributed.get_worker().address, missing.args[0]
    return outcome


class ClusterWorker:
    """One place for a task on the cluster. Dask picks the machine."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._interrupted = threading.Event()

    def start(self) -> None:
        self._interrupted.clear()

    def run(self, call: Call, fetch: Fetch) -> bytes | Failure:
        inputs: dict[str, bytes] = {}
        address = None
        while True:
            outcome = self._submit(call, inputs, address)
            if not isinstance(outcome, tuple):
                return outcome
            address, keys = outcome
            inputs.update(zip(keys, fetch(keys), strict=True))

    def _submit(self, call: Call, inputs: dict[str, bytes], address: str | None) -> _Answer:
        near = {"workers": [address], "allow_other_workers": True} if address else {}
        arguments = engine_version(), encode(call), inputs
        future = self._client.submit(run_on_cluster, *arguments, pure=False, **near)
        try:
            while not self._interrupted.is_set():
                with suppress(TimeoutError):
                    return cast(_Answer, future.result(_GLANCE_SECONDS))
        except distributed.KilledWorker, CancelledError:
            return DIED
        future.cancel()
        return DIED

    def usage(self) -> tuple[int, float]:
        return 0, time.monotonic()  # Dask has its own limit on memory

    def interrupt(self) -> None:
        self._interrupted.set()

    def close(self) -> None:
        self.interrupt()


@contextmanager
def cluster_workers(address: str, at_least: int) -> Iterator[list[Worker]]:
    """A place for each thread that the cluster has now."""
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ImportError:
        raise InputError("HELDOUT_DASK_SCHEDULER needs the extra: install heldout[dask].") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach the Dask scheduler at {address}: {error}") from None
    # Inputs travel with the task on purpose: scattered data would be lost with its worker.
    warnings.filterwarnings("ignore", "Sending large graph")
    with client:
        threads = sum(client.nthreads().values())
        yield [ClusterWorker(client) for _ in range(max(threads, at_least))]
