"""Accuracy, coverage and the domain, on the examples that ship with Heldout."""

from functools import cache

import numpy as np
import pytest

from core.data.options import DataOptions, Limits
from core.lessons.studies import EVERY_SPLIT, small_study
from core.study.predict import predict
from tests.studying import as_file, example, run_once


@cache
def studied(name):
    """The lessons' own study, of up to 2,000 molecules."""
    return run_once(small_study(example(name), EVERY_SPLIT))


def forecast(name, lines, **how):
    file = as_file("\n".join(lines), "new.smi")
    return run_once(predict(studied(name), file, DataOptions(), Limits(), "gp", **how))


def test_accuracy():
    assert studied("esol").score("random", "gp", "rmse").mean <= 0.56
    assert studied("bace").score("random", "gp", "roc_auc").mean >= 0.89


@pytest.mark.parametrize(("name", "splits"), [("esol", 3), ("a3", 4)])
def test_intervals_keep_their_promise_under_every_split(name, splits):
    study = studied(name)
    covered = {s.name: study.score(s.name, "gp", "coverage").mean for s in study.splits}
    assert len(covered) == splits
    assert 0.88 <= covered["random"] <= 0.92
    assert min(covered.values()) >= 0.87


def test_the_domain_of_a_receptor_model():
    strangers = ["CCCCCC", "OCC1OC(O)C(O)C(O)C1O", "C[Si](C)(C)O[Si](C)(C)O[Si](C)(C)C"]
    analogue = "CCNC(=O)C1OC(n2cnc3c(NCc4cccc(Br)c4)nc(Cl)nc32)C(O)C1O"
    assert forecast("a3", [*strangers, analogue]).placement.inside.tolist() == [False] * 3 + [True]


def test_a_bad_line_keeps_its_place_and_an_outsider_can_be_rejected():
    lines = ["C" * 60, "C1CC", "CCCCCCO"]
    flagged, rejected = forecast("esol", lines), forecast("esol", lines, outside="reject")
    assert flagged.placement.inside.tolist() == [False, False, True]
    assert "ring" in flagged.reasons[1]
    assert np.isfinite(flagged.predictions.values).tolist() == [True, False, True]
    assert np.isfinite(rejected.predictions.values).tolist() == [False, False, True]
