from typing import Annotated

import typer

import kbpop
from kbpop.cli import options
from kbpop.cli.terminal import counted, one_line


def reset(
    kb: options.Kb = options.DEFAULT_KB,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Remove all that kbpop has stored, and nothing else.

    Example: kbpop reset --yes
    """
    with kbpop.KnowledgeBase(kb) as base:
        if not yes:
            documents = counted(base.stats().documents, "document")
            typer.confirm(f"Remove {documents} from {one_line(kb)}?", abort=True)
        base.reset()
    print("The knowledge base is empty.")
