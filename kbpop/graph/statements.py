"""The Cypher that ships in cypher/ and schema/."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from kbpop.errors import QueryError
from kbpop.resources import CYPHER, SCHEMA

_PARAMETER = re.compile(r'^// \$(\w+)(?: = ("[^"]*"|\d+))?: (.*)$', re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    default: str | int | None
    """None where the caller must give a value."""
    description: str

    @property
    def help(self) -> str:
        if self.default is None:
            return f"{self.description} (required)"
        return f"{self.description} (default {self.default})" if self.default else self.description


@dataclass(frozen=True)
class NamedQuery:
    """A .cypher file whose opening comments describe it and its parameters."""

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    cypher: str

    def bind(self, given: Mapping[str, object]) -> dict[str, object]:
        """The given values, each as its parameter's type, and the defaults of the rest."""
        names = [parameter.name for parameter in self.parameters]
        for name in given.keys() - names:
            raise QueryError(
                f"The query {self.name} has no parameter {name!r}. "
                f"It takes {', '.join(names) or 'none'}."
            )
        bound: dict[str, object] = {}
        for parameter in self.parameters:
            value = given.get(parameter.name, parameter.default)
            if value is None:
                raise QueryError(
                    f"The query {self.name} needs {parameter.description}. "
                    f"Add --param {parameter.name}=..."
                )
            is_count = isinstance(parameter.default, int)
            if is_count and not str(value).isdecimal():
                raise QueryError(f"{parameter.name} is {value!r}. Give a whole number.")
            bound[parameter.name] = int(str(value)) if is_count else str(value)
        return bound


@cache
def statement(name: str) -> str:
    return (CYPHER / "store" / f"{name}.cypher").read_text(encoding="utf-8")


def schema_statements(store: str) -> list[str]:
    text = (SCHEMA / f"{store}.cypher").read_text(encoding="utf-8")
    return [part.strip() for part in text.split(";") if part.strip()]


def named_queries() -> dict[str, NamedQuery]:
    """The queries that `KnowledgeBase.query` runs by name."""
    return dict(_described("queries"))


def checks() -> list[NamedQuery]:
    """Queries for the ids of nodes that break an invariant."""
    return list(_described("checks").values())


@cache
def _described(folder: str) -> dict[str, NamedQuery]:
    queries = {}
    for path in sorted((CYPHER / folder).glob("*.cypher"), key=lambda path: path.stem):
        text = path.read_text(encoding="utf-8")
        parameters = tuple(
            Parameter(name, json.loads(default or "null"), description)
            for name, default, description in _PARAMETER.findall(text)
        )
        description = text.partition("\n")[0].removeprefix("// ")
        queries[path.stem] = NamedQuery(path.stem, description, parameters, text)
    return queries
