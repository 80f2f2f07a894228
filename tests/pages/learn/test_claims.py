"""What the lessons say is what the computation gives."""

import re

import numpy as np
import pytest

from pages.learn.course import LESSONS

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}


def view(slug, name="main"):
    return BY_SLUG[slug].view(name)


def value(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%"))


def rows(frame):
    return {row[0]: row[1:] for row in frame.panels[0].rows}


def test_esol_training_and_test_error(stats):
    shown = stats(view("train-test", "molecules"))
    assert (shown["Training RMSE"], shown["Test RMSE"]) == ("1.173", "1.212")


def test_three_numbers_by_hand(stats):
    by_hand = next(v for v in BY_SLUG["regression-metrics"].views if len(v.controls) == 6)
    assert {"MAE": "0.667", "RMSE": "0.707"}.items() <= stats(by_hand).items()


def test_esol_baselines(draw):
    assert rows(draw(view("baselines"))) == {
        "Training mean": ["1.732", "2.174", "−0.000"],
        "Weight alone": ["1.264", "1.706", "0.384"],
        "Your model": ["0.904", "1.212", "0.689"],
    }


def test_polarity_and_weight_do_most_of_the_work_on_esol(stats):
    both = stats(view("baselines"), descriptors=("weight", "polar_area"))
    assert value(both["Model RMSE"]) - 1.212 < 0.25 * (1.706 - 1.212)


def test_the_majority_class_is_accurate_and_finds_nothing(stats):
    assert stats(view("baselines", "majority")) == {"Accuracy": "90%", "Actives found": "0"}


def test_esols_worst_misses_and_its_insoluble_end(draw):
    frame = draw(view("residuals"))
    worst = [(each.name.lower(), each.note.split(",")[0]) for each in frame.panels[0].molecules]
    assert worst == [
        ("vamidothion", "+4.62"),
        ("dimecron", "+4.26"),
        ("norbormide", "+4.10"),
        ("kepone", "+3.86"),
        ("guanine", "−3.61"),
    ]
    assert re.search(r"lowest measured values is predicted [\d.]+ too high", frame.caption)


def test_delaneys_column(draw):
    shown = rows(draw(view("residuals", "delaney")))
    assert shown["Delaney's column"] == ["0.708", "0.956", "0.807"]


def test_ten_seeds_on_esol(stats):
    assert list(stats(view("split-luck")).values()) == ["1.174", "1.119", "1.231"]


def test_a_full_forest_has_a_wide_gap_that_pruning_does_not_cure(stats):
    forest = view("overfitting", "forest")
    training, held_out = map(value, stats(forest).values())
    assert (round(training, 2), round(held_out, 2)) == (0.34, 0.91)
    pruned = [value(stats(forest, depth=d)["Held-out RMSE"]) for d in forest.controls[0].stops]
    assert min(pruned) > 0.97 * held_out


def test_plain_intervals_break_their_promise_on_harder_splits_and_ours_keep_it(draw):
    def covered(calibration):
        found = rows(draw(view("uncertainty", "coverage"), calibration=calibration))
        return {split: value(cells[0]) for split, cells in found.items()}

    plain, ours = covered("constant"), covered("grouped")
    assert plain["Random"] == pytest.approx(90, abs=2)
    assert max(plain["Cluster"], plain["Temporal"]) < 85
    assert min(ours.values()) > 85


@pytest.mark.parametrize(
    ("method", "verdict"),
    [
        ("knn", "rejects"),
        ("density", "rejects"),
        ("centroid", "accepts"),
        ("box", "accepts"),
        ("leverage", "accepts"),
    ],
)
def test_which_domains_accept_the_empty_gap(method, verdict, draw):
    captions = [
        draw(view("applicability-domain"), method=method, seed=seed).caption for seed in range(20)
    ]
    assert verdict in draw(view("applicability-domain"), method=method).caption
    assert sum(verdict in caption for caption in captions) >= 17


@pytest.mark.parametrize(
    ("slug", "name", "label", "low", "high"),
    [
        ("train-test", "main", "Test MSE", 0.5, 1),
        ("cross-validation", "main", "Mean RMSE", 0.7, 0.95),
        ("cross-validation", "overlap", "Plain interval", 40, 70),
        ("cross-validation", "overlap", "Corrected interval", 92, 98),
        ("classification", "main", "ROC AUC", 0.9, 0.94),
        ("classification", "imbalance", "PR AUC", 0.45, 0.65),
        ("overfitting", "main", "Held-out RMSE", 0.5, 0.6),
        ("splits", "main", "Random RMSE", 0.2, 0.4),
        ("splits", "main", "Scaffold RMSE", 0.7, 2),
        ("leakage", "main", "Winner on the test set", 65, 75),
        ("leakage", "selection", "Chosen before splitting", 0.3, 0.6),
        ("leakage", "selection", "Chosen inside each fold", -1, 0),
        ("uncertainty", "main", "Covered near data", 87, 93),
        ("comparing-models", "main", "Plain p", 0, 0.05),
        ("comparing-models", "winners", "Plain test", 50, 70),
        ("comparing-models", "winners", "Corrected test", 0, 8),
    ],
)
def test_the_default_draw_is_typical_and_shows_the_effect(slug, name, label, low, high, stats):
    draws = [value(stats(view(slug, name), seed=seed)[label]) for seed in range(100, 200)]
    shown = value(stats(view(slug, name))[label])
    assert low <= np.median(draws) <= high
    assert low <= shown <= high
    assert np.percentile(draws, 10) <= shown <= np.percentile(draws, 90)
