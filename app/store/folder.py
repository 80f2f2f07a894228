"""A folder of files that are written whole or not at all."""

import os
import re
import secrets
from collections.abc import Collection
from pathlib import Path

from app.store.database import reporting_full_disk

_OURS = re.compile(r"[0-9a-f]{32,40}(\.[0-9a-f]+\.part)?")


def new_id() -> str:
    return secrets.token_hex(16)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.mkdir(mode=0o700, exist_ok=True)

    def read(self, name: str) -> bytes:
        return (self.path / name).read_bytes()

    def size(self, name: str) -> int | None:
        try:
            return (self.path / name).stat().st_size
        except FileNotFoundError:
            return None

    def write(self, name: str, data: bytes, durable: bool = True) -> None:
        draft = self.path / f"{name}.{secrets.token_hex(4)}.part"
        try:
            with reporting_full_disk(), draft.open("wb") as file:
                file.write(data)
                file.flush()
                if durable:
                    os.fsync(file.fileno())
            draft.replace(self.path / name)
        finally:
            draft.unlink(missing_ok=True)

    def delete(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)

    def keep_only(self, names: Collection[str]) -> None:
        """Clear up after a crash between writing a file and recording it."""
        for path in self.path.iterdir():
            if path.name not in names and _OURS.fullmatch(path.name):
                path.unlink()
