"""The commands, as whole processes."""

import csv
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.store.saved_study import load
from core.study.description import reproducing_command
from tests.studying import SERIES, TREND, series

HELDOUT = shutil.which("heldout", path=Path(sys.executable).parent)
HOSTILE = ["=1+1", "<img src=x onerror=alert(1)>", *(f"M{n}" for n in range(len(SERIES) - 2))]
QUICK = ["--repeats=1", "--folds=3", "--model=linear", "--model=forest"]


def heldout(*arguments, cwd=None, **environment):
    return subprocess.run(
        [HELDOUT, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
        check=False,
    )


def answer(*arguments, **how):
    finished = heldout(*arguments, "--json", **how)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def rows_of(path):
    with path.open(encoding="utf-8-sig") as lines:
        return list(csv.DictReader(lines))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    (folder / "my table.csv").write_text(series(name=HOSTILE))
    return folder


@pytest.fixture(scope="module")
def result(folder):
    return answer("evaluate", "my table.csv", *QUICK, "--open-test=chosen", "--out=out", cwd=folder)


def test_help_loads_no_science_library():
    imported = heldout("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    packages = {line.split("|")[-1].strip().split(".")[0] for line in imported.splitlines()}
    assert "typer" in packages
    assert not packages & {"numpy", "scipy", "sklearn", "rdkit", "pandas", "dash", "plotly"}


def test_a_missing_file_is_a_message_and_a_failure(tmp_path):
    finished = heldout("inspect", tmp_path / "absent.csv")
    assert finished.returncode == 2
    assert "absent.csv" in finished.stderr
    assert "Traceback" not in finished.stderr


def test_the_reports_command_gives_its_scores_whatever_the_row_order_and_workers(
    folder, result, tmp_path
):
    saved = load((folder / "out/study.heldout").read_bytes())
    command = reproducing_command(saved.study, saved.origin)
    assert command.replace("'", "&#39;") in (folder / "out/report.html").read_text()

    header, *lines = (folder / "my table.csv").read_text().splitlines()
    (tmp_path / "my table.csv").write_text("\n".join([header, *reversed(lines)]))
    again = answer(*shlex.split(command)[1:], cwd=tmp_path, HELDOUT_WORKERS="1")
    assert again["scores"] == result["scores"] != []


def test_users_text_stays_text_in_the_report_and_the_tables(folder, result):
    assert "<img src=x" not in (folder / "out/report.html").read_text()
    for name in ("predictions.csv", "splits.csv"):
        ids = {row["id"] for row in rows_of(folder / "out" / name)}
        assert "'=1+1" in ids
        assert "=1+1" not in ids


def test_predictions_made_elsewhere_on_our_folds_are_compared_with_ours(folder, result):
    truth = dict(zip(HOSTILE, TREND, strict=True))
    rows = [
        row | {"oracle": truth[row["id"].removeprefix("'")]}
        for row in rows_of(folder / "out/splits.csv")
        if row["role"] == "cv"
    ]
    with (folder / "theirs.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    joined = answer("evaluate", "my table.csv", *QUICK, "--prediction-file=theirs.csv", cwd=folder)
    theirs = [s for s in joined["scores"] if (s["model"], s["metric"]) == ("oracle", "rmse")]
    assert len(theirs) == 3
    assert all(score["mean"] == pytest.approx(0.3, abs=0.04) for score in theirs)
    assert any({"oracle", "forest"} == {c["first"], c["second"]} for c in joined["comparisons"])
    assert "own-training-unknown" not in json.dumps(joined)


def test_a_saved_study_predicts(folder, result):
    (folder / "new.smi").write_text("OCCCc1ccccc1 near\nC1CC broken\n[U] far\n")
    near, broken, far = answer("predict", "out", "new.smi", cwd=folder)["predictions"]
    assert near["low"] < 1.5 < near["high"]
    assert (near["in_domain"], broken["in_domain"]) == (True, None)
    assert not far["in_domain"]
