"""Which molecules each kind of split keeps together."""

from dataclasses import dataclass
from functools import cached_property

lazy import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.features.inputs import Inputs
from core.features.similarity import Tanimoto
from core.seeds import random_for
from core.splits.clusters import butina, k_means
from core.splits.folds import TRAIN_ONLY, UNUSED, numbered
from core.study.settings import StudySettings


class NoSplitError(Exception):
    """This split cannot be made on this data; the message says why."""


@dataclass(frozen=True)
class Grouping:
    groups: Ints  # negative for a molecule that sits this split out
    unit: str  # what a group is called
    note: str = ""
    dates: Floats | None = None  # if folds go forward in time
    fixed_folds: Ints | None = None  # if the user has made the folds


@dataclass(frozen=True)
class Material:
    """What a split may look at. `inputs` are needed by the scaffold and cluster splits only."""

    dataset: Dataset
    inputs: Inputs
    settings: StudySettings

    @cached_property
    def twins(self) -> Ints:
        """The same number for molecules that no feature can tell apart, such as stereoisomers."""
        if self.dataset.has_structures:
            return numbered(self.dataset.skeletons)
        points = self.inputs.points(np.arange(len(self.dataset)))
        twins: Ints = np.unique(points, axis=0, return_inverse=True)[1]
        return twins

    @cached_property
    def tanimoto(self) -> Tanimoto:
        return Tanimoto(self.inputs.molecular.ecfp)


def by_chance(material: Material) -> Grouping:
    return Grouping(material.twins, "structure")


def by_scaffold(material: Material) -> Grouping:
    """Pooled, ring-free molecules would make one giant fold; apart, homologues would leak."""
    if not material.dataset.has_structures:
        raise NoSplitError("The table has no structures.")
    scaffolds = material.dataset.scaffolds
    groups = numbered(scaffolds)
    ring_free = np.flatnonzero([not scaffold for scaffold in scaffolds])
    if not len(ring_free):
        return Grouping(groups, "scaffold")
    groups[ring_free] = groups.max() + 1 + butina(material.tanimoto, ring_free)
    note = (
        f"Ring-free molecules ({len(ring_free):,}) have no scaffold and are grouped by similarity."
    )
    return Grouping(groups, "scaffold", note)


def by_cluster(material: Material) -> Grouping:
    everyone = np.arange(len(material.dataset))
    if material.dataset.has_structures and material.settings.clustering == "butina":
        clusters = butina(material.tanimoto, everyone, material.inputs.by_structure)
        return Grouping(clusters, "cluster")
    count = max(material.settings.folds, round(len(everyone) ** 0.5))
    random = random_for(material.settings.seed, "k-means")
    clusters = k_means(material.inputs.points(everyone), count, random)
    _, first, twin_of = np.unique(material.twins, return_index=True, return_inverse=True)
    return Grouping(clusters[first][twin_of], "cluster", "Clusters come from k-means.")


def by_date(material: Material) -> Grouping:
    dates = material.dataset.dates
    if dates is None or np.isnan(dates).all():
        raise NoSplitError("The table has no dates.")
    dated = np.isfinite(dates)
    groups = np.where(dated, numbered(np.nan_to_num(dates)), UNUSED)
    return Grouping(groups, "date", _sitting_out(dated, "date"), dates=dates)


def by_group(material: Material) -> Grouping:
    labels = material.dataset.groups
    if labels is None:
        raise NoSplitError("No column of groups was chosen.")
    labelled = np.array([bool(label) for label in labels])
    groups = np.where(labelled, numbered(labels), UNUSED)
    return Grouping(groups, "group", _sitting_out(labelled, "group"))


def by_column(material: Material) -> Grouping:
    note = ""
    if material.dataset.split_labels is not None:
        labels = np.array(material.dataset.split_labels)
    elif (predicted := implied_test_set(material.dataset)) is not None:
        labels = np.where(predicted, "test", "train")
        note = "The molecules that your model predicted are taken as the test set."
    else:
        raise NoSplitError("No column of train and test labels was chosen.")
    labelled = labels != ""
    tested = labelled & (labels != "train")
    folds = np.where(labelled, TRAIN_ONLY, UNUSED)
    folds[tested] = numbered(labels[tested].tolist())
    # Folds of the user's own say what belongs together; a lone test set does not.
    groups = np.where(tested, material.twins.max() + 1 + folds, material.twins)
    groups = np.where(labelled, groups if folds.max() > 0 else material.twins, UNUSED)
    return Grouping(groups, "fold", note or _sitting_out(labelled, "label"), fixed_folds=folds)


def implied_test_set(dataset: Dataset) -> Bools | None:
    """Predictions for no more than half of the molecules are taken to be of a test set."""
    given = [np.isfinite(own.values) for own in dataset.own_predictions if not own.by_folds]
    if not given:
        return None
    predicted: Bools = np.any(given, axis=0)
    return predicted if 0 < predicted.mean() <= 0.5 else None


def _sitting_out(included: Bools, lacking: str) -> str:
    count = int((~included).sum())
    return f"Molecules with no {lacking} ({count:,}) sit this split out." if count else ""
