"""Each check, on data that should trigger it and on data that should not."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from core.checks.catalogue import CHECKS, run_checks
from pages.learn.course import LESSONS
from tests.studying import SERIES, TREND, csv, dataset_of, noise, series, study_of

COUNT = len(SERIES)
VALUES = (TREND + 0.3 * noise()).round(3)
SCAFFOLD_OF = np.arange(COUNT) // 16
YEARS = 2000 + np.arange(COUNT) % 12


def studied(table=None, options=None, **settings):
    return study_of(dataset_of(table or series(), **options or {}), **settings)


def with_values(values, **settings):
    return studied(series(logS=np.round(values, 3)), **settings)


def with_feature(feature):
    return studied(series(x=feature.round(3)), {"target": "logS", "features": ("x",)})


def with_own_model(**columns):
    options = {"target": "logS", "predictions": ("mine",)}
    options |= {"split_column": "part"} if columns else {}
    return studied(series(mine=TREND, **columns), options)


def classes(labels, **settings):
    return studied(csv(smiles=SERIES, active=labels.astype(int)), **settings)


def by_year(values):
    return studied(series(logS=values.round(3), year=YEARS), splits=("temporal",))


@cache
def healthy():
    return studied(splits=("scaffold", "random"))


# code -> a study that has the fault, and the nearest one that has not
CASES = {
    "feature-leaks-target": (
        lambda: with_feature(2 * VALUES + 0.02 * noise(seed=1)),
        lambda: with_feature(VALUES + noise(seed=1)),
    ),
    "no-better-than-baseline": (lambda: with_values(noise()), healthy),
    "own-training-unknown": (
        with_own_model,
        lambda: with_own_model(part=["train", "train", "test"] * (COUNT // 3)),
    ),
    "test-set-reopened": (
        lambda: replace(healthy(), openings=2),
        lambda: replace(healthy(), openings=1),
    ),
    "too-few": (lambda: classes(np.arange(COUNT) % 10 == 0), lambda: classes(VALUES > 2)),
    "undefined-in-folds": (
        lambda: classes(SCAFFOLD_OF < 2, splits=("scaffold",)),
        lambda: classes(VALUES > 2, splits=("scaffold",)),
    ),
    "bounds-left-out": (
        lambda: studied(series(logS=np.where(VALUES > 3.5, ">3.5", VALUES.astype(str)))),
        lambda: studied(series(logS=[">3.5", *VALUES[1:]])),
    ),
    "assay-limit": (lambda: with_values(VALUES.clip(1.2)), healthy),
    "random-split-rosier": (
        lambda: with_values(VALUES + 2 * noise(12, 1)[SCAFFOLD_OF], splits=("scaffold", "random")),
        lambda: with_values(TREND + noise(), splits=("scaffold", "random")),
    ),
    "near-duplicates": (
        lambda: studied(csv(smiles=[f"O{'C' * n}" for n in range(30, 90)], logS=VALUES[:60])),
        healthy,
    ),
    "better-than-noise": (lambda: studied(assay_error=0.8), lambda: studied(assay_error=0.3)),
    "intervals-under-cover": (
        lambda: by_year(TREND + 0.05 * 1.6 ** (YEARS - 2000) * noise()),
        lambda: by_year(VALUES),
    ),
    "narrow-range": (lambda: with_values(VALUES / 5), healthy),
    "conflicting-replicates": (
        lambda: studied(f"{series()}\n{SERIES[0]},{VALUES[0] + 3:.3f}"),
        lambda: studied(f"{series()}\n{SERIES[0]},{VALUES[0] + 0.05:.3f}"),
    ),
    "heavy-tailed-errors": (
        lambda: with_values(VALUES + 6 * (np.arange(COUNT) % 50 == 7)),
        healthy,
    ),
    "bias-at-extremes": (lambda: with_values(TREND + 1.3 * noise(), repeats=3), healthy),
}


def fired(study):
    return {finding.check.code: finding.evidence for finding in run_checks(study)}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.code)
def test_a_check_fires_only_when_it_should(check):
    faulty, sound = CASES[check.code]
    assert fired(faulty())[check.code].endswith(".")
    assert check.code not in fired(sound())
    assert check.lesson in {lesson.slug for lesson in LESSONS}
