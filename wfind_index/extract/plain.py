"""Plain text, Markdown and source files: the file's own lines and characters."""

from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, decode


def read(source: Source) -> Extracted:
    charset, text = decode(source)
    return Extracted("text/plain", 0, text.replace("\r\n", "\n").replace("\r", "\n"), charset=charset)
