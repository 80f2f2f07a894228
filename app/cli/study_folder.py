"""The folder that `evaluate --out` writes and `predict` reads."""

from pathlib import Path

from app.store.saved_study import SUFFIX, SavedStudy, dump, load
from core.data.dataset import Dataset
from core.data.export import account_csv
from core.errors import InputError
from core.study.exports import predictions_csv, splits_csv
lazy from components.report.page import report_html

STUDY_FILE = f"study{SUFFIX}"


def make(folder: Path) -> None:
    """Before the work, so that a bad path costs no study."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error


def write(folder: Path, saved: SavedStudy) -> None:
    study = saved.study
    # The byte-order mark tells Excel that a CSV is UTF-8.
    files = {
        STUDY_FILE: dump(saved),
        "report.html": report_html(study, saved.origin).encode(),
        "predictions.csv": predictions_csv(study).encode("utf-8-sig"),
        "splits.csv": splits_csv(study).encode("utf-8-sig"),
        "account.csv": account_csv(study.dataset).encode("utf-8-sig"),
    }
    try:
        for name, content in files.items():
            partial = folder / f"{name}.partial"
            partial.write_bytes(content)
            partial.replace(folder / name)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error


def read(path: Path) -> SavedStudy:
    """A folder written by `evaluate`, or a saved study itself."""
    file = path / STUDY_FILE if path.is_dir() else path
    try:
        return load(file.read_bytes())
    except OSError as error:
        raise InputError(
            f"Cannot read {file}: {error.strerror}. Give the folder that `heldout evaluate --out` "
            f"wrote, or a {SUFFIX} file."
        ) from error


def earlier_openings(folder: Path, dataset: Dataset) -> int:
    """The folder is all the memory that the command line has."""
    try:
        earlier = read(folder).study
    except InputError:
        return 0
    is_same = (earlier.dataset.smiles, earlier.dataset.target) == (dataset.smiles, dataset.target)
    return earlier.openings if is_same else 0
