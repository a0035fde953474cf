"""The neural extractor: reads each window once, then settles names and times for the document."""

from bisect import bisect_left
from dataclasses import replace
from pathlib import Path

import numpy as np

from kbpop.document import REALIS_CLASSES, Argument, Document, Mention, content_id
from kbpop.errors import InputError
from kbpop.extract.neural import decoding
from kbpop.extract.neural import spans as span_choice
from kbpop.extract.neural.canonical import References, assign_names
from kbpop.extract.neural.decoding import Trigger
from kbpop.extract.neural.labels import IMPOSSIBLE
from kbpop.extract.neural.model import Model
from kbpop.extract.neural.spans import ARGUMENT, NAME
from kbpop.extract.neural.tokens import Floats, Ints, Words
from kbpop.extract.times import assign_times
from kbpop.resources import DEFAULT_MODEL

# Raise this when a change to the code changes results: stored documents are then extracted again.
_REVISION = 1
_CANDIDATE_FLOOR = -7.0


class NeuralExtractor:
    """The default extractor, with the shipped model or one made by `kbpop train`."""

    def __init__(self, model: str | Path | None = None) -> None:
        self.model = Model(Path(model or DEFAULT_MODEL))

    @property
    def fingerprint(self) -> str:
        return f"neural-{content_id(_REVISION, self.model.fingerprint)}"

    def extract(self, document: Document, *, given_mentions: bool = False) -> Document:
        words = self.model.tokenizer(document.text)
        reading = _Reading(self.model, words)
        if given_mentions:
            reading.give(document)
        for first, stop in words.windows():
            reading.read_window(first, stop)
        assign_names(reading.references, words, self.model)
        extracted = replace(
            document,
            mentions=sorted(reading.mentions, key=lambda each: (each.start, each.end, each.type)),
            compatibilities=[],
            extractor=self.fingerprint,
            pair_weights=self.model.config["pair_weights"],
        )
        assign_times(extracted)
        return extracted


