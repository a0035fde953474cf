"""What only a server has: other tenants, logins and writing queries."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from kbpop import KnowledgeBase, StoreError
from tests.helpers import NODES, graph, invented_news
from tests.neo4j_server import free_port


@pytest.fixture
def location(empty_neo4j):
    return empty_neo4j


def test_other_data_is_never_touched(kb, news):
    for label in NODES:
        kb.query(f"CREATE (:{label} {{id: 'wire-101', theirs: true}})", write=True)
    kb.query(
        "MATCH (a {theirs: true}), (b {theirs: true}) CREATE (a)-[:IN_HOPPER]->(b)", write=True
    )
    theirs = "MATCH (a {theirs: true})-[r]->(b {theirs: true}) RETURN a, r, b"
    before = kb.query(theirs)
    try:
        kb.ingest(news)
        kb.query(
            "MATCH (m:EventMention), (h:Hopper {theirs: true}) WHERE m.trigger = 'founded' "
            "CREATE (m)-[:IN_HOPPER]->(h)",
            write=True,
        )
        assert (kb.stats().documents, len(kb.query("documents").rows), kb.check()) == (4, 4, [])
        kb.cluster("strict")
        kb.delete("wire-101")
        kb.reset()
        assert kb.query(theirs) == before
        assert not kb.query("MATCH (n) WHERE n.kbpop_key IS NOT NULL RETURN n").rows
    finally:
        kb.query("MATCH (n {theirs: true}) DETACH DELETE n", write=True)


@pytest.mark.parametrize(
    ("damage", "breach"),
    [
        ("MATCH ()-[r:IN_HOPPER]->() WITH r LIMIT 1 DELETE r", "exactly one hopper"),
        ("MATCH (d:Document {id: 'wire-101'}) DETACH DELETE d", "exactly one document"),
        ("MATCH (m:EventMention) SET m.trigger = 'other'", "slice back"),
        ("MATCH ()-[a:ARGUMENT]->() SET a.role = 'Cook'", "ontology"),
        ("MATCH (h:Hopper) SET h.realis = 'ACTUAL'", "do not follow"),
        ("MATCH ()-[p:PARTICIPANT]->() WITH p LIMIT 1 DELETE p", "do not follow"),
        ("CREATE (:Entity {kbpop_key: 'x', id: 'x'})", "has no mention"),
    ],
)
def test_check_finds_damage(kb, news, damage, breach):
    kb.ingest(news)
    kb.query(damage, write=True)
    assert any(breach in each.description for each in kb.check())


def test_check_exits_non_zero_on_a_breach(kb, news, location, run):
    kb.ingest(news)
    run("query", "MATCH (h:Hopper) DETACH DELETE h", "--write", "--kb", location)
    assert "exactly one hopper" in run("check", "--kb", location, expect=1).stderr
    run("cluster", "--kb", location)
    run("check", "--kb", location)


def test_two_writers_give_one_graph(kb, location):
    documents = invented_news(2, 20)
    for row in kb.query("SHOW CONSTRAINTS YIELD name WHERE name STARTS WITH 'kbpop_'").rows:
        kb.query(f"DROP CONSTRAINT {row['name']}", write=True)

    def ingest(_):
        with KnowledgeBase(location) as own:
            own.ingest(documents)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(ingest, range(2)))
    together = graph(kb)
    kb.reset()
    kb.ingest(documents)
    assert graph(kb) == together


def test_a_newer_schema_is_refused(kb, news, location):
    kb.ingest(news)
    kb.query("MATCH (k:KnowledgeBase) SET k.schema_version = 99", write=True)
    try:
        with pytest.raises(StoreError, match="Upgrade kbpop"):
            KnowledgeBase(location)
    finally:
        kb.reset()


def test_the_routing_scheme_works(location, news):
    with KnowledgeBase(location.replace("bolt", "neo4j", 1)) as kb:
        assert kb.ingest(news).added == kb.stats().documents == 4


@pytest.mark.parametrize("scheme", ["bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc"])
def test_every_scheme_reaches_the_driver(scheme):
    with pytest.raises(StoreError, match="cannot be reached"):
        KnowledgeBase(f"{scheme}://127.0.0.1:{free_port()}")


def test_failed_logins_get_one_line_without_the_password(location, run):
    for arguments, variables, cause in [
        ([location], {"NEO4J_PASSWORD": "hunter2-secret"}, "refused the user name or password"),
        ([location], {"NEO4J_PASSWORD": ""}, "NEO4J_PASSWORD"),
        ([location], {"NEO4J_USERNAME": "nobody"}, "refused the user name or password"),
        ([location], {"NEO4J_DATABASE": "absent"}, "NEO4J_DATABASE"),
        ([location.replace("//", "//neo4j:hunter2-secret@")], {}, "Leave them out"),
        ([f"{location}?password=hunter2-secret"], {}, "not a Neo4j URI"),
        ([f"neo4j://127.0.0.1:{free_port()}"], {}, "Check that it is running"),
        ([f"bolt://127.0.0.1:{free_port()}"], {}, "Check that it is running"),
    ]:
        done = run("stats", "--kb", *arguments, expect=1, **variables)
        assert cause in done.stderr
        assert done.stderr.count("\n") == 1
        assert "hunter2" not in done.stderr + done.stdout


def test_the_password_reaches_no_log(location, news, caplog):
    with caplog.at_level(logging.DEBUG), KnowledgeBase(location) as kb:
        kb.ingest(news)
    assert caplog.text
    assert os.environ["NEO4J_PASSWORD"] not in caplog.text
