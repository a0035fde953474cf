"""The document model that each stage adds to. Offsets count characters; ends are exclusive."""

import hashlib
import unicodedata
from dataclasses import dataclass, field

ACTUAL, GENERIC, OTHER = "ACTUAL", "GENERIC", "OTHER"
FUTURE, NEGATED, UNCERTAIN = "future", "negated", "uncertain"
REALIS_CLASSES: tuple[tuple[str, str | None], ...] = (
    (ACTUAL, None),
    (GENERIC, None),
    (OTHER, FUTURE),
    (OTHER, NEGATED),
    (OTHER, UNCERTAIN),
)


def content_id(*parts: object) -> str:
    """An id that depends on its parts alone, so that the same input always gives the same graph."""
    joined = "\x1f".join(map(str, parts))
    return hashlib.blake2b(joined.encode(errors="surrogatepass"), digest_size=12).hexdigest()


def as_name(text: str) -> str:
    """One spelling for a span however its lines were wrapped and its accents encoded."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


@dataclass(slots=True)
class Argument:
    """A participant, place, time or value of an event mention."""

    role: str
    start: int
    end: int
    text: str
    entity_type: str | None = None
    canonical: str | None = None
    """The fullest name that the document gives the entity, or a time's ISO value."""
    confidence: float = 1.0
    named: bool = False
    """Whether `name` is a proper name rather than a pronoun or a description."""

    @property
    def name(self) -> str:
        return self.canonical or as_name(self.text)


@dataclass(slots=True)
class Mention:
    """A trigger with one event subtype."""

    start: int
    end: int
    text: str
    type: str
    realis: str
    realis_detail: str | None = None
    confidence: float = 1.0
    arguments: list[Argument] = field(default_factory=list)
    sentence_start: int = 0
    sentence_end: int = 0
    vector: bytes = b""
    """Little-endian float16 values from which any pair of mentions can be scored."""
    hopper: str | None = None
    """Shared by the mentions of one event within the document."""


@dataclass(slots=True)
class Compatibility:
    """The evidence that two mentions, given by their places in the document's list, corefer."""

    first: int
    second: int
    score: float
    verdicts: dict[str, str]


@dataclass(slots=True)
class Document:
    """A text and, once extracted, its event mentions in order of position."""

    id: str
    text: str
    date: str | None = None
    """YYYY-MM-DD. Relative times such as "on Monday" are resolved against it."""
    title: str | None = None
    url: str | None = None
    file_name: str | None = None
    """Set where `id` is a local path, which exports must not reveal."""
    mentions: list[Mention] = field(default_factory=list)
    compatibilities: list[Compatibility] = field(default_factory=list)
    pair_weights: dict[str, float] = field(default_factory=dict)
    """The pair scorer that was fitted to the vectors of these mentions."""
    extractor: str = ""
    """The fingerprint of the extractor and model that found the mentions."""
    preset: str = ""
    """The name of the preset that made the hoppers."""

    def sentence(self, mention: Mention) -> str:
        return self.text[mention.sentence_start : mention.sentence_end]

    def hoppers(self) -> list[list[Mention]]:
        """The mentions grouped by event, in order of first mention."""
        groups: dict[str | int, list[Mention]] = {}
        for position, mention in enumerate(self.mentions):
            key = position if mention.hopper is None else mention.hopper
            groups.setdefault(key, []).append(mention)
        return list(groups.values())
