"""Ordinary least squares, for a few features."""

from dataclasses import dataclass

lazy import numpy as np

from core.arrays import Floats


@dataclass(frozen=True)
class Equation:
    intercept: float
    coefficients: Floats

    def predict(self, features: Floats) -> Floats:
        predicted: Floats = features @ self.coefficients + self.intercept
        return predicted


def least_squares(features: Floats, values: Floats) -> Equation:
    """With too few rows, the smallest coefficients that fit; with no columns, the mean."""
    centre, mean = features.mean(axis=0), float(values.mean())
    coefficients = np.linalg.lstsq(features - centre, values - mean)[0]
    return Equation(mean - float(centre @ coefficients), coefficients)
