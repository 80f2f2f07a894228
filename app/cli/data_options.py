"""The data argument and options, declared once for every command that reads a file."""

import inspect
import shlex
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from core.data.arguments import CHOICES, NAMES, pair_arguments, with_pairs
from core.data.options import DataOptions, File
from core.data.wording import printable
from core.errors import InputError
lazy from app.examples import example_file
lazy from app.jobs.local import Runner
lazy from app.settings import read_settings
lazy from core.data.prepare import Prepared, prepare
lazy from core.reading.files import check_bytes

_DATA_HELP = (
    "A CSV, TSV, Excel, SDF or .smi file, gzipped or not; or example:esol, "
    "example:lipophilicity, example:bace, example:bbbp, example:a3."
)
# Field of DataOptions -> what stands for its value in the help, and the help.
_COLUMNS = {
    "structure": ("COLUMN", "SMILES or InChI. Guessed; '' for none."),
    "target": ("COLUMN", "What to predict. Guessed if only one column could be."),
    "id_column": ("COLUMN", "Your name for each row. Guessed; '' for none."),
    "date": ("COLUMN", "Dates or years, for the temporal split. Guessed; '' for none."),
    "group": ("COLUMN", "Series, paper or plate, for the group split."),
    "split_column": ("COLUMN", "Your own train and test labels, or folds."),
    "features": ("COLUMN", "Learn from this column instead of the structures. Repeats."),
    "predictions": ("COLUMN", "Your own model's predictions. Repeats."),
}
_READING = {
    "where": ("COLUMN=VALUE", "Keep only these rows. Repeats."),
    "sheet": ("NAME", "The sheet of a workbook."),
    "task": ("KIND", "regression or classification. Guessed from the target."),
    "threshold": ("NUMBER", "Cut the target into two classes here, after any log scale."),
    "positive": ("LABEL", "The positive class; with a threshold, above or below."),
    "scale": ("SCALE", "log or raw. By default, log for concentrations that span a factor of 100."),
    "unit": ("UNIT", "The unit of bare numbers. Other values are converted to it, or left out."),
    "decimal": ("MARK", "point or comma, where 1,234 could be read either way."),
    "date_order": ("ORDER", "day-first or month-first, where 01/02/2024 could be read either way."),
    "standardise": (None, "Keep salts and charges as written."),
    "merge_replicates": (None, "Keep every row apart, even for the same molecule."),
    "keep_flagged": (None, "Keep rows that their source calls invalid, duplicate or mutant."),
}


@dataclass(frozen=True)
class DataRequest:
    file: File
    options: DataOptions
    prediction_file: File | None
    source_name: str  # without its folder, since a report goes to others


def with_data_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command DATA and the data options in place of its parameter `request`."""

    @wraps(command)
    def with_request(data: str, prediction_file: str | None, **arguments: Any) -> None:
        given = {field: arguments.pop(field) for field in NAMES}
        options = with_pairs(DataOptions(), _pairs(given))
        second = read_file(prediction_file) if prediction_file else None
        file = read_file(data)
        name = data if data.startswith("example:") else file.name
        command(request=DataRequest(file, options, second, name), **arguments)

    own = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, parameter in inspect.signature(command).parameters.items()
        if name != "request"
    ]
    second_file = typer.Option(
        metavar="FILE",
        help="Your own model's predictions, joined by structure or id.",
        rich_help_panel="Columns",
    )
    parameters = [
        _parameter("data", Annotated[str, typer.Argument(metavar="DATA", help=_DATA_HELP)]),
        *(_option(field, *words, "Columns") for field, words in _COLUMNS.items()),
        _parameter("prediction_file", Annotated[str | None, second_file], None),
        *(_option(field, *words, "Reading") for field, words in _READING.items()),
        *own,
    ]
    with_request.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_request.__annotations__ = {p.name: p.annotation for p in parameters}
    return with_request


def _parameter(name: str, kind: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _option(field: str, metavar: str | None, text: str, panel: str) -> inspect.Parameter:
    option = typer.Option(f"--{NAMES[field]}", metavar=metavar, help=text, rich_help_panel=panel)
    default = getattr(DataOptions(), field)
    if isinstance(default, bool):
        return _parameter(field, Annotated[bool, option], False)
    kind: Any = list[str] if isinstance(default, tuple) else str
    if field in CHOICES:
        kind = Literal[CHOICES[field]]
    return _parameter(field, Annotated[kind | None, option], None)


def _pairs(given: dict[str, Any]) -> list[tuple[str, str]]:
    pairs = []
    for field, value in given.items():
        if value is not None and value is not False:
            texts = value if isinstance(value, list) else ["1" if value is True else value]
            pairs += [(NAMES[field], text) for text in texts]
    return pairs


def read_file(argument: str) -> File:
    if argument.startswith("example:"):
        return example_file(argument.removeprefix("example:"))
    limits, path = read_settings().limits, Path(argument)
    try:
        with path.open("rb") as stream:
            content = stream.read(limits.file_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {argument}: {error.strerror}.") from error
    check_bytes(len(content), limits)
    return File(path.name, content)


def load_dataset(request: DataRequest, runner: Runner, *, to_evaluate: bool = True) -> Prepared:
    """The result always has a dataset; with `to_evaluate`, one that can be evaluated."""
    limits = read_settings().limits
    prepared = runner.run(prepare(request.file, request.options, limits, request.prediction_file))
    if question := prepared.question:
        flags = [shlex.join(pair_arguments(choice.pairs)) for choice in question.choices]
        width = min(max(map(len, flags)), 50)
        answers = (
            f"  {f:{width}}  {c.label}" for f, c in zip(flags, question.choices, strict=True)
        )
        raise InputError("\n".join(map(printable, [f"{question.text} Add one of:", *answers])))
    if problem := prepared.problem or (prepared.shortfall if to_evaluate else ""):
        raise InputError(problem)
    return prepared


def data_json(prepared: Prepared) -> dict[str, Any]:
    dataset, options = prepared.dataset, prepared.options
    assert dataset is not None
    target, account = dataset.target, dataset.account
    return {
        "rows": account.rows,
        "rows_used": len(dataset.rows.lines),
        "molecules": len(dataset),
        "structure": dataset.structure_column,
        "target": target.column,
        "task": target.task,
        "label": target.label,
        "unit": target.unit or None,
        "classes": list(target.classes) if target.task == "classification" else None,
        "id": options.id_column or None,
        "date": options.date or None,
        "group": options.group or None,
        "split_column": options.split_column or None,
        "features": list(dataset.feature_names),
        "predictions": [
            {"name": own.name, "unmatched": [asdict(note) for note in own.unmatched]}
            for own in dataset.own_predictions
        ],
        "bounds_left_out": account.bounds_left_out,
        "replicated": account.replicated,
        "conflicts": account.conflicts,
        "noise": account.noise,
        "notes": list(account.notes),
        "dropped": [asdict(note) for note in account.dropped],
        "changed": [asdict(note) for note in account.changed],
    }
