"""A study's design: the sealed test set, and the folds of every split on the rest."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

lazy import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.errors import InputError
from core.features.inputs import Inputs
from core.seeds import random_for
from core.splits.catalogue import SPLITS
from core.splits.folds import (
    TRAIN_ONLY,
    UNUSED,
    Fold,
    deal_groups,
    folds_of,
    holdout,
    periods,
)
from core.splits.rules import Grouping, Material, NoSplitError, implied_test_set
from core.study.settings import StudySettings

FEWEST_TO_SEAL = 100
MOST_TO_REPEAT = 5000
DEFAULT_REPEATS = 5
_SMALLEST_FOLD = 4
_LARGEST_GROUP_SHARE = 0.6
_STAND_INS = ("scaffold", "cluster", "random")
_MOST_PERIODS = 30


@dataclass(frozen=True)
class Split:
    name: str
    fold_of: Ints  # repeats by molecules: a fold from 0, TRAIN_ONLY or UNUSED
    groups: Ints  # what is held out together
    forward: bool = False
    note: str = ""

    @property
    def repeats(self) -> int:
        return len(self.fold_of)

    @property
    def fold_count(self) -> int:
        return int(self.fold_of[0].max()) + 1

    def folds(self, repeat: int) -> list[Fold]:
        return folds_of(self.fold_of[repeat], self.forward)


@dataclass(frozen=True)
class Skipped:
    kind: Literal["split", "model"]
    name: str
    reason: str


@dataclass(frozen=True)
class Design:
    sealed: Bools
    splits: tuple[Split, ...]  # the headline first
    wanted_headline: str  # differs from the first split's name if that one stands in
    skipped: tuple[Skipped, ...] = ()


def wanted_splits(dataset: Dataset, settings: StudySettings) -> list[str]:
    """The headline first."""
    if settings.single_split:
        return ["random"]
    has_own = dataset.split_labels is not None or implied_test_set(dataset) is not None
    offered = {"group": dataset.groups is not None, "column": has_own}
    usual = "column" if has_own else "scaffold" if dataset.has_structures else "cluster"
    headline = settings.headline or next(iter(settings.splits), usual)
    others = settings.splits or [name for name in SPLITS if offered.get(name, True)]
    return list(dict.fromkeys([headline, *others]))


def repeats_for(dataset: Dataset, settings: StudySettings) -> int:
    return settings.repeats or (DEFAULT_REPEATS if len(dataset) <= MOST_TO_REPEAT else 1)


def design_study(dataset: Dataset, inputs: Inputs, settings: StudySettings) -> Design:
    if settings.single_split:
        return _as_in_the_lessons(dataset, settings)
    material = Material(dataset, inputs, settings)
    grouping_of = cache(lambda name: SPLITS[name].grouping(material))
    wanted = wanted_splits(dataset, settings)
    splits: dict[str, Split] = {}
    reasons: dict[str, str] = {}
    sealed = np.zeros(len(dataset), bool)
    for headline in dict.fromkeys([wanted[0], *_STAND_INS]):
        try:
            sealed = _seal(grouping_of(headline), material)
            splits[headline] = _split(headline, grouping_of(headline), material, sealed)
            break
        except NoSplitError as error:
            reasons[headline] = str(error)
    if not splits:
        raise InputError(f"These molecules cannot be split into folds. {reasons['random']}")
    for name in wanted:
        try:
            if name not in splits and name not in reasons:
                splits[name] = _split(name, grouping_of(name), material, sealed)
        except NoSplitError as error:
            reasons[name] = str(error)
    skipped = tuple(Skipped("split", name, reasons[name]) for name in wanted if name in reasons)
    return Design(sealed, tuple(splits.values()), wanted[0], skipped)


def _as_in_the_lessons(dataset: Dataset, settings: StudySettings) -> Design:
    in_file_order = np.array(list(dict.fromkeys(dataset.rows.molecules)))
    fold_of = np.full((1, len(dataset)), TRAIN_ONLY, np.int16)
    fold_of[0, in_file_order[holdout(len(dataset), seed=settings.seed).test]] = 0
    note = "One 80/20 split of the rows in file order, as in the lessons."
    split = Split("random", fold_of, np.arange(len(dataset)), note=note)
    return Design(np.zeros(len(dataset), bool), (split,), "random")


def _classes(material: Material, members: Ints) -> Floats | None:
    is_classification = material.dataset.target.task == "classification"
    return material.dataset.values[members] if is_classification else None


def _seal(grouping: Grouping, material: Material) -> Bools:
    fraction, groups = material.settings.test_fraction, grouping.groups
    sealed = np.zeros(len(groups), bool)
    members = np.flatnonzero(groups >= 0)
    # A test set of the user's own is already the final one.
    if not fraction or len(members) < FEWEST_TO_SEAL or grouping.fixed_folds is not None:
        return sealed
    if grouping.dates is not None:
        later_than = np.sort(groups[members])[::-1]
        cuts, first = np.unique(later_than, return_index=True)
        sealed = groups > cuts[np.abs(first - fraction * len(members)).argmin()]
    else:
        random = random_for(material.settings.seed, "seal")
        parts = _dealt(
            groups[members], [1 - fraction, fraction], random, _classes(material, members)
        )
        sealed[members] = parts == 1
    if not 0.4 * fraction <= sealed.sum() / len(members) <= max(2 * fraction, 0.1):
        raise NoSplitError(
            f"The {grouping.unit}s are too few or too uneven to seal {fraction:.0%} as a test set."
        )
    return sealed


def _dealt(
    groups: Ints, shares: list[float], random: np.random.Generator, classes: Floats | None
) -> Ints:
    """Stratified by class, unless that would cost the parts their balance."""
    wanted = len(groups) * np.array(shares) / sum(shares)
    parts = deal_groups(groups, shares, random, classes)
    imbalance = np.abs(np.bincount(parts, minlength=len(shares)) - wanted)
    if classes is not None and (imbalance > 1 + 0.1 * wanted).any():
        return deal_groups(groups, shares, random)
    return parts


def _split(name: str, grouping: Grouping, material: Material, sealed: Bools) -> Split:
    members = np.flatnonzero((grouping.groups >= 0) & ~sealed)
    groups, asked = grouping.groups, material.settings.folds
    if grouping.fixed_folds is not None:
        placed = _own_folds(grouping.fixed_folds[members])
    else:
        placed = _balanced_folds(name, grouping, material, members)
    fold_of = np.full((len(placed), len(sealed)), UNUSED, np.int16)
    fold_of[:, members] = placed
    if grouping.dates is not None and groups.max() > 2 * _MOST_PERIODS:
        # Intervals are calibrated by holding groups out, and single days are too alike for that.
        dated = groups >= 0
        groups = groups.copy()
        groups[dated] = periods(grouping.dates[dated], _MOST_PERIODS)
    split = Split(name, fold_of, groups, grouping.dates is not None, grouping.note)
    if grouping.fixed_folds is None and split.fold_count < asked:
        note = f"{split.note} The data allows {split.fold_count} of the {asked} folds asked for."
        split = replace(split, note=note.strip())
    return split


def _own_folds(fold_of: Ints) -> Ints:
    if fold_of.max(initial=TRAIN_ONLY) < 0:
        raise NoSplitError("No molecule is labelled as test.")
    if fold_of.max() >= 50:
        raise NoSplitError("The column has over 50 labels. Choose it as the group column instead.")
    fold_of = fold_of.copy()
    fold_of[fold_of >= 0] = np.unique(fold_of[fold_of >= 0], return_inverse=True)[1]
    if min(min(len(fold.train), len(fold.test)) for fold in folds_of(fold_of)) < _SMALLEST_FOLD:
        raise NoSplitError(f"Every part needs at least {_SMALLEST_FOLD} molecules.")
    return fold_of[None]


def _balanced_folds(name: str, grouping: Grouping, material: Material, members: Ints) -> Ints:
    """As many of the folds asked for as can each be given a fair share."""
    groups, settings = grouping.groups[members], material.settings
    sizes = np.unique(groups, return_counts=True)[1]
    if len(sizes) < 2:
        raise NoSplitError(f"The molecules have only one {grouping.unit} between them.")
    if grouping.dates is None and (share := sizes.max() / len(members)) > _LARGEST_GROUP_SHARE:
        raise NoSplitError(f"One {grouping.unit} holds {share:.0%} of the molecules.")
    most = min(settings.folds, len(sizes), len(members) // (_SMALLEST_FOLD + 1))
    for count in range(most, 0 if grouping.dates is not None else 1, -1):
        if grouping.dates is not None:
            placed = periods(grouping.dates[members], count + 1)[None] + TRAIN_ONLY
            parts = count + 1
        else:
            randoms = [
                random_for(settings.seed, name, repeat)
                for repeat in range(repeats_for(material.dataset, settings))
            ]
            classes, parts = _classes(material, members), count
            placed = np.array([_dealt(groups, [1.0] * count, each, classes) for each in randoms])
        fair_share = max(_SMALLEST_FOLD, 0.3 * len(members) / parts)
        filled = [np.unique(row, return_counts=True)[1] for row in placed]
        if all(len(row) == parts and row.min() >= fair_share for row in filled):
            return _without_copies(placed)
    raise NoSplitError(f"The {grouping.unit}s are too few or too uneven to fill the folds.")


def _without_copies(placed: Ints) -> Ints:
    """A repeat that only renames the folds of another would narrow the intervals for nothing."""
    distinct: dict[bytes, Ints] = {}
    for row in placed:
        _, first, fold = np.unique(row, return_index=True, return_inverse=True)
        distinct.setdefault(first[fold].tobytes(), row)
    return np.array(list(distinct.values()))
