"""A text file as one document."""

import re
from pathlib import Path

import charset_normalizer

from kbpop.document import Document
from kbpop.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_text(path: Path) -> Document:
    decoded = charset_normalizer.from_bytes(
        path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8.")
    resolved = path.resolve()
    if re.search("[\ud800-\udfff]", str(resolved)):
        raise InputError(f"The name {str(path)!r} is not valid Unicode. Rename the file.")
    return Document(str(resolved), re.sub("\r\n?", "\n", str(decoded)), file_name=resolved.name)
