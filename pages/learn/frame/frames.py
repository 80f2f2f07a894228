"""Frames as the browser gets them: drawn once, kept, and sent ahead of a drag.

A frame travels as a flat set of parts, such as `0/data/2/x` or `caption`. Frames that are sent
ahead hold only the parts that differ from the present one.
"""

import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any

from msgspec import Raw
from msgspec.json import encode

from components.panels import rendered
from core.errors import InputError
from pages.learn.frame.data import Data, NotReadyError
from pages.learn.frame.lesson import Frame, Values, View

type Parts = dict[str, bytes]

CACHE_BYTES = 60_000_000
PART_OVERHEAD_BYTES = 130


def frame_of(view: View, values: Values, data: Data | None) -> Frame:
    return view.draw(**values) if data is None else view.draw(data, **values)


def script_values(view: View, values: Values, frame: Frame) -> dict[str, str]:
    """What stands for each `$name` in the view's script, as Python."""
    named = values | dict(frame.script)
    return {name: repr(list(v) if isinstance(v, tuple) else v) for name, v in named.items()}


def parts_of(view: View, values: Values, frame: Frame) -> Parts:
    settings = (f"{each.label}: {each.describe(values[each.name])}" for each in view.controls)
    parts: dict[str, Any] = {
        "values": view.write(values),
        "settings": " · ".join(settings),
        "caption": frame.caption,
        "stats": str(rendered(frame.stats)),
        "panels": str(rendered(frame.panels)),
        "script": script_values(view, values, frame),
        "ceilings": frame.ceilings,
    }
    for plot, figure in enumerate(frame.plots):
        parts |= {f"{plot}/layout/{key}": value for key, value in figure["layout"].items()}
        for number, trace in enumerate(figure["data"]):
            parts |= {f"{plot}/data/{number}/{key}": value for key, value in trace.items()}
    return {name: encode(value, enc_hook=_from_numpy) for name, value in parts.items()}


def _from_numpy(value: Any) -> Any:
    return value.tolist()


def changes(parts: Parts, base: Parts) -> dict[str, Raw | None]:
    """What turns `base` into `parts`; None removes a part."""
    changed = {name: Raw(part) for name, part in parts.items() if base.get(name) != part}
    return dict.fromkeys(base.keys() - parts.keys()) | changed


class _Cache:
    """The most recently used frames, up to a total size."""

    def __init__(self) -> None:
        self._frames: OrderedDict[object, tuple[Parts, int]] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, key: object) -> Parts | None:
        with self._lock:
            if key not in self._frames:
                return None
            self._frames.move_to_end(key)
            return self._frames[key][0]

    def put(self, key: object, parts: Parts) -> None:
        size = sum(len(part) + PART_OVERHEAD_BYTES for part in parts.values())
        with self._lock:
            if key not in self._frames:
                self._frames[key] = parts, size
                self._size += size
            while self._size > CACHE_BYTES:
                self._size -= self._frames.popitem(last=False)[1][1]


class Allowance:
    """The time that may go on frames nobody has asked to see yet.

    One request spends it at a time. When a whole class drags at once it runs out, and the server
    draws only the frames that someone is waiting for.
    """

    SHARE = 0.3  # of one core
    SAVED_SECONDS = 1.5
    SECONDS_PER_REQUEST = 0.25

    def __init__(self) -> None:
        self._seconds = self.SAVED_SECONDS
        self._since = time.monotonic()
        self._lock = Lock()

    @contextmanager
    def deadline(self) -> Iterator[float]:
        if not self._lock.acquire(blocking=False):
            yield 0
            return
        start = time.monotonic()
        self._seconds = min(self.SAVED_SECONDS, self._seconds + self.SHARE * (start - self._since))
        try:
            yield start + min(self._seconds, self.SECONDS_PER_REQUEST)
        finally:
            self._since = time.monotonic()
            self._seconds -= self._since - start
            self._lock.release()


class Frames:
    def __init__(self) -> None:
        self._cache = _Cache()
        self._allowance = Allowance()

    def one(self, view: View, values: Values, data: Data | None) -> Parts:
        key = _key(view, values, data)
        parts = self._cache.get(key)
        if parts is None:
            parts = parts_of(view, values, frame_of(view, values, data))
            if key is not None:
                self._cache.put(key, parts)
        return parts

    def ahead(self, view: View, settings: Sequence[Values], data: Data | None) -> list[Parts]:
        """Those of the settings that are kept, or that there is time to draw without a worker."""
        found = []
        if data is not None:
            data.may_start_work = False
        with self._allowance.deadline() as deadline:
            for values in settings:
                parts = self._cache.get(_key(view, values, data))
                if parts is None and time.monotonic() < deadline:
                    try:
                        parts = self.one(view, values, data)
                    except NotReadyError, InputError:
                        continue
                if parts is not None:
                    found.append(parts)
        return found


def _key(view: View, values: Values, data: Data | None) -> object:
    """None for a frame that holds anything of a visitor's own, which is never kept."""
    typed = any(each.is_private and values[each.name] != each.default for each in view.controls)
    if typed or (data is not None and data.source.kind != "example"):
        return None
    return view, data and data.source.id, tuple(values.values())
