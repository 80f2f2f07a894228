"""A model that was trained elsewhere."""

import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error

from app.examples import example_file
from core.data.options import DataOptions, Limits
from core.data.prepare import prepare
from core.lessons.sample import DELANEY_COLUMN, DESCRIPTORS
from core.study.verdict import verdict_of
from core.study.wording import equation_text
from core.tasks import run_here
from tests.studying import SERIES, TREND, csv, dataset_of, noise, series, study_of


def esol(**options):
    return run_here(prepare(example_file("esol"), DataOptions(**options), Limits())).dataset


def test_delaneys_model_is_scored_with_a_caveat():
    study = study_of(esol(predictions=(DELANEY_COLUMN,)))
    assert study.score("random", DELANEY_COLUMN, "rmse").mean == pytest.approx(0.91, abs=0.01)
    assert "cannot know" in verdict_of(study).caveats[0]


def test_the_lessons_settings_give_the_lessons_score_and_an_equation():
    columns = tuple(each.esol_column for each in DESCRIPTORS.values())
    study = study_of(esol(features=columns, merge_replicates=False), single_split=True)
    assert round(study.score("random", "linear", "rmse").mean, 3) == 1.212
    assert "× Molecular Weight" in equation_text(study)


def test_a_file_of_test_rows_under_the_targets_own_name():
    second = csv(smiles=[*SERIES[::4], "CCCCCCCCBr"], logS=[*TREND[::4], 1.0])
    dataset = dataset_of(series(), second=second)
    [own] = dataset.own_predictions
    study = study_of(dataset, splits=())
    measured = (TREND + 0.3 * noise()).round(3)[::4]
    assert [note.line for note in own.unmatched] == [len(measured) + 2]
    assert study.score("column", own.name, "rmse").mean == pytest.approx(
        root_mean_squared_error(measured, TREND[::4])
    )
    ours = study.run("column", "linear").predictions.values
    assert np.isfinite(ours).tolist() == np.isfinite(own.values).tolist()
