"""The Gaussian process's kernels. docs/methods.md gives the formulas."""

from collections.abc import Callable
from typing import Protocol

lazy import numpy as np

from core.arrays import Floats, Ints
from core.features.molecular import DESCRIPTOR_NAMES, Features, log_p
from core.features.similarity import Tanimoto, blocks, squared_distances
from core.study.settings import Representation

_OFFSET = 10.0  # lets the process choose its own mean
_PROPERTIES = (
    "MolWt",
    "MolMR",
    "TPSA",
    "NumHDonors",
    "NumHAcceptors",
    "NumRotatableBonds",
    "NumAromaticRings",
    "RingCount",
    "FractionCSP3",
)


class Kernel(Protocol):
    def against(self, columns: Ints) -> Callable[[Ints], Floats]: ...

    def diagonal(self, rows: Ints) -> Floats: ...


def kernel_matrix(kernel: Kernel, rows: Ints, columns: Ints) -> Floats:
    matrix = np.empty((len(rows), len(columns)))
    covariances = kernel.against(columns)
    for block in blocks(len(rows), 8 * len(columns)):  # small enough for the cache
        matrix[block] = covariances(rows[block])
    return matrix


def matern(these: Floats, those: Floats) -> Floats:
    """Matérn 3/2, with a length of two standard deviations per feature."""
    distance = squared_distances(these, those)
    distance *= 0.75
    np.sqrt(distance, out=distance)
    result: Floats = np.exp(-distance)
    distance += 1
    result *= distance
    return result


class MolecularKernel:
    """Independent of the data set, so one matrix serves every fold.

    Shared fragments count for more between molecules of like size and polarity, and a straight
    line in logP lets predictions follow that trend beyond the training range.
    """

    def __init__(self, features: Features, representation: Representation) -> None:
        self._descriptors = features.descriptors
        self._log_p = ((log_p(features.descriptors) - 3) / 2).clip(-6, 6)
        chosen = features.descriptors[:, [DESCRIPTOR_NAMES.index(name) for name in _PROPERTIES]]
        self._properties = np.column_stack([self._log_p, chosen])
        self._uses_descriptors = representation != "fingerprints"
        fingerprints = () if representation == "descriptors" else (features.ecfp, features.fcfp)
        self._tanimotos = [Tanimoto(fragments) for fragments in fingerprints]

    def against(self, columns: Ints) -> Callable[[Ints], Floats]:
        similarities = [tanimoto.against(columns) for tanimoto in self._tanimotos]
        descriptors = self._descriptors[columns].astype(float)
        properties, log_ps = self._properties[columns], self._log_p[columns]

        def covariances(rows: Ints) -> Floats:
            result = np.full((len(rows), len(columns)), 2.0)
            for similarity in similarities:
                result += similarity(rows)
            result *= 0.15
            if self._uses_descriptors:
                result *= matern(self._properties[rows], properties)
                result += matern(self._descriptors[rows].astype(float), descriptors)
                result += np.outer(0.1 * self._log_p[rows], log_ps)
            result += _OFFSET
            return result

        return covariances

    def diagonal(self, rows: Ints) -> Floats:
        from_descriptors = self._uses_descriptors * (1 + 0.1 * np.square(self._log_p[rows]))
        result: Floats = _OFFSET + 0.15 * (2 + len(self._tanimotos)) + from_descriptors
        return result


class PointKernel:
    """For standardised columns: a smooth surface around a plane."""

    def __init__(self, points: Floats) -> None:
        self._points = points
        self._slope = 0.3 / points.shape[1]

    def against(self, columns: Ints) -> Callable[[Ints], Floats]:
        targets = self._points[columns]
        return lambda rows: (
            matern(self._points[rows], targets)
            + self._slope * self._points[rows] @ targets.T
            + _OFFSET
        )

    def diagonal(self, rows: Ints) -> Floats:
        result: Floats = 1 + self._slope * np.square(self._points[rows]).sum(axis=1) + _OFFSET
        return result
