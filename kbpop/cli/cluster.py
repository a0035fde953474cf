from typing import Annotated

import typer

import kbpop
from kbpop.cli import options
from kbpop.cli.terminal import counted


def cluster(
    kb: options.Kb = options.DEFAULT_KB,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{options.PRESET_HELP} Later ingests keep it."),
    ] = None,
) -> None:
    """Remake the hoppers from the stored mentions, without extracting again.

    Example: kbpop cluster --preset strict
    """
    with kbpop.KnowledgeBase(kb) as base:
        stats = base.cluster(preset)
    print(
        f"{counted(stats.mentions, 'mention')} in {counted(stats.hoppers, 'hopper')}, "
        f"by the preset {stats.preset}"
    )
