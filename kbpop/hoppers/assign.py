"""The whole hopper pass for one document, used alike on fresh and on stored mentions."""

import heapq
from itertools import groupby

from kbpop.document import Compatibility, Document
from kbpop.hoppers.clustering import cluster
from kbpop.hoppers.modules import CONFLICT, CONSTRAINTS, UNKNOWN
from kbpop.hoppers.pairs import Pair, candidate_pairs, learned_score
from kbpop.hoppers.presets import Preset
from kbpop.hoppers.profiles import Facts, Profile, profile

_EDGES_PER_MENTION = 4
_EDGE_FLOOR = 0.05


def assign_hoppers(document: Document, preset: Preset) -> None:
    """Set the document's compatibilities and each mention's hopper."""
    document.preset = preset.name
    profiles = [profile(mention, document) for mention in document.mentions]
    scored = [
        Compatibility(
            pair.first, pair.second, _score(pair, profiles, document, preset), pair.verdicts
        )
        for pair in allowed_pairs(profiles, preset)
    ]
    document.compatibilities = [
        edge
        for _, earlier in groupby(scored, key=lambda edge: edge.second)
        for edge in heapq.nlargest(_EDGES_PER_MENTION, earlier, lambda e: (e.score, e.first))
        if edge.score >= _EDGE_FLOOR
    ]

    def forbids(one: Facts, other: Facts) -> bool:
        return any(CONSTRAINTS[name](one, other) == CONFLICT for name in preset.constraints)

    hoppers = cluster(
        [each.facts.read_by(preset.constraints) for each in profiles],
        {(edge.first, edge.second): edge.score for edge in scored},
        [(edge.first, edge.second) for edge in document.compatibilities],
        forbids,
        preset.link,
        preset.threshold,
    )
    for number, members in enumerate(hoppers, 1):
        for place in members:
            document.mentions[place].hopper = f"h{number}"


def allowed_pairs(profiles: list[Profile], preset: Preset) -> list[Pair]:
    return [
        pair
        for pair in candidate_pairs(profiles)
        if all(pair.verdicts[name] != CONFLICT for name in preset.constraints)
    ]


def _score(pair: Pair, profiles: list[Profile], document: Document, preset: Preset) -> float:
    if preset.score == "learned":
        return round(learned_score(pair, profiles, document.pair_weights), 4)
    return float(preset.score == "constant" or pair.verdicts["trigger"] != UNKNOWN)
