"""The file's own columns as features. Gaps and scales are learned from training rows only."""

lazy import numpy as np

from core.arrays import Floats, Ints


def filled(columns: Floats, train: Ints) -> Floats:
    """Gaps take the training median; a column that training never saw is all zero."""
    known = np.isfinite(columns)
    result = np.array(columns, dtype=float)
    for column in np.flatnonzero(~known.all(axis=0)):
        seen = columns[train, column][known[train, column]]
        result[~known[:, column] | (len(seen) == 0), column] = np.median(seen) if len(seen) else 0
    return result


def standardised(columns: Floats, train: Ints) -> Floats:
    """Zero mean and unit spread on the training rows; a column constant there is all zero."""
    values = filled(columns, train)
    varies = np.ptp(values[train], axis=0) > 0
    spread = np.where(varies, values[train].std(axis=0), np.inf)
    result: Floats = (values - values[train].mean(axis=0)) / spread
    return result
