"""Event subtypes, the roles that each takes and the entity types that may fill them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kbpop.resources import SCHEMA

TIME_ROLE = "Time"
PLACE_ROLE = "Place"
PLACE_ROLES = (PLACE_ROLE, "Origin", "Destination")


@dataclass(frozen=True)
class Ontology:
    """The contents of an ontology file such as schema/ontology.json."""

    entity_types: list[str]
    roles: dict[str, list[str]]
    """The entity types of each role; none for a role filled by a value, such as Time or Crime."""
    subtypes: dict[str, list[str]]
    """The roles of each subtype."""
    general_subtypes: list[str]
    """Subtypes that may name the same event as a sibling: Contact.Contact and Contact.Meet."""

    @classmethod
    def load(cls, path: Path) -> "Ontology":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def subtypes_agree(self, first: str, second: str) -> bool:
        """Whether mentions of these two subtypes can describe one event."""
        if first == second:
            return True
        general = first in self.general_subtypes or second in self.general_subtypes
        return general and family(first) == family(second)


@cache
def standard_ontology() -> Ontology:
    """The 38 subtypes of Rich ERE."""
    return Ontology.load(SCHEMA / "ontology.json")


def family(subtype: str) -> str:
    """`Contact` for `Contact.Meet`."""
    return subtype.partition(".")[0]
