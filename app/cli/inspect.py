"""`heldout inspect`."""

import json
import math
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

from app.cli.data_options import DataRequest, data_json, load_dataset, with_data_options
from core.errors import InputError
lazy from app.jobs.local import local_runner
lazy from core.data import export, summary
lazy from core.data.dataset import Dataset, RowNote
lazy from core.data.prepare import Prepared
lazy from core.data.wording import listed, printable, shortened

_LINES_SHOWN = 6


@with_data_options
def inspect_command(
    request: DataRequest,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every row.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write account.csv and cleaned.csv here.")
    ] = None,
) -> None:
    """Show how a file is read: its columns, and every row dropped, merged or changed."""
    with local_runner(preload=()) as runner:
        prepared = load_dataset(request, runner, to_evaluate=False)
    dataset = prepared.dataset
    assert dataset is not None
    if out:
        _write(out, dataset)
    if as_json:
        print(json.dumps({"data": data_json(prepared), "records": _records(dataset)}, indent=1))
    else:
        _show(Console(highlight=False), prepared, dataset)


def _write(folder: Path, dataset: Dataset) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "account.csv").write_text(export.account_csv(dataset), "utf-8-sig")
        (folder / "cleaned.csv").write_text(export.cleaned_csv(dataset), "utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error


def _records(dataset: Dataset) -> list[dict[str, Any]]:
    records = []
    for i, lines in enumerate(export.lines_of(dataset)):
        record = {"smiles": dataset.smiles[i] or None, "value": float(dataset.values[i])}
        extras: dict[str, Any] = {"lines": lines, "id": dataset.ids[i] or None}
        if dataset.dates is not None:
            extras["year"] = None if math.isnan(dataset.dates[i]) else float(dataset.dates[i])
        records.append(record | extras)
    return sorted(records, key=lambda record: record["lines"])


def _show(console: Console, prepared: Prepared, dataset: Dataset) -> None:
    options, account = prepared.options, dataset.account
    console.print(_inert(summary.kept_sentence(dataset)), style="bold")
    roles = {
        "Structure": options.structure,
        "Target": summary.target_sentence(dataset),
        "Task": dataset.target.task,
        "Id": options.id_column,
        "Date": options.date,
        "Group": options.group,
        "Split": options.split_column,
        "Features": listed(options.features),
        "Predictions": listed(own.name for own in dataset.own_predictions),
    }
    grid = Table.grid(padding=(0, 2))
    for role, text in roles.items():
        if text:
            grid.add_row(Text(role, "dim"), _inert(text))
    console.print("", grid)

    _show_notes(console, "Dropped", account.dropped)
    _show_notes(console, "Changed or flagged", account.changed)
    for own in dataset.own_predictions:
        _show_notes(console, f"Not used from {own.name}", own.unmatched)

    remarks = [*account.notes, summary.replicate_sentence(dataset)]
    if bounds := summary.bounds_sentence(dataset):
        remarks.append(f"{bounds} Add --threshold.")
    in_use = {options.split_column, options.group, *options.predictions}
    for option, names in prepared.offers.items():
        if names and not in_use & set(names):
            remarks.append(f"You could add --{option} {shlex.quote(names[0])}.")
    if remarks := [remark for remark in [*remarks, prepared.shortfall] if remark]:
        console.print("", *map(_inert, remarks), sep="\n")


def _show_notes(console: Console, title: str, notes: Sequence[RowNote]) -> None:
    if not notes:
        return
    table = Table(box=None, pad_edge=False)
    table.add_column(_inert(title))
    table.add_column("Rows", justify="right")
    table.add_column("Lines")
    table.add_column("First of them", overflow="fold")
    for reason, group in summary.by_reason(notes).items():
        lines = ", ".join(str(note.line) for note in group[:_LINES_SHOWN])
        first = " → ".join(shortened(text, 40) for text in (group[0].text, group[0].result) if text)
        more = ", …" if len(group) > _LINES_SHOWN else ""
        table.add_row(_inert(reason), f"{len(group):,}", lines + more, _inert(first))
    console.print("", table)


def _inert(text: str) -> Text:
    return Text(printable(text))
