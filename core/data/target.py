"""Turn the target column into one number for each row that can be used."""

import statistics
from collections import Counter
from dataclasses import dataclass, field

from core.data.companions import companions_of
from core.data.dataset import Target
from core.data.labels import known_class, label_key, says_undecided
from core.data.ledger import Ledger
from core.data.measurements import Measurements, read_measurements
from core.data.names import is_p_scale, words
from core.data.questions import AskError, Choice, choice
from core.data.scale import Scale, choose_scale
from core.data.selection import refuse_to_pool
from core.data.sources import named, source_of
from core.data.survey import FEW_VALUES, Column
from core.data.wording import counted, listed
from core.errors import InputError
from core.reading.numbers import Number, is_missing

_SIGNS = {-1: "<", 0: "", 1: ">"}


@dataclass(frozen=True)
class Cut:
    threshold: float
    positive_above: bool

    def class_of(self, number: Number) -> bool | None:
        """A value at the threshold is positive. A bound counts only if it settles the class."""
        towards = 1 if self.positive_above else -1
        margin = (number.value - self.threshold) * towards
        if number.side == 0:
            return margin >= 0
        if number.side == towards:
            return True if margin >= 0 else None
        return False if margin <= 0 else None


@dataclass(frozen=True)
class TargetValues:
    target: Target
    values: dict[int, float]  # by row
    scale: Scale | None = None
    cut: Cut | None = None
    classes: dict[str, bool] = field(default_factory=dict)  # by `label_key`


def read_target(ledger: Ledger, survey: tuple[Column, ...], name: str) -> TargetValues:
    options = ledger.options
    column = next(column for column in survey if column.name == name)
    companions = companions_of(ledger.table, survey, name)
    cells = ledger.cells(name)
    measured = [row for row in ledger.kept if not is_missing(cells[row])]
    source = source_of(ledger.table)
    for protein in named(ledger.table, *source.proteins) if source else []:
        refuse_to_pool(ledger, protein, measured, "targets")
    if companions.endpoint:
        refuse_to_pool(ledger, companions.endpoint, measured, "kinds of measurement")
        _drop_other_endpoints(ledger, companions.endpoint, measured)

    wants_numbers = options.task == "regression" or options.threshold is not None
    names_a_class = options.positive not in (None, "above", "below")
    two_numbers = options.task == "classification" and column.distinct == 2
    if options.task == "regression" and options.threshold is not None:
        raise InputError("A threshold makes two classes, so it cannot be used for regression.")
    if not wants_numbers and (column.kind != "number" or names_a_class or two_numbers):
        return _read_labels(ledger, name)

    measurements = read_measurements(ledger, name, companions)
    exact = [number.value for number in measurements.numbers.values() if not number.side]
    endpoints = ledger.tally(companions.endpoint, measured) if companions.endpoint else {}
    scale = choose_scale(_quantity(name, list(endpoints)), measurements.unit, exact, options.scale)
    numbers = _rescaled(ledger, name, measurements, scale)
    if options.threshold is not None:
        return _cut(ledger, name, measurements, numbers, scale, options.threshold)
    if options.task == "classification":
        raise _which_threshold(scale, numbers)

    for row, remark in measurements.inactive.items():
        ledger.drop(row, "inactive", "Reported only as not active, with no value", remark)
    for row, number in numbers.items():
        if number.side:
            ledger.drop(row, "bound", "A bound, not a value", _shown(cells[row], number, scale))
    unit = "" if scale.takes_log else scale.unit.symbol
    target = Target(name, scale.label, "regression", unit, scale.is_log)
    return TargetValues(target, {row: n.value for row, n in numbers.items() if not n.side}, scale)


def _drop_other_endpoints(ledger: Ledger, column: str, measured: list[int]) -> None:
    """A "not active" from another kind of assay says nothing about this one."""
    cells = ledger.cells(column)
    used = {label_key(cell) for cell in ledger.tally(column, measured)}
    for row in ledger.kept:
        if used and not is_missing(cells[row]) and label_key(cells[row]) not in used:
            ledger.drop(row, "no-value", "No value; another kind of measurement", cells[row])


def _quantity(name: str, endpoints: list[str]) -> str:
    """A column called "Standard Value" goes by the name of what was measured."""
    endpoints = [endpoint for endpoint in endpoints if not is_missing(endpoint)]
    if len({label_key(endpoint) for endpoint in endpoints}) != 1:
        return name
    if words(name) == "pchembl value":
        return f"p{min(endpoints)}" if is_p_scale(f"p{min(endpoints)}") else name
    is_general = words(name) in ("standard value", "value", "result", "activity")
    return min(endpoints) if is_general else name


def _rescaled(ledger: Ledger, name: str, read: Measurements, scale: Scale) -> dict[int, Number]:
    numbers = {}
    for row, number in read.numbers.items():
        if (rescaled := scale.apply(number)) is not None:
            numbers[row] = rescaled
        else:
            reason = "Zero or negative, so it has no logarithm"
            ledger.drop(row, "not-positive", reason, ledger.cells(name)[row])
    if scale.takes_log:
        example = 6 if scale.to_p_scale else -3 if scale.unit.family == "molar" else 1
        ledger.notes.append(
            f"{listed([name])} is modelled on a log scale, as {scale.label}: "
            f"{scale.in_file_units(example)} becomes {example}."
        )
    return numbers


