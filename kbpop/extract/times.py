"""Gives Time arguments their ISO values. The clock is never read."""

import re
from bisect import bisect_left
from datetime import date

from kbpop.document import ACTUAL, FUTURE, Document, Mention
from kbpop.extract.time_phrases import Setting, resolve, stated_dates
from kbpop.ontology import TIME_ROLE
from kbpop.periods import Period

_STORY_REACH = 600
_FUTURE_CUE = re.compile(
    r"\b(will|shall|won['’]t|(is|are)\s+(\w+\s+)?(due|set|scheduled|expected|planned|slated)|until)\b",
    re.IGNORECASE,
)


def assign_times(document: Document) -> None:
    written = date.fromisoformat(document.date) if document.date else None
    # The last time told is what "that year" and "two days later" count from.
    told: tuple[int, Period] | None = None
    stated: list[tuple[int, Period]] | None = None
    for mention in document.mentions:
        for argument in mention.arguments:
            if argument.role != TIME_ROLE:
                continue
            if stated is None:
                stated = stated_dates(document.text)
            before = bisect_left(stated, argument.start, key=lambda each: each[0])
            earlier = [*stated[max(0, before - 1) : before], *([told] if told else [])]
            near = [each for each in earlier if 0 < argument.start - each[0] < _STORY_REACH]
            story = max(near)[1] if near else None
            setting = Setting(written, story, _direction(document, mention, argument.start))
            period = resolve(argument.text, setting)
            argument.canonical = period.iso() if period else None
            if period:
                told = (argument.start, period)
    _share_repeated(document)


def _direction(document: Document, mention: Mention, position: int) -> int:
    """1 if the event lies ahead of the writer, -1 if behind, 0 if the text does not say."""
    if mention.realis == ACTUAL:
        return -1
    if mention.realis_detail == FUTURE:
        return 1
    return 1 if _FUTURE_CUE.search(document.text, mention.sentence_start, position) else 0


def _share_repeated(document: Document) -> None:
    """One span is one time, whichever triggers it belongs to."""
    values: dict[tuple[int, int], str | None] = {}
    for mention in document.mentions:
        for argument in mention.arguments:
            if argument.role == TIME_ROLE:
                span = (argument.start, argument.end)
                argument.canonical = values.setdefault(span, argument.canonical)
