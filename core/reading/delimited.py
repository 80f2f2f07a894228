"""Split text into rows of cells, whatever separates them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from core.reading.notation import looks_like_structure
from core.reading.numbers import is_number
from core.reading.table import Row

_SAMPLE_ROWS = 100
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\s*')  # Excel's own first line
_WORD = re.compile(r'"[^"]*"|\S+(?: +\|[^|]*\|)?')
# An InChI holds commas, but what follows one is never a plain number or a word.
_BARE_INCHI = re.compile(r"InChI=(?!.*,(?:[-+<>]?[\d.]*|[^\d(].*)$)[^\s\"]+")

type Splitter = Callable[[Sequence[str]], Iterator[Row]]


def split_rows(text: str) -> tuple[Iterator[Row], str]:
    """The rows that are not blank, and the separator."""
    lines = re.split(r"\r\n|\r|\n", text)
    splitters: dict[str, Splitter] = {mark: partial(_separated, mark) for mark in "\t;,|"}
    if (hint := _SEPARATOR_HINT.fullmatch(lines[0])) and hint[1] in splitters:
        return splitters[hint[1]](["", *lines[1:]]), hint[1]
    splitters |= {" ": _spaced, "  ": _spaced_with_names}

    sample = list(islice((line for line in lines if line.strip()), _SAMPLE_ROWS))
    sample = [line for line in sample if not line.startswith("#")] or sample
    if all(_is_one_structure(line.strip()) for line in sample[1:] or sample):
        return _unseparated(lines), ""
    fits = {mark: _fit(list(split(sample))) for mark, split in splitters.items()}
    if len({len(cells) for _, cells in _spaced(sample)}) == 1:
        del fits["  "]
    # Spaces also stand inside cells, so they must explain the file clearly better.
    best = max(fits, key=lambda mark: fits[mark] * (0.6 if mark.startswith(" ") else 1))
    is_a_list = fits[best] <= _fit(list(_unseparated(sample)), narrowest=1) / 2
    is_partly_named = any(map(_is_named, sample)) and any(map(_is_one_structure, sample))
    if is_partly_named and (is_a_list or best.startswith(" ")):
        named = _spaced_with_names(lines)
        return ((line, cells + [""] * (len(cells) == 1)) for line, cells in named), " "
    if is_a_list:
        return _unseparated(lines), ""
    return splitters[best](lines), best[0]


def _fit(rows: list[Row], narrowest: int = 2) -> float:
    """High when most rows have the same number of cells, and those are numbers or structures."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) >= narrowest)
    if not widths:
        return 0
    width = max(widths, key=lambda width: (widths[width], width))
    score = 0.0
    for _, cells in rows:
        if len(cells) >= narrowest:
            some = [cell.strip() for cell in cells[:60]]
            structures = any(map(looks_like_structure, some))
            numbers = sum(map(is_number, some)) / len(some)
            score += (1 + structures + numbers) * (1 if len(cells) == width else 0.5)
    return score


def _is_one_structure(line: str) -> bool:
    if line.startswith("InChI="):
        return _BARE_INCHI.fullmatch(line) is not None
    return looks_like_structure(line)


def _is_named(line: str) -> bool:
    """A structure and its name: in a .smi file, any line may have one."""
    first, *others = _WORD.findall(line)
    return bool(others) and looks_like_structure(first) and not looks_like_structure(others[0])


def _unseparated(lines: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, [line.strip().strip('"')]


def _separated(separator: str, lines: Sequence[str]) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        line, used = lines[start], 1
        if '"' in line:
            cells, used = _quoted(separator, lines, start)
        else:
            cells = line.split(separator)
        if line.strip():
            yield start + 1, cells
        start += used


def _quoted(separator: str, lines: Sequence[str], start: int) -> tuple[list[str], int]:
    """One record and how many lines it takes. A stray quote never swallows the rows after it."""
    ahead = (lines[i].rstrip(" ") + "\n" for i in range(start, min(start + 2000, len(lines))))
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        pass
    line = lines[start]
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return [cell.strip('"') for cell in line.split(separator)], 1
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True)), 1


def _spaced(lines: Sequence[str]) -> Iterator[Row]:
    rows = [
        (number, [word.strip('"') for word in _WORD.findall(line)])
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    # "CC O" is a broken SMILES, not ethane named O, unless the whole column is like that.
    broken = [c for _, c in rows if len(c) > 1 and all(map(looks_like_structure, c[1::-1]))]
    if len(broken) <= max(1, len(rows) / 4):
        for cells in broken:
            cells[:2] = [" ".join(cells[:2])]
    return iter(rows)


def _spaced_with_names(lines: Sequence[str]) -> Iterator[Row]:
    """As in a .smi file whose names have spaces: a run of words is one cell."""
    for number, cells in _spaced(lines):
        if looks_like_structure(cells[0]):
            joined = cells[:1]
            for numeric, run in groupby(cells[1:], is_number):
                tokens = list(run)
                joined += tokens if numeric else [" ".join(tokens)]
            yield number, joined
        else:
            yield number, cells
