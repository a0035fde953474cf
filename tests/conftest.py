import os
import subprocess
import sys
from pathlib import Path

import pytest

import kbpop
from tests import neo4j_server

ROOT = Path(__file__).parent.parent
NEWS = ROOT / "examples" / "news"

_NO_NEO4J = "Neo4j was not tested: that needs Java 17 or later, or a server in KBPOP_TEST_NEO4J."


@pytest.fixture(scope="session")
def neo4j_uri():
    if uri := os.environ.get("KBPOP_TEST_NEO4J"):
        yield uri
    elif neo4j_server.has_java():
        with neo4j_server.running_server() as uri, pytest.MonkeyPatch.context() as patch:
            patch.setenv("NEO4J_USERNAME", "neo4j")
            patch.setenv("NEO4J_PASSWORD", neo4j_server.PASSWORD)
            patch.delenv("NEO4J_DATABASE", raising=False)
            yield uri
    elif os.environ.get("KBPOP_TEST_REQUIRE_NEO4J"):
        pytest.fail(_NO_NEO4J)
    else:
        pytest.skip(_NO_NEO4J)


def pytest_terminal_summary(terminalreporter):
    if any(_NO_NEO4J in str(each.longrepr) for each in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(_NO_NEO4J, yellow=True)


@pytest.fixture
def empty_neo4j(neo4j_uri):
    with kbpop.KnowledgeBase(neo4j_uri) as kb:
        kb.reset()
    return neo4j_uri


@pytest.fixture(params=["embedded", "neo4j"])
def location(request, tmp_path):
    if request.param == "neo4j":
        return request.getfixturevalue("empty_neo4j")
    return str(tmp_path / "kb")


@pytest.fixture
def kb(location):
    with kbpop.KnowledgeBase(location) as opened:
        yield opened


@pytest.fixture(scope="session")
def pipeline():
    return kbpop.Pipeline()


@pytest.fixture
def news():
    return list(kbpop.read_documents(NEWS))


@pytest.fixture
def run(tmp_path):
    """Runs the real command in an empty folder."""

    def run(*arguments, expect=0, stdin="", **variables):
        environment = {name: value for name, value in os.environ.items() if name != "KBPOP_KB"}
        done = subprocess.run(
            [sys.executable, "-m", "kbpop", *map(str, arguments)],
            cwd=tmp_path,
            env=environment | variables,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == expect, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
