"""The order of the network's output classes, which an ontology fixes."""

import numpy as np

from kbpop.ontology import Ontology

NO_ROLE = 0
IMPOSSIBLE = -1e4


class Labels:
    """Class lists, and masks to add to logits so that only what the ontology allows can win."""

    def __init__(self, ontology: Ontology) -> None:
        self.subtypes = list(ontology.subtypes)
        self.roles = ["", *ontology.roles]
        self.entity_types = ontology.entity_types
        self.role_mask = _mask(self.roles, [["", *roles] for roles in ontology.subtypes.values()])
        """[subtype, role]"""
        self.entity_type_mask = _mask(self.entity_types, [[], *ontology.roles.values()])
        """[role, entity type]"""
        self.takes_entity = (self.entity_type_mask == 0).any(axis=1).tolist()


def _mask(columns: list[str], allowed_by_row: list[list[str]]) -> np.ndarray:
    rows = [[0 if column in row else IMPOSSIBLE for column in columns] for row in allowed_by_row]
    return np.array(rows, dtype=np.float32)
