"""Sentence boundaries."""

import re

import sentencex

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*|\r\r\s*|\u2029\s*")
_LINE_BREAKS = str.maketrans("\r\n", "  ")
# "8:30 p.m. Saturday" and "anti-U.S. protests" would lose their arguments to a false stop.
_FALSE_STOP = re.compile(
    r"(?<=[ap]\.m)\.(?=\s+(?:[A-Z]{2,4}\b|[A-Z][a-z]+day\b|Eastern|Pacific|Central|\())"
    r"|(?<=\b[A-Z])\.(?=[A-Z]\b)"
)


def sentence_starts(text: str) -> list[int]:
    """The offset at which each sentence starts. A blank line ends one; a line break does not."""
    starts = [0, *(gap.end() for gap in _BLANK_LINE.finditer(text))]
    # Each replacement keeps the length, and so the offsets.
    flat = _FALSE_STOP.sub("-", text.translate(_LINE_BREAKS))
    return [
        start + sentence["start_index"]
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
        for sentence in sentencex.get_sentence_boundaries("en", flat[start:end])
    ]
