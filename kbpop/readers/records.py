"""One record of the document format as a Document."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from kbpop.document import OTHER, REALIS_CLASSES, Argument, Document, Mention, content_id
from kbpop.errors import InputError
from kbpop.readers.dates import parse_date

Annotations = Literal["none", "mentions", "all"]
"""How much of `events` to read: nothing, each mention's span, type and realis, or all of it."""


def to_document(record: object, annotations: Annotations = "none") -> Document:
    if not isinstance(record, Mapping):
        raise InputError('This is not a JSON object. Put one {"text": ...} object on each line.')
    fields = {str(key).strip().lower(): value for key, value in record.items()} | dict(record)
    text = fields.get("text")
    if not isinstance(text, str):
        keys = ", ".join(map(str, list(record)[:8])) or "none"
        raise InputError(f'There is no "text" string (keys: {keys}). Put the text under "text".')
    date, title, url = (_scalar(fields, key) for key in ("date", "title", "url"))
    document = checked(Document(_scalar(fields, "id") or "", text, date, title, url))
    if annotations == "all" and fields.get("partial"):
        raise InputError(
            "The labels are marked partial, and training takes every unlabelled word for no event. "
            "Label the whole document, or leave it out."
        )
    if annotations != "none":
        try:
            document.mentions = [_mention(event, text, annotations) for event in fields["events"]]
        except KeyError as error:
            raise InputError(
                f"The key {error} is missing. Add it as docs/formats.md shows."
            ) from None
        except (TypeError, AttributeError):
            raise InputError('"events" is malformed. Write it as docs/formats.md shows.') from None
        document.mentions.sort(key=lambda mention: (mention.start, mention.end, mention.type))
    return document


def checked(document: Document, default_date: str | None = None) -> Document:
    """A copy that is fit to store: sound Unicode, an ISO date or none, and an id."""
    for key in ("id", "text", "title", "url"):
        _check_unicode(getattr(document, key) or "", key)
    date = document.date or default_date
    return replace(
        document,
        id=document.id or content_id(document.text),
        date=parse_date(date) if date else None,
    )


def _scalar(fields: dict[str, Any], key: str) -> str | None:
    value = fields.get(key)
    # pandas writes a missing value as NaN, which alone differs from itself.
    if value is None or value != value or not str(value).strip():
        return None
    if isinstance(value, bool | list | dict):
        raise InputError(f'"{key}" is a {type(value).__name__}. Make it a string.')
    return str(value)


def _check_unicode(text: str, key: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f'"{key}" has a broken character at offset {error.start}. '
            "Save the file as UTF-8, with no half of a surrogate pair."
        ) from None


def _span(item: dict[str, Any], text: str) -> tuple[int, int, str]:
    start, end = item["start"], item["end"]
    if not (0 <= start < end <= len(text) and text[start:end].strip()):
        raise InputError(f"The span {start}-{end} holds no word of the text. Correct its offsets.")
    return start, end, text[start:end]


def _mention(event: dict[str, Any], text: str, annotations: Annotations) -> Mention:
    mention = Mention(*_span(event, text), type=str(event["type"]), realis=event["realis"].upper())
    if mention.realis not in {realis for realis, _ in REALIS_CLASSES}:
        raise InputError(f"{event['realis']!r} is not a realis. Use ACTUAL, GENERIC or OTHER.")
    if annotations == "all":
        detail = event.get("realis_detail") if mention.realis == OTHER else None
        if detail and (OTHER, detail) not in REALIS_CLASSES:
            raise InputError(
                f"{detail!r} is not a realis detail. Use future, negated or uncertain."
            )
        mention.realis_detail = detail
        mention.hopper = _scalar(event, "hopper")
        mention.arguments = [
            Argument(
                str(each["role"]),
                *_span(each, text),
                entity_type=_scalar(each, "entity_type"),
                canonical=_scalar(each, "canonical"),
            )
            for each in event.get("arguments") or []
        ]
    return mention
