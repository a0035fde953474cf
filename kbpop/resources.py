"""Where the data that ships with kbpop lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries schema/ and cypher/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "schema").is_dir() else _PACKAGE.parent

SCHEMA = _ROOT / "schema"
CYPHER = _ROOT / "cypher"
DEFAULT_MODEL = _PACKAGE / "model"
