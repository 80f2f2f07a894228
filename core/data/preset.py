"""Reading a file as the lessons do, so that a study gives the lessons' numbers."""

from dataclasses import replace

from core.data.options import DataOptions
from core.data.roles import Survey, default_features

# ESOL's file also has "Minimum Degree", which the lessons leave out.
ESOL_DESCRIPTORS = (
    "Molecular Weight",
    "Number of H-Bond Donors",
    "Number of Rings",
    "Number of Rotatable Bonds",
    "Polar Surface Area",
)


def as_in_the_lesson(survey: Survey, options: DataOptions) -> DataOptions:
    """Every row apart, with the file's own columns as features. `options` have their guesses."""
    features = default_features(survey, options)
    is_esol = set(ESOL_DESCRIPTORS) <= set(features) <= {*ESOL_DESCRIPTORS, "Minimum Degree"}
    return replace(
        options, merge_replicates=False, features=ESOL_DESCRIPTORS if is_esol else features
    )
