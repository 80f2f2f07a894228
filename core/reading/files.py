"""From the bytes of any supported file to a table."""

import gzip
import io
import zipfile
import zlib

lazy from bs4.dammit import UnicodeDammit

from core.data.options import File, Limits
from core.errors import InputError
from core.reading.delimited import split_rows
from core.reading.layout import to_table
from core.reading.sdf import is_sdf, read_sdf
from core.reading.table import Table
from core.reading.workbook import read_workbook

_NEEDED = "Heldout reads CSV, TSV, Excel, SDF and .smi files with structures and values."
_NOT_TABLES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "a word-processor document",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML file",
}


def read_table(file: File, sheet: str | None, limits: Limits) -> Table:
    """The form is told from the content, since names are often wrong."""
    check_bytes(len(file.content), limits)
    try:
        content, is_workbook = _unpacked(file.content, limits)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError) as error:
        raise InputError(
            "The compressed file is damaged, cut short or locked. Save or download it again."
        ) from error
    if is_workbook:
        return read_workbook(content, sheet, limits)
    for signature, kind in _NOT_TABLES.items():
        if content.startswith(signature):
            raise InputError(f"This is {kind}, not a table. {_NEEDED}")
    text = _decoded(content)
    if is_sdf(text):
        return read_sdf(text, limits)
    rows, separator = split_rows(text)
    return to_table(rows, limits, separator)


def check_bytes(size: int, limits: Limits, when: str = "") -> None:
    if size > limits.file_bytes:
        raise InputError(
            f"The file is larger than the limit of {limits.file_bytes / 1e6:g} MB{when}. "
            "Remove the columns or rows that you do not need."
        )


def _unpacked(content: bytes, limits: Limits) -> tuple[bytes, bool]:
    if content.startswith(b"\x1f\x8b"):
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.file_bytes + 1)
        check_bytes(len(content), limits, " once decompressed")
    if not content.startswith(b"PK\x03\x04"):
        return content, content.startswith(b"\xd0\xcf\x11\xe0")
    archive = zipfile.ZipFile(io.BytesIO(content))
    check_bytes(sum(entry.file_size for entry in archive.infolist()), limits, " once decompressed")
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    names = [name for name in names if not name.endswith("/")]
    if any(name.startswith("xl/") or name == "content.xml" for name in names):
        return content, True
    if len(names) != 1:
        raise InputError(f"This is an archive or document, not one table. {_NEEDED}")
    with archive.open(names[0]) as member:
        return member.read(limits.file_bytes), False


def _decoded(content: bytes) -> str:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text.rstrip("\0"):
        raise InputError(f"This is not text in UTF-8, UTF-16 or Windows-1252. {_NEEDED}")
    return text.rstrip("\0")
