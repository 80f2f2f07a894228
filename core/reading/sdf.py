"""An SD file as a table: the molblock, its title and its data fields."""

import re

from core.data.options import Limits
from core.reading.layout import check_size, columns_of, unique_names
from core.reading.table import Table

_FIELD = re.compile(r">[^<]*<(.*)>")
_COUNTS = re.compile(r"^[ \d]{6}[ \d]*V[23]000\s*$", re.M)


def is_sdf(text: str) -> bool:
    """A table may hold molblocks in quoted cells; an SD file starts with one."""
    top = text[:2000]
    ends = re.search(r"^M  END\s*$", text[:1_000_000], re.M) is not None
    return ends and ("$$$$" in text or (_COUNTS.search(top) is not None and '"' not in top))


def read_sdf(text: str, limits: Limits) -> Table:
    lines = re.split(r"\r\n|\r|\n", text)
    ends = [i for i, line in enumerate(lines) if line.startswith("$$$$")]
    check_size(0, len(ends), limits)
    records = []
    for start, end in zip([0, *(end + 1 for end in ends)], [*ends, len(lines)], strict=True):
        if any(line.strip() for line in lines[start:end]):
            records.append((start + 1, *_record(lines[start:end])))
    fields = list({name: None for *_, values in records for name in values})
    check_size(len(fields), len(records), limits)
    rows = [
        (line, [block, block.partition("\n")[0].strip(), *(values.get(n, "") for n in fields)])
        for line, block, values in records
    ]
    columns = columns_of(unique_names(["molblock", "title", *fields]), rows, limits)
    return Table(columns, tuple(line for line, _ in rows))


def _record(lines: list[str]) -> tuple[str, dict[str, str]]:
    end = next((i for i, line in enumerate(lines) if line.startswith("M  END")), len(lines) - 1)
    # Blank lines get added and lost between records; three lines stand above the counts.
    counts = next((i for i, line in enumerate(lines[:10]) if _COUNTS.match(line)), 3)
    block = (["", "", "", *lines[:counts]])[-3:] + lines[counts : end + 1]
    values: dict[str, list[str]] = {}
    current: list[str] | None = None
    for line in lines[end + 1 :]:
        if field := _FIELD.match(line):
            current = values.setdefault(field[1], [])
        elif not line.strip():
            current = None
        elif current is not None:
            current.append(line.strip())
    return "\n".join(block) + "\n", {name: "; ".join(parts) for name, parts in values.items()}
