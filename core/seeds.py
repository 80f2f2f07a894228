"""Random numbers that depend on the study's seed and a name, never on the order of work."""

from zlib import crc32

lazy import numpy as np

from core.arrays import Ints


def seed_for(seed: int, *names: object) -> int:
    return crc32(repr((seed, *names)).encode())


def random_for(seed: int, *names: object) -> np.random.Generator:
    return np.random.default_rng(seed_for(seed, *names))


def at_most(count: int, total: int) -> Ints:
    """Positions, in order, of a subsample that is the same every time."""
    return np.sort(random_for(0, "sample").permutation(total)[:count])
