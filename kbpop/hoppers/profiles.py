"""What the compatibility modules read of a mention, worked out once."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from Stemmer import Stemmer

from kbpop.document import Document, Mention
from kbpop.hoppers import places
from kbpop.ontology import PLACE_ROLES
from kbpop.periods import Period, period_of

_SURE = 0.9
# "Lyon, France" and "Lyon in southern France"
_CONTAINER = re.compile(r"(?:,| in| of)(?: (?:the|[a-z]+ern|central))* ((?:[A-Z][\w.-]* ?){1,4})")


@dataclass(frozen=True, slots=True)
class Place:
    role: str
    name: str
    level: str
    within: str
    """The larger place that the text puts it in, if any."""


@dataclass(frozen=True, slots=True)
class Name:
    role: str
    name: str
    entity_type: str | None
    sure: bool
    """Whether the extractor was sure enough of this filler for it to forbid a merge."""


@dataclass(frozen=True, slots=True)
class Facts:
    """All that can forbid a merge. Repeated mentions share one value, and so one check."""

    type: str
    realis: str
    period: Period | None
    places: frozenset[Place]
    names: frozenset[Name]

    def read_by(self, constraints: tuple[str, ...]) -> "Facts":
        """Without what these constraints ignore, so that more mentions share one value."""
        return replace(
            self,
            period=self.period if "time" in constraints else None,
            places=self.places if "place" in constraints else frozenset(),
            names=self.names if "name" in constraints else frozenset(),
        )


@dataclass(frozen=True, slots=True)
class Profile:
    mention: Mention
    facts: Facts
    stem: str
    word_before: str
    fillers: dict[str, set[str]]
    """The last word of each filler, by role."""


def profile(mention: Mention, document: Document) -> Profile:
    located, names = set(), set()
    fillers: dict[str, set[str]] = {}
    for argument in mention.arguments:
        name = places.normal_name(argument.name)
        fillers.setdefault(argument.role, set()).add(name.rpartition(" ")[2])
        if argument.named and argument.role in PLACE_ROLES:
            container = _CONTAINER.match(
                re.sub(r"\s+", " ", document.text[argument.end : argument.end + 80])
            )
            within = places.normal_name(container[1]) if container else ""
            located.add(
                Place(argument.role, name, places.level(name, argument.entity_type), within)
            )
        elif argument.named:
            names.add(Name(argument.role, name, argument.entity_type, argument.confidence > _SURE))
    facts = Facts(
        mention.type, mention.realis, period_of(mention), frozenset(located), frozenset(names)
    )
    before = document.text[max(0, mention.start - 12) : mention.start].lower().split()
    return Profile(mention, facts, _stem(mention.text), before[-1] if before else "", fillers)


@lru_cache(maxsize=8192)
def _stem(trigger: str) -> str:
    return " ".join(Stemmer("english").stemWords(trigger.lower().split()))
