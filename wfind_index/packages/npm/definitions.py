"""The names that one file of TypeScript or JavaScript defines."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from wfind_index.packages.reference.code import (
    LONGEST_VALUE,
    Code,
    Nested,
    comment_text,
    field,
    shortened,
    signature,
    words,
)
from wfind_index.packages.reference.symbols import Link, Symbol

FUNCTIONS = ("arrow_function", "function_expression", "generator_function", "class")
_VALUES = ("variable_declarator", "public_field_definition", "field_definition", "assignment_expression", "pair")
_HERITAGE = ("class_heritage", "extends_clause", "extends_type_clause", "intersection_type", "type_annotation")
_NAMES = ("identifier", "type_identifier", "nested_type_identifier", "member_expression", "generic_type")
_HIDDEN = re.compile(r"^\s*@(?:internal|private|ignore|api private)\b", re.MULTILINE)


def define(code: Code, symbol: Symbol, nested: Nested, refer: Callable[[str], Link]) -> None:
    """Declarations of one name add up: overloads, or an interface and a constant. `refer` finds a name in scope."""
    node = nested.definition.node
    describe(symbol, node, code.comment(nested.definition), nested.inside)
    symbol.bases += map(refer, _inherited(node))
    body = node.child_by_field_name("body") or node.child_by_field_name("value")
    for call in body.named_children if body else ():
        if call.type in ("call_signature", "construct_signature"):
            describe(symbol, call, comment_above(call))
    for inner in nested.inside:
        define(code, part_of(code, symbol, inner.name, inner.definition.node), inner, refer)
        if _is_private(inner, code):
            symbol.private.add(inner.name)


def part_of(code: Code, owner: Symbol, name: str, node: Node) -> Symbol:
    if not (part := owner.own(name)):
        owner.add(name, part := code.symbol(name, node))
    return part


def describe(symbol: Symbol, node: Node, doc: str, inside: list[Nested] | None = None) -> None:
    if (text := _signature(node, inside or [])) not in symbol.signatures:
        symbol.signatures.append(text)
    if doc not in symbol.doc:
        symbol.doc = f"{symbol.doc}\n\n{doc}".strip()


def comment_above(node: Node) -> str:
    above = node.prev_named_sibling
    return comment_text(words(above)) if above and above.type == "comment" else ""


def _signature(node: Node, inside: list[Nested]) -> str:
    value = node.child_by_field_name("value") or node.child_by_field_name("right")
    function = value if value and value.type in FUNCTIONS else node
    body = function.child_by_field_name("body")
    text = signature(node, body.start_byte if body else node.end_byte)
    if inside and not body and len(text) > LONGEST_VALUE:  # its members have sections of their own
        holders = {holder for one in inside if (holder := one.definition.node.parent)}
        text = signature(node, node.end_byte, [(one.start_byte, one.end_byte, "{ … }") for one in holders])
    if node.type == "variable_declarator" and node.parent:
        text = f"{words(node.parent.children[0])} {text}"
    is_data = value and function is node and node.type in _VALUES
    return (shortened(text) if is_data else text).rstrip(";,")


def _inherited(node: Node) -> Iterator[str]:
    """What a class or an interface extends, what a type is made of, and the type of a constant."""
    for child in node.named_children:
        if child.type in _HERITAGE and node.type != "property_signature" and "function" not in node.type:
            if node.type in _HERITAGE or node.type.endswith(("_declaration", "_declarator")):
                yield from _inherited(child)
        elif child.type in _NAMES and node.type in _HERITAGE:
            yield field(child, "name") if child.type == "generic_type" else words(child)


def _is_private(member: Nested, code: Code) -> bool:
    modifiers = [words(one) for one in member.definition.node.named_children if one.type == "accessibility_modifier"]
    return "private" in modifiers or is_hidden(member.name, code.comment(member.definition))


def is_hidden(name: str, doc: str) -> bool:
    return name.startswith(("_", "#")) or bool(_HIDDEN.search(doc))
