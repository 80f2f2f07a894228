"""The `.heldout` file. docs/saved-study.md describes it."""

import io
import zipfile
import zlib
from dataclasses import dataclass

import msgspec

from app.jobs.codec import decode, encode
from app.store.consistency import check_study
from core.errors import InputError
from core.study.description import Origin
from core.study.record import Study

FORMAT_VERSION = 1
SUFFIX = ".heldout"
MOST_BYTES = 2_000_000_000  # unpacked
_MANIFEST, _STUDY = "manifest.json", "study.msgpack"
_MANIFEST_BYTES = 1_000_000


@dataclass(frozen=True)
class SavedStudy:
    study: Study
    origin: Origin


class _Format(msgspec.Struct):
    format: str
    version: int


class _Manifest(_Format):
    origin: Origin


def dump(saved: SavedStudy) -> bytes:
    manifest = _Manifest("heldout-study", FORMAT_VERSION, saved.origin)
    members = {
        _MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)),
        _STUDY: encode(saved.study),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def load(content: bytes, most_bytes: int = MOST_BYTES) -> SavedStudy:
    """Checks that the parts fit together. It parses no structure."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            text = _read(archive, _MANIFEST, _MANIFEST_BYTES)
            _check_format(msgspec.json.decode(text, type=_Format))
            manifest = msgspec.json.decode(text, type=_Manifest)
            study = decode(_read(archive, _STUDY, most_bytes), Study)
        check_study(study)
    except zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError:
        raise InputError(
            f"This is not a saved study, or it is damaged. Choose a {SUFFIX} file as Heldout "
            "wrote it, or download it again."
        ) from None
    return SavedStudy(study, manifest.origin)


def _check_format(found: _Format) -> None:
    if found.format != "heldout-study" or found.version < 1:
        raise ValueError
    if found.version > FORMAT_VERSION:
        raise InputError(
            f"A newer Heldout saved this study (format {found.version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade Heldout to open it."
        )


def _read(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError
    if member.file_size > most_bytes:
        raise InputError(
            f"This study unpacks to {member.file_size / 1e6:,.0f} MB, "
            f"over the limit of {most_bytes / 1e6:,.0f} MB."
        )
    with archive.open(member) as file:
        return file.read(member.file_size)  # even if it holds more than it claims
