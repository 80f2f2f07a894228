"""A lesson's controls. Each is declared once; its widget, URL form and bounds follow from that.

A value travels as text, in URLs and requests alike. Text that a control's widget could not have
produced reads as the control's default.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, ClassVar, override

LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Control[T](ABC):
    name: str  # the keyword that the view's `draw` receives
    label: str
    _: KW_ONLY
    default: T

    # Kept after the # of a URL, which browsers never send to a server or a proxy.
    is_private: ClassVar[bool] = False

    def read(self, text: object) -> T:
        if not isinstance(text, str) or len(text) > LONGEST_TEXT:
            return self.default
        try:
            return self._parse(text)
        except ValueError, LookupError:
            return self.default

    def write(self, value: T) -> str:
        return f"{value:.10g}" if isinstance(value, float) else str(value)

    def describe(self, value: T) -> str:
        """The value as a reader sees it."""
        return self.write(value)

    @abstractmethod
    def _parse(self, text: str) -> T: ...


def _within(text: str, low: float, high: float) -> float:
    value = float(text)
    if not low <= value <= high:
        raise ValueError(text)
    return value


@dataclass(frozen=True)
class Slider(Control[float]):
    """Its values are `int` if `low` and `step` are. With up to 41, one fetch holds them all."""

    low: float
    high: float
    step: float = 1
    shown_as: str = "{:g}"

    @cached_property
    def stops(self) -> Sequence[float]:
        count = round((self.high - self.low) / self.step) + 1
        return [round(self.low + number * self.step, 10) for number in range(count)]

    @override
    def describe(self, value: float) -> str:
        return self.shown_as.format(value).replace("-", "−")

    @override
    def _parse(self, text: str) -> float:
        return self.stops[round((_within(text, self.low, self.high) - self.low) / self.step)]


@dataclass(frozen=True)
class Ladder(Control[float]):
    """A slider with uneven stops, such as 1, 10, 100. `names` replaces some of their labels."""

    stops: Sequence[float]
    names: Mapping[float, str] = field(default_factory=dict)

    @override
    def describe(self, value: float) -> str:
        return self.names.get(value, f"{value:,g}")

    @override
    def _parse(self, text: str) -> float:
        return self.stops[self.stops.index(float(text))]


@dataclass(frozen=True)
class Choice(Control[str]):
    options: Mapping[str, str]  # value -> label

    @override
    def describe(self, value: str) -> str:
        return self.options[value]

    @override
    def _parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text


@dataclass(frozen=True)
class Ticks(Control[tuple[str, ...]]):
    """Any number of the options, none included."""

    options: Mapping[str, str]

    @override
    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    @override
    def describe(self, value: tuple[str, ...]) -> str:
        return ", ".join(self.options[key] for key in value) or "none"

    @override
    def _parse(self, text: str) -> tuple[str, ...]:
        ticked = set(text.split(",")) - {""}
        if not ticked <= self.options.keys():
            raise ValueError(text)
        return tuple(key for key in self.options if key in ticked)


@dataclass(frozen=True)
class Number(Control[float]):
    """A typed number. Two sit side by side."""

    low: float
    high: float

    @override
    def _parse(self, text: str) -> float:
        return round(_within(text, self.low, self.high), 4) + 0.0


@dataclass(frozen=True)
class Seed(Control[int]):
    """A typed seed, with "Draw again"."""

    name: str = "seed"
    label: str = "Seed"
    high: ClassVar[int] = 999_999

    @override
    def _parse(self, text: str) -> int:
        _within(text, 0, self.high)
        return int(text)


@dataclass(frozen=True)
class Text(Control[str]):
    """Typed text, sent on Enter. If it is a SMILES, only a worker may parse it."""

    longest: int = 300
    is_private: ClassVar[bool] = True

    @override
    def _parse(self, text: str) -> str:
        if len(text) > self.longest or not text.strip().isprintable():
            raise ValueError(text)
        return text.strip()


type Point = tuple[float, float]


@dataclass(frozen=True)
class Clicks(Control[tuple[Point, ...]]):
    """Points added by clicking the view's first plot. Past `most`, the oldest goes."""

    x: tuple[float, float]
    y: tuple[float, float]
    most: int = 20
    default: tuple[Point, ...] = field(default=(), kw_only=True)

    @override
    def write(self, value: tuple[Point, ...]) -> str:
        return ",".join(f"{x:g}_{y:g}" for x, y in value)

    @override
    def describe(self, value: tuple[Point, ...]) -> str:
        return " ".join(f"({x:g}, {y:g})" for x, y in value) or "none"

    @override
    def _parse(self, text: str) -> tuple[Point, ...]:
        pairs = [pair.split("_") for pair in text.split(",") if pair][-self.most :]
        return tuple(
            (round(_within(x, *self.x), 2), round(_within(y, *self.y), 2)) for x, y in pairs
        )


@dataclass(frozen=True)
class Box:
    plot: int
    x: tuple[float, float]
    y: tuple[float, float]


@dataclass(frozen=True)
class Selection(Control[Box | None]):
    """A box dragged on any of the view's plots."""

    default: Box | None = field(default=None, kw_only=True)

    @override
    def write(self, value: Box | None) -> str:
        return "_".join(f"{n:g}" for n in (value.plot, *value.x, *value.y)) if value else ""

    @override
    def describe(self, value: Box | None) -> str:
        return "a box" if value else "none"

    @override
    def _parse(self, text: str) -> Box | None:
        if not text:
            return None
        plot, *edges = text.split("_")
        left, right, bottom, top = (float(f"{_within(edge, -1e30, 1e30):g}") for edge in edges)
        return Box(int(_within(plot, 0, 9)), (left, right), (bottom, top))


type AnyControl = Control[Any]
