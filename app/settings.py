"""Everything that whoever runs Heldout can set, from HELDOUT_* environment variables."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from core.data.options import Limits
from core.errors import InputError

MB = 1_000_000


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HELDOUT_", env_ignore_empty=True, frozen=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("heldout", appauthor=False))
    workers: PositiveInt = Field(default_factory=lambda: min(os.process_cpu_count() or 1, 8))
    dask_scheduler: str | None = None
    warm_up: bool = True
    debug: bool = False  # log error messages too, which may quote data

    url_prefix: str = Field(default="/", pattern=r"^[\w/~-]*$")
    allowed_hosts: str = ""  # comma-separated
    trusted_proxy: str | None = None
    retention_days: PositiveFloat | None = None

    max_file_mb: PositiveFloat = Limits.file_bytes / MB
    max_molecules: PositiveInt = Limits.molecules
    max_heavy_atoms: PositiveInt = Limits.heavy_atoms
    max_queue: PositiveInt = 100
    max_visitor_studies: PositiveInt = 3
    max_visitor_mb: PositiveFloat = 500
    max_storage_mb: PositiveFloat = 20_000
    max_cache_mb: PositiveFloat = 2_000
    max_task_seconds: PositiveFloat = 900
    max_task_mb: PositiveFloat = 3_000

    @field_validator("url_prefix")
    @classmethod
    def _between_slashes(cls, prefix: str) -> str:
        return "/" + "".join(f"{part}/" for part in prefix.split("/") if part)

    @property
    def limits(self) -> Limits:
        return Limits(
            file_bytes=round(self.max_file_mb * MB),
            molecules=self.max_molecules,
            heavy_atoms=self.max_heavy_atoms,
        )


def read_settings() -> Settings:
    """The settings, or an `InputError` that names the variable at fault."""
    try:
        return Settings()
    except ValidationError as error:
        raise InputError(
            " ".join(
                f"HELDOUT_{str(fault['loc'][0]).upper()} is {fault['input']!r}. {fault['msg']}."
                for fault in error.errors()
            )
        ) from None
