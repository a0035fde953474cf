"""How an export names a document."""

from kbpop.document import Document, content_id


def public_id(document: Document) -> str:
    """The document's id or, where that is a local path, the file's name and a hash of the path."""
    return f"{document.file_name}#{content_id(document.id)}" if document.file_name else document.id
