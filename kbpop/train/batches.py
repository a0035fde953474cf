"""Examples cut into windows, with noise added, and laid end to end."""

from dataclasses import dataclass, replace

import numpy as np

from kbpop.extract.neural.tokens import CAPITALISED, UPPER_CASE, Ints, WordTokenizer
from kbpop.train.examples import Example

_BATCH_PIECES = 1100
_LENGTH_STEP = 48
_WINDOW_PIECES = (64, 176)
_MASKED_PIECES = 0.06
_MASKED_NAME_PIECES = 0.12
_CASELESS_DOCUMENTS = 0.08


@dataclass(slots=True)
class Batch:
    """Word numbers run through the whole batch."""

    examples: list[Example]
    offsets: list[int]
    """The number of each example's first word."""
    windows: list[tuple[int, int]]
    sentences: Ints
    encoder_inputs: dict[str, Ints]
    lengths: list[int]


def shuffled_groups(examples: list[Example], random: np.random.Generator) -> list[list[Example]]:
    """One epoch's examples, in groups of about one batch of pieces."""
    groups: list[list[Example]] = []
    room = 0
    for place in random.permutation(len(examples)):
        if room <= 0:
            groups.append([])
            room = _BATCH_PIECES
        groups[-1].append(examples[place])
        room -= len(examples[place].words.pieces)
    return groups


def make_batch(
    examples: list[Example], tokenizer: WordTokenizer, random: np.random.Generator
) -> Batch:
    batch = Batch(examples, [], [], np.empty(0, dtype=np.int64), {}, [])
    inputs = []
    for example in examples:
        offset, words = len(batch.sentences), example.words
        masked = np.where(words.shapes & CAPITALISED, _MASKED_NAME_PIECES, _MASKED_PIECES)
        hidden = random.random(len(words.pieces)) < np.repeat(masked, np.diff(words.piece_bounds))
        words = replace(words, pieces=np.where(hidden, tokenizer.mask, words.pieces))
        if random.random() < _CASELESS_DOCUMENTS:
            words.shapes = _recased(example, upper=random.random() < 0.4)
        for first, stop in words.windows(int(random.integers(*_WINDOW_PIECES))):
            window = tokenizer.encoder_inputs(words, first, stop)
            window["first_pieces"] += sum(batch.lengths)
            window["last_pieces"] += sum(batch.lengths)
            inputs.append(window)
            batch.lengths.append(len(window["pieces"]))
            batch.windows.append((offset + first, offset + stop))
        batch.offsets.append(offset)
        batch.sentences = np.concatenate((batch.sentences, offset + words.sentences))
    # One filler window rounds the length, since a CPU compiles a kernel for each new shape.
    batch.lengths.append(_LENGTH_STEP - sum(batch.lengths) % _LENGTH_STEP)
    filler = np.zeros(batch.lengths[-1], dtype=np.int64)
    inputs.append({key: filler if key in ("pieces", "shapes") else filler[:0] for key in inputs[0]})
    for key in inputs[0]:
        batch.encoder_inputs[key] = np.concatenate([window[key] for window in inputs])
    return batch


def _recased(example: Example, upper: bool) -> Ints:
    """The shapes that the text would have in capitals or in lower case."""
    words = example.words
    shapes = words.shapes & ~(CAPITALISED | UPPER_CASE)
    if upper:
        letters = np.array([words.text[start].isalpha() for start in words.starts])
        shapes += letters * (CAPITALISED + UPPER_CASE * (words.ends - words.starts > 1))
    return shapes
