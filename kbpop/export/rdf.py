"""Hoppers as RDF: SEM for events, NIF for spans, GAF between them, PROV-O and OWL-Time."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, RdfFormat, serialize

from kbpop.document import ACTUAL, Argument, Mention, content_id
from kbpop.errors import InputError
from kbpop.export.sources import public_id
from kbpop.ontology import PLACE_ROLES, standard_ontology
from kbpop.summary import Entity, Hopper, Summary, entity_mention_id

PREFIXES = {
    "kbp": "urn:kbpop:ontology:",
    "sem": "http://semanticweb.cs.vu.nl/2009/11/sem/",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "gaf": "http://groundedannotationframework.org/gaf#",
    "prov": "http://www.w3.org/ns/prov#",
    "time": "http://www.w3.org/2006/time#",
    "dct": "http://purl.org/dc/terms/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "jsonld": RdfFormat.JSON_LD,
}

_Value = NamedNode | Literal | str | None


def write(summaries: Iterable[Summary], file: IO[bytes], format: str, base: str) -> None:
    base += "" if base.endswith(("/", "#", ":")) else "/"
    try:
        NamedNode(f"{base}node")
    except ValueError:
        raise InputError(
            f"{base!r} is not an IRI. Give one like https://example.org/kb/."
        ) from None
    quads = (
        quad for each in summaries for quad in _Description(each, base, format == "nquads").quads()
    )
    serialize(quads, file, _FORMATS[format], prefixes=PREFIXES)


@cache
def _term(name: str) -> NamedNode:
    prefix, _, local = name.partition(":")
    return NamedNode(PREFIXES[prefix] + local)


def _ours(name: str | None) -> NamedNode | None:
    return _term(f"kbp:{name}") if name else None


def _typed(value: object, datatype: str) -> Literal | None:
    return None if value is None else Literal(str(value), datatype=_term(f"xsd:{datatype}"))


class _Description:
    """The statements about one document."""

    def __init__(self, summary: Summary, base: str, named_graph: bool) -> None:
        self._summary, self._base = summary, base
        self._document = self._node("document", content_id(summary.document.id))
        self._graph = self._document if named_graph else DefaultGraph()

    def quads(self) -> Iterator[Quad]:
        document = self._summary.document
        agent = self._node("extractor", content_id(document.extractor))
        yield from self._about(
            self._document,
            ("rdf:type", _term("nif:Context")),
            ("rdf:type", _term("prov:Entity")),
            ("dct:identifier", public_id(document)),
            ("dct:title", document.title),
            ("dct:date", _typed(document.date, "date")),
            ("dct:source", document.url),
            ("nif:isString", document.text),
        )
        yield from self._about(
            self._activity(),
            ("rdf:type", _term("prov:Activity")),
            ("prov:used", self._document),
            ("prov:wasAssociatedWith", agent),
        )
        yield from self._about(
            agent,
            ("rdf:type", _term("prov:SoftwareAgent")),
            ("rdfs:label", f"kbpop {document.extractor}"),
        )
        for hopper in self._summary.hoppers:
            yield from self._hopper(hopper)
            for key, mention in hopper.mentions.items():
                yield from self._mention(key, mention)
        for entity in self._summary.entities:
            yield from self._entity(entity)

    def _hopper(self, hopper: Hopper) -> Iterator[Quad]:
        node, interval = self._node("hopper", hopper.id), self._node("interval", hopper.id)
        parts = {
            self._node("participation", content_id(hopper.id, each.role, each.entity.id)): each
            for each in hopper.participants
        }
        yield from self._about(
            node,
            ("rdf:type", _term("kbp:Hopper")),
            ("rdfs:label", next(iter(hopper.mentions.values())).text),
            *_judgement(hopper),
            ("kbp:time", interval if hopper.earliest else None),
            *(("kbp:participation", part) for part in parts),
            *(("gaf:denotedBy", self._node("mention", key)) for key in hopper.mentions),
        )
        # SEM's properties imply sem:Event, so what did not happen gets none of them.
        if hopper.realis == ACTUAL:
            yield from self._about(
                node,
                ("rdf:type", _term("sem:Event")),
                ("sem:eventType", _ours(hopper.type)),
                ("sem:hasTime", interval if hopper.earliest else None),
                ("sem:hasEarliestBeginTimeStamp", _typed(hopper.earliest, "date")),
                ("sem:hasLatestEndTimeStamp", _typed(hopper.latest, "date")),
                *(
                    (link, self._node("entity", each.entity.id))
                    for each in hopper.participants
                    if each.realis == ACTUAL and (link := _sem_link(each.role))
                ),
            )
        for part, each in parts.items():
            yield from self._about(
                part,
                ("rdf:type", _term("kbp:Participation")),
                ("kbp:role", _ours(each.role)),
                ("kbp:filler", self._node("entity", each.entity.id)),
                ("kbp:realis", _ours(each.realis)),
                ("kbp:confidence", _typed(each.argument.confidence, "decimal")),
                ("prov:wasDerivedFrom", self._filler(each.argument)),
            )
        if hopper.earliest and hopper.latest:
            yield from self._interval(interval, hopper.earliest, hopper.latest)

    def _interval(self, node: NamedNode, earliest: str, latest: str) -> Iterator[Quad]:
        yield from self._about(
            node,
            ("rdf:type", _term("time:Interval")),
            ("time:hasBeginning", self._node("day", earliest)),
            ("time:hasEnd", self._node("day", latest)),
        )
        for day in dict.fromkeys((earliest, latest)):
            yield from self._about(
                self._node("day", day),
                ("rdf:type", _term("time:Instant")),
                ("time:inXSDDate", _typed(day, "date")),
            )

    def _mention(self, key: str, mention: Mention) -> Iterator[Quad]:
        yield from self._about(
            self._node("mention", key),
            ("rdf:type", _term("kbp:EventMention")),
            *self._span(mention),
            *_judgement(mention),
            ("kbp:sentence", self._summary.document.sentence(mention)),
            *(("kbp:argument", self._filler(each)) for each in mention.arguments),
            ("prov:wasDerivedFrom", self._document),
            ("prov:wasGeneratedBy", self._activity()),
        )

    def _entity(self, entity: Entity) -> Iterator[Quad]:
        yield from self._about(
            self._node("entity", entity.id),
            ("rdf:type", _term("kbp:Referent")),
            ("rdfs:label", entity.name),
            ("kbp:entityType", _ours(entity.type)),
            *(("gaf:denotedBy", self._node("mention", key)) for key in entity.mentions),
        )
        for key, argument in entity.mentions.items():
            yield from self._about(
                self._node("mention", key),
                ("rdf:type", _term("kbp:EntityMention")),
                *self._span(argument),
            )

    def _span(self, span: Mention | Argument) -> list[tuple[str, _Value]]:
        return [
            ("rdf:type", _term("nif:String")),
            ("nif:anchorOf", span.text),
            ("nif:beginIndex", _typed(span.start, "nonNegativeInteger")),
            ("nif:endIndex", _typed(span.end, "nonNegativeInteger")),
            ("nif:referenceContext", self._document),
        ]

    def _activity(self) -> NamedNode:
        return self._node("extraction", content_id(self._summary.document.id))

    def _filler(self, argument: Argument) -> NamedNode:
        return self._node("mention", entity_mention_id(self._summary.document, argument))

    def _node(self, kind: str, key: str) -> NamedNode:
        return NamedNode(f"{self._base}{kind}/{key}")

    def _about(self, subject: NamedNode, *values: tuple[str, _Value]) -> Iterator[Quad]:
        for predicate, value in values:
            if value is not None:
                term = Literal(value) if isinstance(value, str) else value
                yield Quad(subject, _term(predicate), term, self._graph)


def _judgement(event: Hopper | Mention) -> list[tuple[str, _Value]]:
    return [
        ("kbp:subtype", _ours(event.type)),
        ("kbp:realis", _ours(event.realis)),
        ("kbp:realisDetail", _ours(event.realis_detail)),
        ("kbp:confidence", _typed(event.confidence, "decimal")),
    ]


def _sem_link(role: str) -> str | None:
    if role in PLACE_ROLES:
        return "sem:hasPlace"
    return "sem:hasActor" if standard_ontology().roles.get(role) else None
