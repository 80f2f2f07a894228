"""Step 2: what the model will be used on, the visitor's own predictions, and the rest."""

from dataclasses import replace

import dash_bootstrap_components as dbc
from dash import html
lazy import numpy as np

from components.blocks import Children, callout, link
from core.data.arguments import option_pairs
from core.data.dataset import Dataset, OwnPredictions
from core.data.options import DataOptions
from core.data.prepare import Prepared
from core.data.preset import as_in_the_lesson
from core.data.wording import counted
from core.models.catalogue import MODELS
from core.splits.catalogue import SPLITS
from core.study.settings import StudySettings
from pages.evaluate.account import note_groups
from pages.evaluate.address import CLUSTERINGS, REPRESENTATIONS, setting_pairs
from pages.evaluate.controls import field_id, select, setter, several, switch, ticks, typed
lazy from core.splits.design import wanted_splits

_LESSON = StudySettings(headline="random", test_fraction=0, single_split=True)
_SET_BY_THE_LESSON = ("feature", "no-merge", "headline", "test-fraction", "single-split", "seed")


def headline_of(dataset: Dataset, settings: StudySettings) -> str:
    """On the page, ticking other splits leaves the headline as it is."""
    return wanted_splits(dataset, replace(settings, splits=()))[0]


def intended_use(dataset: Dataset, settings: StudySettings) -> Children:
    if settings.single_split:
        return callout(
            html.P("One random 80/20 split of the rows in file order, with nothing sealed."),
            setter("Back to a full study", clears=_SET_BY_THE_LESSON),
            title="As in the lesson",
        )
    headline, lacking = headline_of(dataset, settings), _lacking(dataset)
    usual = headline_of(dataset, StudySettings())
    items = [
        {
            "value": name,
            "disabled": name in lacking and name != headline,
            "label": [
                html.Strong(split.intended_use.capitalize()),
                html.Small(lacking.get(name, split.withholds)),
            ],
        }
        for name, split in SPLITS.items()
        if name not in ("group", "column") or name not in lacking or name in (headline, usual)
    ]
    choices = dbc.RadioItems(
        items, headline, id=field_id("headline", rereads=False), class_name="uses"
    )
    why = html.Small(
        ["This picks the split for the verdict. ", link("Why it matters", "/learn/splits")]
    )
    return html.Fieldset([html.Legend("What will you predict on?"), choices, why])


def _lacking(dataset: Dataset) -> dict[str, str]:
    needs = {
        "scaffold": (dataset.has_structures, "Needs structures."),
        "temporal": (dataset.dates is not None, "Needs a column of dates or years."),
        "group": (dataset.groups is not None, "Needs a column of groups."),
        "column": (headline_of(dataset, StudySettings()) == "column", "Needs a split column."),
    }
    return {name: why for name, (met, why) in needs.items() if not met}


def own_model(prepared: Prepared, file_name: str | None) -> list[Children]:
    dataset, options = prepared.dataset, prepared.options
    if file_name is None:
        numeric = {
            c.name: c.name for c in prepared.columns if c.is_numeric and c.name != options.target
        }
        way = several(
            "In columns of this file", field_id("prediction"), numeric, options.predictions, "None"
        )
    else:
        remove = setter("Remove", clears=["prediction-file", "prediction"])
        way = html.Div([html.Span(f"From {file_name}"), remove], className="cluster")
    models = dataset.own_predictions if dataset else ()
    return [way, *(part for own in models for part in _coverage(own))]


def _coverage(own: OwnPredictions) -> list[Children]:
    covered = int(np.isfinite(own.values).sum())
    sentence = f"“{own.name}” predicts {covered:,} of {counted(len(own.values), 'molecule')}"
    folds = f", on {counted(len(own.by_folds), 'set')} of Heldout's folds" if own.by_folds else ""
    return [html.P(f"{sentence}{folds}."), *note_groups("Dropped", own.unmatched, {})]


def advanced(prepared: Prepared, dataset: Dataset, settings: StudySettings) -> list[Children]:
    def number(label: str, name: str, value: object, default: str, hint: str = "") -> Children:
        return typed(label, field_id(name, rereads=False), value, default, hint)

    lacking = _lacking(dataset)
    splits = {name: split.label for name, split in SPLITS.items() if name not in lacking}
    models = {name: model.label for name, model in MODELS.items() if name != "baseline"}
    fields = [
        number("Folds", "folds", settings.folds, "5"),
        number("Repeats", "repeats", settings.repeats, "Automatic"),
        number(
            "Sealed fraction", "test-fraction", settings.test_fraction, "0.2", "0 seals nothing."
        ),
        number("Seed", "seed", settings.seed, "42"),
        number(
            "Margin", "margin", settings.margin, "Automatic", "A difference too small to matter."
        ),
        number(
            "Assay error",
            "assay-error",
            settings.assay_error,
            "From replicates",
            "As a standard deviation.",
        ),
    ]
    represent = field_id("representation", rereads=False)
    lesson = as_in_the_lesson(prepared.columns, prepared.options)
    preset = DataOptions(features=lesson.features, merge_replicates=False)
    return [
        ticks("Splits beside the headline", field_id("split"), splits, settings.splits or splits),
        ticks("Models beside the baseline", field_id("model"), models, settings.models or models),
        html.Div(fields, className="fields narrow"),
        select("Learn from", represent, REPRESENTATIONS, settings.representation),
        select("Clusters", field_id("clustering", rereads=False), CLUSTERINGS, settings.clustering),
        switch(
            "Diagnose too: learning curve, complexity, y-scrambling, importance",
            field_id("diagnose", rereads=False),
            settings.diagnose,
        ),
        html.Div(
            [
                setter(
                    "As in the lesson",
                    option_pairs(preset) + setting_pairs(_LESSON),
                    _SET_BY_THE_LESSON,
                ),
                html.Small("One 80/20 split of every row, with the file's columns as features."),
            ],
            className="cluster",
        ),
    ]
