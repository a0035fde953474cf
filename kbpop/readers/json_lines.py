"""JSON Lines files, plain or gzipped, read a line at a time."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from kbpop.document import Document
from kbpop.errors import InputError
from kbpop.readers.records import Annotations, to_document


def read_json_lines(path: Path, annotations: Annotations) -> Iterator[Document | InputError]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as raw:
            encoding = json.detect_encoding(raw.peek(4))
            # Bad bytes are let through here, so that they cost their own line and no other.
            lines = io.TextIOWrapper(raw, encoding, errors="surrogateescape")
            for number, line in enumerate(lines, 1):
                if not line.strip():
                    continue
                try:
                    yield to_document(_parse(line), annotations)
                except InputError as error:
                    yield InputError(f"{path}, line {number}: {error}")
                    if number == 1 and line.strip() in ("[", "{"):
                        return  # one indented JSON value, whose every line would fail
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        yield InputError(f"{path} is damaged or cut short ({error}). Copy it again.")


def _parse(line: str) -> object:
    try:
        # Files joined end to end carry their byte-order marks along.
        return json.loads(line.lstrip("\ufeff"), strict=False)
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg} at column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else error
        )
        raise InputError(
            f"This is not valid JSON ({cause}). Put one whole JSON object on each line."
        ) from None
