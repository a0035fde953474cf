import csv
import io
import json
import subprocess
import sys

import psutil
import pytest

from tests.conftest import NEWS
from tests.helpers import invented_news


def test_a_session(run, location, tmp_path):
    def kbpop(*arguments, **options):
        return run(*arguments, KBPOP_KB=location, **options).stdout

    printed = run("ingest", NEWS, "--show", "--kb", location).stdout
    assert "Person: Daniel Okafor" in printed
    assert "4 documents added, 0 replaced, 0 unchanged" in printed
    assert "0 documents added, 1 replaced, 3 unchanged" in kbpop(
        "ingest", NEWS, "--date", "2024-03-06"
    )
    assert "Police [arrested h" in kbpop("show", NEWS / "ferry.txt")

    cypher = "MATCH (d:Document) WHERE d.date = $day RETURN d.title AS title, $n + 1 AS n"
    answer = kbpop(
        "query", cypher, "--format", "json", "--param", "day=2024-03-14", "--param", "n=1"
    )
    assert json.loads(answer) == [{"title": "Depot bombed", "n": 2}]
    rows = csv.DictReader(io.StringIO(kbpop("query", "documents", "--format", "csv")))
    assert [row["id"] for row in rows][1:] == ["wire-101", "wire-102", "wire-103"]
    assert "Justice.Convict" in kbpop("query", "timeline", "--param", "name=Okafor")

    assert "sem:Event" in kbpop("export")
    kbpop("export", "--format", "kb-json", "-o", "out")
    assert json.loads((tmp_path / "out").read_text())["hoppers"]
    assert "by the preset strict" in kbpop("cluster", "--preset", "strict")
    assert kbpop("delete", "wire-101", NEWS / "ferry.txt") == "2 documents deleted\n"
    kbpop("check")
    kbpop("reset", stdin="n\n", expect=1)
    assert json.loads(kbpop("stats", "--format", "json"))["documents"] == 2
    kbpop("reset", stdin="y\n")
    assert json.loads(kbpop("stats", "--format", "json"))["documents"] == 0


def test_extract_needs_no_store_and_reads_no_gold(run, tmp_path):
    printed = run("extract", NEWS / "wire.jsonl", "--format", "jsonl").stdout
    assert not list(tmp_path.iterdir())
    records = [json.loads(line) for line in printed.splitlines()]
    for record in records:
        record["events"] = [record["events"][0] | {"hopper": "x", "arguments": []}]
        record["sentences"] = [[0, 1]]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert run("extract", "gold.jsonl", "--format", "jsonl").stdout == printed

    given = run("extract", "gold.jsonl", "--format", "jsonl", "--given-mentions").stdout
    for line, record in zip(given.splitlines(), records, strict=True):
        ((event,), (gold,)) = json.loads(line)["events"], record["events"]
        assert (event["start"], event["type"], event["hopper"]) == (
            gold["start"],
            gold["type"],
            "h1",
        )
        assert event["arguments"]


def test_a_malformed_line_fails_the_run_and_loses_nothing_else(run, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "He died."}\n{oops\n{"text": "She resigned."}\n')
    done = run("ingest", "a.jsonl", expect=1)
    assert done.stderr.startswith("Error: a.jsonl, line 2: ")
    assert done.stderr.count("\n") == 1
    assert "2 documents added" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ingest", "absent.txt"], "absent.txt does not exist"),
        (["ingest", NEWS, "--date", "soon"], "YYYY-MM-DD"),
        (["ingest", NEWS, "--preset", "best"], "Choose one of default"),
        (["ingest", NEWS, "--model", "absent"], "kbpop train"),
        (["ingest", NEWS, "--kb", "localhost:7687"], "bolt://HOST:PORT"),
        (["ingest", NEWS, "--kb", "http://127.0.0.1:1"], "not a Neo4j URI"),
        (["ingest", NEWS, "--kb", NEWS / "ferry.txt"], "is a folder"),
        (["ingest", NEWS, "--kb", ""], "is empty"),
        (["extract", "."], "No documents"),
        (["extract", NEWS / "wire.jsonl", "--given-mentions", "--date", "x"], "not a date"),
        (["stats"], "no knowledge base"),
        (["export", "-o", "out.ttl"], "no knowledge base"),
        (["query", "events", "--param", "type"], "NAME=VALUE"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(run, tmp_path, arguments, cause):
    done = run(*arguments, expect=1)
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_a_document_cannot_drive_the_terminal_or_a_spreadsheet(run, tmp_path):
    record = {"id": "\x1b]0;x\x07", "title": "=1+1", "text": "\x9b2J [red]He\x1b[0m died."}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    printed = run("ingest", "a.jsonl", "--show").stdout + run("show", record["id"]).stdout
    printed += run("query", "events").stdout
    assert "[red]" in printed
    assert not set(printed) & set("\x1b\x07\x9b")
    assert "'=1+1" in run("query", "documents", "--format", "csv").stdout


def test_help_imports_nothing_heavy():
    script = "import sys, kbpop.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "kbpop.cli.train" in loaded
    assert not {"numpy", "onnxruntime", "neo4j", "ladybug", "torch"} & set(loaded)


def test_workers_end_with_a_killed_command(tmp_path):
    lines = (json.dumps({"text": each.text}) for each in invented_news(0, 3000))
    (tmp_path / "many.jsonl").write_text("\n".join(lines))
    arguments = ["extract", tmp_path / "many.jsonl", "--workers", "2"]
    with psutil.Popen(
        [sys.executable, "-m", "kbpop", *arguments], stdout=subprocess.PIPE
    ) as command:
        command.stdout.readline()
        workers = command.children()
        command.kill()
        # The workers share the pipe, which therefore ends only when they all have.
        command.communicate(timeout=60)
    assert len(workers) >= 2
