"""What the commands share in talking to a terminal."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any

lazy import numpy as np
lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TextColumn
lazy from rich.table import Table
lazy from rich.text import Text

from core.data.wording import printable
lazy from pages.services import Pending


def inert(text: str, style: str = "") -> Text:
    """Text that is neither markup nor an escape sequence, whoever wrote it."""
    return Text(printable(text), style)


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> Table:
    drawn = Table(box=None, pad_edge=False, header_style="dim")
    for title in header:
        drawn.add_column(inert(title))
    for row in rows:
        drawn.add_row(*map(inert, row))
    return drawn


def output() -> Console:
    """Tables keep their columns in a pipe or a file, where there is no width to fit."""
    return Console(highlight=False, width=None if sys.stdout.isatty() else 120)


def print_json(document: Any) -> None:
    def defined(value: Any) -> Any:
        match value:
            case float() if not isfinite(value):
                return None
            case dict():
                return {key: defined(item) for key, item in value.items()}
            case np.ndarray():
                return defined(value.tolist())
            case list() | tuple():
                return [defined(item) for item in value]
        return value

    print(json.dumps(defined(document), indent=1))


@contextmanager
def progress_on_stderr() -> Iterator[Callable[[Pending[Any]], None]]:
    """A bar on a terminal; elsewhere a line for each stage."""
    if not sys.stderr.isatty():
        seen = {""}

        def log(pending: Pending[Any]) -> None:
            if pending.label not in seen:
                seen.add(pending.label)
                print(f"{pending.label}...", file=sys.stderr)

        yield log
        return
    columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.fields[left]}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1, left="")

        def update(pending: Pending[Any]) -> None:
            left = "" if pending.seconds_left is None else f"{pending.seconds_left:.0f} s left"
            bar.update(task, description=pending.label, completed=pending.fraction, left=left)

        yield update
