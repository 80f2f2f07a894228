"""Every check: a stable code, how much it matters, the remedy, and the lesson that explains it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from core.checks import on_data, on_results
from core.study.record import Study

type Severity = Literal["serious", "warning", "note"]


@dataclass(frozen=True)
class Check:
    code: str
    severity: Severity
    title: str
    evidence: Callable[[Study], str | None]  # None if all is well, or the check does not apply
    remedy: str
    lesson: str  # its path under /learn/


@dataclass(frozen=True)
class Finding:
    check: Check
    evidence: str


CHECKS = (
    Check(
        "feature-leaks-target",
        "serious",
        "A feature gives the target away",
        on_data.feature_leaks_target,
        "Remove it, unless you will really have it for new molecules.",
        "leakage",
    ),
    Check(
        "no-better-than-baseline",
        "serious",
        "Not shown to beat the baseline",
        on_results.no_better_than_baseline,
        "Do not rely on this model here. More molecules, or a cleaner target, may change that.",
        "baselines",
    ),
    Check(
        "own-training-unknown",
        "warning",
        "Your model may have seen these molecules",
        on_results.own_training_unknown,
        "Add a train/test column, or train on the folds in splits.csv and upload the predictions.",
        "leakage",
    ),
    Check(
        "test-set-reopened",
        "warning",
        "The test set was opened more than once",
        on_results.test_set_reopened,
        "Report every opening. Only newly measured molecules can give a blind test now.",
        "leakage",
    ),
    Check(
        "too-few",
        "warning",
        "Too little data for a firm answer",
        on_data.too_few,
        "Go by the intervals, not the scores, and do not choose between models on this evidence.",
        "split-luck",
    ),
    Check(
        "undefined-in-folds",
        "warning",
        "Some folds cannot be scored",
        on_results.undefined_in_folds,
        "Use fewer folds, or measure positives from more series.",
        "classification",
    ),
    Check(
        "bounds-left-out",
        "warning",
        "Many bounds or inactives were left out",
        on_data.bounds_left_out,
        "To tell actives from inactives, classify at a threshold, which uses them.",
        "applicability-domain",
    ),
    Check(
        "assay-limit",
        "warning",
        "Values pile up at a limit",
        on_data.assay_limit,
        "Mark these as bounds (such as <0.5), or classify at a threshold inside the range.",
        "residuals",
    ),
    Check(
        "random-split-rosier",
        "warning",
        "A random split would flatter this model",
        on_results.random_split_rosier,
        "Quote the random split only if you will predict close analogues of these molecules.",
        "splits",
    ),
    Check(
        "near-duplicates",
        "warning",
        "Near-duplicates lie on both sides of the split",
        on_results.near_duplicates,
        "Go by the cluster split if new molecules will be less familiar than that.",
        "leakage",
    ),
    Check(
        "better-than-noise",
        "warning",
        "Better than the assay's noise allows",
        on_results.better_than_noise,
        "Look for a leak, or for replicates from different assays that overstate the noise.",
        "comparing-models",
    ),
    Check(
        "intervals-under-cover",
        "warning",
        "The intervals miss too often",
        on_results.intervals_under_cover,
        "Treat them as too narrow for this use, and go by the measured coverage.",
        "uncertainty",
    ),
    Check(
        "narrow-range",
        "warning",
        "The values span a narrow range",
        on_data.narrow_range,
        "Judge by RMSE against the baseline, not by R², and add more varied molecules.",
        "regression-metrics",
    ),
    Check(
        "conflicting-replicates",
        "note",
        "Replicates disagree",
        on_data.conflicting_replicates,
        "Check those rows for mixed assays, units or salt forms; the data account lists them.",
        "comparing-models",
    ),
    Check(
        "heavy-tailed-errors",
        "note",
        "A few large errors dominate",
        on_results.heavy_tailed_errors,
        "Look at the worst molecules for wrong values or structures. Report MAE beside RMSE.",
        "regression-metrics",
    ),
    Check(
        "bias-at-extremes",
        "note",
        "The extremes are pulled towards the middle",
        on_results.bias_at_extremes,
        "Use the model to rank extreme molecules, not to put a number on them.",
        "residuals",
    ),
)


def run_checks(study: Study) -> list[Finding]:
    """The checks that fire, gravest first."""
    return [Finding(check, found) for check in CHECKS if (found := check.evidence(study))]
