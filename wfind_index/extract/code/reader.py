"""What is stored of a file of source code: a section and an anchor for each definition."""

from collections.abc import Iterable

from wfind_index.extract.code.definitions import Definition, parse
from wfind_index.extract.code.languages import BY_SUFFIX, Language
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, Unreadable
from wfind_index.extract.suffixes import file_name, suffix_of
from wfind_index.extract.text import plain
from wfind_index.structure import nodes
from wfind_index.structure.anchors import Anchors

MAX_PARSED = 10_000_000  # characters; the parser's tree takes some fifty times as many bytes
_MINIFIED = 300  # characters in an average line


def read(source: Source) -> Extracted:
    language = BY_SUFFIX[suffix_of(file_name(source.url))]
    return plain.read_with(source, lambda text, structured: _outlined(text, language, structured))


def _outlined(text: str, language: Language, structured: bool) -> Extracted:
    blocks = [nodes.CodeBlock(0, len(text), language=language.name)] if structured and text else ()
    document = Extracted("text/plain", 0, text, blocks=blocks)
    if len(text) > _MINIFIED * (text.count("\n") + 1):
        return document
    if len(text) > MAX_PARSED:
        raise Unreadable(f"past the limit of {MAX_PARSED:,} characters of code")
    definitions, bad_line, _ = parse(text, language)
    anchors, terms = Anchors(), []
    for one in _with_overloads_joined(definitions):
        start = _with_indent(text, one.start)
        anchors.add(one.name, start)
        terms.append((one.depth, start, one.name_end, one.end))
    problem = f"some definitions may have no section: line {bad_line} does not parse as {language.name}"
    return document._replace(anchors=anchors.in_order(), definitions=terms, problem=problem if bad_line else "")


def _with_overloads_joined(definitions: Iterable[Definition]) -> list[Definition]:
    joined: list[Definition] = []
    for one in definitions:
        if joined and joined[-1].name == one.name:
            joined[-1] = joined[-1]._replace(end=one.end)
        else:
            joined.append(one)
    return joined


def _with_indent(text: str, start: int) -> int:
    line = start
    while line and text[line - 1] in " \t":
        line -= 1
    return line if not line or text[line - 1] == "\n" else start
