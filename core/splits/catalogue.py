"""The splits: what each withholds, and the question that it answers."""

from collections.abc import Callable
from dataclasses import dataclass

lazy from core.splits import rules
lazy from core.splits.rules import Grouping, Material


@dataclass(frozen=True)
class SplitKind:
    label: str
    intended_use: str  # completes "What will you predict on?"
    withholds: str
    grouping: Callable[[Material], Grouping]


SPLITS = {
    "random": SplitKind(
        "Random",
        "similar molecules",
        "Molecules are held out at random, so most have close relatives in training.",
        lambda material: rules.by_chance(material),
    ),
    "scaffold": SplitKind(
        "Scaffold",
        "new series",
        "Whole Bemis-Murcko scaffolds are held out.",
        lambda material: rules.by_scaffold(material),
    ),
    "cluster": SplitKind(
        "Cluster",
        "new chemistry",
        "Whole clusters of similar molecules are held out.",
        lambda material: rules.by_cluster(material),
    ),
    "temporal": SplitKind(
        "Temporal",
        "later compounds",
        "Each period is predicted from the periods before it.",
        lambda material: rules.by_date(material),
    ),
    "group": SplitKind(
        "Group",
        "new groups",
        "Whole groups of a column are held out, such as papers, series or plates.",
        lambda material: rules.by_group(material),
    ),
    "column": SplitKind(
        "Your own",
        "your own test set",
        "Your own train and test labels, or folds, decide what is held out.",
        lambda material: rules.by_column(material),
    ),
}
