"""Text as the network sees it: word pieces, words, sentences and windows, all as arrays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kbpop.extract.sentences import sentence_starts

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

WINDOW_PIECES = 128
MAX_SENTENCE_PIECES = 256

# The encoder is uncased and blind to spacing, so each word also has a shape: a sum of these.
CAPITALISED, UPPER_CASE, GLUED, OPENS_SENTENCE = 1, 2, 4, 8
SHAPES = 16

_BLOCK = re.compile(r".{1,50000}[^ \n]{0,1000}", re.DOTALL)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_ACCENTS = re.compile("[\u0300-\u036f]+")


@dataclass(slots=True)
class Words:
    """A text's words. A punctuation mark is a word."""

    text: str
    pieces: Ints
    piece_bounds: Ints
    """Word i is pieces[piece_bounds[i]:piece_bounds[i + 1]]."""
    starts: Ints
    ends: Ints
    shapes: Ints
    sentences: Ints
    """The sentence number of each word."""
    sentence_bounds: Ints
    """Sentence i is words sentence_bounds[i] up to sentence_bounds[i + 1]."""

    def __len__(self) -> int:
        return len(self.starts)

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The first and last word that these characters touch, or else the nearest word."""
        first = min(int(self.ends.searchsorted(start, "right")), len(self) - 1)
        return first, max(first, int(self.starts.searchsorted(end)) - 1)

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        return int(self.starts[first]), int(self.ends[last])

    def slice(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]

    def windows(self, limit: int = WINDOW_PIECES) -> Iterator[tuple[int, int]]:
        """Word ranges of whole sentences, each within `limit` pieces unless it is one sentence."""
        bounds = self.sentence_bounds.tolist()
        pieces_before = self.piece_bounds[self.sentence_bounds].tolist()
        opening = 0
        for sentence in range(1, len(bounds)):
            if sentence + 1 == len(bounds) or (
                pieces_before[sentence + 1] - pieces_before[opening] > limit
            ):
                yield bounds[opening], bounds[sentence]
                opening = sentence


class WordTokenizer:
    """Splits text with a WordPiece vocabulary."""

    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # "[SEP]" in a document is text.
        self._tokenizer.encode_special_tokens = True
        vocabulary = self._tokenizer.get_vocab()
        self._opens_word = np.ones(len(vocabulary), dtype=bool)
        self._opens_word[[i for piece, i in vocabulary.items() if piece.startswith("##")]] = False
        self._pauses = [vocabulary[mark] for mark in ".;,:!?"]
        self._opener, self._closer = vocabulary["[CLS]"], vocabulary["[SEP]"]
        self.mask = vocabulary["[MASK]"]

    def __call__(self, text: str) -> Words:
        plain = text.translate(_STRAIGHT_QUOTES)
        pieces, offsets = self._encode(plain)
        piece_bounds = np.append(np.flatnonzero(self._opens_word[pieces]), len(pieces))
        starts, ends = offsets[piece_bounds[:-1], 0], offsets[piece_bounds[1:] - 1, 1]

        bounds = np.unique([0, *starts.searchsorted(sentence_starts(plain)), len(starts)])
        bounds = np.union1d(bounds, self._cuts(pieces, piece_bounds, bounds))
        sentences = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))

        characters = np.frombuffer(text.encode("utf-32-le"), dtype="<U1")
        shapes = CAPITALISED * np.char.isupper(characters[starts])
        shapes += UPPER_CASE * (np.char.isupper(characters[ends - 1]) & (ends - starts > 1))
        shapes[bounds[:-1]] += OPENS_SENTENCE
        # The tokenizer drops combining accents, which would cut a final one off its word.
        for accents in _ACCENTS.finditer(text):
            word = ends.searchsorted(accents.start())
            if word < len(ends) and ends[word] == accents.start():
                ends[word] = accents.end()
        shapes[1:] += GLUED * (starts[1:] == ends[:-1])
        return Words(text, pieces, piece_bounds, starts, ends, shapes, sentences, bounds)

    def _encode(self, text: str) -> tuple[Ints, Ints]:
        """Pieces and their offsets, a block at a time: the library's own take far more memory."""
        pieces, offsets = [np.empty(0, dtype=np.int64)], [np.empty((0, 2), dtype=np.int64)]
        for block in _BLOCK.finditer(text):
            encoding = self._tokenizer.encode(block[0], add_special_tokens=False)
            pieces.append(np.array(encoding.ids, dtype=np.int64))
            offsets.append(
                np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2) + block.start()
            )
        return np.concatenate(pieces), np.concatenate(offsets)

    def _cuts(self, pieces: Ints, piece_bounds: Ints, sentence_bounds: Ints) -> Ints:
        """Where to cut sentences that are too long for the encoder, after punctuation if any."""
        cuts = []
        for first, stop in pairwise(sentence_bounds.tolist()):
            while piece_bounds[stop] - piece_bounds[first] > MAX_SENTENCE_PIECES:
                room = piece_bounds[first] + MAX_SENTENCE_PIECES
                furthest = int(piece_bounds.searchsorted(room, "right")) - 1
                middle = (first + furthest) // 2
                pauses = np.flatnonzero(
                    np.isin(pieces[piece_bounds[middle:furthest]], self._pauses)
                )
                first = middle + int(pauses[-1]) + 1 if len(pauses) else furthest
                cuts.append(first)
        return np.array(cuts, dtype=np.int64)

    def encoder_inputs(self, words: Words, first: int, stop: int) -> dict[str, Ints]:
        """The encoder's inputs for one window."""
        bounds = words.piece_bounds[first : stop + 1]
        word_pieces = bounds - bounds[0] + 1
        shapes = np.zeros(word_pieces[-1] + 1, dtype=np.int64)
        shapes[word_pieces[:-1]] = words.shapes[first:stop]
        body = words.pieces[bounds[0] : bounds[-1]]
        return {
            "pieces": np.concatenate(([self._opener], body, [self._closer])),
            "shapes": shapes,
            "first_pieces": word_pieces[:-1],
            "last_pieces": word_pieces[1:] - 1,
        }
