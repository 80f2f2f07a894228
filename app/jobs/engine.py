"""Which code computes the results."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import core
from app.jobs import codec

_LIBRARIES = ("heldout", "numpy", "pandas", "python-calamine", "rdkit", "scikit-learn", "scipy")


@cache
def library_versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


@cache
def engine_version() -> str:
    """Changes with anything that could change a task's result."""
    hashed = hashlib.sha256(codec.encode([library_versions()[name] for name in _LIBRARIES]))
    for path in [Path(codec.__file__), *sorted(Path(core.__file__).parent.rglob("*"))]:
        if path.is_file() and path.suffix != ".pyc":
            hashed.update(path.read_bytes())
    return hashed.hexdigest()
