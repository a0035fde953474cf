"""Labelled documents as word-level training targets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from kbpop.document import OTHER, REALIS_CLASSES, UNCERTAIN, Document, content_id
from kbpop.extract.neural.labels import Labels
from kbpop.extract.neural.spans import MAX_SPAN_WORDS
from kbpop.extract.neural.tokens import Words, WordTokenizer
from kbpop.ontology import Ontology

Span = tuple[int, int]

_PART_PIECES = 2000


@dataclass(slots=True)
class Trigger:
    span: Span
    subtype: int
    realis: int
    roles: dict[Span, int]


@dataclass(slots=True)
class Example:
    words: Words
    triggers: list[Trigger] = field(default_factory=list)
    entity_types: dict[Span, int] = field(default_factory=dict)
    canonicals: dict[Span, str | None] = field(default_factory=dict)
    """For each span that refers to an entity, the fuller name that it stands for."""
    names: set[Span] = field(default_factory=set)
    pairs: list[tuple[int, int, bool]] = field(default_factory=list)
    """Triggers of agreeing subtypes, and whether they share a hopper."""
    pair_features: list[tuple[float, float, float]] = field(default_factory=list)


def reserved_for_pair_scorer(document: Document) -> bool:
    """Whether the network never sees these hoppers, so that the scorer can tell its real skill."""
    return int(content_id(document.text), 16) % 5 == 0


def make_examples(
    documents: list[Document], tokenizer: WordTokenizer, labels: Labels, ontology: Ontology
) -> list[Example]:
    return [
        _example(part, words, labels, ontology, with_hoppers=not reserved_for_pair_scorer(document))
        for document in documents
        for part in _parts(document, tokenizer)
        if len(words := tokenizer(part.text))
    ]


def _parts(document: Document, tokenizer: WordTokenizer) -> Iterator[Document]:
    """The document cut between sentences, since a step's memory grows as its length squared."""
    words = tokenizer(document.text)
    cuts = [int(words.starts[first]) for first, _ in words.windows(_PART_PIECES) if first]
    for start, end in pairwise([0, *cuts, len(document.text)]):
        mentions = [
            replace(
                mention,
                start=mention.start - start,
                end=mention.end - start,
                arguments=[
                    replace(argument, start=argument.start - start, end=argument.end - start)
                    for argument in mention.arguments
                    if start <= argument.start < end
                ],
            )
            for mention in document.mentions
            if start <= mention.start < end
        ]
        yield Document(document.id, document.text[start:end], mentions=mentions)


def _example(
    document: Document, words: Words, labels: Labels, ontology: Ontology, with_hoppers: bool
) -> Example:
    example = Example(words)
    for mention in document.mentions:
        detail = mention.realis_detail or UNCERTAIN if mention.realis == OTHER else None
        trigger = Trigger(
            words.covering(mention.start, mention.end),
            labels.subtypes.index(mention.type),
            REALIS_CLASSES.index((mention.realis, detail)),
            {},
        )
        example.triggers.append(trigger)
        for argument in mention.arguments:
            first, last = words.covering(argument.start, argument.end)
            span = (max(first, last - MAX_SPAN_WORDS + 1), last)
            if (
                words.sentences[span[0]]
                == words.sentences[last]
                == words.sentences[trigger.span[0]]
            ):
                trigger.roles.setdefault(span, labels.roles.index(argument.role))
                if argument.entity_type:
                    example.entity_types[span] = labels.entity_types.index(argument.entity_type)
                    example.canonicals[span] = argument.canonical
    _add_names(example)
    if with_hoppers:
        _add_pairs(example, document, ontology)
    return example


def _add_names(example: Example) -> None:
    """Entities are labelled only as arguments, so spread each known name over the whole text."""
    words = example.words
    known = {name for name in example.canonicals.values() if name}
    for span, canonical in example.canonicals.items():
        text = words.slice(*span)
        if _looks_like_name(text, opens_sentence=span[0] in words.sentence_bounds) or (
            canonical and text in canonical.split() and text[0].isupper()
        ):
            known.add(text)
    if not known:
        return
    longest_first = "|".join(map(re.escape, sorted(known, key=lambda name: (-len(name), name))))
    for found in re.finditer(rf"(?<!\w)(?:{longest_first})(?!\w)", words.text):
        first, last = words.covering(*found.span())
        if last - first < MAX_SPAN_WORDS and words.sentences[first] == words.sentences[last]:
            example.names.add((first, last))


def _looks_like_name(text: str, opens_sentence: bool) -> bool:
    parts = text.split()
    if not (parts[0][0].isupper() and any(map(str.isupper, parts[-1]))):
        return False
    if parts[0] in ("The", "A", "An", "I", "He", "She", "We", "They", "It", "His", "Her", "You"):
        return False
    return len(parts) > 1 or not opens_sentence


def _add_pairs(example: Example, document: Document, ontology: Ontology) -> None:
    mentions, sentences = document.mentions, example.words.sentences
    for j, second in enumerate(mentions):
        for i in range(max(0, j - 60), j):
            first = mentions[i]
            if first.hopper and second.hopper and ontology.subtypes_agree(first.type, second.type):
                apart = (
                    sentences[example.triggers[j].span[0]] - sentences[example.triggers[i].span[0]]
                )
                same_stem = first.text[:4].lower() == second.text[:4].lower()
                example.pairs.append((i, j, first.hopper == second.hopper))
                example.pair_features.append((same_stem, apart == 0, float(np.log1p(abs(apart)))))
