"""The `heldout` command."""

import sys

import typer
from app.cli.serve import serve_command

from core.errors import InputError

cli = typer.Typer(
    help="Can you trust a model on molecules it has not seen? Learn how to ask, then find out.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
cli.callback()(lambda: None)
cli.command("serve")(serve_command)


def main() -> None:
    try:
        cli()
    except InputError as error:
        print(f"heldout: {error}", file=sys.stderr)
        sys.exit(2)
