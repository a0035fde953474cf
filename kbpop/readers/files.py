"""Finds the files under some paths and hands each to its reader."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from kbpop.document import Document
from kbpop.errors import InputError
from kbpop.readers.dates import parse_date
from kbpop.readers.json_lines import read_json_lines
from kbpop.readers.plain_text import read_text
from kbpop.readers.records import Annotations

ErrorHandler = Callable[[InputError], None]

_TEXT = (".txt", ".text", ".md")
_JSON_LINES = (".jsonl", ".ndjson", ".json", ".jsonl.gz", ".ndjson.gz", ".json.gz")


def read_documents(
    paths: str | Path | Iterable[str | Path],
    *,
    date: str | None = None,
    annotations: Annotations = "none",
    on_error: ErrorHandler | None = None,
    on_skip: Callable[[Path], None] | None = None,
) -> Iterator[Document]:
    """The documents in text files, JSON Lines files and folders of them, in order of name.

    Args:
        paths: Files and folders. A missing one raises InputError before anything is read.
        date: The date of the documents that have none.
        annotations: How much of each record's `events` to read.
        on_error: Called for each file or line that cannot be read, after which reading goes on.
            Without it, the first such raises InputError.
        on_skip: Called for each file in a folder that is of neither kind.
    """
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    for root in roots:
        if not os.path.exists(root):
            raise InputError(f"{root} does not exist. Check the path.")
    default_date = parse_date(date) if date else None

    def documents() -> Iterator[Document]:
        for root in roots:
            for found in _read(root, annotations, on_skip):
                if isinstance(found, Document):
                    found.date = found.date or default_date
                    yield found
                elif on_error:
                    on_error(found)
                else:
                    raise found

    return documents()


def _read(
    path: Path, annotations: Annotations, on_skip: Callable[[Path], None] | None
) -> Iterator[Document | InputError]:
    try:
        if path.is_dir():
            for child in sorted(path.iterdir()):
                if child.name.startswith("."):
                    continue
                # A link to a folder may lead back up the tree.
                if not child.is_symlink() if child.is_dir() else _is_known(child):
                    yield from _read(child, annotations, on_skip)
                elif on_skip:
                    on_skip(child)
        elif not path.is_file() or (path.suffix and not _is_known(path)):
            yield InputError(f"{path} is not a text or JSON Lines file. Save it as .txt or .jsonl.")
        elif path.name.lower().endswith(_JSON_LINES):
            yield from read_json_lines(path, annotations)
        elif annotations != "none":
            yield InputError(f"{path} is plain text, with no mentions. Give a JSON Lines file.")
        else:
            yield read_text(path)
    except OSError as error:
        yield InputError(f"{path} cannot be read ({error.strerror}). Check its permissions.")
    except InputError as error:
        yield error


def _is_known(path: Path) -> bool:
    return path.name.lower().endswith(_TEXT + _JSON_LINES)
