"""One suite for both stores."""

import random
from dataclasses import replace

import pytest

import kbpop
from kbpop import Document, InputError, NotFoundError, QueryError
from kbpop.graph import writing
from kbpop.hoppers.presets import PRESETS
from tests.conftest import NEWS
from tests.helpers import graph, invented_news


def test_ingest_fills_the_public_graph(kb):
    report = kb.ingest(NEWS)
    assert (report.added, report.replaced, report.unchanged) == (4, 0, 0)
    rows = kb.query(
        """
        MATCH (d:Document)<-[:IN_DOCUMENT]-(m:EventMention)-[:IN_HOPPER]->(h:Hopper)
        MATCH (m)-[a:ARGUMENT]->(f:EntityMention)-[:REFERS_TO]->(e:Entity)
        WHERE m.type = $type AND a.role = 'Agent'
        RETURN d.id AS id, m.trigger AS trigger, m.sentence AS sentence, m.realis AS realis,
          f.text AS words, e.name AS name, e.type AS type,
          h.earliest AS earliest, h.latest AS latest
        """,
        {"type": "Business.Start-Org"},
    ).rows
    assert rows == [
        {
            "id": "wire-101",
            "trigger": "founded",
            "sentence": "She founded the firm in Leeds in 2009.",
            "realis": "ACTUAL",
            "words": "She",
            "name": "Marta Lindqvist",
            "type": "PER",
            "earliest": "2009-01-01",
            "latest": "2009-12-31",
        }
    ]
    stats = kb.stats()
    assert (stats.documents, stats.mentions, stats.hoppers) == (4, report.mentions, report.hoppers)
    assert kb.check() == []


def test_a_stored_document_reads_back_as_extracted(kb, news, pipeline):
    kb.ingest(news)
    assert list(kb.documents()) == sorted(map(pipeline, news), key=lambda each: each.id)
    assert kb.document(NEWS / ".." / "news" / "ferry.txt").file_name == "ferry.txt"
    assert kb.document("ferry.txt").id == news[0].id


def test_ingesting_again_changes_nothing(kb, news):
    kb.ingest(news)
    before = graph(kb)
    assert kb.ingest(news) == kbpop.IngestReport(unchanged=4)
    assert graph(kb) == before


@pytest.mark.parametrize(
    "change",
    [{"text": "Anna Kowalski died."}, {"date": "2020-01-01"}, {"title": "New"}, {"url": "urn:x"}],
)
def test_a_changed_document_is_replaced(kb, news, change):
    kb.ingest(news)
    news[1] = replace(news[1], **change)
    report = kb.ingest(news)
    assert (report.replaced, report.unchanged) == (1, 3)
    replaced = graph(kb)
    kb.reset()
    kb.ingest(news)
    assert graph(kb) == replaced


@pytest.mark.parametrize("seed", range(3))
def test_any_history_gives_the_graph_of_its_last_state(kb, tmp_path, seed):
    chance = random.Random(seed)
    pool, stored, preset = invented_news(seed, 12), {}, "default"
    for _ in range(6):
        batch = [replace(each, id=f"d{chance.randrange(8)}") for each in chance.sample(pool, 4)]
        batch = {each.id: each for each in batch}
        kb.ingest(batch.values())
        stored |= batch
        kb.delete(stored.pop(chance.choice(sorted(stored))).id)
        if chance.random() < 0.3:
            preset = kb.cluster(chance.choice(sorted(PRESETS))).preset
    with kbpop.KnowledgeBase(tmp_path / "fresh") as fresh:
        fresh.ingest(stored.values(), preset=preset)
        assert graph(kb) == graph(fresh)
    assert kb.check() == []


def test_deleting_everything_leaves_no_orphan(kb, news):
    kb.ingest(news)
    assert kb.delete(each.id for each in news) == 4
    assert not any(graph(kb).values())


def test_deleting_an_unknown_document_deletes_none(kb, news):
    kb.ingest(news)
    with pytest.raises(NotFoundError, match="'nothing'"):
        kb.delete(["wire-101", "nothing"])
    assert kb.stats().documents == 4


