"""The `heldout` command."""

import sys

import typer

from app.cli.evaluate import evaluate_command
from app.cli.inspect import inspect_command
from app.cli.predict import predict_command
from app.cli.serve import serve_command
from core.errors import InputError

cli = typer.Typer(
    help="Can you trust a model on molecules it has not seen? Learn how to ask, then find out.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
cli.command("serve")(serve_command)
cli.command("inspect")(inspect_command)
cli.command("evaluate")(evaluate_command)
cli.command("predict")(predict_command)


def main() -> None:
    try:
        cli()
    except InputError as error:
        print(f"heldout: {error}", file=sys.stderr)
        sys.exit(2)
