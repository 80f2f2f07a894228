"""Step 1: how the file was read, and the controls to read it otherwise."""

from dash import html

from components.blocks import Children, callout
from components.figures.distribution import histogram
from components.graph import graph
from components.molecule import molecule
from core.data import summary
from core.data.arguments import NAMES
from core.data.dataset import Dataset
from core.data.names import is_logarithm
from core.data.options import DataOptions
from core.data.prepare import Prepared
from core.data.survey import Column
from core.data.wording import shortened
from pages.evaluate.controls import UNSET, field_id, folded, select, setter, several, switch, typed

_ABOUT_THE_TARGET = "task threshold positive scale unit"
_MOST_FILTERS = 600
_OFFERS = {
    "split-column": "Split by “{}”",
    "group": "Hold out groups of “{}”",
    "prediction": "Score “{}” as my model",
}


def data_step(prepared: Prepared, chosen: DataOptions) -> list[Children]:
    """`chosen` is what the visitor has said; `prepared.options` adds the guesses."""
    dataset = prepared.dataset
    if not prepared.columns:
        return [_obstacle(prepared)]
    structures = [molecule(smiles, 150, 100) for smiles in prepared.preview]
    return [
        html.P(summary.kept_sentence(dataset), className="kept") if dataset is not None else None,
        _obstacle(prepared),
        _main_columns(prepared),
        html.Div(structures, className="structures") if structures else None,
        *(_findings(prepared, dataset) if dataset else []),
        html.Div([_target_options(prepared, chosen), _other_columns(prepared), _rows(prepared)]),
    ]


def _obstacle(prepared: Prepared) -> Children:
    if question := prepared.question:
        answers = [
            setter(c.label, c.pairs, [name for name, _ in c.pairs if name != "where"], style="")
            for c in question.choices
        ]
        buttons = html.Div(answers, className="cluster")
        return callout(html.P(question.text), buttons, title="One question", tone="warning")
    if problem := prepared.problem or prepared.shortfall:
        return callout(problem, tone="danger")
    return None


def _names(prepared: Prepared, *kinds: str, none: bool = False) -> dict[str, str]:
    """The columns of these kinds first, since they are the likely ones."""
    filled = [column for column in prepared.columns if column.kind != "empty"]
    ordered = sorted(filled, key=lambda column: column.kind not in kinds)
    return ({"": "None"} if none else {}) | {column.name: _described(column) for column in ordered}


def _described(column: Column) -> str:
    is_unnamed = column.name.startswith("column ")
    return f"{column.name} ({shortened(column.example, 24)})" if is_unnamed else column.name


def _main_columns(prepared: Prepared) -> html.Div:
    options = prepared.options
    structures = _names(prepared, "structure", none=True)
    targets = _names(prepared, "number", "label")
    fields = [
        select("Structures", field_id("structure"), structures, options.structure),
        select("Target", field_id("target", _ABOUT_THE_TARGET), targets, options.target),
    ]
    if len(prepared.sheets) > 1:
        everything = " ".join(NAMES.values())
        sheets = {sheet: sheet for sheet in prepared.sheets}
        fields.insert(0, select("Sheet", field_id("sheet", everything), sheets, options.sheet))
    return html.Div(fields, className="fields")


def _findings(prepared: Prepared, dataset: Dataset) -> list[Children]:
    target, options = dataset.target, prepared.options
    notes = [*dataset.account.notes, summary.replicate_sentence(dataset)]
    if options.date:
        notes.append(f"Dates come from “{options.date}”.")
    in_use = {options.split_column, options.group, *options.predictions}
    offers = [
        setter(_OFFERS[option].format(shortened(names[0], 40)), ((option, names[0]),), [option])
        for option, names in prepared.offers.items()
        if names and not in_use & set(names) and names[0] != target.column
        if not (option == "prediction" and dataset.own_predictions)
    ]
    bounds = summary.bounds_sentence(dataset)
    classify = setter("Classify at a threshold", (("task", "classification"),), ["task"])
    return [
        html.Div(
            [html.P(summary.target_sentence(dataset), className="mb-0"), _distribution(dataset)]
        ),
        callout(html.P(bounds), classify, tone="warning") if bounds else None,
        html.Ul([html.Li(note) for note in notes if note], className="notes")
        if any(notes)
        else None,
        html.Div([html.Span("You could also:"), *offers], className="cluster") if offers else None,
    ]


