"""Random Cypher on both stores. Run this before moving to another version of Ladybug."""

import random

import kbpop
from tests.helpers import invented_news

_EDGES = [
    ("EventMention", "IN_DOCUMENT", "Document"),
    ("EventMention", "ARGUMENT", "EntityMention"),
    ("EntityMention", "REFERS_TO", "Entity"),
    ("EventMention", "COMPATIBLE", "EventMention"),
    ("EventMention", "IN_HOPPER", "Hopper"),
    ("Hopper", "PARTICIPANT", "Entity"),
]
_FILTERS = {
    "Document": ["id CONTAINS $digit"],
    "EventMention": ["type = 'Conflict.Attack'", "realis = 'OTHER'"],
    "EntityMention": ["named", "text CONTAINS 'Mbeki'"],
    "Entity": ["name CONTAINS 'Mbeki'", "type = 'GPE'"],
    "Hopper": ["realis = 'ACTUAL'", "type = 'Life.Die'"],
    "ARGUMENT": ["role = 'Place'", "confidence > 0.99"],
    "PARTICIPANT": ["role = 'Person'", "realis = 'ACTUAL'"],
    "COMPATIBLE": ["score > 0.5"],
}


def random_path_query(chance):
    label = chance.choice(_EDGES)[0]
    path, variables, conditions = f"(n0:{label})", {"n0": label}, ["$digit <> ''"]
    for hop in range(1, chance.randint(3, 4)):
        steps = [(f"-[r{hop}:{edge}]->", edge, to) for at, edge, to in _EDGES if at == label]
        steps += [(f"<-[r{hop}:{edge}]-", edge, to) for to, edge, at in _EDGES if at == label]
        arrow, edge, label = chance.choice(steps)
        path += f"{arrow}(n{hop}:{label})"
        # Only Ladybug lets a pattern use one edge twice.
        conditions += [f"{name}.id <> n{hop}.id" for name in variables if variables[name] == label]
        variables |= {f"r{hop}": edge, f"n{hop}": label}
    for name, kind in variables.items():
        if kind in _FILTERS and chance.random() < 0.55:
            conditions.append(f"{name}.{chance.choice(_FILTERS[kind])}")
    return f"MATCH {path} WHERE {' AND '.join(conditions)} RETURN count(*) AS n, min(n0.id) AS id"


def test_random_paths_match_after_replacing_and_deleting(empty_neo4j, tmp_path):
    documents, chance = invented_news(0, 150, sentences=8), random.Random(0)
    with kbpop.KnowledgeBase(empty_neo4j) as server, kbpop.KnowledgeBase(tmp_path) as embedded:
        for kb in (server, embedded):
            kb.ingest(documents)
            kb.delete(each.id for each in documents[::7])
            kb.ingest(invented_news(0, 10, sentences=3), preset="loose")
        for query in (random_path_query(chance) for _ in range(60)):
            # Twice, since a store may keep a plan with its first parameters.
            for given in ({"digit": "1"}, {"digit": "2"}):
                assert embedded.query(query, given) == server.query(query, given), query
