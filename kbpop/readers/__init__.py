"""Readers: files and folders in, documents out."""

from kbpop.readers.files import ErrorHandler, read_documents

__all__ = ["ErrorHandler", "read_documents"]
