"""`heldout inspect`."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
lazy from rich.console import Console
lazy from rich.table import Table

from app.cli.data_options import DataRequest, data_json, load_dataset, with_data_options
from core.errors import InputError
lazy from app.cli import terminal
lazy from app.jobs.local import local_runner
lazy from core.data import export, summary
lazy from core.data.dataset import Dataset, RowNote
lazy from core.data.prepare import Prepared
lazy from core.data.wording import listed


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
        terminal.print_json({"data": data_json(prepared), "records": _records(dataset)})
    else:
        _show(terminal.output(), prepared, dataset)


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
            extras["year"] = float(dataset.dates[i])
        records.append(record | extras)
    return sorted(records, key=lambda record: record["lines"])


def _show(console: Console, prepared: Prepared, dataset: Dataset) -> None:
    options, account = prepared.options, dataset.account
    console.print(terminal.inert(summary.kept_sentence(dataset)), style="bold")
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
            grid.add_row(terminal.inert(role, "dim"), terminal.inert(text))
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
        console.print("", *map(terminal.inert, remarks), sep="\n")


def _show_notes(console: Console, title: str, notes: Sequence[RowNote]) -> None:
    if notes:
        header = [title, "Rows", "Lines", "First of them"]
        console.print("", terminal.table(header, summary.reason_rows(notes)))
