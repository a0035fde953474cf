"""Output for people. A document's control characters never reach the terminal."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(value: object) -> str:
    return printable(" ".join(str(value).split()))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def complain(problem: object) -> None:
    print(f"Error: {one_line(problem)}", file=sys.stderr)


class InputProblems:
    """Reports each bad input as it comes, and fails the command once the rest is done."""

    def __init__(self) -> None:
        self.errors = 0
        self._skipped: list[Path] = []

    def on_error(self, error: Exception) -> None:
        self.errors += 1
        complain(error)

    def on_skip(self, path: Path) -> None:
        self._skipped.append(path)

    def finish(self, documents: int) -> None:
        if self._skipped:
            names = ", ".join(map(one_line, self._skipped[:3])) + ", ..." * (len(self._skipped) > 3)
            skipped = counted(len(self._skipped), "file")
            print(f"Skipped {skipped}, not text or JSON Lines: {names}", file=sys.stderr)
        if not (documents or self.errors):
            complain("No documents were found. Give .txt, .md or .jsonl files, or folders of them.")
        if self.errors or not documents:
            raise typer.Exit(1)


@contextmanager
def progress_bar(label: str, count: Callable[[], int]) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances the bar. Only a terminal gets one, or pays for `count`."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True, soft_wrap=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        bar.update(task, total=count())
        yield lambda steps: bar.advance(task, steps)
