"""Tasks for tests. Workers import this module, so it stays light."""

import os
import signal
import sys
import time
from pathlib import Path

lazy import numpy as np
lazy import psutil

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.structures import Structure, parse_structures
from core.errors import InputError
from core.tasks import Step, Task, Urgency, result_of


def ramp(size: int) -> Floats:
    return np.arange(size, dtype=float)


def total(values: Floats, extra: float) -> float:
    return values.sum() + extra


def add_up(parts: tuple[float, ...]) -> float:
    return sum(parts)


def echo(text: str) -> str:
    return text


def tally(path: str) -> int:
    """How many times this has run."""
    with Path(path).open("a") as file:
        file.write("x")
    return Path(path).stat().st_size


def die_at_first(path: str, deaths: int) -> int:
    if (attempt := tally(path)) <= deaths:
        os.kill(os.getpid(), signal.SIGKILL)
    return attempt


def spin(path: str) -> int:
    """Writes its process id, then never lets go of the interpreter."""
    with Path(path).open("a") as file:
        file.write(f"{os.getpid()}\n")
    return sum(range(10**15))


def nap(seconds: float) -> float:
    time.sleep(seconds)
    return seconds


def hoard(size: int) -> int:
    held = b"x" * size
    time.sleep(30)
    return len(held)


def refuse(message: str) -> float:
    raise InputError(message)


def stumble(text: str) -> float:
    print(text)
    return float(text)


def parse_or_fail(
    texts: tuple[str, ...], standardise: bool, heavy_atoms: int
) -> tuple[Structure, ...]:
    """As if RDKit crashed on one structure and hung on another."""
    if "CCBr" in texts:
        os.kill(os.getpid(), signal.SIGKILL)
    if "CCI" in texts:
        sum(range(10**15))
    return parse_structures(texts, standardise, heavy_atoms)


def loaded_modules() -> list[str]:
    return list(sys.modules)


def outcome_of(task):
    results = yield Step("Working", [task])
    return results[task] if task in results else results.failure(task)


def structures(dataset: Dataset):
    return result_of(Task(echo, (" ".join(dataset.smiles),)), "Listing")


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_at(gate: str) -> bool:
    return wait_for(Path(gate).exists)


def held_at(gate, run_study):
    """`run_study`, but with its result as the value so far until the file `gate` exists."""

    def flow(dataset, settings):
        study = yield from run_study(dataset, settings)
        task = Task(wait_at, (str(gate),), Urgency.REFINEMENT)
        yield Step("Held", [task], partial=lambda results: study)
        return study

    return flow
