"""The final test: one model, once, on the sealed molecules."""

lazy import numpy as np

from core.errors import InputError
from core.features.inputs import compute_inputs
from core.models.catalogue import MODELS
from core.scoring.metrics import MAIN_METRIC
from core.splits.design import Split
from core.splits.folds import TRAIN_ONLY, UNUSED
from core.study.own import common_molecules, own_models
from core.study.record import SEALED, FinalTest, Run, Study
from core.study.runs import Repeat, cross_validate, labels_for, place_repeat, score_own
from core.study.summary import compare, summarise
from core.tasks import Flow, Step, Task, Urgency


def testable_models(study: Study) -> list[str]:
    """Ours, and those of the user's that have predictions for the sealed molecules."""
    own = own_models(study.dataset)
    return [
        model
        for model in study.models
        if study.sealed.any()
        and (model not in own or np.isfinite(own[model].values[study.sealed]).mean() >= 0.5)
    ]


def final_test(study: Study, model: str) -> Flow[FinalTest]:
    if not study.sealed.any():
        raise InputError("This study has no sealed test set.")
    if model not in testable_models(study):
        raise InputError(f"Choose one of these to test: {', '.join(testable_models(study))}.")
    dataset, headline = study.dataset, study.headline
    # Whatever sits the headline split out, an undated molecule say, might belong with the test.
    trained = np.where(headline.fold_of[0] == UNUSED, UNUSED, TRAIN_ONLY)
    split = Split(SEALED, np.where(study.sealed, 0, trained)[None], headline.groups)
    labels = labels_for(dataset, study.settings, np.zeros(len(dataset), bool))
    own = own_models(dataset).get(model)
    scored = common_molecules({(SEALED, 0, model): own.values} if own else {}, split, 0)
    repeat = Repeat(split, 0, scored)
    inputs = yield from compute_inputs(dataset, Urgency.WAITING)
    fits: list[Task[tuple[Run, ...]]] = [
        Task(cross_validate, (name, inputs, labels, (repeat,)), cost=cost)
        for name in dict.fromkeys(["baseline", model])
        if name in MODELS and (cost := 3 * MODELS[name].seconds(len(dataset)))
    ]
    if own:
        fits.append(Task(score_own, (model, own.values, labels, repeat)))
    placing = Task(place_repeat, (inputs, split, 0))
    results = yield Step("Opening the test set", [*fits, placing])
    runs = [results[task][0] for task in fits]
    comparisons = compare(runs, MAIN_METRIC[labels.task], study.margin)
    return FinalTest(model, runs[-1], results[placing], summarise(runs), comparisons)
