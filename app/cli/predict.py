"""`heldout predict`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from app.cli.data_options import read_file
lazy from app.cli import study_folder, terminal
lazy from app.jobs.local import local_runner
lazy from app.settings import read_settings
lazy from core.data.wording import shortened
lazy from core.study.exports import forecast_csv, forecast_records
lazy from core.study.predict import Forecast, predict
lazy from core.study.record import Study
lazy from core.study.verdict import forecast_sentences
lazy from core.study.wording import number


def predict_command(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="From `evaluate --out`; or a .heldout file.")
    ],
    queries: Annotated[
        str, typer.Argument(metavar="QUERIES", help="A file of new molecules, in any usual form.")
    ],
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, the study's chosen model.")
    ] = None,
    outside: Annotated[
        Literal["flag", "reject"], typer.Option(help="What to do outside the domain.")
    ] = "flag",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Predict new molecules, each with an interval and a domain verdict."""
    with local_runner(preload=()) as runner, terminal.progress_on_stderr() as show_progress:
        saved, file = study_folder.read(folder), read_file(queries)
        options, limits = saved.origin.options, read_settings().limits
        flow = predict(saved.study, file, options, limits, model, outside)
        forecast = runner.run(flow, show_progress)
    if as_json:
        records = forecast_records(saved.study, forecast)
        about = {"model": forecast.model, "resembles": forecast.resembles}
        terminal.print_json({**about, "predictions": records})
    elif as_csv:
        print(forecast_csv(saved.study, forecast), end="")
    else:
        _show(saved.study, forecast)


def _show(study: Study, forecast: Forecast) -> None:
    target = study.dataset.target
    header = [target.label, "90% interval"]
    if target.task == "classification":
        header = [f"Probability of {target.classes[1]}", "Not ruled out"]
    header = ["Line", "Input", *header, "Nearest (similarity)", "Domain"]
    table = terminal.table(header, map(_cells, forecast_records(study, forecast)))
    summary = terminal.inert(" ".join(forecast_sentences(study, forecast)))
    terminal.output().print(table, "", summary, sep="\n")


def _cells(record: dict[str, Any]) -> list[str]:
    value = bounds = nearest = ""
    if record["prediction"] is not None:
        value, bounds = number(record["prediction"]), " or ".join(record.get("classes", ()))
    if record["low"] is not None:
        bounds = f"{number(record['low'])} to {number(record['high'])}"
    for neighbour in record["neighbours"][:1]:
        name = shortened(neighbour["id"] or neighbour["smiles"], 24)
        nearest = f"{name} = {number(neighbour['value'])} ({neighbour['similarity']:.2f})"
    name = shortened(record["id"] or record["input"], 32)
    return [str(record["line"]), name, value, bounds, nearest, record["reason"] or "inside"]
