"""The headline numbers that a view shows beside its plots."""

from dataclasses import dataclass
from math import isfinite
from typing import SupportsFloat

from markupsafe import Markup

from components.figures.style import Subset


def number(value: SupportsFloat, decimals: int = 3, *, signed: bool = False) -> str:
    """With a real minus sign, no NaN, and no more digits than a large value deserves."""
    value = float(value)
    if not isfinite(value):
        return "undefined"
    sign = "+" if signed else ""
    if abs(value) >= 1e7:
        text = f"{value:{sign}.2e}"
    else:
        text = f"{value:{sign},.{0 if abs(value) >= 1000 else decimals}f}"
    return text.replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}" if isfinite(share) else "undefined"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    note: str = ""
    subset: Subset | None = None  # shows that subset's marker

    def html(self) -> Markup:
        return Markup(
            '<div class="stat {}"><dt>{}</dt><dd><b>{}</b> <span>{}</span></dd></div>'
        ).format(self.subset or "", self.label, self.value, self.note)
