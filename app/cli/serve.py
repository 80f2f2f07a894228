"""`heldout serve`."""

import os
import signal
from contextlib import suppress
from typing import Annotated

import typer

lazy from app.jobs.pool import ONE_THREAD
lazy from app.settings import read_settings
lazy from app.web.server import log_to_stderr, open_site


def serve_command(
    host: Annotated[
        str, typer.Option(help="Address to listen on. 0.0.0.0 lets other computers in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="Port to listen on. 0 takes any that is free.")
    ] = 8050,
) -> None:
    """Serve the site: the lessons, and evaluation of your own data."""
    os.environ.update(ONE_THREAD)  # pages do small sums, on which idle BLAS threads only spin
    settings = read_settings()
    log_to_stderr(settings)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), open_site(settings, host, port) as site:
        typer.echo(f"Heldout is at {site.url} (Ctrl+C stops it)")
        typer.echo(f"Uploads and studies are kept in {settings.data_dir}", err=True)
        site.run()
