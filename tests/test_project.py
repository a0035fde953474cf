"""The docs, the wheel and the container files."""

import os
import re
import subprocess
import sys
import zipfile

import yaml

import kbpop
from kbpop.cli.options import PRESET_HELP
from kbpop.hoppers.presets import PRESETS
from kbpop.ontology import standard_ontology
from kbpop.resources import SCHEMA
from tests.conftest import NEWS, ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def test_the_command_reference_is_current():
    generated = subprocess.check_output(
        [sys.executable, ROOT / "scripts/cli_reference.py"], text=True
    )
    assert page("cli") == generated
    assert generated.count("Example: kbpop") == generated.count("Usage: kbpop") == 11


def test_every_public_name_is_documented():
    methods = [name for name in vars(kbpop.KnowledgeBase) if not name.startswith("_")]
    assert [name for name in (*kbpop.__all__, *methods) if name not in page("api")] == []
    assert all(getattr(kbpop, name).__doc__ for name in kbpop.__all__)
    assert all(name in PRESET_HELP and f"`{name}`" in page("hoppers") for name in PRESETS)
    assert all(name in page("formats") for name in standard_ontology().subtypes)
    properties = re.findall(
        r"(\w+) (?:STRING|INT64|DOUBLE|BOOLEAN)", (SCHEMA / "embedded.cypher").read_text()
    )
    assert [name for name in properties if f"`{name}`" not in page("graph")] == []


def test_the_examples_in_the_docs_run(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script = "\n".join(re.findall(r"```python\n(.*?)```", page("api"), re.DOTALL))
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "Person John Smith" in printed
    with kbpop.KnowledgeBase(tmp_path / "kb") as kb:
        queries = re.findall(r"```cypher\n(.*?)```", page("graph"), re.DOTALL)
        assert queries
        assert all(kb.query(each).rows for each in queries)


def test_the_wheel_runs_the_main_job_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    script = "import kbpop.cli, kbpop.resources; print(kbpop.resources.SCHEMA); kbpop.cli.main()"
    printed = subprocess.check_output(
        [sys.executable, "-c", script, "ingest", NEWS, "--show", "--kb", "kb"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        text=True,
    )
    assert printed.startswith(str(tmp_path / "site"))
    assert "Justice.Arrest-Jail" in printed


def test_the_container_files_agree_with_the_project():
    services = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]
    build = services["kbpop"]["build"]
    context = (ROOT / "docker" / build["context"]).resolve()
    copies = re.findall(
        r"^COPY (?!--from)(.*) \S+$", (context / build["dockerfile"]).read_text(), re.M
    )
    copied = {name for line in copies for name in line.split()}
    assert copied >= {"kbpop", "schema", "cypher", "pyproject.toml", "README.md", "LICENSE"}
    assert all((context / name).exists() for name in copied)
    assert services["kbpop"]["environment"]["KBPOP_KB"] == "bolt://neo4j:7687"
    assert all(port.startswith("127.0.0.1:") for port in services["neo4j"]["ports"])
    assert "${NEO4J_PASSWORD:?" in services["neo4j"]["environment"]["NEO4J_AUTH"]
