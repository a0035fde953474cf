"""A document's hoppers and entities as the knowledge base holds them, each with its public id."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import reduce

from kbpop.document import ACTUAL, GENERIC, NEGATED, OTHER, Argument, Document, Mention, content_id
from kbpop.ontology import standard_ontology
from kbpop.periods import Period, period_of

_PRONOUNS = frozenset(
    "i me my myself we us our ourselves you your yourself he him his himself she her herself it "
    "its itself they them their themselves who whom which that this these those there here".split()
)
# "A man" or "two people" may be others each time; "the police" in one document seldom are.
_INDEFINITE = re.compile(
    r"\d|\b(an?|another|others?|some\w*|any\w*|no\w{0,4}|several|many|dozens?|hundreds?|thousands?"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|eleven|twelve|his|her|its|their)\b"
)


@dataclass(slots=True)
class Entity:
    """A person, organisation, place or thing, or a value such as a time or a sum of money."""

    id: str
    name: str
    type: str
    named: bool
    mentions: dict[str, Argument] = field(default_factory=dict)
    """By entity mention id."""


@dataclass(slots=True)
class Participant:
    role: str
    entity: Entity
    realis: str
    """The hopper's own, but OTHER where an event happened and this part in it is only claimed."""
    mention: Mention
    argument: Argument
    """With its mention, the best evidence for this participant."""


@dataclass(slots=True)
class Hopper:
    """One event, as one document tells it."""

    id: str
    type: str
    realis: str
    realis_detail: str | None
    earliest: str | None
    latest: str | None
    confidence: float
    participants: list[Participant]
    mentions: dict[str, Mention]
    """By mention id."""


def mention_id(document: Document, mention: Mention) -> str:
    return content_id("mention", document.id, mention.start, mention.end, mention.type)


def filler_type(argument: Argument) -> str:
    """The entity type, or for a value its role in capitals, such as MONEY."""
    return argument.entity_type or argument.role.upper()


def entity_mention_id(document: Document, argument: Argument) -> str:
    return content_id("filler", document.id, argument.start, argument.end, filler_type(argument))


class Summary:
    """The entities and hoppers of one extracted document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.mentions = {mention_id(document, mention): mention for mention in document.mentions}
        self.entities = _entities(document)
        self._by_mention = {key: entity for entity in self.entities for key in entity.mentions}
        self.hoppers = [self._hopper(mentions) for mentions in document.hoppers()]

    def entity_of(self, argument: Argument) -> Entity:
        return self._by_mention[entity_mention_id(self.document, argument)]

    def _hopper(self, mentions: list[Mention]) -> Hopper:
        by_id = {mention_id(self.document, mention): mention for mention in mentions}
        general = standard_ontology().general_subtypes
        realis, detail = _realis(mentions)
        # The day of a plan is not the day on which it happened.
        period = _period([each for each in mentions if realis != ACTUAL or each.realis == ACTUAL])
        return Hopper(
            id=content_id("hopper", next(iter(by_id))),
            type=min((mention.type for mention in mentions), key=general.__contains__),
            realis=realis,
            realis_detail=detail,
            earliest=period.first.isoformat() if period else None,
            latest=period.last.isoformat() if period else None,
            confidence=max(mention.confidence for mention in mentions),
            participants=self._participants(mentions, realis),
            mentions=by_id,
        )

    def _participants(self, mentions: list[Mention], realis: str) -> list[Participant]:
        merged: dict[tuple[str, str], Participant] = {}
        for mention in mentions:
            claim = OTHER if realis == ACTUAL != mention.realis else realis
            for argument in mention.arguments:
                entity = self.entity_of(argument)
                key = (argument.role, _plain(entity.name))
                found = Participant(argument.role, entity, claim, mention, argument)
                merged[key] = max(merged.get(key, found), found, key=_support)
        filled = {
            (each.role, each.realis) for each in merged.values() if not _is_pronoun(each.entity)
        }
        return [
            each
            for each in merged.values()
            if not (_is_pronoun(each.entity) and (each.role, each.realis) in filled)
        ]


def _support(participant: Participant) -> tuple[bool, float]:
    return participant.realis == ACTUAL, participant.argument.confidence


def _plain(name: str) -> str:
    return name.lower().removeprefix("the ")


def _is_pronoun(entity: Entity) -> bool:
    return not entity.named and entity.name.lower() in _PRONOUNS


def _entities(document: Document) -> list[Entity]:
    groups: dict[object, dict[str, Argument]] = {}
    arguments = (argument for mention in document.mentions for argument in mention.arguments)
    for argument in sorted(arguments, key=lambda each: (each.start, each.end, each.role)):
        key, name = entity_mention_id(document, argument), _plain(argument.name)
        group: object = (filler_type(argument), name)
        if argument.named:
            group = name
        elif argument.entity_type and (name in _PRONOUNS or _INDEFINITE.search(name)):
            group = key
        groups.setdefault(group, {}).setdefault(key, argument)
    entities = []
    for mentions in groups.values():
        key, first = next(iter(mentions.items()))
        ((commonest, _),) = Counter(map(filler_type, mentions.values())).most_common(1)
        entities.append(
            Entity(content_id("entity", key), first.name, commonest, first.named, mentions)
        )
    return entities


def _realis(mentions: list[Mention]) -> tuple[str, str | None]:
    details = Counter(mention.realis_detail for mention in mentions if mention.realis == OTHER)
    if NEGATED in details:
        return OTHER, NEGATED
    if any(mention.realis == ACTUAL for mention in mentions):
        return ACTUAL, None
    return (OTHER, details.most_common(1)[0][0]) if details else (GENERIC, None)


def _period(mentions: list[Mention]) -> Period | None:
    """The days that all the mentions allow or, if there are none, that any of them does."""
    periods = [period for mention in mentions if (period := period_of(mention))]
    if not periods:
        return None
    first, last = max(each.first for each in periods), min(each.last for each in periods)
    return (
        periods[0]._replace(first=first, last=last)
        if first <= last
        else reduce(Period.through, periods)
    )
