"""A study's tables to take away, keyed to the user's own ids."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.export import to_csv
from core.domain.placement import Placement
from core.splits.folds import TRAIN_ONLY, UNUSED
from core.study.predict import Forecast
from core.study.record import Run, Study
from core.tasks import Flow, Given, Task, result_of

_ROLES = {TRAIN_ONLY: "train-only", UNUSED: "unused"}


def splits_csv(study: Study) -> str:
    """Within a split and repeat, train on every other fold (in time: every earlier one)."""
    dataset, sealed = study.dataset, study.sealed.tolist()
    entries = _entries(dataset)
    rows = (
        (
            name,
            dataset.smiles[molecule],
            split.name,
            repeat + 1,
            fold_of[molecule] + 1 if fold_of[molecule] >= 0 else None,
            "sealed" if sealed[molecule] else _ROLES.get(fold_of[molecule], "cv"),
        )
        for split in study.splits
        for repeat, fold_of in enumerate(split.fold_of.tolist())
        for name, molecule in entries
    )
    return to_csv(("id", "smiles", "split", "repeat", "fold", "role"), rows)


def predictions_csv(study: Study) -> str:
    """Every held-out prediction. Sealed molecules appear once their test has been opened."""
    dataset = study.dataset
    entries, measured = _entries(dataset), dataset.values.tolist()

    def rows(run: Run, placement: Placement | None) -> Iterator[tuple[object, ...]]:
        split = study.split(run.split)
        folds = (split.fold_of[run.repeat] + 1).tolist() if split else [1] * len(dataset)
        values, low, high = (_short(each) for each in vars(run.predictions).values())
        blank = [None] * len(dataset)
        nearest = _short(placement.similarities[:, 0]) if placement else blank
        inside = placement.inside.tolist() if placement else blank
        for name, i in entries:
            if values[i] is not None:
                where = name, dataset.smiles[i], run.split, run.repeat + 1, folds[i], run.model
                yield *where, measured[i], values[i], low[i], high[i], nearest[i], inside[i]

    placed = [(run, study.placement(run)) for run in study.runs]
    placed += [(test.run, test.placement) for test in study.final_tests]
    header = "id smiles split repeat fold model measured prediction low high similarity in_domain"
    return to_csv(header.split(), (row for pair in placed for row in rows(*pair)))


def table_in_a_worker(study: Study, name: str) -> Flow[str]:
    """A large study's tables take seconds to write, which would hold up every page."""
    write = predictions_csv if name == "predictions.csv" else splits_csv
    return result_of(Task(write, (Given(study),)), "Writing the table")


def forecast_records(study: Study, forecast: Forecast) -> list[dict[str, Any]]:
    """One plain record per query. For classes, a probability and the classes not ruled out."""
    dataset, queries, placement = study.dataset, forecast.queries, forecast.placement
    values, low, high = (_short(each) for each in vars(forecast.predictions).values())
    is_placed, inside = forecast.is_placed.tolist(), placement.inside.tolist()
    similarities = placement.similarities.astype(float).round(4).tolist()
    records = []
    for row, nearest in enumerate(placement.neighbours.tolist()):
        record: dict[str, object] = {
            "input": queries.inputs[row],
            "id": queries.ids[row],
            "line": queries.lines[row],
            "smiles": queries.smiles[row],
            "prediction": values[row],
            "low": low[row],
            "high": high[row],
            "in_domain": inside[row] if is_placed[row] else None,
            "reason": forecast.reasons[row] or None,
            "neighbours": [
                {
                    "id": dataset.ids[molecule],
                    "smiles": dataset.smiles[molecule],
                    "value": float(dataset.values[molecule]),
                    "similarity": similarity,
                }
                for molecule, similarity in zip(nearest, similarities[row], strict=True)
                if molecule >= 0
            ],
        }
        if dataset.target.task == "classification":
            plausible = low[row] == 0, high[row] == 1
            classes = [n for n, kept in zip(dataset.target.classes, plausible, strict=True) if kept]
            record |= {"low": None, "high": None, "classes": classes}
        records.append(record)
    return records


def forecast_csv(study: Study, forecast: Forecast) -> str:
    is_regression = study.dataset.target.task == "regression"
    bounds = ("low", "high") if is_regression else ("classes",)
    own = ("line", "id", "input", "smiles", "prediction", *bounds, "in_domain", "reason")
    of_nearest = ("id", "smiles", "value", "similarity")

    def row(record: dict[str, Any]) -> list[object]:
        nearest: dict[str, Any] = next(iter(record["neighbours"]), {})
        record = record | {"classes": " or ".join(record.get("classes", ()))}
        return [*(record[key] for key in own), *map(nearest.get, of_nearest)]

    header = (*own, *(f"nearest_{key}" for key in of_nearest))
    return to_csv(header, map(row, forecast_records(study, forecast)))


def _entries(dataset: Dataset) -> list[tuple[str, int]]:
    """Each of the user's ids with its molecule, in file order; failing an id, the first line."""
    first_lines: dict[int, int] = {}
    rows = dataset.rows
    return list(
        dict.fromkeys(
            (name or f"line {first_lines.setdefault(molecule, line)}", molecule)
            for name, molecule, line in zip(rows.ids, rows.molecules, rows.lines, strict=True)
        )
    )


def _short(values: Floats) -> list[float | None]:
    """Seven significant figures; None for NaN."""
    return [float(f"{value:.7g}") if isfinite(value) else None for value in values.tolist()]
