"""Clusters of similar molecules."""

from warnings import catch_warnings

lazy import numpy as np
lazy from scipy.cluster.vq import kmeans2

from core.arrays import Floats, Ints
from core.features.neighbours import CLUSTER_SIMILARITY, NeighbourLists, list_neighbours
from core.features.similarity import Similarity


def butina(similarity: Similarity, members: Ints, lists: NeighbourLists | None = None) -> Ints:
    """Each member's cluster, exactly as RDKit's `Butina.ClusterData`, without the dense matrix.

    Butina, J. Chem. Inf. Comput. Sci. 39, 747 (1999). Ties go by position, so the members must be
    sorted by structure. `lists`, if given, are those of the members among themselves.
    """
    lists = lists or list_neighbours(similarity, members, members)
    similarities_of = similarity.against(members)
    cut = np.float32(CLUSTER_SIMILARITY)
    cluster_of = np.full(len(members), -1, np.int32)
    cluster = 0
    for centre in np.argsort(lists.close_counts, kind="stable")[::-1].tolist():
        if cluster_of[centre] >= 0:
            continue
        if lists.close_counts[centre] <= lists.positions.shape[1]:
            close = lists.positions[centre, : lists.close_counts[centre]]
        else:
            close = np.flatnonzero(similarities_of(members[[centre]])[0] >= cut)
        cluster_of[close[cluster_of[close] < 0]] = cluster
        cluster_of[centre] = cluster
        cluster += 1
    return cluster_of


def k_means(points: Floats, count: int, random: np.random.Generator) -> Ints:
    count = min(count, len(np.unique(points, axis=0)))
    with catch_warnings(action="ignore"):  # an emptied cluster only means one cluster fewer
        labels: Ints = kmeans2(points.astype(float), count, minit="++", rng=random)[1]
    return labels
