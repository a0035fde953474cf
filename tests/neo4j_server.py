"""A real Neo4j on loopback, run from its makers' jars.

`python -m tests.neo4j_server` keeps one running, for benchmarks or to try kbpop on.
"""

import os
import re
import shutil
import socket
import subprocess
import tarfile
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import neo4j

VERSION = "5.26.30"
PASSWORD = "a-test-password"

_MAVEN = "3.9.9"
_MAVEN_URL = (
    "https://repo.maven.apache.org/maven2/org/apache/maven/apache-maven/"
    f"{_MAVEN}/apache-maven-{_MAVEN}-bin.tar.gz"
)
_POM = f"""<project><modelVersion>4.0.0</modelVersion>
<groupId>kbpop</groupId><artifactId>test-server</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version>
</dependency></dependencies></project>"""


def has_java():
    if not shutil.which("java"):
        return False
    banner = subprocess.run(["java", "-version"], capture_output=True, text=True).stderr
    major = re.search(r'version "(\d+)', banner)
    return bool(major) and int(major[1]) >= 17


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _maven(folder):
    if installed := shutil.which("mvn"):
        return installed
    with urllib.request.urlopen(_MAVEN_URL) as download:
        (folder / "maven.tar.gz").write_bytes(download.read())
    with tarfile.open(folder / "maven.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder / f"apache-maven-{_MAVEN}" / "bin" / "mvn"


def _jars():
    jars = Path.home() / ".cache" / "kbpop" / f"neo4j-{VERSION}"
    if not jars.exists():
        jars.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=jars.parent) as name:
            folder = Path(name)
            (folder / "pom.xml").write_text(_POM)
            fetch = ["-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=lib"]
            subprocess.run([_maven(folder), *fetch], cwd=folder, check=True)
            (folder / "lib").rename(jars)
    return jars


@contextmanager
def running_server():
    """Gives the URI of an empty server whose user `neo4j` has PASSWORD."""
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "neo4j.conf").write_text(
            "server.bolt.enabled=true\n"
            f"server.bolt.listen_address=127.0.0.1:{port}\n"
            f"server.bolt.advertised_address=127.0.0.1:{port}\n"
            "server.http.enabled=false\n"
            "server.memory.pagecache.size=512m\n"
            "dbms.security.auth_enabled=true\n"
            "dbms.usage_report.enabled=false\n"
        )
        opens = [
            f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")
        ]
        command = ["java", "-Xmx2g", *opens, "-cp", f"{_jars()}{os.sep}*"]
        command += [
            "org.neo4j.server.CommunityEntryPoint",
            f"--home-dir={home}",
            f"--config-dir={home}",
        ]
        with (home / "output").open("w") as output:
            server = subprocess.Popen([*command, "--console-mode"], stdout=output, stderr=output)
        try:
            uri = f"bolt://127.0.0.1:{port}"
            _wait_until_started(server, home / "output")
            with neo4j.GraphDatabase.driver(uri, auth=("neo4j", "neo4j")) as driver:
                change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
                driver.execute_query(change, new=PASSWORD, database_="system")
            yield uri
        finally:
            server.kill()
            server.wait()


def _wait_until_started(server, output):
    deadline = time.monotonic() + 240
    while "Started." not in output.read_text():
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"Neo4j did not start:\n{output.read_text()}")
        time.sleep(0.2)


if __name__ == "__main__":
    with running_server() as address:
        print(f"KBPOP_KB={address} NEO4J_PASSWORD={PASSWORD}", flush=True)
        while True:
            time.sleep(60)
