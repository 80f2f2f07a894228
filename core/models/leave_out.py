"""Residuals of training groups as if each had been left out, without refitting."""

lazy import numpy as np

from core.arrays import Floats, Ints


def leave_groups_out(
    weights: Floats,
    groups: Ints,
    correction: Floats,
    precision: tuple[Floats, Ints] | None = None,
) -> tuple[Floats, Floats]:
    """Each row's residual and its variance, up to a factor, with its whole group left out.

    The model's precision is `Q = P - correction @ correction.T`, and `weights` is `Q @ y`.
    P is the identity or, given (matrix, rows), those rows and columns of the matrix.
    A group's residuals are then `inv(Q[g, g]) @ weights[g]`.
    """
    residuals, variances = np.empty(len(groups)), np.empty(len(groups))
    sizes = np.bincount(groups)[groups]
    order = np.lexsort((groups, sizes))
    rank = correction.shape[1]
    for size in np.unique(sizes).tolist():
        alike = order[sizes[order] == size].reshape(-1, size)
        for members in np.array_split(alike, min(len(alike), 1 + alike.size * rank // 2_000_000)):
            factors = correction[members]
            transposed = factors.swapaxes(1, 2)
            if precision is None and size > rank:
                # Woodbury's identity keeps a huge group's cost linear in its size.
                solved = factors @ np.linalg.inv(np.eye(rank) - transposed @ factors)
                own = weights[members][..., None]
                residuals[members] = (own + solved @ (transposed @ own))[..., 0]
                variances[members] = 1 + (solved * factors).sum(axis=2)
                continue
            if precision is None:
                block: Floats = np.eye(size)
            else:
                rows = precision[1][members]
                block = precision[0][rows[:, :, None], rows[:, None, :]]
            covariance = np.linalg.inv(block - factors @ transposed)
            residuals[members] = (covariance @ weights[members][..., None])[..., 0]
            variances[members] = covariance.diagonal(axis1=1, axis2=2)
    return residuals, variances
