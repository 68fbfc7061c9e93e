"""Plain text, and any text that is its own source: the file's own lines, so that their numbers equal grep's."""

import re
from collections.abc import Callable

from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, decode

_COLOUR = re.compile(r"\x1b\[[\d;:]*[mK]")  # in a log; its last letter would stick to the next word


def read(source: Source) -> Extracted:
    return read_with(source, as_lines)


def read_with(source: Source, parse: Callable[[str, bool], Extracted]) -> Extracted:
    """`parse` gets the text and `Source.structured`. A text that it refuses is kept as plain text, with the cause."""
    charset, text = decode(source)
    text = own_lines(text)
    try:
        document = parse(text, source.structured)
    except MemoryError:
        raise
    except Exception as error:
        cause = "past the limit on nesting" if isinstance(error, RecursionError) else str(error)[:300]
        document = as_lines(text, source.structured)._replace(problem=f"read as plain text: {cause}")
    return document._replace(charset=charset)


def as_lines(text: str, structured: bool) -> Extracted:
    document = Extracted("text/plain", 0, text)
    if structured and text:
        from wfind_index.structure.nodes import Lines

        return document._replace(blocks=[Lines(0, len(text))])
    return document


def own_lines(text: str) -> str:
    """With line feeds for line ends, and without a terminal's colour codes."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _COLOUR.sub("", text) if "\x1b" in text else text
