"""Fits the hopper pass's pair score: logistic regression over the pair features."""

from collections.abc import Iterable

import numpy as np

from kbpop.document import Document
from kbpop.extract import Extractor
from kbpop.hoppers.assign import allowed_pairs
from kbpop.hoppers.pairs import features
from kbpop.hoppers.presets import DEFAULT_PRESET, PRESETS
from kbpop.hoppers.profiles import profile

_PULL = 5.0
_NEWTON_STEPS = 25


def fit_pair_weights(
    labelled: Iterable[Document], extractor: Extractor, prior: dict[str, float]
) -> dict[str, float]:
    """Weights for the extractor's own arguments and vectors; with few pairs, near `prior`."""
    rows, same = [], []
    for gold in labelled:
        document = extractor.extract(gold, given_mentions=True)
        profiles = [profile(mention, document) for mention in document.mentions]
        for pair in allowed_pairs(profiles, PRESETS[DEFAULT_PRESET]):
            first, second = gold.mentions[pair.first].hopper, gold.mentions[pair.second].hopper
            if first and second:
                rows.append(features(pair, profiles))
                same.append(first == second)
    names = sorted(set(prior).union(*rows))
    inputs = np.array([[row.get(name, 0) for name in names] for row in rows], dtype=float)
    inputs = inputs.reshape(len(rows), len(names))
    start = np.array([prior.get(name, 0.0) for name in names])
    weights = np.zeros(len(names))
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(inputs @ weights / 2)) / 2
        slope = inputs.T @ (chances - same) + _PULL * (weights - start)
        curve = (inputs.T * chances * (1 - chances)) @ inputs + _PULL * np.eye(len(names))
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(4).tolist(), strict=True))
