from typing import Annotated

import typer

import kbpop
from kbpop.cli import options


def show(
    document: Annotated[
        str, typer.Argument(metavar="DOCUMENT", help="An id, or a text file's path or name.")
    ],
    kb: options.Kb = options.DEFAULT_KB,
) -> None:
    """Print a stored document with its events marked.

    Example: kbpop show examples/news/ferry.txt
    """
    from kbpop.cli.views import print_marked

    with kbpop.KnowledgeBase(kb) as base:
        print_marked(base.document(document))