def _shown(cell: str, number: Number, scale: Scale) -> str:
    if cell[:1] in ("<", ">", "≤", "≥"):
        return cell
    return f"{scale.label} {_SIGNS[number.side]} {number.value:.6g}"


def _cut(
    ledger: Ledger,
    name: str,
    read: Measurements,
    numbers: dict[int, Number],
    scale: Scale,
    threshold: float,
) -> TargetValues:
    side = ledger.options.positive or ("below" if scale.lower_is_stronger else "above")
    if side not in ("above", "below"):
        raise InputError(f"With a threshold, the positive class is above or below, not “{side}”.")
    cut = Cut(threshold, side == "above")
    values = {}
    for row, number in numbers.items():
        if (positive := cut.class_of(number)) is not None:
            values[row] = float(positive)
        else:
            text = _shown(ledger.cells(name)[row], number, scale)
            ledger.drop(row, "bound", "A bound that does not settle the class", text)
    weak_side_is_positive = cut.positive_above == scale.lower_is_stronger
    values |= dict.fromkeys(read.inactive, float(weak_side_is_positive))

    amount = f"{threshold:g} {'' if scale.takes_log else scale.unit.symbol}".strip()
    signs = ("<", "≥") if cut.positive_above else (">", "≤")
    negative, positive_class = (f"{scale.label} {sign} {amount}" for sign in signs)
    in_file = f", which is {scale.in_file_units(threshold)}" if scale.takes_log else ""
    ledger.notes.append(f"The positive class is {positive_class}{in_file}.")
    if bounds := sum(1 for row, number in numbers.items() if number.side and row in values):
        ledger.notes.append(f"Used {counted(bounds, 'bound')} on one side of the threshold.")
    if read.inactive:
        weak = positive_class if weak_side_is_positive else negative
        ledger.notes.append(f"Counted {counted(len(read.inactive), 'inactive row')} as {weak}.")
    target = Target(name, positive_class, "classification", classes=(negative, positive_class))
    return TargetValues(target, values, scale, cut)


def _which_threshold(scale: Scale, numbers: dict[int, Number]) -> AskError:
    median = float(f"{statistics.median([n.value for n in numbers.values()] or [0]):.3g}")
    choices: list[Choice] = []
    if scale.to_p_scale or is_p_scale(scale.name):
        customary = {6: "1 µM", 5: "10 µM", 7: "100 nM"}
        choices = [choice(f"{p} ({text})", "threshold", str(p)) for p, text in customary.items()]
    choices.append(choice(f"{median:g} (the median)", "threshold", f"{median:g}"))
    return AskError(f"At which value of {scale.label} should the two classes be cut?", choices)


def _read_labels(ledger: Ledger, name: str) -> TargetValues:
    cells = ledger.cells(name)
    distinct = set(cells)
    keys = {cell: label_key(cell) for cell in distinct}
    asked = ledger.options.positive
    # Beside "+", a dash is a class; so is "none" when the user names it.
    meant = {"-" if "+" in distinct else None, asked and label_key(asked)}
    for row in ledger.kept:
        if is_missing(cells[row]) and (not cells[row] or keys[cells[row]] not in meant):
            ledger.drop(row, "no-value", "No value", cells[row])
        elif says_undecided(cells[row]):
            ledger.drop(row, "inconclusive", "Inconclusive", cells[row])
    written = ledger.tally(name, ledger.kept)
    counts = Counter(keys[cell] for cell in written.elements())
    spelling = {keys[cell]: cell for cell in sorted(written, key=lambda c: (written[c], c))}
    classes = _classes(name, counts, spelling, asked)

    values = {}
    for row in ledger.kept:
        if keys[cells[row]] in classes:
            values[row] = float(classes[keys[cells[row]]])
        else:
            ledger.drop(row, "unknown-label", "Not one of the two class labels", cells[row])
    negative, positive = (
        " or ".join(spelling[key] for key in sorted(classes) if classes[key] is side)
        for side in (False, True)
    )
    target = Target(name, name, "classification", classes=(negative or "0", positive or "1"))
    return TargetValues(target, values, classes=classes)


def _classes(
    name: str, counts: Counter[str], spelling: dict[str, str], asked: str | None
) -> dict[str, bool]:
    if len(counts) > FEW_VALUES:
        raise InputError(
            f"{listed([name])} holds neither numbers nor a few class labels: it has "
            f"{listed(sorted(spelling.values()), 4)}. Choose another target."
        )
    known = {key: False if key == "-" else known_class(key) for key in counts}
    if asked is not None:
        wanted = label_key(asked)
        if wanted not in counts:
            raise InputError(
                f"{listed([name])} has no label {listed([asked])}. "
                f"It has {listed(spelling.values())}."
            )
        side = known[wanted]
        return {key: key == wanted or (side is not None and known[key] is side) for key in counts}
    classes = {key: side for key, side in known.items() if side is not None}
    understood = sum(counts[key] for key in classes)
    if understood == counts.total():
        return classes
    if len(set(classes.values())) == 2 and understood >= 0.95 * counts.total():
        return classes  # the few others are slips, and are listed
    raise AskError(
        f"Which label in {listed([name])} is the positive class? All others count as negative.",
        (
            choice(f"{spelling[key]} ({counted(counts[key], 'row')})", "positive", spelling[key])
            for key in sorted(counts)
        ),
    )