def _distribution(dataset: Dataset) -> Children:
    target = dataset.target
    if target.task == "regression":
        label = f"{target.label} ({target.unit})" if target.unit else target.label
        figure = histogram({label: dataset.values}, shortened(label))
        return graph(figure, label=f"Histogram of {label}", height="12rem", filename="target")
    positives = int(dataset.values.sum())
    counts = zip(target.classes, (len(dataset) - positives, positives), strict=True)
    rows = [
        html.Label(
            [
                html.Span(name),
                html.Progress(value=str(count), max=str(len(dataset))),
                html.Span(f"{count:,}"),
            ]
        )
        for name, count in counts
    ]
    return html.Div(rows, className="class-counts")


def _target_options(prepared: Prepared, chosen: DataOptions) -> Children:
    column = next((c for c in prepared.columns if c.name == prepared.options.target), None)
    if column is None:
        return None
    dataset = prepared.dataset
    task = dataset.target.task if dataset else chosen.task
    tasks = {"regression": "A number", "classification": "One of two classes"}
    fields = [select("Predict", field_id("task", "threshold positive"), tasks, task)]
    if column.kind == "number":
        hint = "On the scale of the histogram. It makes two classes."
        fields.append(
            typed("Threshold", field_id("threshold", "task"), chosen.threshold, hint=hint)
        )
    if chosen.threshold is not None:
        sides = {UNSET: "The stronger side", "above": "At or above it", "below": "At or below it"}
        fields.append(select("Positive class", field_id("positive"), sides, chosen.positive))
    elif column.kind != "number" or chosen.positive:
        labels = {UNSET: "Guess"} | {value: value for value in column.values}
        fields.append(select("Positive class", field_id("positive"), labels, chosen.positive))
    if column.kind == "number" and not is_logarithm(column.name):
        scales = {UNSET: "Log, if it spans 100-fold", "log": "Log", "raw": "As in the file"}
        fields += [
            select("Scale", field_id("scale", "threshold"), scales, chosen.scale),
            typed("Unit", field_id("unit"), chosen.unit, "From the file", "Such as nM or µg/mL."),
        ]
    rescaled = bool(dataset and dataset.target.is_log and not is_logarithm(column.name))
    return folded(
        "Scale, units and classes",
        "target",
        html.Div(fields, className="fields"),
        is_open=chosen.threshold is not None or bool(chosen.scale) or rescaled,
    )


def _other_columns(prepared: Prepared) -> html.Details:
    options = prepared.options
    texts = _names(prepared, "text", none=True)
    numeric = {
        c.name: c.name for c in prepared.columns if c.is_numeric and c.name != options.target
    }
    fields = [
        select("Id", field_id("id"), texts, options.id_column or ""),
        select("Date", field_id("date"), _names(prepared, "date", none=True), options.date or ""),
        select(
            "Group",
            field_id("group", "headline"),
            texts,
            options.group or "",
            "A series, paper or plate.",
        ),
        select(
            "Your own split",
            field_id("split-column", "headline"),
            texts,
            options.split_column or "",
            "Train and test labels, or folds.",
        ),
    ]
    features = several(
        "Features",
        field_id("feature"),
        numeric,
        options.features,
        "Calculated from the structures",
        "Choose columns to learn from those instead.",
    )
    return folded(
        "Ids, dates, groups and features", "columns", html.Div(fields, className="fields"), features
    )


def _rows(prepared: Prepared) -> html.Details:
    options = prepared.options
    varied = [column for column in prepared.columns if len(column.values) > 1]
    filters = [
        (f"{column.name}={value}", f"{column.name}: {shortened(value, 50)}")
        for column in sorted(varied, key=lambda column: column.kind != "text")
        for value in column.values
    ]
    in_force = [f"{column}={value}" for column, value in options.where]
    marks = {UNSET: "Ask if in doubt", "point": "Point: 1,234.5", "comma": "Comma: 1.234,5"}
    orders = {UNSET: "Ask if in doubt", "day-first": "Day first", "month-first": "Month first"}
    switches = [
        switch(
            "Keep salts and charges as written", field_id("no-standardise"), not options.standardise
        ),
        switch("Keep replicates apart", field_id("no-merge"), not options.merge_replicates),
        switch(
            "Keep rows that their source calls invalid, duplicate or mutant",
            field_id("keep-flagged"),
            options.keep_flagged,
        ),
    ]
    spelling = [
        select("Decimal mark", field_id("decimal"), marks, options.decimal),
        select("Dates such as 01/02/2024", field_id("date-order"), orders, options.date_order),
    ]
    return folded(
        "Filters and cleaning",
        "rows",
        several(
            "Use only rows with",
            field_id("where"),
            dict(filters[:_MOST_FILTERS]),
            in_force,
            "Any value",
        ),
        html.Div(switches),
        html.Div(spelling, className="fields"),
        is_open=bool(in_force),
    )
