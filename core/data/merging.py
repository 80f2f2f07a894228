"""Merge the rows of one molecule, so that no copy of it can sit on both sides of a split."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass

from core.data.ledger import Ledger
from core.data.structures import Structure
from core.data.target import TargetValues
from core.data.wording import counted


@dataclass(frozen=True)
class Merged:
    members: list[list[int]]  # the rows of each molecule
    values: list[float]
    conflicts: int = 0
    noise: float | None = None


def merge_replicates(ledger: Ledger, structures: list[Structure], read: TargetValues) -> Merged:
    by_smiles: dict[str, list[int]] = defaultdict(list)
    for row in ledger.kept:
        by_smiles[structures[row].smiles].append(row)
    is_class = read.target.task == "classification"
    # Replicates conflict if they differ tenfold, or else by more than the values' own spread.
    tolerance = 0.0 if is_class else 1.0 if read.target.is_log else _spread([*read.values.values()])
    cells = ledger.cells(read.target.column)

    members, values = [], []
    replicates: list[list[float]] = []
    conflicts = forms = 0
    for _, rows in sorted(by_smiles.items()):
        measured = [read.values[row] for row in rows]
        value = statistics.median(measured)
        if len(rows) > 1:
            conflicting = max(measured) - min(measured) > tolerance
            conflicts += conflicting
            others = _lines(ledger, rows)
            if is_class and value == 0.5:
                for row in rows:
                    reason = f"Conflict: the same molecule has both labels equally often ({others})"
                    ledger.drop(row, "conflict", reason, cells[row])
                continue
            by_form: dict[str, list[float]] = defaultdict(list)
            for row in rows:
                by_form[structures[row].written or structures[row].smiles].append(read.values[row])
            differ = len(by_form) > 1
            forms += differ
            code = "conflict" if conflicting else "merged"
            reason = (
                f"{'Conflicting replicates' if conflicting else 'Replicates'} merged ({others})"
            )
            reason += "; they were different salts or charge states" if differ else ""
            result = read.target.classes[int(value)] if is_class else f"{value:.6g}"
            for row in rows:
                before = cells[row] if is_class else f"{read.values[row]:.6g}"
                ledger.change(row, code, reason, before, result)
            replicates += by_form.values()  # two salts may truly differ, which is not noise
        members.append(rows)
        values.append(value)
    if forms:
        ledger.notes.append(
            f"For {counted(forms, 'molecule')}, a salt was merged with its parent or with another "
            "salt. For solubility and melting point they differ: switch off standardising to "
            "keep them apart."
        )
    return Merged(members, values, conflicts, None if is_class else _noise(replicates))


def _noise(replicates: list[list[float]]) -> float | None:
    """The pooled standard deviation. Rows that agree exactly are copies, and say nothing."""
    varied = [values for values in replicates if min(values) < max(values)]
    freedom = sum(len(values) - 1 for values in varied)
    squares = math.fsum(_spread(values) ** 2 * len(values) for values in varied)
    return math.sqrt(squares / freedom) if freedom else None


def _spread(values: list[float]) -> float:
    mean = math.fsum(values) / max(len(values), 1)
    return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / max(len(values), 1))


def _lines(ledger: Ledger, rows: list[int]) -> str:
    shown = ", ".join(str(ledger.table.lines[row]) for row in rows[:5])
    return f"lines {shown}" + (f" and {len(rows) - 5:,} more" if len(rows) > 5 else "")
