"""The log is the truth, and the graph follows it."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from kbpop import KnowledgeBase, QueryError, StoreError
from kbpop.graph import embedded_store
from kbpop.graph.embedded_store import GRAPH, LOG
from tests.conftest import NEWS
from tests.helpers import graph


@pytest.fixture
def location(tmp_path):
    return tmp_path / "kb"


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b"x" * path.stat().st_size),
    ],
)
def test_a_damaged_graph_is_rebuilt(kb, location, news, damage):
    kb.ingest(news, preset="strict")
    kb.delete("wire-102")
    before = graph(kb)
    kb.close()
    damage(location / GRAPH)
    assert graph(kb) == before
    assert kb.stats().preset == "strict"


def test_an_older_graph_catches_up(kb, location, news, tmp_path):
    kb.ingest(news[:2])
    shutil.copy(location / GRAPH, tmp_path / "old")
    kb.ingest(news[2:])
    kb.delete(news[0].id)
    before = graph(kb)
    kb.close()
    shutil.copy(tmp_path / "old", location / GRAPH)
    assert graph(kb) == before


@pytest.mark.parametrize(("logged", "documents"), [(False, 1), (True, 4)])
def test_a_kill_inside_a_commit_loses_nothing_logged(kb, location, news, logged, documents):
    kb.ingest(news[:1])
    script = f"""
import os, kbpop
from kbpop.graph.log import Log
append = Log.append
def dying(log, change):
    if {logged} or not change.add:
        append(log, change)
    if change.add:
        os._exit(9)
Log.append = dying
kbpop.KnowledgeBase({str(location)!r}).ingest({str(NEWS)!r})
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert (kb.stats().documents, kb.check()) == (documents, [])
    assert kb.ingest(news).unchanged == documents


def test_readers_share_the_folder_and_keep_a_writer_out(kb, location, news, monkeypatch):
    monkeypatch.setattr(embedded_store, "_WAIT_SECONDS", 0.1)
    kb.ingest(news)
    assert kb.stats().documents == 4
    with KnowledgeBase(location) as other:
        assert other.stats().documents == 4
        with pytest.raises(StoreError, match="in use"):
            other.delete("wire-101")
        kb.close()
        assert other.delete("wire-101") == 1


def test_a_query_during_an_ingest_cannot_write(kb, news):
    kb.ingest(news[:1])

    def meddle(_):
        with pytest.raises(QueryError):
            kb.query("MATCH (d:Document) DETACH DELETE d")

    kb.ingest(news, on_progress=meddle)
    assert kb.stats().documents == 4


def test_reading_makes_no_folder(kb, location):
    with pytest.raises(StoreError, match="no knowledge base"):
        kb.stats()
    assert not location.exists()


def test_reset_keeps_other_files_and_no_text(kb, location, news):
    kb.ingest(news)
    (location / "notes.txt").write_text("mine")
    (location / f"{GRAPH}.backup").write_text("mine")
    kb.reset()
    assert (location / "notes.txt").exists()
    assert (location / f"{GRAPH}.backup").exists()
    assert not any(b"wire-101" in path.read_bytes() for path in location.iterdir())


def test_a_newer_log_is_refused_untouched(kb, location, news):
    kb.ingest(news)
    with closing(sqlite3.connect(location / LOG)) as log:
        log.execute("PRAGMA user_version = 99")
    before = {name: (location / name).read_bytes() for name in (LOG, GRAPH)}
    with pytest.raises(StoreError, match="Upgrade kbpop"):
        kb.ingest(news)
    assert before == {name: (location / name).read_bytes() for name in (LOG, GRAPH)}


def test_a_graph_whose_log_is_lost_is_not_overwritten(kb, location, news):
    kb.ingest(news)
    (location / LOG).unlink()
    with pytest.raises(StoreError, match="Restore"):
        kb.ingest(news[:1])
    assert (location / GRAPH).exists()


def test_queries_touch_no_file(kb, news, tmp_path):
    kb.ingest(news)
    source, target = tmp_path / "private.csv", tmp_path / "out.csv"
    source.write_text("a,b\n1,2\n")
    for cypher in (
        f"LOAD FROM '{source}' RETURN *",
        f"UNWIND [1] AS n load /* */ from '{source}' RETURN *",
        f"CALL read_csv_serial('{source}') RETURN *",
        f"COPY (MATCH (d:Document) RETURN d.id) TO '{target}'",
        f"PROFILE COPY (MATCH (d:Document) RETURN d.id) TO '{target}'",
        f"EXPORT DATABASE '{target}'",
    ):
        with pytest.raises(QueryError, match="read-only query"):
            kb.query(cypher)
    assert not target.exists()
    assert kb.query("RETURN 'LOAD FROM x; CALL y' AS call // COPY\n;").rows
    with pytest.raises(QueryError, match="use Neo4j"):
        kb.query("MATCH (n) DELETE n", write=True)
