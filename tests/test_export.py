import csv
import json

import jsonschema
import pyshacl
import pytest
import rdflib

import kbpop
from kbpop import Document, export_documents
from kbpop.export.rdf import PREFIXES
from kbpop.ontology import standard_ontology
from kbpop.resources import SCHEMA
from tests.conftest import NEWS
from tests.helpers import mention

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

KBP, SEM = rdflib.Namespace(PREFIXES["kbp"]), rdflib.Namespace(PREFIXES["sem"])
RDF_FORMATS = {"turtle": "turtle", "ntriples": "nt", "nquads": "nquads", "jsonld": "json-ld"}
AWKWARD = Document('a "b" <c>', 'Zoë """ \\ <x> was killed.\r\n\x1b', title="=1+1", url="not a url")


@pytest.fixture(scope="module")
def extracted(pipeline):
    return [*pipeline.pipe(kbpop.read_documents(NEWS)), pipeline(AWKWARD)]


def parsed(documents, tmp_path, format="turtle", **options):
    export_documents(documents, tmp_path / "out", format, **options)
    dataset, graph = rdflib.Dataset(), rdflib.Graph()
    dataset.parse(tmp_path / "out", format=RDF_FORMATS[format])
    graph += (quad[:3] for quad in dataset.quads())
    return graph


def select(graph, query):
    return {tuple(map(str, row)) for row in graph.query(query, initNs=PREFIXES)}


def conforms(graph):
    return pyshacl.validate(graph, shacl_graph=str(SCHEMA / "shapes.ttl"))[0]


def test_rdf_fits_the_shapes_and_the_shapes_catch_a_false_event(extracted, tmp_path):
    graph = parsed(extracted, tmp_path)
    assert conforms(graph)
    denied = next(h for h in graph.subjects(KBP.realisDetail, KBP.negated) if "hopper/" in h)
    graph.add((denied, rdflib.RDF.type, SEM.Event))
    assert not conforms(graph)


def test_every_syntax_holds_the_same_triples(extracted, tmp_path):
    first, *others = (set(parsed(extracted, tmp_path, each)) for each in RDF_FORMATS)
    assert all(each == first for each in others)
    assert AWKWARD.text in {str(value) for *_, value in first}


def test_plain_sparql_reads_only_what_happened(extracted, tmp_path):
    graph = parsed(extracted, tmp_path, base="https://example.org/kb")
    query = """SELECT ?name ?day WHERE {
        ?event a sem:Event ; sem:eventType kbp:Justice.Arrest-Jail .
        OPTIONAL { ?event sem:hasPlace/rdfs:label ?name ; sem:hasEarliestBeginTimeStamp ?day } }"""
    assert select(graph, query) == {("Bergen", "2024-03-04")}
    query = """SELECT ?sentence WHERE { ?hopper kbp:subtype kbp:Justice.Arrest-Jail ;
        kbp:realisDetail kbp:negated ; gaf:denotedBy/kbp:sentence ?sentence }"""
    assert select(graph, query) == {("Nobody has been arrested.",)}
    assert all(each.startswith("https://example.org/kb/") for each in graph.subjects())


def test_an_alleged_participant_is_no_actor(tmp_path):
    told = mention(0, hopper="h1", Target="Anna")
    alleged = mention(100, realis="OTHER", detail="uncertain", hopper="h1", Attacker="Jan")
    graph = parsed([Document("d", "", mentions=[told, alleged])], tmp_path)
    assert select(graph, "SELECT ?name WHERE { ?event sem:hasActor/rdfs:label ?name }") == {
        ("Anna",)
    }


def test_rdf_spans_slice_their_context(extracted, tmp_path):
    query = """SELECT ?words ?start ?end ?text WHERE { ?span nif:anchorOf ?words ;
        nif:beginIndex ?start ; nif:endIndex ?end ; nif:referenceContext/nif:isString ?text }"""
    spans = select(parsed(extracted, tmp_path), query)
    assert len(spans) > 50
    assert all(text[int(start) : int(end)] == words for words, start, end, text in spans)


def test_the_owl_file_defines_every_term(extracted, tmp_path):
    defined, ontology = (
        set(rdflib.Graph().parse(SCHEMA / "ontology.ttl").subjects()),
        standard_ontology(),
    )
    used = {term for triple in parsed(extracted, tmp_path) for term in triple if term in KBP}
    used |= {KBP[name] for name in (*ontology.subtypes, *ontology.roles, *ontology.entity_types)}
    assert used <= defined
    assert len(ontology.subtypes) == 38


def test_kb_json_fits_its_schema_and_the_graph(kb, tmp_path):
    kb.ingest(NEWS)
    kb.export(tmp_path / "out.json")
    exported = json.loads((tmp_path / "out.json").read_text())
    jsonschema.validate(exported, json.loads((SCHEMA / "kb.schema.json").read_text()))
    for label, records in (("Hopper", exported["hoppers"]), ("Entity", exported["entities"])):
        rows = kb.query(f"MATCH (n:{label}) RETURN n.id AS id").rows
        assert sorted(row["id"] for row in rows) == sorted(each["id"] for each in records)
    (founding,) = (each for each in exported["hoppers"] if each["type"] == "Business.Start-Org")
    assert (founding["place"], founding["time"]["latest"]) == (["Leeds"], "2009-12-31")
    assert founding["participants"]["Agent"][0]["name"] == "Marta Lindqvist"


def test_csv_has_a_row_for_each_participant_and_no_formula(tmp_path):
    mentions = [mention(0, Attacker="=cmd()", Target="Anna"), mention(100)]
    export_documents([Document("@id", "", mentions=mentions)], tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        rows = [(row["role"], row["name"], row["document"]) for row in csv.DictReader(file)]
    assert rows == [("Attacker", "'=cmd()", "'@id"), ("Target", "Anna", "'@id"), ("", "", "'@id")]


@pytest.mark.parametrize("format", [*RDF_FORMATS, "kb-json", "csv"])
def test_no_export_reveals_a_local_path(extracted, tmp_path, format):
    export_documents(extracted, tmp_path / "out", format)
    text = (tmp_path / "out").read_text()
    assert "ferry.txt#" in text
    assert "examples" not in text


def test_a_failed_export_keeps_the_old_file(extracted, tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(kbpop.InputError, match="not an IRI"):
        export_documents(extracted, tmp_path / "out", base="no iri")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_a_replaced_file_stays_private(extracted, tmp_path):
    (tmp_path / "out").touch(0o600)
    export_documents(extracted, tmp_path / "out")
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600
