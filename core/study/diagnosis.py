"""Why a model scores as it does: more data, more complexity, chance, and which features."""

from dataclasses import replace
from math import isnan

lazy import numpy as np

from core.arrays import Floats, Ints
from core.features.families import DESCRIPTOR_FAMILIES, FRAGMENTS_FAMILY
from core.features.inputs import Inputs
from core.models.calibration import Predictions
from core.models.catalogue import MODELS
from core.models.fitting import fit_and_predict
from core.models.problem import Trial
from core.scoring.intervals import Estimate
from core.scoring.metrics import MAIN_METRIC, METRICS
from core.seeds import random_for
from core.splits.design import Split
from core.splits.folds import UNUSED, Fold
from core.study.record import Curve, Diagnosis, Run, Scrambling, Study
from core.study.runs import Labels, Repeat, gathered, scored_run
from core.study.summary import bounded, gain
from core.tasks import Flow, Given, Results, Step, Task, Urgency, finished

SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
SCRAMBLES = 20
_MOST_MOLECULES = 3000
_MOST_TO_SCRAMBLE = 1200
_MOST_COLUMNS = 30
_FEWEST_TO_TRAIN = 4


def diagnose(study: Study, model: str, inputs: Task[Inputs], labels: Labels) -> Flow[Study]:
    kind, metric = MODELS[model], MAIN_METRIC[labels.task]
    whole = _sampled(study.headline, len(study.dataset), labels.seed)
    some = _sampled(study.headline, _MOST_MOLECULES, labels.seed)
    few = _sampled(study.headline, _MOST_TO_SCRAMBLE, labels.seed)
    shared = Given(labels)

    def variant(
        split: Split, share: float = 1, complexity: float | None = None, scramble: int = 0
    ) -> Task[Run]:
        cost = 2 * split.fold_count * kind.seconds(int(_size(split) * share))
        arguments = model, inputs, shared, split, share, complexity, scramble
        return Task(_refit, arguments, Urgency.REFINEMENT, cost)

    sizes = [len(fold.train) for fold in whole.folds(0)]
    shares = [share for share in SHARES if share == 1 or share * min(sizes) >= _FEWEST_TO_TRAIN]
    learning = [variant(whole, share) for share in shares]
    knob = kind.complexity
    settings = knob.values if knob else ()
    complexity = [variant(some, complexity=setting) for setting in settings]
    scrambles = [variant(few, scramble=number) for number in range(SCRAMBLES + 1)]
    arguments = model, inputs, shared, some, study.dataset.feature_names
    cost = 4 * some.fold_count * kind.seconds(_size(some))
    importance = Task(_importance, arguments, Urgency.REFINEMENT, cost)

    def assemble(results: Results) -> Study:
        def curve(label: str, x: Floats, tasks: list[Task[Run]], split: Split) -> Curve | None:
            if not tasks or not all(task in results for task in tasks):
                return None
            runs = [results[task] for task in tasks]
            scores = tuple(bounded([run], metric) for run in runs)
            return Curve(label, x, scores, _size(split), gain(runs[-1:], runs[-2:-1], metric))

        scrambling = None
        if all(task in results for task in scrambles):
            real, *chance = (results[task].metrics[metric].value for task in scrambles)
            scrambling = _scrambling(real, np.array(chance), metric, _size(few))
        diagnosis = Diagnosis(
            model,
            curve(
                "Training molecules", np.round(np.mean(sizes) * np.array(shares)), learning, whole
            ),
            curve(knob.label if knob else "", np.array(settings, float), complexity, some),
            scrambling,
            finished(results, importance) or {},
        )
        return replace(study, diagnosis=diagnosis)

    tasks = [*learning, *complexity, importance, *scrambles]
    return assemble((yield Step("Diagnosing the model", tasks, partial=assemble)))


def _size(split: Split) -> int:
    return int((split.fold_of[0] != UNUSED).sum())


def _sampled(split: Split, most: int, seed: int) -> Split:
    """The first repeat, thinned to about `most` molecules with the same share of each fold."""
    fold_of = split.fold_of[:1].copy()
    keep, random = most / _size(split), random_for(seed, "sample")
    for part in np.unique(fold_of[fold_of != UNUSED]):
        members = random.permutation(np.flatnonzero(fold_of[0] == part))
        fold_of[0, members[max(_FEWEST_TO_TRAIN, int(np.ceil(keep * len(members)))) :]] = UNUSED
    return replace(split, fold_of=fold_of)


