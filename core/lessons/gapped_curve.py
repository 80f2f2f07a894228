"""Three kinds of interval around one model, on a curve with a gap in its data."""

from dataclasses import dataclass
from statistics import NormalDist

lazy import numpy as np

from core.arrays import Floats, Ints
from core.lessons.polynomial import REACH
from core.models.calibration import Predictions, conformal_quantile

POINTS, NEW_POINTS = 80, 400
GAP_CENTRE = 0.8
MEMBERS = 20
_LENGTH = 0.6


def true_curve(x: Floats) -> Floats:
    return np.sin(2 * x) + 0.3 * x


@dataclass(frozen=True)
class GappedData:
    x: Floats
    y: Floats
    new_x: Floats  # evenly spread, the gap included
    new_y: Floats
    resamples: Ints
    noise: float

    def interval(self, method: str, percent: int, at: Floats) -> Predictions:
        deviations = NormalDist().inv_cdf(0.5 + percent / 200)
        if method == "ensemble":
            votes = np.array([self._process(rows, at)[0] for rows in self.resamples])
            middle, half_width = votes.mean(axis=0), deviations * votes.std(axis=0)
        elif method == "process":
            middle, variance = self._process(np.arange(POINTS), at)
            half_width = deviations * np.sqrt(variance + self.noise**2)
        else:
            fitted, calibrating = np.arange(POINTS).reshape(2, -1)
            misses = np.abs(self.y[calibrating] - self._process(fitted, self.x[calibrating])[0])
            middle, half_width = self._process(fitted, at)[0], conformal_quantile(misses, percent)
        return Predictions(middle, middle - half_width, middle + half_width)

    def _process(self, rows: Ints, at: Floats) -> tuple[Floats, Floats]:
        """A Gaussian process's mean and variance."""
        x = self.x[rows]
        between = _kernel(at, x)
        shares = between @ np.linalg.inv(_kernel(x, x) + self.noise**2 * np.eye(len(x)))
        return shares @ self.y[rows], 1 - (shares * between).sum(axis=1)


def _kernel(these: Floats, those: Floats) -> Floats:
    result: Floats = np.exp(-0.5 * np.square((these[:, None] - those) / _LENGTH))
    return result


def gapped_data(gap: float, noise: float, seed: int) -> GappedData:
    random = np.random.default_rng(seed)
    x = random.uniform(-REACH, REACH - gap, POINTS)
    x += gap * (x > GAP_CENTRE - gap / 2)
    y = true_curve(x) + noise * random.normal(size=POINTS)
    new_x = np.linspace(-REACH, REACH, NEW_POINTS)
    new_y = true_curve(new_x) + noise * random.normal(size=NEW_POINTS)
    return GappedData(x, y, new_x, new_y, random.integers(POINTS, size=(MEMBERS, POINTS)), noise)
