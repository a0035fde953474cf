"""Greedy constrained clustering over scored pairs."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

Link = Literal["single", "average"]
Kind = TypeVar("Kind", bound=Hashable)


@dataclass(slots=True)
class _Tie:
    """The scored pairs between two clusters."""

    total: float
    count: int
    best_edge: float
    """Zero if none of the pairs is an edge."""
    forbidden: bool = False

    def absorb(self, other: "_Tie") -> None:
        self.total += other.total
        self.count += other.count
        self.best_edge = max(self.best_edge, other.best_edge)
        self.forbidden |= other.forbidden

    def strength(self, link: Link) -> float:
        if self.forbidden or not self.best_edge:
            return 0.0
        return self.best_edge if link == "single" else self.total / self.count


@dataclass(slots=True)
class _Cluster(Generic[Kind]):
    members: list[int]
    kinds: set[Kind]
    ties: dict[int, _Tie] = field(default_factory=dict)


def cluster(
    kinds: Sequence[Kind],
    scores: Mapping[tuple[int, int], float],
    edges: Iterable[tuple[int, int]],
    forbids: Callable[[Kind, Kind], bool],
    link: Link,
    threshold: float,
) -> list[list[int]]:
    """Group items, given as places in `kinds`, by merging the strongest tie first.

    Clusters merge only across one of `edges`, though every score counts towards an average, and
    never if that would unite two items whose kinds `forbids`. Ties go to the earlier items.
    """
    clusters = {item: _Cluster([item], {kind}) for item, kind in enumerate(kinds)}
    edge_set = set(edges)
    queue: list[tuple[float, int, int]] = []

    def offer(one: int, other: int, tie: _Tie) -> None:
        clusters[one].ties[other] = clusters[other].ties[one] = tie
        if (strength := tie.strength(link)) > threshold:
            heapq.heappush(queue, (-strength, min(one, other), max(one, other)))

    for (one, other), score in scores.items():
        offer(one, other, _Tie(score, 1, score if (one, other) in edge_set else 0.0))
    while queue:
        negated_strength, kept, merged = heapq.heappop(queue)
        tie = clusters[kept].ties.get(merged) if kept in clusters else None
        if tie is None or tie.strength(link) != -negated_strength:
            continue  # an earlier merge has outdated this entry
        if len(clusters[kept].members) < len(clusters[merged].members):
            kept, merged = merged, kept
        host, guest = clusters[kept], clusters[merged]
        if any(forbids(one, other) for one in guest.kinds - host.kinds for other in host.kinds):
            tie.forbidden = True
            continue
        del clusters[merged], host.ties[merged], guest.ties[kept]
        host.members += guest.members
        host.kinds |= guest.kinds
        for neighbour, moved in guest.ties.items():
            del clusters[neighbour].ties[merged]
            if neighbour in host.ties:
                moved.absorb(host.ties[neighbour])
            offer(kept, neighbour, moved)
    return sorted(sorted(each.members) for each in clusters.values())
