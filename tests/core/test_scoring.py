"""Metrics and intervals, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as theirs

from core.lessons import rivals
from core.scoring import metrics as ours
from core.scoring.comparison import holm, outcome
from core.scoring.curves import confusion, roc_curve
from core.scoring.intervals import Estimate, from_folds

SEEDS = range(5)


@pytest.mark.parametrize("seed", SEEDS)
def test_regression_metrics(seed):
    measured, error = np.random.default_rng(seed).normal(size=(2, 60)).round(1)
    pair = measured, measured + error
    assert ours.rmse(*pair) == pytest.approx(theirs.root_mean_squared_error(*pair))
    assert ours.mae(*pair) == pytest.approx(theirs.mean_absolute_error(*pair))
    assert ours.r2(*pair) == pytest.approx(theirs.r2_score(*pair))
    assert ours.spearman(*pair) == pytest.approx(stats.spearmanr(*pair).statistic)


@pytest.mark.parametrize("seed", SEEDS)
def test_classification_metrics_with_tied_scores(seed):
    random = np.random.default_rng(seed)
    scores = random.random(80).round(1)
    classes = (random.random(80) < scores).astype(float)
    counts, called = confusion(classes, scores), scores >= 0.5
    assert ours.roc_auc(classes, scores) == pytest.approx(theirs.roc_auc_score(classes, scores))
    assert ours.pr_auc(classes, scores) == pytest.approx(
        theirs.average_precision_score(classes, scores)
    )
    for found, function in [
        (counts.mcc, theirs.matthews_corrcoef),
        (counts.f1, theirs.f1_score),
        (counts.precision, theirs.precision_score),
        (counts.recall, theirs.recall_score),
        (counts.balanced_accuracy, theirs.balanced_accuracy_score),
    ]:
        assert found == pytest.approx(function(classes, called))
    expected = theirs.roc_curve(classes, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(roc_curve(classes, scores), expected)


def test_without_overlap_the_interval_is_students():
    scores = np.random.default_rng(0).normal(0.3, size=10)
    test, found = stats.ttest_1samp(scores, 0), from_folds(scores, 0)
    assert (found.low, found.high) == pytest.approx(tuple(test.confidence_interval()))
    assert found.p == pytest.approx(test.pvalue)


def test_overlap_widens_it_as_nadeau_and_bengio_say():
    scores = np.random.default_rng(0).normal(size=25)
    plain, corrected = from_folds(scores, 0), from_folds(scores, 1 / 4)
    assert (corrected.high - corrected.low) / (plain.high - plain.low) == pytest.approx(7.25**0.5)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize(
    ("gain", "p", "expected"),
    [
        (Estimate(0.2, 0.1, 0.3), 0.001, "better"),
        (Estimate(-0.2, -0.3, -0.1), 0.001, "worse"),
        (Estimate(0.02, 0.01, 0.03), 0.001, "equivalent"),
        (Estimate(0.04, -0.05, 0.13), 0.4, "undecided"),
    ],
)
def test_outcomes(gain, p, expected):
    assert outcome(gain, p, margin=0.05) == expected


def test_equal_models_rarely_get_a_winner():
    winners = 0
    for seed in range(1000):
        first, second = rivals.fold_scores(200, 0, seed)[:, 0, :25]
        gain = from_folds(first - second, rivals.OVERLAP)
        winners += outcome(gain, gain.p, margin=0.025) in ("better", "worse")
    assert 10 <= winners <= 80
