"""The `kbpop` command. Each subcommand imports what it needs when run, so that help is quick."""

import logging
import sys
from typing import Annotated

import typer

import kbpop
from kbpop.cli import (
    check,
    cluster,
    delete,
    export,
    extract,
    ingest,
    query,
    reset,
    show,
    stats,
    train,
)
from kbpop.cli.terminal import complain
from kbpop.errors import KbpopError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # These would print local variables, a password among them.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    ingest.ingest,
    extract.extract,
    query.query,
    export.export,
    cluster.cluster,
    stats.stats,
    show.show,
    delete.delete,
    check.check,
    reset.reset,
    train.train,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kbpop {kbpop.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Build a knowledge base of events from English documents."""


def main() -> None:
    # JSON and CSV are UTF-8 whatever the locale.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    # What the driver would log, an error says once.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    try:
        app(prog_name="kbpop")
    except KbpopError as error:
        complain(error)
        sys.exit(1)
