from dataclasses import dataclass

import msgspec
import numpy as np
import pytest

from app.jobs.codec import decode, encode
from core.arrays import Bools, Floats


@dataclass(frozen=True)
class Record:
    values: Floats
    masks: dict[str, Bools]
    score: float
    count: int
    dates: Floats | None = None


def test_records_keep_their_arrays_scalars_and_order():
    values = np.array([[1.5, np.nan], [-np.inf, 4]], dtype=np.float32).T
    masks = {"z": np.array([True, False]), "a": np.zeros((0, 3), bool)}
    back = decode(encode(Record(values, masks, np.float64("nan"), np.int64(3))), Record)
    np.testing.assert_array_equal(back.values, values, strict=True)
    assert list(back.masks) == ["z", "a"]
    assert back.masks["a"].shape == (0, 3)
    assert np.isnan(back.score)
    assert (back.count, back.dates) == (3, None)
    assert back.values.flags.aligned
    assert not back.values.flags.writeable


def test_only_plain_arrays_are_written():
    with pytest.raises(TypeError):
        encode(np.array([object()]))


@pytest.mark.parametrize(
    "array",
    [("|O", [1], bytes(8)), ("<U2", [1], bytes(8)), ("<f8", [10**9], bytes(8)), ("<f8", [1]), 7],
)
def test_only_plain_whole_arrays_are_read(array):
    with pytest.raises(msgspec.ValidationError):
        decode(encode(array), Floats)
