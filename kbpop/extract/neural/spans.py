"""Choosing the spans worth scoring as arguments and as names, alike in training and extraction."""

from collections.abc import Iterable

import numpy as np

from kbpop.extract.neural.tokens import Floats, Ints

MAX_SPAN_WORDS = 20
ARGUMENT, NAME = 0, 1  # the two scores of a span

_CANDIDATES_PER_WORD = 0.4
_NAME_FLOOR = -1.5


def within_sentence(sentences: Ints) -> np.ndarray:
    """[first word, width]: whether that span ends in the sentence that it starts in."""
    padded = np.concatenate((sentences, np.full(MAX_SPAN_WORDS, -1)))
    lasts = np.arange(len(sentences))[:, None] + np.arange(MAX_SPAN_WORDS)
    return np.asarray(padded[lasts] == sentences[:, None])


def _best_first(scores: Floats, floor: float) -> Ints:
    firsts, widths = np.nonzero(scores > floor)
    order = np.argsort(-scores[firsts, widths], kind="stable")
    return np.stack((firsts, firsts + widths), axis=1)[order]


def argument_candidates(scores: Floats, floor: float) -> Ints:
    """The likeliest (first word, last word) spans of a window."""
    return _best_first(scores, floor)[: int(len(scores) * _CANDIDATES_PER_WORD) + 4]


def names(scores: Floats) -> list[tuple[int, int]]:
    """The likeliest proper names, no two overlapping."""
    spans = _best_first(scores, _NAME_FLOOR).tolist()
    return sorted((spans[i][0], spans[i][1]) for i in disjoint(spans))


def disjoint(spans: Iterable[list[int]]) -> list[int]:
    """The places in the list of the spans that overlap no span kept before them."""
    taken: set[int] = set()
    kept = []
    for place, (first, last) in enumerate(spans):
        if taken.isdisjoint(range(first, last + 1)):
            taken.update(range(first, last + 1))
            kept.append(place)
    return kept


def event_inputs(triggers: Ints, subtypes: Ints, spans: Ints, sentences: Ints) -> dict[str, Ints]:
    """The event head's inputs, which pair each trigger with every span of its sentence."""
    trigger_sentences = sentences[triggers[:, 0]]
    pair_triggers, pair_spans = np.nonzero(trigger_sentences[:, None] == sentences[spans[:, 0]])
    opening = sentences.searchsorted(trigger_sentences)
    closing = sentences.searchsorted(trigger_sentences, "right") - 1
    return {
        "triggers": triggers,
        "subtypes": subtypes,
        "sentences": np.stack((opening, closing), axis=1),
        "spans": spans,
        "pair_triggers": pair_triggers,
        "pair_spans": pair_spans,
    }
