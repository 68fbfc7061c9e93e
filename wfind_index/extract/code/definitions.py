"""The definitions in a text of source code. Nothing is imported or run."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

import tree_sitter
from tree_sitter import Node

from wfind_index.extract.code.languages import Language
from wfind_index.extract.text.offsets import character_offsets

_NAME = re.compile(r"[\w$#@./:-]+")
_TYPE_PARAMETERS = re.compile(r"\[[A-Z*].*", re.DOTALL)
_EXPORT_PREFIX = re.compile(r"\A(?:module\.)?exports\.|(?<=\.)prototype\.")
_FEW_LINES = 3
_AROUND_MODULE = ("call_expression", "arguments", "member_expression", "parenthesized_expression", "unary_expression")
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function", "class", "lambda")


class Definition(NamedTuple):
    """Offsets count characters."""

    name: str  # with the names of those that it is in: Gear.shift
    node: Node
    depth: int  # from 1
    start: int  # of the comment above it, if it has one
    code_start: int  # after that comment, and before decorators or `export`
    name_end: int
    body_start: int  # where its signature ends; `end` if it has no body
    end: int


class Parsed(NamedTuple):
    definitions: list[Definition]  # in order; each overload is one
    bad_line: int  # where the first stretch that the grammar does not take begins, from 1; else 0
    root: Node


def parse(text: str, language: Language, every_value: bool = False) -> Parsed:
    """With `every_value`, any variable or property with a name is a definition, not only one that stands out."""
    root, offset = syntax_tree(text, language)
    found = _Finder(text.encode(errors="replace"), language, every_value).within(root, "", 1)
    return Parsed([Definition(*one[:3], *map(offset, one[3:])) for one in found], _bad_line(root, language), root)


def _as_grammars_take_it(data: bytes) -> bytes:
    """TypeScript's grammar lacks two kinds of export, and needs a ; between generic calls. No offset changes."""
    data = re.sub(rb"(?<=[\w>\]])\n (?= *<\w[^\n]*>\([^\n]*\): )", b"\n;", data)
    data = data.replace(b"\nexport type * ", b"\nexport      * ")
    return re.sub(rb"\nexport default function (?=[(<][^\n]*\): )", b"\nexport function default ", data)


def syntax_tree(text: str, language: Language) -> tuple[Node, Callable[[int], int]]:
    """Its root, and what turns its offsets into the text's."""
    data = text.encode(errors="replace")
    tree = tree_sitter.Parser(_grammar(language.grammar)).parse(_as_grammars_take_it(data))
    return tree.root_node, character_offsets(data)


@cache
def _grammar(name: str) -> tree_sitter.Language:
    module, _, function = name.partition(":")
    return tree_sitter.Language(getattr(import_module(module), function)())


def _bad_line(root: Node, language: Language) -> int:
    faulty = [root] if root.has_error else []
    while faulty:
        node = faulty.pop()
        is_large = node.end_point.row - node.start_point.row >= _FEW_LINES or node.parent in (root, None)
        inner = [child for child in reversed(node.children) if child.has_error]
        if (node.is_error and is_large) or (not language.lags and (node.is_error or not inner)):
            return node.start_point.row + 1
        faulty += inner
    return 0


