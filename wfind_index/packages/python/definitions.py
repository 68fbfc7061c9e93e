"""The names that one Python file binds."""

import ast
import re
import warnings
from collections.abc import Iterator
from inspect import cleandoc
from typing import Protocol

from tree_sitter import Node

from wfind_index.packages.reference.code import (
    Code,
    Nested,
    comment_text,
    descendants,
    field,
    shortened,
    signature,
    words,
)
from wfind_index.packages.reference.symbols import Link, Symbol

_BRANCHES = ("block", "if_statement", "elif_clause", "else_clause", "try_statement", "except_clause", "with_statement")
_DOTTED = re.compile(r"[^\W\d][\w.]*")
_PLUMBING = re.compile(r"(?:\w+\.)*(?:TypeVar|ParamSpec|TypeVarTuple|getLogger)\(|False$")
_TELLING_DECORATOR = re.compile(r"(?:\w+\.)*(?:\w*property|\w+method|\w*contextmanager|dataclass|deprecated)\b")
_ATTRIBUTE = re.compile(r"((?:^ *#:.*\n)*)^ +self\.([^\W_]\w*)(: [^=\n]+?)?(?: =|$)", re.MULTILINE)


class Importer(Protocol):
    def module(self, name: str) -> Symbol | None: ...
    def within(self, holder: Symbol | None, dotted: str) -> Symbol | None: ...


class Reader:
    def __init__(self, code: Code, module: Symbol, importer: Importer) -> None:
        self._code, self._module, self._importer = code, module, importer
        self._is_package = "/__init__." in code.path[-14:]

    def read(self) -> None:
        module, code = self._module, self._code
        module.doc = _docstring(code.root)
        self._imports(code.root)
        for nested in code.definitions:
            self._define(module, nested)
        self._list_public()

    def _imports(self, holder: Node) -> None:
        for node in holder.named_children:
            if node.type in _BRANCHES:
                self._imports(node)
            elif node.type == "import_statement":
                for name, alias in _imported(node):
                    top = name.partition(".")[0]
                    self._bind(alias or top, self._link(name if alias else top, ""), public=False)
            elif node.type == "import_from_statement":
                self._import_from(node, self._absolute(field(node, "module_name")))

    def _import_from(self, node: Node, source: str) -> None:
        if node.named_children[-1].type == "wildcard_import":
            self._module.stars.append(self._link(source, ""))
        # As type checkers have it, `import a as a` exports. A module that only gathers names exports those of its kin.
        gathers = self._is_package or self._is_bare()
        is_kin = source.partition(".")[0].strip("_") == self._module.name.partition(".")[0].strip("_")
        for name, alias in _imported(node):
            self._bind(alias or name, self._link(source, name), public=alias == name or (gathers and is_kin))

    def _is_bare(self) -> bool:
        return all(one.definition.node.type == "assignment" for one in self._code.definitions)

    def _absolute(self, name: str) -> str:
        relative = name.lstrip(".")
        if not (dots := len(name) - len(relative)):
            return name
        parts = self._module.name.split(".")
        return ".".join(filter(None, [*parts[: len(parts) - dots + self._is_package], relative]))

    def _link(self, source: str, name: str) -> Link:
        importer = self._importer
        return Link(lambda: importer.within(importer.module(source), name))

    def _reference(self, holder: Symbol, dotted: str) -> Link:
        importer, module = self._importer, self._module
        return Link(lambda: importer.within(holder, dotted) or importer.within(module, dotted))

    def _bind(self, name: str, link: Link, public: bool) -> None:
        self._module.add(name, link)
        if public and not name.startswith("_"):
            self._module.private.discard(name)
        elif len(self._module.members[name]) == 1:
            self._module.private.add(name)

    def _define(self, holder: Symbol, nested: Nested) -> None:
        name, node = nested.name, nested.definition.node
        if not name.isidentifier():
            return
        symbol = self._code.symbol(name, node)
        is_value = node.type in ("assignment", "type_alias_statement")
        if is_value:
            self._value(holder, symbol, nested)
        else:
            self._callable(symbol, nested)
        if node.type == "function_definition" and (first := holder.own(name)) and first.signatures:
            _add_overload(first, symbol, node)
            return
        # A definition under `except ImportError` only stands in for the import; any other replaces what came before.
        targets = holder.members.setdefault(name, [])
        is_final = not is_value and not (node.start_point.column and any(isinstance(one, Link) for one in targets))
        targets.insert(0 if is_final else len(targets), symbol)
        is_special = not holder.is_module and name.endswith("__") and not is_value and symbol.doc
        if name.startswith("_") and not is_special or is_value and _is_plumbing(holder, symbol, node):
            holder.private.add(name)
        elif not is_value:
            holder.private.discard(name)

    def _value(self, holder: Symbol, symbol: Symbol, nested: Nested) -> None:
        node = nested.definition.node
        following = node.parent and node.parent.next_named_sibling
        comment = self._code.comment(nested.definition) if node.start_point.row else ""
        symbol.doc = _string(following) or comment
        symbol.signatures = [shortened(signature(node, node.end_byte))]
        if _DOTTED.fullmatch(value := field(node, "right")) and not symbol.doc and not field(node, "type"):
            link = self._reference(holder, value)
            holder.add(symbol.name, Link(lambda: _unless_value(link.resolve())))

    def _callable(self, symbol: Symbol, nested: Nested) -> None:
        node = nested.definition.node
        body = node.child_by_field_name("body")
        described = list(_described_parameters(node))
        head = signature(node, body.start_byte if body else node.end_byte, [one[1] for one in described])
        shown = [f"@{found[0]}" for one in _decorators(node) if (found := _TELLING_DECORATOR.match(one))]
        symbol.signatures = ["\n".join([*shown, head.removesuffix(":")])]
        symbol.doc = "\n\n".join(filter(None, [_docstring(body), *(one[0] for one in described)]))
        if node.type != "class_definition":
            return
        bases = node.child_by_field_name("superclasses")
        for base in bases.named_children if bases else ():
            if base.type != "keyword_argument" and (dotted := _DOTTED.match(words(base))):
                symbol.bases.append(self._reference(self._module, dotted[0]))
        for inner in nested.inside:
            self._define(symbol, inner)
        for inner in nested.inside:
            if inner.name == "__init__":
                self._attributes(symbol, inner.definition.node)

    def _attributes(self, owner: Symbol, constructor: Node) -> None:
        text = words(constructor)
        for found in _ATTRIBUTE.finditer(text):
            if found[2] not in owner.members:
                owner.add(found[2], symbol := self._code.symbol(found[2], constructor))
                symbol.line += text.count("\n", 0, found.start(2))
                symbol.signatures, symbol.doc = [found[2] + (found[3] or "")], comment_text(found[1])

    def _list_public(self) -> None:
        """An __all__ that is partly computed adds its names to those that are public anyway."""
        if "__all__" not in self._module.members:
            return
        statements = [one for one in _statements(self._code.root) if re.match(r"__all__\b(?!\.remove)", words(one))]
        names = [words(text) for one in statements for text in descendants(one, "string_content")]
        used = {words(name) for one in statements for name in descendants(one, "identifier")}
        if used <= {"__all__", "append", "extend", "list", "List", "tuple", "Tuple", "str", "sorted"} and names:
            self._module.listed = [name for name in dict.fromkeys(names) if not name.startswith("__")]
        else:
            self._module.private -= set(names)


