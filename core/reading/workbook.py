"""A sheet of an Excel or OpenDocument workbook as a table."""

import io
import re
from dataclasses import replace
from datetime import date

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from core.data.options import Limits
from core.errors import InputError
from core.reading.layout import to_table
from core.reading.notation import looks_like_structure
from core.reading.table import Row, Table


def read_workbook(content: bytes, sheet: str | None, limits: Limits) -> Table:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [
            m.name for m in workbook.sheets_metadata if m.visible == SheetVisibleEnum.Visible
        ]
        if sheet is not None and sheet not in workbook.sheet_names:
            raise InputError(
                f"There is no sheet called “{sheet}”. Choose from: {', '.join(visible)}."
            )
        tops = {name: _rows(workbook, name, 60) for name in visible}
        filled = tuple(name for name, top in tops.items() if top)
        chemical = [name for name in filled if _has_structures(tops[name])]
        if sheet is None and len(plausible := chemical or filled) > 1:
            return Table({}, (), sheets=filled)
        if sheet is None:
            sheet = (plausible or workbook.sheet_names or [""])[0]
        rows = _rows(workbook, sheet)
    except CalamineError as error:
        raise InputError(
            "This is not a workbook that can be read; it may be damaged or need a password. "
            "Save the sheet as .xlsx or CSV."
        ) from error
    table = to_table(rows, limits)
    notes = (f"Read the sheet “{sheet}”.",) if len(filled) > 1 else ()
    return replace(table, sheet=sheet, sheets=filled, notes=notes + table.notes)


def _rows(workbook: CalamineWorkbook, name: str, most: int | None = None) -> list[Row]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    first_line = (sheet.start or (0, 0))[0] + 1
    rows = enumerate(sheet.to_python(nrows=most), first_line)
    return [(line, [_text(cell) for cell in cells]) for line, cells in rows]


def _has_structures(rows: list[Row]) -> bool:
    return any(len(cell) > 2 and looks_like_structure(cell.strip()) for _, r in rows for cell in r)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = f"{cell:.15g}"
        # A stored number is never in doubt, so it must not look like 1.234 for a thousand.
        return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
    return cell.isoformat() if isinstance(cell, date) else str(cell)
