"""The account of a dataset in a few sentences, for the page, the commands and the report."""

from collections import defaultdict
from collections.abc import Iterable

from core.data.dataset import Dataset, RowNote
from core.data.wording import counted, shortened

_LINES_SHOWN = 6


def kept_sentence(dataset: Dataset) -> str:
    account, used = dataset.account, len(dataset.rows.lines)
    kept = counted(len(dataset), "molecule")
    if used > len(dataset):
        kept += " after merging replicates"
    dropped = f"{len(account.dropped):,}" if account.dropped else "none"
    return f"{counted(account.rows, 'row')} read: {used:,} used, {dropped} dropped. That is {kept}."


def target_sentence(dataset: Dataset) -> str:
    target, values = dataset.target, dataset.values
    if not len(dataset):
        return target.label
    if target.task == "regression":
        return (
            f"{target.label}, from {values.min():.4g} to {values.max():.4g} {target.unit}".strip()
        )
    positives = int(values.sum())
    counts = f"{positives:,} of {len(dataset):,} ({values.mean():.0%})"
    if target.label == target.classes[1]:
        return f"{target.label} for {counts}"
    return f"{target.label} is “{target.classes[1]}” for {counts}"


def replicate_sentence(dataset: Dataset) -> str:
    account = dataset.account
    parts = []
    if account.replicated:
        parts.append(f"Molecules with several rows: {account.replicated:,}.")
    if account.conflicts:
        parts.append(f"With rows that conflict: {account.conflicts:,}.")
    if account.noise is not None:
        parts.append(f"Replicates differ with a standard deviation of {account.noise:.2g}.")
    return " ".join(parts)


def bounds_sentence(dataset: Dataset) -> str:
    lost = dataset.account.bounds_left_out
    if not lost or dataset.target.task != "regression":
        return ""
    return (
        f"Regression leaves out {counted(lost, 'molecule')} with only a bound (such as >10000) "
        "or “not active”, so a model sees only what could be measured. Classification at a "
        "threshold can use them."
    )


def by_reason(notes: Iterable[RowNote]) -> dict[str, list[RowNote]]:
    """Commonest first. A reason's own lines, as in "merged (lines 2, 3)", are left off."""
    groups: dict[str, list[RowNote]] = defaultdict(list)
    for note in notes:
        groups[note.reason.partition(" (lines ")[0]].append(note)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def reason_rows(notes: Iterable[RowNote]) -> list[list[str]]:
    """For each reason: how many rows, their first lines, and what the first one held."""
    rows = []
    for reason, group in by_reason(notes).items():
        lines = ", ".join(str(note.line) for note in group[:_LINES_SHOWN])
        first = " → ".join(shortened(text, 40) for text in (group[0].text, group[0].result) if text)
        rows.append([reason, f"{len(group):,}", lines + ", …" * (len(group) > _LINES_SHOWN), first])
    return rows
