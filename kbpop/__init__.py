"""Builds a knowledge base of events from English documents."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kbpop.document import Argument, Compatibility, Document, Mention
    from kbpop.errors import (
        InputError,
        KbpopError,
        ModelError,
        NotFoundError,
        QueryError,
        StoreError,
    )
    from kbpop.export import export_documents
    from kbpop.export.document_format import to_record
    from kbpop.graph.checks import Breach
    from kbpop.graph.ingest import IngestReport
    from kbpop.graph.knowledge_base import KnowledgeBase, Stats
    from kbpop.graph.statements import named_queries
    from kbpop.graph.store import Result
    from kbpop.pipeline import Pipeline
    from kbpop.readers import read_documents

__version__ = "0.1.0"

__all__ = [
    "Argument",
    "Breach",
    "Compatibility",
    "Document",
    "IngestReport",
    "InputError",
    "KbpopError",
    "KnowledgeBase",
    "Mention",
    "ModelError",
    "NotFoundError",
    "Pipeline",
    "QueryError",
    "Result",
    "Stats",
    "StoreError",
    "export_documents",
    "named_queries",
    "read_documents",
    "to_record",
]

# Cheapest first: a name is imported on first use, so that the command starts quickly.
_MODULES = (
    "errors",
    "document",
    "export",
    "export.document_format",
    "graph.store",
    "graph.statements",
    "readers",
    "pipeline",
    "graph.knowledge_base",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'kbpop' has no attribute {name!r}")
        modules = (import_module(f"kbpop.{module}") for module in _MODULES)
        return next(vars(module)[name] for module in modules if name in vars(module))
