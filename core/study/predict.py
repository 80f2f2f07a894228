"""Predictions for new molecules, from a model refitted on the study's data."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Literal

lazy import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.options import DataOptions, File, Limits
from core.data.queries import Queries, read_queries
from core.domain.placement import Placement, place_folds, reach_by_method
from core.errors import InputError
from core.features.inputs import Inputs, describe_in_chunks, feature_columns
from core.features.molecular import Features, join
from core.models.calibration import Predictions
from core.models.catalogue import MODELS
from core.models.fitting import fit_and_predict
from core.models.problem import Trial
from core.splits.folds import Fold
from core.study.choice import chosen_model
from core.study.record import Study
from core.study.runs import Labels, gathered, labels_for
from core.tasks import Flow, Given, Step, Task, Urgency

type Outside = Literal["flag", "reject"]


@dataclass(frozen=True)
class Forecast:
    """A row per query, bad lines included; those have NaN and a reason."""

    model: str
    queries: Queries
    predictions: Predictions
    placement: Placement  # neighbours are positions in the study's dataset
    inside_by_method: dict[str, Bools]
    reasons: tuple[str, ...]  # why there is no value, or why it is outside the domain
    resembles: str | None  # the split whose held-out molecules were this far from training
    trained_on: int

    @property
    def is_placed(self) -> Bools:
        return np.isfinite(self.placement.by_descriptors)


def predict(
    study: Study,
    file: File,
    options: DataOptions,
    limits: Limits,
    model: str | None = None,
    outside: Outside = "flag",
) -> Flow[Forecast]:
    """Sealed molecules join the training set only once the test set has been opened."""
    dataset, model = study.dataset, model or chosen_model(study)
    if model not in MODELS or model not in study.models:
        ours = ", ".join(name for name in study.models if name in MODELS)
        raise InputError(f"Choose a model that this study evaluated: {ours}.")
    queries = yield from read_queries(
        file, options, dataset.feature_names, dataset.has_structures, limits
    )
    usable = np.array([not reason for reason in queries.reasons], bool)
    chunks: tuple[Task[Features], ...] = ()
    if dataset.has_structures:
        chunks = yield from describe_in_chunks(dataset.skeletons, Urgency.WAITING)
        chunks += yield from describe_in_chunks(
            tuple(compress(queries.smiles, usable)), Urgency.WAITING
        )
    columns = feature_columns(dataset)
    if columns is not None:
        new = np.column_stack([queries.columns[name] for name in dataset.feature_names])
        columns = np.vstack([columns, new[usable]])
    inputs = Task(_together, (chunks, Given(columns)))
    size, count = len(dataset), int(usable.sum())
    fold = Fold(np.flatnonzero(~study.hidden), np.arange(size, size + count))
    trial = Trial(
        fold, np.append(_calibration_groups(study), np.zeros(count, int)), study.settings.seed
    )
    labels = labels_for(dataset, study.settings, study.hidden)
    fitting = Task(_fit, (model, inputs, labels, trial), cost=3 * MODELS[model].seconds(size))
    placing = Task(place_folds, (inputs, [fold]), cost=(size + count) * 1e-4)
    judging = Task(_inside_by_method, (inputs, fold), cost=(size + count) * 2e-4)
    results = yield Step("Predicting", [fitting, placing, judging])

    # Row 0 of the dataset is never tested here, so it serves as the blank for bad lines.
    rows = np.where(usable, size + usable.cumsum() - 1, 0)
    placement = Placement(*(values[rows] for values in vars(results[placing]).values()))
    is_shown = usable & (placement.inside | (outside == "flag"))
    predictions = Predictions(
        *(np.where(is_shown, values[rows], np.nan) for values in vars(results[fitting]).values())
    )
    reasons = tuple(
        reason or _why_outside(by_structure, by_descriptors)
        for reason, by_structure, by_descriptors in zip(
            queries.reasons, placement.by_structure, placement.by_descriptors, strict=True
        )
    )
    inside = {name: flags[rows] for name, flags in results[judging].items()}
    resembles = _most_alike_split(study, placement.similarities[usable, 0])
    return Forecast(
        model, queries, predictions, placement, inside, reasons, resembles, len(fold.train)
    )


def _calibration_groups(study: Study) -> Ints:
    """The headline's; a molecule that sat it out is a group of its own."""
    groups = study.headline.groups
    return np.where(groups >= 0, groups, -1 - np.arange(len(groups)))


def _together(chunks: tuple[Features, ...], columns: Floats | None) -> Inputs:
    return Inputs(join(chunks) if chunks else None, columns)


def _fit(model: str, inputs: Inputs, labels: Labels, trial: Trial) -> Predictions:
    padded = replace(labels, values=np.append(labels.values, np.full(len(trial.fold.test), np.nan)))
    if not len(trial.fold.test):
        return Predictions(*np.full((3, len(inputs)), np.nan))
    return gathered([trial], fit_and_predict(model, padded.problem(inputs), [trial]))


def _inside_by_method(inputs: Inputs, fold: Fold) -> dict[str, Bools]:
    return {
        name: np.append(
            np.zeros(len(inputs) - len(fold.test), bool), reach.distances <= reach.limit
        )
        for name, reach in reach_by_method(inputs, fold).items()
    }


def _why_outside(by_structure: float, by_descriptors: float) -> str:
    far = {"substructures": by_structure > 1, "properties": by_descriptors > 1}
    unlike = " and ".join(name for name, is_far in far.items() if is_far)
    return f"Outside the domain: its {unlike} are unlike those in training." if unlike else ""


def _most_alike_split(study: Study, similarities: Floats) -> str | None:
    """By the earth mover's distance between similarities to the nearest training molecule."""
    if not len(similarities):
        return None
    steps = np.linspace(0.025, 0.975, 20)
    theirs = np.quantile(similarities, steps)
    gaps = {
        name: float(np.abs(np.nanquantile(placed[0].similarities[:, 0], steps) - theirs).mean())
        for name, placed in study.placements.items()
        if placed
    }
    return min(gaps, key=gaps.__getitem__, default=None)