@pytest.mark.parametrize("preset", PRESETS)
def test_reclustering_equals_a_fresh_ingest(kb, preset, monkeypatch):
    documents = invented_news(5, 4, sentences=12)
    kb.ingest(documents, preset=preset)
    fresh = graph(kb)
    kb.reset()
    kb.ingest(documents, preset="same-type" if preset == "singletons" else "singletons")
    assert graph(kb) != fresh
    monkeypatch.delattr("kbpop.extract.neural.model.Model.run")
    kb.cluster(preset)
    assert graph(kb) == fresh


def test_later_ingests_keep_the_preset(kb, news):
    kb.ingest(news[1:], preset="singletons")
    kb.ingest(news)
    stats = kb.stats()
    assert (stats.preset, stats.hoppers) == ("singletons", stats.mentions)
    kb.reset()
    assert (kb.stats().documents, kb.stats().preset) == (0, "default")


def test_a_failed_transaction_leaves_the_old_document_whole(kb, news, monkeypatch):
    kb.ingest(news)
    before, statements = graph(kb), writing.statements

    def failing(change, stored):
        yield from statements(change, stored)
        if change.add:
            yield "RETURN no_such_function(1)", {}

    with monkeypatch.context() as patch, pytest.raises(kbpop.StoreError):  # noqa: PT012
        patch.setattr(writing, "statements", failing)
        kb.ingest([replace(news[1], text="Anna Kowalski died.")])
    assert graph(kb) == before


def test_two_documents_with_one_id(kb):
    twins = [Document("a", "He died."), Document("a", "He died."), Document("a", "She resigned.")]
    errors = []
    report = kb.ingest(twins, on_error=errors.append)
    assert (report.added, report.unchanged, len(errors)) == (1, 1, 1)
    assert kb.document("a").text == "He died."
    with pytest.raises(InputError, match="id 'a'"):
        kb.ingest(twins)


def test_odd_text_and_ids_stay_text(kb):
    odd = [
        "'}) DETACH DELETE n //",
        '{"a": 1}',
        "[1, 2]",
        "null",
        "007",
        "a\0b",
        "😀 é",
        "x" * 20_000,
    ]
    kb.ingest(Document(each, f"{each} He was shot.", title=each) for each in odd)
    assert [(each.id, each.title) for each in kb.documents()] == [
        (each, each) for each in sorted(odd)
    ]
    assert kb.check() == []
    assert kb.delete(odd) == len(odd)


def test_a_document_with_no_words_is_stored(kb):
    kb.ingest([Document("empty", ""), Document("blank", " \n")])
    assert (kb.stats().documents, kb.stats().mentions) == (2, 0)


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (d:Document) DETACH DELETE d",
        "MATCH (d:Document) SET d.title = 'x'",
        "CREATE (:Document {kbpop_key: 'x'})",
        "RETURN 1; MATCH (d:Document) DETACH DELETE d",
        "MATCH (d:Document RETURN d",
        "MATCH (d:Document) WHERE d.id = $missing RETURN d.id",
        "no-such-query",
    ],
)
def test_bad_or_writing_queries_are_refused_in_one_line(kb, news, cypher):
    kb.ingest(news)
    before = graph(kb)
    with pytest.raises(QueryError) as refusal:
        kb.query(cypher)
    assert "\n" not in str(refusal.value)
    assert graph(kb) == before


def test_results_are_plain_values(kb, news):
    kb.ingest(news)
    result = kb.query(
        "UNWIND [1, 2] AS n RETURN sum(n) AS total, date('2020-01-02') AS day, [1.5] AS l"
    )
    assert result.rows == [{"total": 3, "day": "2020-01-02", "l": [1.5]}]
    assert type(result.rows[0]["total"]) is int
    assert kb.query("MATCH (d:Document) WHERE d.id = '' RETURN d.id AS id") == kbpop.Result(
        ["id"], []
    )