def _statements(holder: Node) -> Iterator[Node]:
    for node in holder.named_children:
        yield from _statements(node) if node.type in _BRANCHES else [node]


def _imported(node: Node) -> Iterator[tuple[str, str]]:
    for one in node.children_by_field_name("name"):
        yield (field(one, "name"), field(one, "alias")) if one.type == "aliased_import" else (words(one), "")


def _unless_value(symbol: Symbol | None) -> Symbol | None:
    """`timeout = DEFAULT` is a variable of its own, where `Alias = Class` is another name."""
    return symbol if symbol and re.match(r"(?:@|(?:async )?def |class )", "".join(symbol.signatures[:1])) else None


def _is_plumbing(holder: Symbol, symbol: Symbol, node: Node) -> bool:
    return holder.is_module and not symbol.doc and bool(_PLUMBING.match(field(node, "right")))


def _decorators(node: Node) -> list[str]:
    siblings = node.parent.named_children if node.parent and node.parent.type == "decorated_definition" else []
    return [words(one)[1:].strip() for one in siblings if one.type == "decorator"]


def _add_overload(first: Symbol, other: Symbol, node: Node) -> None:
    """The implementation stands for all of them, so it goes first."""
    decorators = _decorators(node)
    if any(one.endswith((".setter", ".deleter", ".expression")) for one in decorators):
        return
    if other.doc and not first.doc:
        first.doc, first.line = other.doc, other.line
    if other.signatures[0] not in first.signatures:
        is_overload = any(one.endswith("overload") for one in decorators)
        first.signatures.insert(len(first.signatures) if is_overload else 0, other.signatures[0])


def _described_parameters(node: Node) -> Iterator[tuple[str, tuple[int, int, str]]]:
    """Those with a Doc("...") in their annotation: its text as a field, and its place in the signature."""
    parameters = node.child_by_field_name("parameters")
    for parameter in parameters.named_children if parameters and "Doc(" in words(parameters) else ():
        for call in descendants(parameter, "call"):
            if field(call, "function") == "Doc" and (text := _string(call.child_by_field_name("arguments"))):
                indented = text.replace("\n", "\n    ")
                yield f":param {words(parameter.named_children[0])}: {indented}", (call.start_byte, call.end_byte, "…")


def _docstring(body: Node | None) -> str:
    return _string(next((one for one in body.named_children if one.type != "comment"), None)) if body else ""


def _string(holder: Node | None) -> str:
    """The text of a statement or of arguments that are nothing but a string."""
    is_lone = holder and holder.type in ("expression_statement", "argument_list") and holder.named_child_count == 1
    if not (holder and is_lone and holder.named_children[0].type in ("string", "concatenated_string")):
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):  # of escapes that Python no longer likes
            value = ast.literal_eval(f"({words(holder.named_children[0])})")
    except (SyntaxError, ValueError):  # an f-string
        return ""
    return cleandoc(value).strip() if isinstance(value, str) else ""
