"""Gives each entity argument the fullest name that its document has for it."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from kbpop.document import Argument, as_name
from kbpop.extract.neural.antecedents import Antecedents, spelling
from kbpop.extract.neural.model import Model
from kbpop.extract.neural.tokens import Floats, Words

Span = tuple[int, int]

_SPANS_PER_RUN = 256


@dataclass(slots=True)
class References:
    """A document's entity spans, gathered window by window."""

    vectors: dict[Span, Floats] = field(default_factory=dict)
    names: list[Span] = field(default_factory=list)
    arguments: list[tuple[Span, Argument]] = field(default_factory=list)


def assign_names(references: References, words: Words, model: Model) -> None:
    if not (references.names and references.arguments):
        return
    threshold = model.config["thresholds"]["name"]
    chances = _antecedent_chances(references, words, model)
    texts = {name: as_name(words.slice(*name)) for name in references.names}
    caseless = words.text.islower()
    # Names first, so that "he" -> "Smith" goes on to "John Smith".
    fullest = {}
    for name, text in texts.items():
        fuller = [(texts[to], chance) for to, chance in chances[name] if len(texts[to]) > len(text)]
        fullest[name] = _likeliest(fuller, threshold) or text
    for span, argument in references.arguments:
        is_name = span in fullest
        if is_name:
            name_found: str | None = fullest[span]
        else:
            name_found = _likeliest([(fullest[to], each) for to, each in chances[span]], threshold)
        # "They" may stand for "police", which is its canonical form but no proper name.
        argument.named = name_found is not None and (caseless or not name_found.islower())
        if name_found and tuple(name_found.lower().split()) != spelling(words, *span):
            argument.canonical = None if name_found == argument.name else name_found


def _likeliest(options: list[tuple[str, float]], threshold: float) -> str | None:
    totals: dict[str, float] = defaultdict(float)
    for name, chance in options:
        totals[name] += chance
    best = max(totals, key=totals.__getitem__, default=None)
    return best if best and totals[best] > threshold else None


def _antecedent_chances(
    references: References, words: Words, model: Model
) -> dict[Span, list[tuple[Span, float]]]:
    names = references.names
    antecedents = Antecedents(words, np.array(names))
    name_vectors = np.array([references.vectors[name] for name in names])
    every_span = list(references.vectors)
    chances: dict[Span, list[tuple[Span, float]]] = {span: [] for span in every_span}
    for start in range(0, len(every_span), _SPANS_PER_RUN):
        spans = every_span[start : start + _SPANS_PER_RUN]
        span, name, features = antecedents.candidates(np.array(spans))
        if not len(span):
            continue
        vectors = np.array([references.vectors[each] for each in spans])
        inputs = {"spans": vectors[span], "names": name_vectors[name], "features": features}
        (logits,) = model.run("names", inputs)
        weights = np.exp(logits.astype(np.float64))
        weights /= 1 + np.bincount(span, weights)[span]
        for pair in np.flatnonzero(weights > 0.01).tolist():
            chances[spans[span[pair]]].append((names[name[pair]], float(weights[pair])))
    return chances
