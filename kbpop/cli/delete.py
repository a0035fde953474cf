from typing import Annotated

import typer

import kbpop
from kbpop.cli import options
from kbpop.cli.terminal import counted


def delete(
    documents: Annotated[
        list[str], typer.Argument(metavar="DOCUMENT...", help="Ids, or the paths of text files.")
    ],
    kb: options.Kb = options.DEFAULT_KB,
) -> None:
    """Remove documents and all that came from them.

    Example: kbpop delete examples/news/ferry.txt
    """
    with kbpop.KnowledgeBase(kb) as base:
        print(f"{counted(base.delete(documents), 'document')} deleted")
