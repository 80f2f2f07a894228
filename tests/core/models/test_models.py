"""No model learns from what it is tested on, and the quick ways equal the plain ones."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.models import gaussian_process
from core.models.catalogue import MODELS
from core.models.fitting import fit_and_predict
from core.models.kernels import MolecularKernel
from core.models.problem import Problem, Trial
from core.scoring.metrics import r2, roc_auc
from core.splits.folds import Fold, folds_of, holdout, k_folds, numbered
from core.study.subset import without
from tests.studying import dataset_of, example, inputs_of, noise, series

every_model = pytest.mark.parametrize("model", MODELS)
a_few_seeds = settings(max_examples=3, derandomize=True, deadline=None)
KINDS = ["regression", "classification", "columns"]


@cache
def dataset_for(kind):
    if kind == "columns":
        table = series(a=noise(seed=1).round(3), b=(5 * noise(seed=2)).round(3))
        return dataset_of(table, target="logS", features=("a", "b"))
    return dataset_of(series(), threshold=2 if kind == "classification" else None)


@cache
def problem_for(kind):
    dataset = dataset_for(kind)
    return Problem(inputs_of(dataset), dataset.values, dataset.target.task)


def table_of(predictions):
    return np.array([predictions.values, predictions.low, predictions.high])


@every_model
@pytest.mark.parametrize("kind", KINDS)
@a_few_seeds
@given(seed=st.integers(0, 10_000))
def test_changing_held_out_labels_changes_no_prediction_for_them(model, kind, seed):
    problem, random = problem_for(kind), np.random.default_rng(seed)
    groups = numbered(dataset_for(kind).scaffolds)
    trials = [Trial(fold, groups) for fold in folds_of(k_folds(groups, 3, random))]
    values, tested = problem.values.copy(), trials[0].fold.test
    values[tested] = 1 - values[tested] if kind == "classification" else 100 * noise(len(tested))
    before, after = (
        fit_and_predict(model, each, trials) for each in (problem, replace(problem, values=values))
    )
    np.testing.assert_allclose(table_of(before[0]), table_of(after[0]), atol=1e-6)
    assert not np.allclose(before[1].values, after[1].values)


@every_model
@pytest.mark.parametrize("kind", KINDS)
@a_few_seeds
@given(seed=st.integers(0, 10_000))
def test_other_held_out_molecules_change_no_prediction(model, kind, seed):
    dataset, problem = dataset_for(kind), problem_for(kind)
    drawn = holdout(len(dataset), 0.3, seed)
    fold = Fold(np.sort(drawn.train), np.sort(drawn.test))
    removed = np.isin(np.arange(len(dataset)), fold.test[5:])
    fewer, moved_to = without(dataset, removed), (~removed).cumsum() - 1
    [among_many] = fit_and_predict(model, problem, [Trial(fold, np.arange(len(dataset)))])
    [among_few] = fit_and_predict(
        model,
        Problem(inputs_of(fewer), fewer.values, problem.task),
        [Trial(Fold(moved_to[fold.train], moved_to[fold.test[:5]]), np.arange(len(fewer)))],
    )
    np.testing.assert_allclose(table_of(among_many)[:, :5], table_of(among_few), atol=1e-6)


def test_the_gaussian_process_shortcut_equals_refitting():
    problem = problem_for("regression")
    kernel = MolecularKernel(problem.inputs.molecular, "both")
    groups = numbered(dataset_for("regression").scaffolds)
    trials = [Trial(f, groups) for f in folds_of(k_folds(groups, 4, np.random.default_rng(0)))]
    for trial, quick in zip(
        trials, gaussian_process.by_shortcut(kernel, problem, trials), strict=True
    ):
        plain = gaussian_process.by_refitting(kernel, problem, trial)
        for ours, theirs in [(quick.test, plain.test), (quick.calibration, plain.calibration)]:
            np.testing.assert_allclose(ours.values, theirs.values, atol=1e-6)
            np.testing.assert_allclose(ours.deviations, theirs.deviations, atol=1e-6)


@cache
def some_of_esol():
    esol = example("esol")
    dataset = without(esol, np.arange(len(esol)) % 4 > 0)
    return inputs_of(dataset), dataset.values


@every_model
@pytest.mark.parametrize("task", ["regression", "classification"])
def test_nothing_is_learned_from_shuffled_labels(model, task):
    inputs, values = some_of_esol()
    values = values if task == "regression" else (values > np.median(values)).astype(float)
    alone, scores = np.arange(len(values)), []
    for seed in range(20):
        random = np.random.default_rng(seed)
        shuffled, folds = random.permutation(values), folds_of(k_folds(alone, 2, random))
        trials = [Trial(fold, alone, seed) for fold in folds]
        predictions = fit_and_predict(model, Problem(inputs, shuffled, task), trials)
        metric = r2 if task == "regression" else roc_auc
        scores += [
            metric(shuffled[f.test], p.values) for f, p in zip(folds, predictions, strict=True)
        ]
    if task == "regression":
        assert np.mean(scores) <= 0.02
    else:
        assert np.mean(scores) == pytest.approx(0.5, abs=0.03)
