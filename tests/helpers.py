import json
import random

from kbpop import Argument, Document, Mention

NODES = ("Document", "EventMention", "EntityMention", "Entity", "Hopper")
EDGES = ("IN_DOCUMENT", "ARGUMENT", "REFERS_TO", "COMPATIBLE", "IN_HOPPER", "PARTICIPANT")

_PEOPLE = ("Anna Kowalski", "Peter Mbeki", "Luis Ortega", "Mei Tanaka", "Omar Haddad")
_PLACES = ("Lyon", "Nairobi", "Texas", "Peru", "Osaka")
_TIMES = ("on Monday", "yesterday", "in 2019", "on 3 May", "last week")
_SENTENCES = (
    "Police arrested {person} in {place} {time}.",
    "The arrest followed a protest in {place}.",
    "{person} was not injured in the attack.",
    "Gunmen attacked a bank in {place} {time}, killing three guards.",
    "{person} will meet {other} in {place}.",
    "She denied that she paid {other} $5,000.",
    "The weather stayed mild.",
)


def invented_news(seed, count, sentences=5):
    choose = random.Random(seed).choice

    def sentence():
        return choose(_SENTENCES).format(
            person=choose(_PEOPLE),
            other=choose(_PEOPLE),
            place=choose(_PLACES),
            time=choose(_TIMES),
        )

    return [
        Document(f"{seed}-{n}", " ".join(sentence() for _ in range(sentences)), "2024-05-08")
        for n in range(count)
    ]


def graph(kb):
    """Every node and edge of kbpop's, in a form that compares."""
    queries = {
        label: f"MATCH (a:{label}) WHERE a.kbpop_key IS NOT NULL RETURN a" for label in NODES
    }
    queries |= {
        edge: f"MATCH (a)-[r:{edge}]->(b) WHERE a.kbpop_key IS NOT NULL RETURN a.id, r, b.id"
        for edge in EDGES
    }
    return {
        name: sorted(json.dumps(row, sort_keys=True) for row in kb.query(query).rows)
        for name, query in queries.items()
    }


def mention(start, subtype="Conflict.Attack", realis="ACTUAL", detail=None, hopper=None, **fillers):
    """A mention of "attack". A filler that starts with a capital is a name."""
    arguments = [
        Argument(
            role,
            start + 10 + n,
            start + 11 + n,
            name,
            entity_type={"Time": None, "Place": "GPE"}.get(role, "PER"),
            canonical=name if role == "Time" else None,
            named=name[0].isupper(),
        )
        for n, (role, name) in enumerate(fillers.items())
    ]
    return Mention(
        start, start + 6, "attack", subtype, realis, detail, arguments=arguments, hopper=hopper
    )