class _Finder:
    """Its offsets count bytes."""

    def __init__(self, data: bytes, language: Language, every_value: bool) -> None:
        self._data, self._language, self._every_value = data, language, every_value

    def within(self, holder: Node, prefix: str, depth: int) -> Iterator[Definition]:
        children = holder.named_children
        while children and children[0].type == holder.type:  # a | b | c nests as deep as it is long
            children = children[0].named_children + children[1:]
        # Python's grammar leaves the comment on a block's first statement outside the block.
        above = holder.prev_named_sibling if holder.type == "block" else None
        while above and above.type == "comment":
            children, above = [above, *children], above.prev_named_sibling
        for place, child in enumerate(children):
            if child.type not in ("comment", "decorator"):
                yield from self._statement(child, self._surroundings(children, place), prefix, depth)

    def _surroundings(self, siblings: list[Node], place: int) -> tuple[int, int, int]:
        """Where a statement's comment and its code begin, and its end, with any docstring that follows a value."""
        node, first = siblings[place], place
        while first and siblings[first - 1].type == "decorator":
            first -= 1
        start = code_start = siblings[first].start_byte
        while first and self._is_comment_on(siblings[first - 1], start, start == code_start):
            first -= 1
            start = siblings[first].start_byte
        after = siblings[place + 1] if place + 1 < len(siblings) else node
        is_described = node.type == after.type == "expression_statement" and after.children[0].type == "string"
        return start, code_start, after.end_byte if is_described else node.end_byte

    def _is_comment_on(self, comment: Node, start: int, nearest: bool) -> bool:
        """It begins its line and stands right above; only a /** comment may keep a blank line's distance."""
        if comment.type != "comment":
            return False
        lines = self._data.count(b"\n", comment.end_byte, start)
        before = self._data[max(comment.start_byte - 200, 0) : comment.start_byte].rpartition(b"\n")[2]
        is_apart = nearest and comment.start_byte and self._data.startswith(b"/**", comment.start_byte)
        return not before.strip() and lines <= (2 if is_apart else 1)

    def _statement(self, node: Node, span: tuple[int, int, int], prefix: str, depth: int) -> Iterator[Definition]:
        language = self._language
        if node.type in language.wrappers:
            inner = [child for child in node.named_children if child.type not in ("comment", "decorator")]
            for place, child in enumerate(inner):  # `const a = 1, b = 2` has two
                starts = (child.start_byte, child.start_byte) if place else span[:2]
                end = span[2] if place == len(inner) - 1 else child.end_byte
                yield from self._statement(child, (*starts, end), prefix, depth)
            return
        name, name_end = self._name(node)
        if prefix:  # Gear.shift within Gear
            name = name.removeprefix(prefix.split(".")[-2] + ".")
        # What `declare module "fs"` holds goes by its own name.
        qualifies = name and self._data[name_end - 1] not in b"\"'"
        inside = list(self._inside(node, bool(name), f"{prefix}{name}." if qualifies else prefix, depth + bool(name)))
        if name and (node.type in language.definitions or inside or self._stands_out(node, span)):
            body = _value(node).child_by_field_name("body")
            body_start = body.start_byte if body else span[2]
            yield Definition(prefix + name, node, depth, span[0], span[1], name_end, body_start, span[2])
        yield from inside

    def _inside(self, node: Node, is_named: bool, prefix: str, depth: int) -> Iterator[Definition]:
        node = _value(node)
        if node.type in self._language.holders or node.is_error:
            yield from self.within(node, prefix, depth)
        elif body := _wrapped_body(node, not is_named and 2 * _size(node) > len(self._data)):
            yield from self.within(body, prefix, depth)

    def _name(self, node: Node) -> tuple[str, int]:
        field = self._language.definitions.get(node.type) or self._language.values.get(node.type)
        named = node.child_by_field_name(field) if field else None
        if named is None:
            return "", 0
        written = self._data[named.start_byte : named.end_byte].decode(errors="replace")
        name = written.strip("\"'[]") if written.startswith(("'", '"', "[")) else _TYPE_PARAMETERS.sub("", written)
        if not _NAME.fullmatch(name) or name == "module.exports":
            return "", 0
        return _EXPORT_PREFIX.sub("", name), named.end_byte

    def _stands_out(self, node: Node, span: tuple[int, int, int]) -> bool:
        start, code_start, end = span
        is_exported = self._data.startswith((b"export ", b"declare "), code_start)
        has_docstring = end > node.end_byte + len(b" ;")
        is_function = _value(node).type in _FUNCTIONS
        return self._every_value or start < code_start or has_docstring or is_exported or is_function


def _value(node: Node) -> Node:
    """What a name stands for, at the end of `a = b = ...`; the node itself if it assigns nothing."""
    while node.type != "except_clause" and (
        value := node.child_by_field_name("value") or node.child_by_field_name("right")
    ):
        node = value
    return node


def _wrapped_body(node: Node, through_arguments: bool) -> Node | None:
    """Of the function in `(function () {...})()` or `define(function () {...})`, in which JavaScript keeps a module."""
    while node.type in _AROUND_MODULE:
        parts = [part for part in node.named_children if through_arguments or part.type != "arguments"]
        if not parts:
            return None
        node = max(parts, key=_size)
        if node.type in ("function_expression", "arrow_function"):
            return node.child_by_field_name("body")
    return None


def _size(node: Node) -> int:
    return node.end_byte - node.start_byte
