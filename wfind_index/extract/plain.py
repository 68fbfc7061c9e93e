"""Plain text, Markdown and source files: the file's own lines and characters, so that line numbers equal grep's."""

import re

from wfind_index.extract import sniff
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, decode

_COLOUR = re.compile(r"\x1b\[[\d;:]*[mK]")  # in a log; its last letter would stick to the next word


def read(source: Source) -> Extracted:
    charset, text = decode(source)
    text = own_lines(text)
    if sniff.is_markdown(text):
        from wfind_index.extract.markdown.reader import read_markdown

        return read_markdown(text, source.structured)._replace(charset=charset)
    document = Extracted("text/plain", 0, text, charset=charset)
    if source.structured and text:
        from wfind_index.structure.nodes import Lines

        return document._replace(blocks=[Lines(0, len(text))])
    return document


def own_lines(text: str) -> str:
    """With line feeds for line ends, and without a terminal's colour codes."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _COLOUR.sub("", text) if "\x1b" in text else text
