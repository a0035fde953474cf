"""The pairs of mentions worth comparing, and what is known of each."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kbpop.document import GENERIC
from kbpop.hoppers import modules
from kbpop.hoppers.profiles import Profile
from kbpop.hoppers.similarity import similarity
from kbpop.ontology import family

_RECENT = 12
_RECENT_ALIKE = 3
_DEFINITE = frozenset(("the", "this", "that", "these", "those", "his", "her", "their", "its"))
_NOVEL = frozenset(("a", "an", "another", "other", "similar", "second", "previous", "separate"))


@dataclass(slots=True)
class Pair:
    first: int
    second: int
    verdicts: dict[str, str]
    similarity: float = 0.0


def candidate_pairs(profiles: list[Profile]) -> list[Pair]:
    """A bounded number of pairs for each mention, so that time grows in step with the text."""
    pairs = [
        Pair(first, second, modules.verdicts(profiles[first], profiles[second]))
        for first, second in _neighbours(profiles)
        if modules.type_module(profiles[first].facts, profiles[second].facts) != modules.CONFLICT
    ]
    if pairs and profiles[0].mention.vector:
        packed = b"".join(each.mention.vector for each in profiles)
        vectors = np.frombuffer(packed, dtype="<f2").reshape(len(profiles), -1).astype(np.float64)
        firsts, seconds = [pair.first for pair in pairs], [pair.second for pair in pairs]
        for pair, logit in zip(pairs, similarity(vectors[firsts], vectors[seconds]), strict=True):
            pair.similarity = float(logit)
    return pairs


def _neighbours(profiles: list[Profile]) -> Iterator[tuple[int, int]]:
    """Each mention with the first and the latest that share its subtype, stem, a name or time."""
    seen: dict[object, list[int]] = defaultdict(list)
    for place, each in enumerate(profiles):
        facts = each.facts
        traits: list[object] = [family(facts.type), (facts.type, each.stem)]
        traits += [
            (facts.type, trait) for trait in (*(n.name for n in facts.names), facts.period) if trait
        ]
        earlier = {*seen[facts.type][:1], *seen[facts.type][-_RECENT:]}
        for trait in traits:
            earlier.update(seen[trait][:1], seen[trait][-_RECENT_ALIKE:])
        for trait in {facts.type, *traits}:
            seen[trait].append(place)
        yield from ((other, place) for other in sorted(earlier))


def features(pair: Pair, profiles: list[Profile]) -> dict[str, float]:
    """The inputs of the learned pair score."""
    first, second = profiles[pair.first], profiles[pair.second]
    one, other = first.mention, second.mention
    shared_roles = first.fillers.keys() & second.fillers.keys()
    agreeing = sum(
        not first.fillers[role].isdisjoint(second.fillers[role]) for role in shared_roles
    )
    same_sentence = one.sentence_start == other.sentence_start
    found = {f"{module}:{verdict}": 1.0 for module, verdict in pair.verdicts.items()}
    return found | {
        "bias": 1.0,
        "similarity": max(pair.similarity, -12.0),
        "fillers agree": min(agreeing, 3),
        "fillers differ": min(len(shared_roles) - agreeing, 3),
        "no fillers": not (first.fillers and second.fillers),
        "details differ": one.realis_detail != other.realis_detail,
        "generic": one.realis == GENERIC,
        "same sentence": same_sentence,
        "same sentence and stem": same_sentence and first.stem == second.stem,
        "distance": math.log1p((other.start - one.start) / 100),
        "first in opening sentence": one.sentence_start == 0,
        "second definite": second.word_before in _DEFINITE,
        "second novel": second.word_before in _NOVEL,
        "one plural": one.text.lower().endswith("s") != other.text.lower().endswith("s"),
        f"family:{family(one.type)}": 1.0,
    }


def learned_score(pair: Pair, profiles: list[Profile], weights: dict[str, float]) -> float:
    """The probability that the pair is one event."""
    logit = sum(weights.get(name, 0) * value for name, value in features(pair, profiles).items())
    return (1 + math.tanh(logit / 2)) / 2
