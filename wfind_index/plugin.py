"""The names that a format plug-in needs. They stay here wherever their code moves; docs/formats.md describes them."""

from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.registry import Format
from wfind_index.extract.source import Source, Unreadable, decode
from wfind_index.structure import nodes

__all__ = ["Extracted", "Format", "Link", "Source", "Unreadable", "decode", "nodes"]
