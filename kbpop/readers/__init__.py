"""Readers: files and folders in, documents out."""

from kbpop.readers.files import Annotations, ErrorHandler, read_documents

__all__ = ["Annotations", "ErrorHandler", "read_documents"]
