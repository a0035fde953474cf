"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_KB = "kb"
PRESET_HELP = (
    "How mentions are clustered: default, strict, loose, same-stem, same-type or singletons."
)

Kb = Annotated[
    str,
    typer.Option(
        "--kb",
        envvar="KBPOP_KB",
        metavar="DIR|URI",
        help="A folder for the embedded store, or a Neo4j URI.",
    ),
]
Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...", readable=False, help="Text files, JSON Lines files and folders of them."
    ),
]
Date = Annotated[
    str | None, typer.Option(metavar="YYYY-MM-DD", help="The date of documents that have none.")
]
Model = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="A model made by `kbpop train`, in place of the shipped one."),
]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use; by default one a core.")
]
# So that a script can pass --kb to every command.
UnusedKb = Annotated[str | None, typer.Option("--kb", hidden=True)]
