"""Values as bytes and back: MessagePack, decoded by annotation, so that bytes never run code."""

import re
from functools import cache
from typing import Any, get_origin

import msgspec
lazy import numpy as np

_PLAIN_DTYPE = re.compile(r"[<>|][biuf][1248]")


def _encode_numpy(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray) and _PLAIN_DTYPE.fullmatch(value.dtype.str):
        return value.dtype.str, value.shape, np.ravel(value).view(np.uint8).data
    raise TypeError(f"Cannot encode {type(value).__name__} {getattr(value, 'dtype', '')}")


def _decode_array(annotation: Any, value: Any) -> Any:
    while hasattr(annotation, "__value__"):
        annotation = annotation.__value__
    if (get_origin(annotation) or annotation) is not np.ndarray:
        raise TypeError(f"Cannot decode {annotation}")
    dtype, shape, content = value
    if not _PLAIN_DTYPE.fullmatch(dtype):
        raise ValueError("An array must hold numbers or booleans")
    return np.frombuffer(content, dtype).reshape(shape)


def encode(value: Any) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_encode_numpy)


@cache
def _decoder(annotation: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(annotation, dec_hook=_decode_array)


def decode(data: bytes, annotation: Any) -> Any:
    """The value, with read-only arrays."""
    return _decoder(annotation).decode(data)
