"""The course's model for real molecules: least squares on a few descriptors."""

from dataclasses import dataclass

from core.arrays import Floats, Ints
from core.lessons.sample import DESCRIPTORS, Sample
from core.models.least_squares import least_squares
from core.scoring import metrics
from core.splits.folds import Fold

ALL = tuple(DESCRIPTORS)


@dataclass(frozen=True)
class Predictions:
    positions: Ints  # in the sample
    measured: Floats
    predicted: Floats

    @property
    def residuals(self) -> Floats:
        return self.measured - self.predicted

    @property
    def rmse(self) -> float:
        return metrics.rmse(self.measured, self.predicted)

    @property
    def mae(self) -> float:
        return metrics.mae(self.measured, self.predicted)

    @property
    def r2(self) -> float:
        return metrics.r2(self.measured, self.predicted)


def predict(sample: Sample, fold: Fold, descriptors: tuple[str, ...] = ALL) -> Predictions:
    """For the fold's test molecules. With no descriptors, this is the training mean."""
    features = sample.features(descriptors)
    equation = least_squares(features[fold.train], sample.values[fold.train])
    return Predictions(fold.test, sample.values[fold.test], equation.predict(features[fold.test]))
