"""A whole study as a flow: features, folds, fits, then diagnosis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import batched
from math import isfinite
from typing import Any

lazy import numpy as np

from core.data.dataset import Dataset
from core.domain.methods import Reach
from core.domain.placement import Placement
from core.errors import InputError
from core.features.inputs import Inputs, compute_inputs
from core.models.catalogue import MODELS
from core.models.gaussian_process import MOST_EXACT_TRAINING
from core.models.least_squares import Equation
from core.scoring.metrics import MAIN_METRIC
from core.splits.catalogue import SPLITS
from core.splits.design import Design, Skipped, design_study, repeats_for
from core.splits.folds import TRAIN_ONLY, UNUSED
from core.study.choice import chosen_model
from core.study.diagnosis import diagnose
from core.study.own import common_molecules, own_models, own_runs, unscored_own_models
from core.study.record import Run, Study
from core.study.runs import (
    Labels,
    Repeat,
    compare_domains,
    cross_validate,
    labels_for,
    linear_equation,
    place_repeat,
    score_own,
)
from core.study.settings import StudySettings
from core.study.summary import compare, summarise
from core.tasks import Flow, Given, Results, Step, Task, Urgency, finished, result_of

FEWEST_MOLECULES = 10
MOST_FOLDS = 20
MOST_REPEATS = 10
_MARGIN_IN_DEVIATIONS = 0.025
_MARGIN_IN_AUC = 0.01
_SECONDS_PER_SHARED_TASK = 10


def check_settings(dataset: Dataset, settings: StudySettings) -> None:
    if len(dataset) < FEWEST_MOLECULES:
        raise InputError(
            f"An evaluation needs at least {FEWEST_MOLECULES} molecules; this has {len(dataset)}."
        )
    if not dataset.has_structures and not dataset.feature_names:
        raise InputError("There is nothing to learn from. Give structures or feature columns.")
    asked_splits = (*settings.splits, *filter(None, [settings.headline]))
    for kind, asked, known in (("split", asked_splits, SPLITS), ("model", settings.models, MODELS)):
        for name in asked:
            if name not in known:
                raise InputError(f"There is no {kind} {name!r}. Choose from {', '.join(known)}.")
    ranges = {
        "The number of folds": (settings.folds, 2, MOST_FOLDS),
        "The number of repeats": (settings.repeats, 1, MOST_REPEATS),
        "The test fraction": (settings.test_fraction, 0, 0.5),
        "The seed": (settings.seed, 0, 2**32 - 1),
        "The margin": (settings.margin, 0, 1e12),
        "The assay error": (settings.assay_error, 0, 1e12),
    }
    for name, (value, lowest, highest) in ranges.items():
        if value is not None and not (isfinite(value) and lowest <= value <= highest):
            raise InputError(f"{name} must be from {lowest} to {highest:,}, not {value}.")


def featurise(dataset: Dataset) -> Flow[None]:
    """The part of a study that no setting changes, to do while the visitor chooses."""
    yield from compute_inputs(dataset)


def run_study(dataset: Dataset, settings: StudySettings) -> Flow[Study]:
    check_settings(dataset, settings)
    ours = [m for m in MODELS if m == "baseline" or m in settings.models or not settings.models]
    fits = 3 * settings.folds * repeats_for(dataset, settings)
    expected = fits * sum(MODELS[model].seconds(len(dataset)) for model in ours)
    inputs = yield from compute_inputs(dataset, later_cost=expected)
    # Settings that change no fold are left out, so that changing them refits nothing.
    for_folds = replace(settings, models=(), margin=None, assay_error=None, diagnose=False)
    arguments = Given(dataset), inputs, for_folds
    designing = Task(design_study, arguments, Urgency.FIRST_SCORES, 0.1 + len(dataset) * 1e-4)
    design = yield from result_of(designing, "Making the folds", expected)
    plan = _plan(dataset, settings, design, inputs, ours)
    results = yield Step("Fitting and scoring", plan.tasks(), partial=plan.assemble)
    study = replace(plan.assemble(results), is_complete=True)
    if settings.diagnose and (model := chosen_model(study)) not in (None, "baseline"):
        study = yield from diagnose(study, str(model), inputs, plan.labels)
    return study


@dataclass(frozen=True)
class _Plan:
    empty: Study
    labels: Labels
    fits: list[Task[tuple[Run, ...]]]
    placements: dict[str, list[Task[Placement]]]
    domain: Task[dict[str, Reach]]
    equation: list[Task[Equation | None]]

    def tasks(self) -> list[Task[Any]]:
        placing = [task for tasks in self.placements.values() for task in tasks]
        return [*self.fits, *placing, *self.equation, self.domain]

    def assemble(self, results: Results) -> Study:
        study = self.empty
        runs = [run for task in self.fits if task in results for run in results[task]]
        split_names = [split.name for split in study.splits]
        runs.sort(key=lambda r: (split_names.index(r.split), study.models.index(r.model), r.repeat))
        failed = {
            task.arguments[0]: reason for task in self.fits if (reason := results.failure(task))
        }
        failures = (Skipped("model", m, f"Some of its fits failed: {r}") for m, r in failed.items())
        placements = {
            name: tuple(results[task] for task in _until_unfinished(tasks, results))
            for name, tasks in self.placements.items()
        }
        return replace(
            study,
            skipped=(*study.skipped, *failures),
            runs=tuple(runs),
            scores=summarise(runs),
            comparisons=compare(runs, MAIN_METRIC[study.dataset.target.task], study.margin),
            placements=placements,
            domain=finished(results, self.domain) or {},
            equation=next((results[task] for task in self.equation if task in results), None),
        )


def _until_unfinished[T](tasks: list[Task[T]], results: Results) -> Iterator[Task[T]]:
    for task in tasks:
        if task not in results:
            return
        yield task


def _plan(
    dataset: Dataset, settings: StudySettings, design: Design, inputs: Task[Inputs], ours: list[str]
) -> _Plan:
    labels = labels_for(dataset, settings, design.sealed)
    shared, size = Given(labels), int((~design.sealed).sum())
    own = own_runs(dataset, design.splits)
    repeats = [
        Repeat(split, number, common_molecules(own, split, number))
        for number in range(max(split.repeats for split in design.splits))
        for split in design.splits
        if number < split.repeats
    ]
    fits: list[Task[tuple[Run, ...]]] = [
        Task(score_own, (model, values, shared, repeat), Urgency.FIRST_SCORES, 0.01)
        for repeat in repeats
        for (split, number, model), values in own.items()
        if (split, number) == (repeat.split.name, repeat.number)
    ]
    batches = [(model, batch) for model in ours for batch in _batches(model, repeats, size)]
    # Repeat by repeat, so that a stopped study has compared its models on the same folds.
    for model, batch in sorted(batches, key=lambda item: item[1][0].number):
        urgency = Urgency.FIRST_SCORES if MODELS[model].is_cheap else Urgency.FIRST_PASS
        cost = sum(repeat.split.fold_count for repeat in batch) * MODELS[model].seconds(size)
        arguments = model, inputs, shared, batch
        fits.append(
            Task(
                cross_validate, arguments, Urgency.REFINEMENT if batch[0].number else urgency, cost
            )
        )
    placements = {
        split.name: [
            Task(
                place_repeat,
                (inputs, split, number),
                Urgency.REFINEMENT if number else Urgency.FIRST_PASS,
                size * 5e-5,
            )
            for number in range(split.repeats)
        ]
        for split in design.splits
    }
    headline = design.splits[0]
    equation: list[Task[Equation | None]] = []
    if "linear" in ours and dataset.feature_names and dataset.target.task == "regression":
        placed = headline.fold_of[0]
        train = np.flatnonzero(
            placed == TRAIN_ONLY if headline.fold_count == 1 else placed != UNUSED
        )
        equation.append(Task(linear_equation, (inputs, shared, train), Urgency.FIRST_PASS, 0.01))
    scored = {model for _, _, model in own}
    empty = Study(
        dataset,
        settings,
        design.sealed,
        design.splits,
        design.wanted_headline,
        models=(*ours, *(model for model in own_models(dataset) if model in scored)),
        margin=_margin(labels) if settings.margin is None else settings.margin,
        skipped=(*design.skipped, *unscored_own_models(dataset, scored)),
    )
    domain = Task(compare_domains, (inputs, headline), Urgency.FIRST_PASS, size * 3e-4)
    return _Plan(empty, labels, fits, placements, domain, equation)


def _batches(model: str, repeats: list[Repeat], size: int) -> list[tuple[Repeat, ...]]:
    """The first repeats of all splits together, then the later ones, if that saves work."""
    kind = MODELS[model]
    if not kind.shares_work or size > 1.25 * MOST_EXACT_TRAINING:
        return [(repeat,) for repeat in repeats]
    first = tuple(repeat for repeat in repeats if repeat.number == 0)
    seconds = repeats[0].split.fold_count * kind.seconds(size)
    count = max(len(first), int(_SECONDS_PER_SHARED_TASK / seconds))
    return [first, *batched(repeats[len(first) :], count, strict=False)]


def _margin(labels: Labels) -> float:
    if labels.task == "classification":
        return _MARGIN_IN_AUC
    return float(f"{_MARGIN_IN_DEVIATIONS * np.nanstd(labels.values):.1g}")
