"""From a file to a dataset, or to the questions that stand in the way."""

import csv
import io
from dataclasses import dataclass, replace

lazy import numpy as np

from core.data.dataset import Account, Dataset, RowNote, Rows, Target
from core.data.options import DataOptions, File, Limits
from core.data.structures import parse_structures
from core.tasks import Flow, Task, result_of


@dataclass(frozen=True)
class Prepared:
    options: DataOptions  # with every guess filled in
    dataset: Dataset | None
    problem: str = ""  # why there is no dataset, and the remedy


def prepare(
    file: File, options: DataOptions, limits: Limits, prediction_file: File | None = None
) -> Flow[Prepared]:
    return result_of(Task(plain_csv, (file, options, limits)), "Reading the file")


def plain_csv(file: File, options: DataOptions, limits: Limits) -> Prepared:
    records = list(csv.DictReader(io.StringIO(file.content.decode())))
    numeric = [n for n, v in records[0].items() if v.lstrip("-").replace(".", "").isdigit()]
    target = options.target or [n for n in numeric if n != "year"][-1]
    texts = tuple(r["smiles"].strip() for r in records)
    parsed = parse_structures(texts, options.standardise, limits.heavy_atoms)
    used = [i for i, s in enumerate(parsed) if s.smiles]
    groups: dict[tuple[str, int], list[int]] = {}
    for i in used:
        groups.setdefault((parsed[i].smiles, 0 if options.merge_replicates else i), []).append(i)
    members = [groups[key] for key in sorted(groups)]
    place = {i: k for k, rows in enumerate(members) for i in rows}
    raw = {n: np.array([float(r[n] or "nan") for r in records]) for n in numeric}
    merged = {n: np.array([np.median(v[m]) for m in members]) for n, v in raw.items()}
    binary = set(raw[target]) <= {0, 1}
    values = merged.pop(target)
    dataset = Dataset(
        Target(target, target, "classification" if binary else "regression", is_log=not binary),
        "smiles",
        tuple(parsed[m[0]].smiles for m in members),
        tuple(parsed[m[0]].skeleton for m in members),
        tuple(parsed[m[0]].scaffold for m in members),
        values.round() if binary else values,
        ("",) * len(members),
        Rows(
            tuple(i + 2 for i in used),
            ("",) * len(used),
            tuple(place[i] for i in used),
            raw[target][used],
        ),
        Account(
            len(records),
            tuple(RowNote(i + 2, s.code, s.reason) for i, s in enumerate(parsed) if not s.smiles),
        ),
        merged,
        options.features,
        merged.get("year"),
    )
    return Prepared(replace(options, structure="smiles", target=target), dataset)
