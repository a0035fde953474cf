"""Compatibility modules. Each gives its verdict on a pair of mentions; a preset weighs them."""

from collections.abc import Callable

from kbpop.document import GENERIC
from kbpop.hoppers.profiles import Facts, Place, Profile
from kbpop.ontology import standard_ontology

MATCH, COMPATIBLE, UNKNOWN = "match", "compatible", "unknown"
DOUBTFUL, CONFLICT = "doubtful", "conflict"

# Each report of a meeting or a wedding may name a different party.
_SHARED_ROLES = {"Contact": ("Entity", "Audience"), "Life.Marry": ("Person",)}


def type_module(first: Facts, second: Facts) -> str:
    if first.type == second.type:
        return MATCH
    return COMPATIBLE if standard_ontology().subtypes_agree(first.type, second.type) else CONFLICT


def realis_module(first: Facts, second: Facts) -> str:
    if first.realis == second.realis:
        return MATCH
    return CONFLICT if GENERIC in (first.realis, second.realis) else COMPATIBLE


def time_module(first: Facts, second: Facts) -> str:
    if not (first.period and second.period):
        return UNKNOWN
    if first.period == second.period:
        return MATCH
    return COMPATIBLE if first.period.overlaps(second.period) else CONFLICT


def place_module(first: Facts, second: Facts) -> str:
    verdicts: dict[str, set[str]] = {}
    for one in first.places:
        for other in second.places:
            if one.role == other.role:
                verdicts.setdefault(one.role, set()).add(_compare_places(one, other))
    # A role conflicts only if no two of its places agree.
    by_role = {min(found, key=(MATCH, COMPATIBLE, CONFLICT).index) for found in verdicts.values()}
    return _gravest(by_role)


def _compare_places(one: Place, other: Place) -> str:
    if _same_name(one.name, other.name):
        return MATCH
    nested = one.within == other.name or other.within == one.name
    return COMPATIBLE if nested or one.level != other.level else CONFLICT


def name_module(first: Facts, second: Facts) -> str:
    by_role = set()
    for role in {each.role for each in first.names} & {each.role for each in second.names}:
        ours, theirs = (
            [each for each in side.names if each.role == role] for side in (first, second)
        )
        if any(_same_name(one.name, other.name) for one in ours for other in theirs):
            by_role.add(MATCH)
        elif _is_shared(first.type, role) and min(len(ours), len(theirs)) == 1:
            by_role.add(COMPATIBLE)
        else:
            # A leader may stand for a state, so only names of one type rule each other out.
            kinds = [{each.entity_type for each in side if each.sure} for side in (ours, theirs)]
            by_role.add(CONFLICT if kinds[0] & kinds[1] else DOUBTFUL)
    return _gravest(by_role)


def _gravest(by_role: set[str]) -> str:
    return min(by_role, key=(CONFLICT, DOUBTFUL, MATCH, COMPATIBLE).index, default=UNKNOWN)


def _is_shared(subtype: str, role: str) -> bool:
    return any(subtype.startswith(kind) and role in roles for kind, roles in _SHARED_ROLES.items())


def _same_name(one: str, other: str) -> bool:
    """Whether one is the other, a short form of it, or its adjective ("Israeli")."""
    short, full = sorted((one, other), key=len)
    return set(short.split()) <= set(full.split()) or (
        len(short) > 3 and full.removeprefix(short) in ("i", "n", "an", "ian", "ese", "s")
    )


def trigger_module(first: Profile, second: Profile) -> str:
    if first.mention.text.lower() == second.mention.text.lower():
        return MATCH
    return COMPATIBLE if first.stem == second.stem else UNKNOWN


CONSTRAINTS: dict[str, Callable[[Facts, Facts], str]] = {
    "type": type_module,
    "realis": realis_module,
    "time": time_module,
    "place": place_module,
    "name": name_module,
}
"""Modules that can forbid a merge."""

EVIDENCE: dict[str, Callable[[Profile, Profile], str]] = {"trigger": trigger_module}
"""Modules that only add to a pair's score."""

MODULES = (*CONSTRAINTS, *EVIDENCE)


def verdicts(first: Profile, second: Profile) -> dict[str, str]:
    found = {name: module(first.facts, second.facts) for name, module in CONSTRAINTS.items()}
    return found | {name: module(first, second) for name, module in EVIDENCE.items()}