class _Reading:
    """What has been found so far in one document."""

    def __init__(self, model: Model, words: Words) -> None:
        self.model, self.words = model, words
        self.mentions: list[Mention] = []
        self.references = References()
        self._given: list[tuple[Trigger, Mention]] | None = None

    def give(self, document: Document) -> None:
        self._given = []
        subtypes = self.model.labels.subtypes
        for mention in sorted(document.mentions, key=lambda each: each.start):
            if mention.type not in subtypes or not len(self.words):
                raise InputError(
                    f"Document {document.id!r} gives a mention that is not a word of a known "
                    f"subtype: {mention.text!r}, {mention.type}. Correct or remove it."
                )
            first, last = self.words.covering(mention.start, mention.end)
            self._given.append((Trigger(first, last, subtypes.index(mention.type), 1.0), mention))

    def read_window(self, first: int, stop: int) -> None:
        model, sentences = self.model, self.words.sentences[first:stop]
        vectors, trigger_logits, span_logits = model.run(
            "words", model.tokenizer.encoder_inputs(self.words, first, stop)
        )
        given = self._given_within(first, stop)
        if self._given is None:
            threshold = model.config["thresholds"]["trigger"]
            triggers = decoding.triggers(trigger_logits, sentences, threshold)
        else:
            triggers = [trigger for trigger, _ in given]

        span_logits = np.where(span_choice.within_sentence(sentences), span_logits, IMPOSSIBLE)
        names = span_choice.names(span_logits[NAME])
        candidates = span_choice.argument_candidates(span_logits[ARGUMENT], _CANDIDATE_FLOOR)
        if not (triggers or names):
            return
        # The network needs a row in each input; one that stands in for none goes unread.
        rows = np.array([trigger[:3] for trigger in triggers] or [(0, 0, 0)], dtype=np.int64)
        spans = list(dict.fromkeys([*names, *map(tuple, candidates.tolist())]))
        spans_array = np.array(spans or [(0, 0)], dtype=np.int64)
        inputs = span_choice.event_inputs(rows[:, :2], rows[:, 2], spans_array, sentences)
        pair_bounds = inputs["pair_triggers"].searchsorted(np.arange(len(rows) + 1)) * bool(spans)
        if not len(inputs["pair_spans"]):
            inputs["pair_triggers"] = inputs["pair_spans"] = np.zeros(1, dtype=np.int64)
        roles, realis, mention_vectors, entity_types, references = model.run(
            "events", {"words": vectors, **inputs}
        )

        spans_array = spans_array + first
        for name, reference in zip(names, references, strict=False):
            self.references.names.append((name[0] + first, name[1] + first))
            self.references.vectors[self.references.names[-1]] = reference.copy()
        chances, threshold = decoding.softmax(roles), model.config["thresholds"]["argument"]
        for place, trigger in enumerate(triggers):
            mention = self._mention(
                trigger, first, realis[place], given[place][1] if given else None
            )
            mention.vector = mention_vectors[place].astype("<f2").tobytes()
            pairs = slice(pair_bounds[place], pair_bounds[place + 1])
            mention.arguments = [
                self._argument(filler, spans_array, entity_types, references)
                for filler in decoding.fillers(
                    chances[pairs], inputs["pair_spans"][pairs], spans_array, threshold
                )
            ]
            mention.arguments.sort(key=lambda argument: argument.start)
            self.mentions.append(mention)

    def _given_within(self, first: int, stop: int) -> list[tuple[Trigger, Mention]]:
        """The given mentions that start in a window, with word numbers that count from it."""
        given = self._given or []
        low, high = (
            bisect_left(given, word, key=lambda pair: pair[0][0]) for word in (first, stop)
        )
        return [
            (at._replace(first=at.first - first, last=min(at.last, stop - 1) - first), mention)
            for at, mention in given[low:high]
        ]

    def _mention(
        self, trigger: Trigger, offset: int, realis_logits: Floats, given: Mention | None
    ) -> Mention:
        words = self.words
        first, last = trigger.first + offset, trigger.last + offset
        start, end = (given.start, given.end) if given else words.offsets(first, last)
        opening, stop = words.sentence_bounds[[words.sentences[first], words.sentences[last] + 1]]
        sentence_start, sentence_end = words.offsets(opening, stop - 1)
        realis, detail = _realis(decoding.softmax(realis_logits), given.realis if given else "")
        return Mention(
            start=start,
            end=end,
            text=words.text[start:end],
            type=self.model.labels.subtypes[trigger.subtype],
            realis=realis,
            realis_detail=detail,
            confidence=round(trigger.confidence, 4),
            sentence_start=min(start, sentence_start),
            sentence_end=max(end, sentence_end),
        )

    def _argument(
        self, filler: decoding.Filler, spans: Ints, entity_types: Floats, references: Floats
    ) -> Argument:
        labels = self.model.labels
        first, last = spans[filler.span].tolist()
        start, end = self.words.offsets(first, last)
        argument = Argument(labels.roles[filler.role], start, end, self.words.text[start:end])
        argument.confidence = round(filler.confidence, 4)
        if labels.takes_entity[filler.role]:
            allowed = entity_types[filler.span] + labels.entity_type_mask[filler.role]
            argument.entity_type = labels.entity_types[allowed.argmax()]
            self.references.vectors[first, last] = references[filler.span].copy()
            self.references.arguments.append(((first, last), argument))
        return argument


def _realis(chances: Floats, given: str) -> tuple[str, str | None]:
    """The likeliest realis, summed over its details, and then its likeliest detail."""
    classes = list(zip(chances.tolist(), REALIS_CLASSES, strict=True))
    totals: dict[str, float] = {}
    for chance, (realis, _) in classes:
        totals[realis] = totals.get(realis, 0) + chance
    chosen = given or max(totals, key=totals.__getitem__)
    return max((each for each in classes if each[1][0] == chosen), key=lambda each: each[0])[1]
