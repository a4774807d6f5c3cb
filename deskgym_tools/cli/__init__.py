"""The `deskgym` command. Results go to stdout; logs, progress and errors go to stderr."""

import sys
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from deskgym import __version__
from deskgym.errors import DeskgymError
from deskgym_tools.cli.evaluate import evaluate
from deskgym_tools.cli.gateway import gateway
from deskgym_tools.cli.health import health
from deskgym_tools.cli.load import load
from deskgym_tools.cli.new import new
from deskgym_tools.cli.play import play
from deskgym_tools.cli.querying import episodes, replay, tasks
from deskgym_tools.cli.runs import collect, compare, report, rescore
from deskgym_tools.cli.scenario_files import check, export, schema
from deskgym_tools.cli.scenarios import scenarios
from deskgym_tools.cli.serve import serve
from deskgym_tools.cli.view import view

app = typer.Typer(
    help="Environments that train and test AI agents on desk work.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    # A rich traceback would show variables, and with them tokens.
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(gateway)
app.command()(scenarios)
app.command()(play)
app.command("eval")(evaluate)
app.command()(report)
app.command()(view)
app.command()(episodes)
app.command()(tasks)
app.command()(replay)
app.command()(compare)
app.command()(rescore)
app.command()(collect)
app.command()(load)
app.command()(health)
app.command()(export)
app.command()(new)
app.command()(check)
app.command()(schema)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"deskgym {__version__}")
        raise typer.Exit


@app.callback()
def _own_flags(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """The flags that come before a command."""


def main() -> None:
    """Runs the command, and turns an expected error into one line and exit code 1."""
    # Users' files hold any text, and a terminal may not be able to show it.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        app(prog_name="deskgym")
    except (DeskgymError, OSError) as error:
        sys.exit(f"error: {error}")
