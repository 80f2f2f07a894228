"""Units of concentration, and which of them convert into which."""

import re
from typing import NamedTuple

_PREFIXES = {"": 0, "m": -3, "µ": -6, "n": -9, "p": -12, "f": -15}
_SPELT_PREFIXES = {"milli": "m", "micro": "µ", "nano": "n", "pico": "p", "femto": "f"}
_MOLAR = re.compile(r"([mµnpf]?)(?:molar|mol/l|mol l-1|mol/dm3|m)")
_MASS = re.compile(r"([mµnp]?)g(?:/|[ .](?=m?l-1))(m?)l(?:-1)?")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,20})[)\]]")
_CONDITION = re.compile(r"(?:@|\bat)[ _]*[\d.]+ *\w+|(?<![^\W_])[\d.]+ ?[mnuµμ]M\b")


class Unit(NamedTuple):
    symbol: str
    family: str  # units of one family convert into each other
    power: int = 0  # of ten, against the family's base: mol/L or g/L

    @property
    def is_concentration(self) -> bool:
        return self.family in ("molar", "mass")


def read_unit(text: str) -> Unit:
    text = " ".join(text.split())
    plain = re.sub(r"^[uμ]", "µ", text.lower())
    for spelt, prefix in _SPELT_PREFIXES.items():
        plain = plain.replace(spelt, prefix)
    if (molar := _MOLAR.fullmatch(plain)) and text != "m":
        return Unit(f"{molar[1]}M", "molar", _PREFIXES[molar[1]])
    if mass := _MASS.fullmatch(plain):
        return Unit(f"{mass[1]}g/{mass[2]}L", "mass", _PREFIXES[mass[1]] - _PREFIXES[mass[2]])
    if plain in ("%", "percent", "per cent"):
        return Unit("%", "%")
    return Unit(text, plain)


def unit_in_name(name: str) -> str:
    """ "IC50 (µM)" and "IC50_uM" have one; "inhibition at 10 µM" has none."""
    if "%" in name:
        return "%"
    name = _CONDITION.sub("", name)
    bracketed: list[str] = _IN_BRACKETS.findall(name)
    last_word = re.split(r"[ _,.]", name.strip())[1:][-1:]
    for text in [*bracketed, *last_word]:
        # In lower case, nm is as likely a wavelength.
        is_length = text in ("nm", "mm") and re.search(r"(?i)λ|lambda|wave|abs|emi|size|diam", name)
        if read_unit(text).is_concentration and not is_length:
            return text
    return next((text for text in bracketed if re.search(r"\w/\w|°|^(K|h|min|s|eV|nm)$", text)), "")


def without_unit(name: str) -> str:
    unit = re.escape(unit_in_name(name))
    return (
        re.sub(rf"[ _,.]*[(\[]{unit}[)\]]|[ _,.]+(in )?{unit}$", "", name) if unit else ""
    ) or name


def converted(value: float, source: Unit, destination: Unit) -> float:
    if source.power == destination.power:
        return value
    # Through decimal text, so that 0.3 µM is exactly 300 nM.
    return float(f"{value * 10.0 ** (source.power - destination.power):.15g}")
