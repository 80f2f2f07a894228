"""Put concentrations that span orders of magnitude on a log scale."""

import math
import re
from dataclasses import dataclass

from core.data.measurements import reversed_side
from core.data.names import is_base_ten, is_logarithm, is_p_scale, is_potency
from core.data.units import Unit, without_unit
from core.errors import InputError
from core.reading.numbers import Number

WIDE_RATIO = 100


@dataclass(frozen=True)
class Scale:
    """The way from a number in the file's unit to the number that is modelled."""

    name: str  # of the quantity in the file, without its unit
    unit: Unit
    takes_log: bool

    @property
    def to_p_scale(self) -> bool:
        """Solubility is quoted as log S, and potency as the negative logarithm."""
        is_solubility = re.search(r"(?i)solub|(?<![a-z])sol(?![a-z])|^s$", self.name)
        return self.takes_log and self.unit.family == "molar" and not is_solubility

    @property
    def label(self) -> str:
        if self.to_p_scale:
            return f"p{self.name}" if " " not in self.name else f"−log10 {self.name} (M)"
        if not self.takes_log:
            return self.name
        symbol = "M" if self.unit.family == "molar" else self.unit.symbol
        return f"log10 {self.name}" + (f" ({symbol})" if symbol else "")

    @property
    def is_log(self) -> bool:
        return self.takes_log or is_base_ten(self.name)

    @property
    def lower_is_stronger(self) -> bool:
        if self.to_p_scale or is_p_scale(self.name):
            return False
        return is_potency(self.name) or is_potency(re.sub(r"(?i)^log(10)?", "", self.name))

    def apply(self, number: Number) -> Number | None:
        if not self.takes_log:
            return number
        if number.value <= 0:
            return None
        logarithm = math.log10(number.value)
        if self.unit.family == "molar":
            logarithm = round(logarithm + self.unit.power, 12)
        return (
            reversed_side(number, -logarithm) if self.to_p_scale else Number(logarithm, number.side)
        )

    def in_file_units(self, value: float) -> str:
        exponent = -value if self.to_p_scale else value
        exponent -= self.unit.power if self.unit.family == "molar" else 0
        return f"{10 ** min(exponent, 300):.6g} {self.unit.symbol}".strip()


def choose_scale(name: str, unit: Unit, values: list[float], wanted: str | None) -> Scale:
    plain = name if is_logarithm(name) else without_unit(name)
    if wanted == "log" and is_logarithm(name):
        raise InputError(f"“{name}” is a logarithm already. Use it as it is.")
    if wanted:
        return Scale(plain, unit, wanted == "log")
    positive = [value for value in values if value > 0]
    is_concentration = unit.is_concentration or (is_potency(name) and not unit.symbol)
    wide = bool(positive) and max(positive) >= WIDE_RATIO * min(positive)
    # Many values at or below zero: whatever the name says, these are not concentrations.
    suits = wide and len(positive) >= 0.9 * len(values)
    return Scale(plain, unit, is_concentration and suits and not is_logarithm(name))