def _scrambling(real: float, chance: Floats, metric: str, molecules: int) -> Scrambling:
    as_good = chance >= real if METRICS[metric].higher_is_better else chance <= real
    p = np.nan if isnan(real) else (1 + int(as_good.sum())) / (1 + int(np.isfinite(chance).sum()))
    return Scrambling(real, chance, p, molecules)


def _refit(
    model: str,
    inputs: Inputs,
    labels: Labels,
    split: Split,
    share: float,
    complexity: float | None,
    scramble: int,
) -> Run:
    """The whole fit again: on a share of each training set, at one complexity, or scrambled."""
    if scramble:
        values, used = labels.values.copy(), split.fold_of[0] != UNUSED
        values[used] = random_for(labels.seed, "scramble", scramble).permutation(values[used])
        labels = replace(labels, values=values)
    repeat = Repeat(split, 0)
    trials = [_with_share(trial, share) for trial in repeat.trials(labels.seed)]
    predicted = fit_and_predict(model, labels.problem(inputs, complexity), trials)
    return scored_run(model, gathered(trials, predicted), labels, repeat, MAIN_METRIC[labels.task])


def _with_share(trial: Trial, share: float) -> Trial:
    train = trial.random("share").permutation(trial.fold.train)
    return replace(trial, fold=Fold(np.sort(train[: round(share * len(train))]), trial.fold.test))


def _importance(
    model: str, inputs: Inputs, labels: Labels, split: Split, column_names: tuple[str, ...]
) -> dict[str, Estimate]:
    """Shuffle one family of features among held-out molecules, and see the score suffer.

    The shuffled molecules go in as further test rows, so each fold is fitted only once.
    """
    repeat, metric = Repeat(split, 0), MAIN_METRIC[labels.task]
    trials = repeat.trials(labels.seed)
    families = _families(inputs, labels, column_names, trials[0].fold.train)
    by_family: list[list[Predictions]] = [[] for _ in range(len(families) + 1)]
    for trial in trials:
        train, test = trial.fold.train, trial.fold.test
        rows = np.concatenate([train, np.tile(test, len(by_family))])
        donors = trial.random("importance").permutation(test)
        copies = _with_shuffled_copies(inputs, rows, donors, list(families.values()))
        fold = Fold(np.arange(len(train)), np.arange(len(train), len(rows)))
        problem = replace(labels, values=labels.values[rows]).problem(copies)
        [result] = fit_and_predict(model, problem, [Trial(fold, trial.groups[rows], trial.seed)])
        for parts, values in zip(by_family, np.split(result.values, len(by_family)), strict=True):
            parts.append(Predictions(values, values, values))
    *shuffled, intact = (
        scored_run(model, gathered(trials, parts), labels, repeat, metric) for parts in by_family
    )
    losses = {
        name: loss
        for name, run in zip(families, shuffled, strict=True)
        if (loss := gain([intact], [run], metric)) and not isnan(loss.mean)
    }
    return dict(sorted(losses.items(), key=lambda item: -item[1].mean))


def _families(
    inputs: Inputs, labels: Labels, column_names: tuple[str, ...], train: Ints
) -> dict[str, list[int]]:
    """Columns to shuffle together; no columns stands for the fingerprints."""
    if inputs.columns is not None:
        values = labels.values[train]
        relevance = np.abs((values - values.mean()) @ inputs.points(train)[train])
        likeliest = np.argsort(-relevance, kind="stable")[:_MOST_COLUMNS].tolist()
        return {column_names[column]: [column] for column in likeliest}
    families = {} if labels.representation == "fingerprints" else dict(DESCRIPTOR_FAMILIES)
    return families | ({} if labels.representation == "descriptors" else {FRAGMENTS_FAMILY: []})


def _with_shuffled_copies(
    inputs: Inputs, rows: Ints, donors: Ints, families: list[list[int]]
) -> Inputs:
    """`rows` end with one copy of the test set per family, and one more that stays intact."""
    source = inputs.molecular.descriptors if inputs.columns is None else inputs.columns
    table, fragments_from = source[rows], rows.copy()
    start = len(rows) - (len(families) + 1) * len(donors)
    for columns in families:
        copy = slice(start, start := start + len(donors))
        table[copy, columns] = source[np.ix_(donors, np.array(columns, int))]
        if not columns:
            fragments_from[copy] = donors
    if inputs.columns is not None:
        return Inputs(columns=table)
    return Inputs(replace(inputs.molecular.take(fragments_from), descriptors=table))
