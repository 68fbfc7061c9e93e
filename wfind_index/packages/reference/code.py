"""One file of source code, with the text of its definitions' signatures and comments."""

import re
from collections.abc import Iterator, Sequence
from inspect import cleandoc
from typing import NamedTuple

from tree_sitter import Node

from wfind_index.extract.code.definitions import Definition, parse
from wfind_index.extract.code.languages import BY_SUFFIX
from wfind_index.extract.suffixes import suffix_of
from wfind_index.packages.files import Files, text_of
from wfind_index.packages.reference.symbols import Symbol

LONGEST_VALUE = 300  # characters of a variable's signature

_BREAK_AT_BRACKET = re.compile(r"(?<=[(\[<])\s*\n\s*|,?\s*\n\s*(?=[)\]>])")
_BREAK = re.compile(r"\s*\n\s*")
_BLOCK_COMMENT = re.compile(r"/\*\*(.*?)\*+/", re.DOTALL)
_DIRECTIVE = re.compile(
    r"(?://|#|/\*)[\s/]*(?:eslint|@ts-|prettier|biome|<reference|noqa|type:|pragma|fmt:|[-=/#*]{4})"
)


class Nested(NamedTuple):
    name: str  # without those of what it is in
    definition: Definition
    inside: list["Nested"]


class Code:
    def __init__(self, path: str, files: Files) -> None:
        """A file that does not parse is noted, and gives as much as can be made out."""
        self.path, self._language = path, BY_SUFFIX[suffix_of(path)]
        self.text = text_of(files.read(path) or b"")
        parsed = parse(self.text, self._language, every_value=True)
        self.root, self.definitions = parsed.root, _nested(parsed.definitions)
        if line := parsed.bad_line:
            files.note(path, f"line {line} does not parse, so some names may be missing")

    def symbol(self, name: str, node: Node) -> Symbol:
        return Symbol(name, self.path, node.start_point.row + 1, self._language.name)

    def comment(self, definition: Definition) -> str:
        return comment_text(self.text[definition.start : definition.code_start])


def _nested(definitions: Sequence[Definition]) -> list[Nested]:
    top: list[Nested] = []
    within: list[Nested] = []
    for one in definitions:
        del within[one.depth - 1 :]
        name = one.name.removeprefix(f"{within[-1].definition.name}.") if within else one.name
        (within[-1].inside if within else top).append(nested := Nested(name, one, []))
        within.append(nested)
    return top


def comment_text(written: str) -> str:
    """The last /** comment, or else the lines of plain ones, without their marks."""
    if blocks := _BLOCK_COMMENT.findall(written):
        return cleandoc(re.sub(r"\n[ \t]*\* ?", "\n", blocks[-1])).strip()
    lines = [line for line in map(str.strip, written.splitlines()) if not _DIRECTIVE.match(line)]
    return cleandoc("\n" + "\n".join(re.sub(r"^(?:#:?|//+|/?\*+/?)|\*/$", "", line) for line in lines)).strip()


def words(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> str:
    return words(node.child_by_field_name(name))


def descendants(node: Node, *kinds: str) -> Iterator[Node]:
    """The outermost of these kinds."""
    for child in node.named_children:
        if child.type in kinds:
            yield child
        else:
            yield from descendants(child, *kinds)


def signature(node: Node, end: int, without: Sequence[tuple[int, int, str]] = ()) -> str:
    """A node up to a byte, on one line and with no comments. Other spans of bytes may be replaced too."""
    data = (node.text or b"")[: end - node.start_byte]
    cuts = list(without)
    if b"#" in data or b"/" in data:
        heads = [child for child in node.named_children if child.start_byte < end]
        comments = (one for head in heads for one in ([head] if head.is_extra else descendants(head, "comment")))
        cuts += [(one.start_byte, one.end_byte, "") for one in comments if one.type == "comment"]
    parts, done = [], node.start_byte
    for start, stop, replacement in sorted(cuts):
        if start >= done:
            parts += [data[done - node.start_byte : start - node.start_byte], replacement.encode()]
            done = stop
    text = b"".join([*parts, data[done - node.start_byte :]]).decode(errors="replace")
    return _BREAK.sub(" ", _BREAK_AT_BRACKET.sub("", text)).strip()


def shortened(value: str) -> str:
    return value if len(value) <= LONGEST_VALUE else f"{value[:LONGEST_VALUE]} …"
