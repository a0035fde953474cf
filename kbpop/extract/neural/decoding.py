"""The network's scores for one window, turned into triggers and role fillers."""

from typing import NamedTuple

import numpy as np

from kbpop.extract.neural.labels import NO_ROLE
from kbpop.extract.neural.spans import disjoint
from kbpop.extract.neural.tokens import Floats, Ints

_MAX_LABELS = 2


class Trigger(NamedTuple):
    first: int
    last: int
    subtype: int
    confidence: float


class Filler(NamedTuple):
    span: int
    role: int
    confidence: float


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def triggers(logits: Floats, sentences: Ints, threshold: float) -> list[Trigger]:
    """Runs of words with a subtype, in order. The last column joins a word to the one before."""
    chances = (1 + np.tanh(logits / 2)) / 2
    found: list[Trigger] = []
    for word in np.flatnonzero(chances[:, :-1].max(axis=1) > threshold).tolist():
        row = chances[word]
        continued = False
        if row[-1] > 0.5 and word and sentences[word] == sentences[word - 1]:
            for place in range(max(0, len(found) - _MAX_LABELS), len(found)):
                if found[place].last == word - 1:
                    found[place] = found[place]._replace(last=word)
                    continued = True
        if not continued:
            best = np.argsort(-row[:-1], kind="stable")[:_MAX_LABELS].tolist()
            found += [Trigger(word, word, i, float(row[i])) for i in best if row[i] > threshold]
    return found


def fillers(chances: Floats, pair_spans: Ints, spans: Ints, threshold: float) -> list[Filler]:
    """One trigger's likeliest fillers that do not overlap, from the role chances of its pairs."""
    roles = chances[:, NO_ROLE + 1 :].argmax(axis=1) + 1
    best = chances[np.arange(len(roles)), roles]
    likely = np.flatnonzero(best > threshold)
    likely = likely[np.argsort(-best[likely], kind="stable")]
    kept = likely[disjoint(spans[pair_spans[likely]].tolist())]
    return [Filler(int(pair_spans[i]), int(roles[i]), float(best[i])) for i in kept]
