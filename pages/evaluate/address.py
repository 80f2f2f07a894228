"""The whole state of the page, as the query of its URL."""

import math
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import parse_qsl, urlencode

from core.data.arguments import option_pairs, with_pairs
from core.data.options import DataOptions
from core.data.questions import Pairs
from core.data.wording import listed
from core.errors import InputError
from core.models.catalogue import MODELS
from core.splits.catalogue import SPLITS
from core.study.settings import StudySettings

PATH = "/evaluate"
REPRESENTATIONS = {
    "both": "Descriptors and fingerprints",
    "descriptors": "Descriptors",
    "fingerprints": "Fingerprints",
}
CLUSTERINGS = {"butina": "Butina", "kmeans": "k-means"}
SETTING_NAMES = {
    setting.name: {"splits": "split", "models": "model"}.get(setting.name, setting.name).replace(
        "_", "-"
    )
    for setting in fields(StudySettings)
}
_CHOICES: dict[str, Any] = {
    "headline": SPLITS,
    "splits": SPLITS,
    "models": MODELS,
    "representation": REPRESENTATIONS,
    "clustering": CLUSTERINGS,
}
_WHOLE_NUMBERS = ("folds", "repeats", "seed")
_LONGEST_QUERY = 200_000


@dataclass(frozen=True)
class Address:
    source: str
    options: DataOptions = field(default_factory=DataOptions)
    settings: StudySettings = field(default_factory=StudySettings)
    prediction_file: str | None = None

    @property
    def query(self) -> str:
        attached = [("prediction-file", self.prediction_file)] if self.prediction_file else []
        chosen = [*option_pairs(self.options), *attached, *setting_pairs(self.settings)]
        return urlencode([("source", self.source), *chosen], safe=":")


def evaluate_href(
    source: str,
    options: DataOptions | None = None,
    settings: StudySettings | None = None,
    prediction_file: str | None = None,
) -> str:
    """A path within the site, to pass to `link`. `prediction_file` is an attachment's id."""
    chosen = Address(source, options or DataOptions(), settings or StudySettings(), prediction_file)
    return f"{PATH}?{chosen.query}"


def read_address(query: object) -> Address:
    if not isinstance(query, str) or len(query) > _LONGEST_QUERY:
        raise InputError("This address is too long to be one of Heldout's.")
    pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    last = dict(pairs)
    return Address(
        last.get("source") or last.get("data", ""),
        with_pairs(DataOptions(), pairs),
        _settings(pairs),
        last.get("prediction-file") or None,
    )


def setting_pairs(settings: StudySettings) -> Pairs:
    pairs: list[tuple[str, str]] = []
    for setting, name in SETTING_NAMES.items():
        if (value := getattr(settings, setting)) != getattr(StudySettings(), setting):
            values = value if isinstance(value, tuple) else ["1" if value is True else value]
            pairs += [(name, str(each)) for each in values]
    return tuple(pairs)


def _settings(pairs: list[tuple[str, str]]) -> StudySettings:
    chosen: dict[str, Any] = {}
    for setting, name in SETTING_NAMES.items():
        texts = dict.fromkeys(text for key, text in pairs if key == name and text)
        if values := tuple(_setting(setting, text) for text in texts):
            repeats = isinstance(getattr(StudySettings(), setting), tuple)
            chosen[setting] = values if repeats else values[-1]
    return StudySettings(**chosen)


def _setting(setting: str, text: str) -> object:
    """Only the type is checked here; the study checks ranges when it starts."""
    name = SETTING_NAMES[setting].replace("-", " ")
    if isinstance(getattr(StudySettings(), setting), bool):
        return text == "1"
    if setting in _CHOICES:
        if text not in _CHOICES[setting]:
            raise InputError(f"The {name} is one of {listed(_CHOICES[setting])}.")
        return text
    kind = int if setting in _WHOLE_NUMBERS else float
    try:
        if len(text) < 30 and math.isfinite(number := kind(text)):
            return number
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise InputError(f"“{name.capitalize()}” must be {wanted}, not {listed([text])}.")
