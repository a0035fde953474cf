"""Exports: extracted documents in, a file of hoppers and entities out, as a stream."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, get_args
from uuid import uuid4

from kbpop.document import Document
from kbpop.errors import InputError

ExportFormat = Literal["turtle", "ntriples", "nquads", "jsonld", "kb-json", "csv"]

DEFAULT_BASE = "urn:kbpop:kb:"

_BY_EXTENSION: dict[str, ExportFormat] = {
    ".nt": "ntriples",
    ".nq": "nquads",
    ".jsonld": "jsonld",
    ".json": "kb-json",
    ".csv": "csv",
}


def export_documents(
    documents: Iterable[Document],
    output: str | Path,
    format: ExportFormat | None = None,
    *,
    base: str = DEFAULT_BASE,
) -> None:
    """Write extracted documents' hoppers and entities to a file, or to standard output for `-`.

    An existing file is replaced only once the new one is whole. The default format is the one that
    the file's extension names, or else Turtle. `base` opens each node's IRI in RDF.
    """
    from kbpop.export import csv_rows, kb_json, rdf
    from kbpop.summary import Summary

    format = format or _BY_EXTENSION.get(Path(output).suffix.lower(), "turtle")
    if format not in get_args(ExportFormat):
        raise InputError(f"{format!r} is no format. Use {', '.join(get_args(ExportFormat))}.")
    summaries = map(Summary, documents)
    with _opened(output) as file:
        if format == "kb-json":
            kb_json.write(summaries, file)
        elif format == "csv":
            csv_rows.write(summaries, file)
        else:
            rdf.write(summaries, file, format, base)


@contextmanager
def _opened(output: str | Path) -> Iterator[BinaryIO]:
    if str(output) == "-":
        yield sys.stdout.buffer
        return
    path = Path(output).resolve()
    if path.name == "kbpop.sqlite":
        raise InputError(f"{output} is the name of a knowledge base's log. Choose another.")
    # A pipe or a device must be written to, not replaced.
    in_place = Path(output).exists() and not Path(output).is_file()
    partial = Path(output) if in_place else path.with_name(f".{uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            if path.is_file():
                shutil.copymode(path, partial)
            yield file
        if not in_place:
            partial.replace(path)
    except OSError as error:
        raise InputError(
            f"{output} cannot be written ({error.strerror}). Name a file in a folder with room."
        ) from error
    finally:
        if not in_place and partial.exists():
            partial.unlink()
