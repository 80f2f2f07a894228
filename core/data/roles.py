"""Decide which column plays which part."""

from dataclasses import replace

from core.data.names import sounds_like_a_result, words
from core.data.options import DataOptions
from core.data.questions import AskError, choice
from core.data.sources import Source, named, source_of
from core.data.survey import Column
from core.data.wording import counted, listed
from core.errors import InputError
from core.reading.notation import names_structures
from core.reading.table import Table

type Survey = tuple[Column, ...]

MOST_CHOICES = 20


def spelt_as_in_file(survey: Survey, options: DataOptions, predictions: bool) -> DataOptions:
    """Check every column that the options name, forgiving case and spacing."""
    names = {column.name for column in survey}

    def one(name: str | None) -> str | None:
        return name and find_column(survey, name)

    def several(wanted: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(n if n in names else find_column(survey, n) for n in wanted))

    return replace(
        options,
        structure=one(options.structure),
        target=one(options.target) or None,
        date=one(options.date),
        group=one(options.group),
        split_column=one(options.split_column),
        id_column=one(options.id_column),
        features=several(options.features),
        predictions=several(options.predictions) if predictions else options.predictions,
        where=tuple((find_column(survey, column), value) for column, value in options.where),
    )


def find_column(survey: Survey, name: str) -> str:
    def loose(text: str) -> str:
        return "".join(text.casefold().split())

    names = [column.name for column in survey]
    alike = [name] if name in names else [n for n in names if loose(n) == loose(name)]
    if len(alike) != 1:
        raise InputError(
            f"There is no column called {listed([name])}. The file has {listed(names, 30)}."
        )
    return alike[0]


def guess_structure(survey: Survey, chosen: str | None) -> str:
    if chosen is not None and survey:
        return chosen and find_column(survey, chosen)
    candidates = [column for column in survey if column.kind == "structure"]
    most = max((column.filled for column in candidates), default=0)

    def merit(column: Column) -> tuple[bool, ...]:
        return (
            column.name == "molblock",
            column.filled >= 0.9 * most,
            names_structures(column.name),
            "smiles" in column.name.lower(),
            "isomeric" in column.name.lower(),
        )

    return max(candidates, key=merit).name if candidates else ""


def guess_id(table: Table, survey: Survey, taken: set[str | None]) -> str:
    source = source_of(table)
    if source and (known := named(table, *source.ids)):
        return known[0]

    def merit(column: Column) -> tuple[bool, ...]:
        is_name = "name" in words(column.name)
        return (column.hint == "id", not column.counts_rows, not is_name, column.kind == "text")

    candidates = [
        column
        for column in survey
        if column.name not in taken and column.filled >= 0.5 * len(table)
        if column.hint == "id" or (column.kind == "text" and not column.hint)
        if column.distinct >= (0.2 if column.hint == "id" else 0.8) * column.filled
    ]
    return max(candidates, key=merit).name if candidates else ""


def guess_date(table: Table, survey: Survey, taken: set[str | None]) -> str:
    dates = [c for c in survey if c.kind == "date" and c.name not in taken and c.hint != "id"]
    dates = [c for c in dates if c.distinct > 1 and "expir" not in c.name.lower()]
    source = source_of(table)
    known = named(table, *source.dates) if source else []
    if not dates:
        return ""
    return max(dates, key=lambda c: (c.name in known, c.hint == "date", c.filled)).name


def guess_target(table: Table, survey: Survey, options: DataOptions) -> str:
    taken = {options.structure, options.date, options.group, options.split_column}
    taken |= {options.id_column, *options.features, *options.predictions}
    free = [column for column in survey if column.name not in taken]
    candidates = _source_targets(table, free, source_of(table)) or _plausible_targets(free)
    if not candidates:
        raise InputError(
            "No column holds measurements. Heldout needs a column of numbers or of two class "
            f"labels to predict; the file has {listed(column.name for column in survey)}."
        )
    measured = [column for column in candidates if column.hint == "measured"]
    if len(candidates) == 1 or len(measured) == 1:
        return (measured or candidates)[0].name
    candidates.sort(key=lambda c: (c.hint != "measured", not sounds_like_a_result(c.name)))
    if len(candidates) > MOST_CHOICES:  # a table of features often ends with its target
        candidates[MOST_CHOICES - 1 :] = candidates[-1:]
    raise AskError(
        "Several columns could be the target. Which one do you want to predict?",
        (choice(f"{c.name} ({counted(c.filled, 'value')})", "target", c.name) for c in candidates),
    )


def _source_targets(table: Table, free: list[Column], source: Source | None) -> list[Column]:
    if source is None:
        return []
    usable = {column.name: column for column in free if column.is_numeric}
    found = [usable[name] for name in named(table, *source.targets) if name in usable]
    return found[:1] if source.targets_are_ranked else found


def _plausible_targets(free: list[Column]) -> list[Column]:
    """The first of ever less likely kinds of column that the table has."""
    numeric = [column for column in free if column.is_numeric]
    results = [column for column in numeric if column.hint in ("", "measured")]
    unnumbered = [c for c in results if not c.counts_rows or sounds_like_a_result(c.name)]
    labels = [c for c in free if c.kind == "text" and c.hint in ("", "measured") and c.values]
    labels = [c for c in labels if 2 <= c.distinct <= min(10, max(2, c.filled / 2))]
    named_labels = [c for c in labels if c.distinct == 2 and sounds_like_a_result(c.name)]
    named_labels += [c for c in labels if c.hint == "measured" and c not in named_labels]
    # An unnamed first column of 0, 1, 2 is the index that pandas writes.
    numbered = [c for c in results if c.name != "column 1"]
    return (
        [column for column in unnumbered if column.distinct > 1] + named_labels
        or unnumbered
        or [c for c in labels if c.distinct < c.filled]
        or numbered
        or [column for column in numeric if column.hint == "descriptor"]
        or labels
    )


def default_features(survey: Survey, options: DataOptions) -> tuple[str, ...]:
    """The numeric columns that could be known before the measurement is made."""
    taken = {options.target, options.date, options.group, options.split_column, options.id_column}
    taken |= {*options.predictions, *(column for column, _ in options.where)}
    return tuple(
        column.name
        for column in survey
        if column.is_numeric and column.name not in taken
        if column.hint in ("", "descriptor", "measured") and not is_row_number(column)
    )


def is_row_number(column: Column) -> bool:
    return column.counts_rows and column.example in ("0", "1")


def offers(table: Table, survey: Survey) -> dict[str, tuple[str, ...]]:
    """Columns that look made for an option, but are used only when the user says so."""
    source = source_of(table)
    several = [column for column in survey if 1 < column.distinct < column.filled]
    known = named(table, *source.groups) if source else []
    return {
        "split-column": tuple(c.name for c in several if c.hint == "split" and c.values),
        "group": (*known, *(c.name for c in several if c.hint == "group")),
        "prediction": tuple(c.name for c in survey if c.hint == "prediction" and c.is_numeric),
    }
