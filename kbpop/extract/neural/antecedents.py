"""The names that a span might refer to, and what their words and positions say of each."""

import zlib
from collections import Counter

import numpy as np

from kbpop.document import as_name
from kbpop.extract.neural.tokens import Floats, Ints, Words

FEATURES = 20

_NAMES_BEFORE, _NAMES_AFTER = 30, 12
_COMPARED_WORDS = 5


class Antecedents:
    """The names of one document, given in order as (first word, last word)."""

    def __init__(self, words: Words, names: Ints) -> None:
        self._words, self._names = words, names
        spellings = [spelling(words, first, last) for first, last in names.tolist()]
        self._keys = _keys(spellings)
        last_words = Counter(name[-1] for name in spellings)
        self._frequency = np.log([last_words[name[-1]] for name in spellings])
        first_seen: dict[tuple[str, ...], int] = {}
        # However far back a name was introduced, its short forms can still reach it.
        self._fullest: dict[str, int] = {}
        for place, name in enumerate(spellings):
            first_seen.setdefault(name, place)
            for handle in (name[0], name[-1], _initials(name)):
                if len(name) > len(spellings[self._fullest.setdefault(handle, place)]):
                    self._fullest[handle] = place
        self._is_first = np.array([first_seen[name] == i for i, name in enumerate(spellings)])
        self._has_fuller = np.array(
            [len(spellings[self._fullest[name[-1]]]) > len(name) for name in spellings]
        )

    def candidates(self, spans: Ints) -> tuple[Ints, Ints, Floats]:
        """Pairs of a span and a name that it may refer to, as places in each list, and features."""
        spellings = [spelling(self._words, first, last) for first, last in spans.tolist()]
        ranks = self._names[:, 0].searchsorted(spans[:, 0])
        nearby = ranks[:, None] + np.arange(-_NAMES_BEFORE, _NAMES_AFTER)
        distant = np.array([self._fullest.get(span[-1], -1) for span in spellings])
        distant[(distant >= nearby[:, 0]) & (distant <= nearby[:, -1])] = -1
        choices = np.column_stack((nearby, distant))
        span, column = np.nonzero((choices >= 0) & (choices < len(self._names)))
        name = choices[span, column]
        other = (spans[span] != self._names[name]).any(axis=1)
        span, name = span[other], name[other]
        features = [
            *_compare(_keys(spellings)[span], self._keys[name]),
            *self._positions(spans[span], name, ranks[span]),
            self._frequency[name],
            self._is_first[name],
            self._has_fuller[name],
        ]
        return span, name, np.array(features, dtype=np.float32).T.copy()

    def _positions(self, spans: Ints, name: Ints, ranks: Ints) -> list[np.ndarray]:
        names, sentences = self._names[name], self._words.sentences
        gap = np.maximum(spans[:, 0] - names[:, 1], names[:, 0] - spans[:, 1])
        sentences_apart = np.abs(sentences[spans[:, 0]] - sentences[names[:, 0]])
        return [
            names[:, 0] > spans[:, 0],
            gap <= 0,
            (gap > 0) & (gap <= 2),
            sentences_apart == 0,
            sentences_apart == 1,
            np.log1p(np.minimum(sentences_apart, 12)),
            np.log1p(np.minimum(np.abs(ranks - name), _NAMES_BEFORE)),
            name == 0,
        ]


def spelling(words: Words, first: int, last: int) -> tuple[str, ...]:
    """A span's words in lower case, with no full stops or leading article."""
    parts = as_name(words.slice(first, last)).lower().replace(".", "").split() or [""]
    return tuple(parts[1:] if parts[0] == "the" and len(parts) > 1 else parts)


def _initials(name: tuple[str, ...]) -> str:
    return "".join(word[:1] for word in name if word not in ("of", "the", "and", "for", "&"))


def _keys(spellings: list[tuple[str, ...]]) -> Ints:
    """Hashes of the whole, its initials, its first letters, its last word and its first words."""
    keys = np.zeros((len(spellings), 4 + _COMPARED_WORDS), dtype=np.int64)
    for row, name in zip(keys, spellings, strict=True):
        parts = (" ".join(name), _initials(name), name[0][:4], name[-1], *name[:_COMPARED_WORDS])
        row[: len(parts)] = [zlib.crc32(part.encode()) + 1 for part in parts]
    return keys


def _compare(span: Ints, name: Ints) -> list[np.ndarray]:
    span_words, name_words = span[:, 4:], name[:, 4:]
    span_length, name_length = (span_words > 0).sum(axis=1), (name_words > 0).sum(axis=1)
    shared = ((span_words[:, :, None] == name_words[:, None]).any(axis=2) & (span_words > 0)).sum(1)
    return [
        span[:, 0] == name[:, 0],
        (span[:, 0] == name[:, 1]) & (name_length > 1),
        span[:, 2] == name[:, 2],
        span[:, 3] == name[:, 3],
        span[:, 4] == name[:, 4],
        (shared == span_length) & (name_length > span_length),
        shared >= name_length,
        shared > 0,
        name_length > 1,
    ]
