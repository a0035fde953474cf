"""The errors that kbpop raises. Each message is one line that gives the cause and the remedy."""


class KbpopError(Exception):
    """The base of every error that kbpop raises on purpose."""


class InputError(KbpopError):
    """A file, document or option cannot be used as given."""


class ModelError(KbpopError):
    """A model or a training checkpoint is missing or damaged."""


class StoreError(KbpopError):
    """The knowledge base cannot be opened, reached or written."""


class QueryError(StoreError):
    """A Cypher query is malformed or not allowed."""


class NotFoundError(StoreError):
    """The knowledge base has no such document."""
