"""What a module or a namespace of TypeScript or JavaScript imports and exports, in either kind of module."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Protocol

from tree_sitter import Node

from wfind_index.packages.npm.definitions import FUNCTIONS, comment_above, define, describe, is_hidden, part_of
from wfind_index.packages.reference.code import Code, Nested, descendants, field, words
from wfind_index.packages.reference.symbols import Link, Symbol

DEFAULT = "default"
_NAMESPACES = ("module", "internal_module")
_REQUIRE = re.compile(r"""(?:[\w.]+\()?require\(\s*["']([^"']+)["']\s*\)(?:, ?\w+)?\)?((?:\.[\w$]+)*)""")
_DOTTED = re.compile(r"[A-Za-z_$][\w$.]*")
_EXPORTED = re.compile(r"(?:module\.)?exports(?:\.([\w$]+))?")
_GETTER = re.compile(r"""Object\.defineProperty\(exports, ["']([\w$]+)["'].*?return ([\w$.]+)""", re.DOTALL)
_STAR = re.compile(r"""[\w.]*__exportStar\)?\(require\(["']([^"']+)""")


class Importer(Protocol):
    def imported(self, specifier: str, importer: str) -> Scope | None: ...
    def ambient(self, specifier: str, importer: str) -> Scope: ...


class Scope:
    """`symbol` has what it exports, and `local` all that it can name."""

    def __init__(self, symbol: Symbol, importer: Importer, outer: Scope | None = None) -> None:
        self.symbol, self._importer, self._outer = symbol, importer, outer
        self._local = Symbol("", symbol.path)
        self._assigned: Symbol | Link | None = None  # by `export =` or `module.exports =`
        symbol.private.add(DEFAULT)

    def value(self) -> Symbol:
        """What `require` gives."""
        if not (assigned := self._assigned and self._assigned.resolve()) or assigned is self.symbol:
            return self.symbol
        for name, targets in self.symbol.members.items():
            assigned.members.setdefault(name, targets)
        assigned.private |= self.symbol.private
        return assigned

    def find(self, dotted: str) -> Symbol | None:
        first, _, rest = dotted.partition(".")
        found = self._local.member(first) or self.symbol.own(first)
        return _within(found, rest) if found or not self._outer else self._outer.find(dotted)

    def read(self, code: Code, holder: Node, definitions: list[Nested]) -> None:
        statements = holder.named_children
        # In a declaration, everything is exported unless the exports are spelled out apart from their definitions.
        is_open = code.path.endswith("ts") and ".d." in code.path[-7:] and not any(map(_is_export_list, statements))
        for statement in statements:
            if statement.type == "import_statement":
                self._import(code, statement)
            elif statement.type == "export_statement":
                self._export(code, statement)
            elif statement.type in ("lexical_declaration", "variable_declaration"):
                self._requires(code, statement)
            elif statement.type == "import_alias":
                self._local.add(words(statement.named_children[0]), self._refer(words(statement.named_children[-1])))
        for nested in definitions:
            node = nested.definition.node
            if node.type in _NAMESPACES and field(node, "name").startswith(("'", '"')):
                self._importer.ambient(nested.name, code.path)._read_body(code, nested)
            elif node.type != "assignment_expression":
                self._define(code, nested, is_open)
        for statement in _through_branches(statements):
            if statement.type in ("expression_statement", "variable_declaration", "lexical_declaration"):
                self._assignments(code, statement)

    def _refer(self, dotted: str) -> Link:
        return Link(lambda: self.find(dotted))

    def _from(self, code: Code, specifier: str, dotted: str = "") -> Link:
        path = code.path

        def follow() -> Symbol | None:
            if not (scope := self._importer.imported(specifier.strip("\"'"), path)):
                return None
            value = scope.value()
            # To an `import`, all that CommonJS exports is the default.
            return (value.is_module and value.member(dotted)) or value if dotted == DEFAULT else _within(value, dotted)

        return Link(follow)

    def _import(self, code: Code, node: Node) -> None:
        source = words(next(descendants(node, "string"), None))
        for one in descendants(node, "import_specifier", "namespace_import", "import_require_clause", "identifier"):
            if one.type == "import_specifier":
                self._local.add(field(one, "alias") or field(one, "name"), self._from(code, source, field(one, "name")))
            elif one.type == "identifier":
                self._local.add(words(one), self._from(code, source, DEFAULT))
            else:
                self._local.add(words(one.named_children[0]), self._from(code, source))

    def _export(self, code: Code, node: Node) -> None:
        source, marks = field(node, "source"), {child.type for child in node.children}
        inner = next((child for child in node.named_children if not child.is_extra), node)
        if inner.type == "export_clause":
            for one in descendants(inner, "export_specifier"):
                name = field(one, "name")
                self._offer(
                    field(one, "alias") or name, self._from(code, source, name) if source else self._refer(name)
                )
        elif inner.type == "namespace_export":
            self._offer(words(inner.named_children[0]) if inner.named_children else DEFAULT, self._from(code, source))
        elif inner.type == "import_alias":
            self._offer(words(inner.named_children[0]), self._refer(words(inner.named_children[-1])))
        elif source:
            self.symbol.stars.append(self._from(code, source))
        elif "=" in marks:
            self._assigned = self._meaning(code, "", inner, node)
        elif value := node.child_by_field_name("value"):
            self._offer(DEFAULT, self._meaning(code, DEFAULT, value, node))

    def _offer(self, name: str, target: Symbol | Link) -> None:
        self.symbol.add(name, target)
        if is_hidden(name, target.doc if isinstance(target, Symbol) else ""):
            self.symbol.private.add(name)

    def _define(self, code: Code, nested: Nested, is_open: bool) -> None:
        node, name = nested.definition.node, nested.name
        first, *rest = name.split(".")
        symbol = top = self._local.own(first) or (is_open and self.symbol.own(first)) or code.symbol(first, node)
        if top not in self._local.members.get(first, ()):
            self._local.add(first, top)
        for part in rest:
            symbol.is_module, symbol = True, part_of(code, symbol, part, node)
        if node.type in _NAMESPACES:
            symbol.is_module = symbol.is_module or not symbol.members
            symbol.doc = symbol.doc or code.comment(nested.definition)
            Scope(symbol, self._importer, self)._read_body(code, nested)
        else:
            define(code, symbol, nested, self._refer)
        written = code.text[nested.definition.code_start : nested.definition.name_end]
        if re.match(r"export\s+default\b", written):
            self._offer(DEFAULT, top)
        elif (is_open or any(one.type == "export_statement" for one in _wrappers(node))) and not self.symbol.own(first):
            self._offer(first, top)

    def _read_body(self, code: Code, nested: Nested) -> None:
        if body := nested.definition.node.child_by_field_name("body"):
            self.read(code, body, nested.inside)

    # CommonJS.

    def _requires(self, code: Code, statement: Node) -> None:
        for declarator in descendants(statement, "variable_declarator"):
            target, value = declarator.child_by_field_name("name"), field(declarator, "value")
            if target and (required := _REQUIRE.fullmatch(value)):
                parts = [
                    (field(one, "value") or words(one), field(one, "key") or words(one))
                    for one in target.named_children
                ]
                for name, member in parts or [(words(target), "")]:
                    self._local.add(name, self._from(code, required[1], f"{required[2]}.{member}".strip(".")))

    def _assignments(self, code: Code, statement: Node) -> None:
        if getter := _GETTER.match(words(statement)):  # how TypeScript writes a re-export
            self._offer(getter[1], self._refer(getter[2]))
        elif star := _STAR.match(words(statement)):
            self.symbol.stars.append(self._from(code, star[1]))
        for node in statement.named_children:
            targets, value = _chain(node)
            if value is None or words(value) in ("void 0", "undefined"):
                continue
            declared = field(node, "name")
            for target in targets:
                self._assign(code, target, declared, value, statement)

    def _assign(self, code: Code, target: str, declared: str, value: Node, statement: Node) -> None:
        owner, _, name = target.replace(".prototype.", ".").rpartition(".")
        exported = _EXPORTED.fullmatch(target)
        holder = None if exported else self._local.own(owner)
        if not (exported or holder) or (target == "exports" and not declared):
            return
        meaning = self._refer(declared) if declared else self._meaning(code, name, value, statement)
        if holder and name not in holder.members:
            holder.add(name, meaning)
            holder.private |= {name} if is_hidden(name, comment_above(statement)) or name == DEFAULT else set()
        elif exported and exported[1]:
            self._offer(name, meaning)
        elif exported:
            self._assigned = meaning

    def _meaning(self, code: Code, name: str, value: Node, statement: Node) -> Symbol | Link:
        """What an expression that is exported stands for."""
        text = words(value)
        if required := _REQUIRE.fullmatch(text):
            return self._from(code, required[1], required[2].strip("."))
        if _DOTTED.fullmatch(text) and value.type not in ("true", "false", "null"):
            return self._refer(text)
        symbol = code.symbol(field(value, "name") or name, value)
        if value.type == "object":
            self._properties(code, symbol, value)
            symbol.is_module, symbol.doc = True, comment_above(statement)
            return symbol
        is_named = value.type in FUNCTIONS and (field(value, "name") or statement.type == "export_statement")
        describe(symbol, value if is_named or not value.parent else value.parent, comment_above(statement))
        body = value.child_by_field_name("body") if value.type == "class" else None
        for method in descendants(body, "method_definition") if body else ():
            describe(part_of(code, symbol, field(method, "name"), method), method, comment_above(method))
        return symbol

    def _properties(self, code: Code, symbol: Symbol, literal: Node) -> None:
        for one in literal.named_children:
            name, value = (field(one, "key") or field(one, "name")).strip("\"'"), one.child_by_field_name("value")
            if one.type == "shorthand_property_identifier":
                symbol.add(words(one), self._refer(words(one)))
            elif one.type == "method_definition":
                describe(part_of(code, symbol, name, one), one, comment_above(one))
            elif one.type == "spread_element":
                symbol.stars.append(Link(self._meaning(code, "", one.named_children[0], one).resolve))
            elif value:
                symbol.add(name, self._meaning(code, name, value, one))
        symbol.private |= {name for name in symbol.members if is_hidden(name, "")}


def _within(symbol: Symbol | None, dotted: str) -> Symbol | None:
    for name in filter(None, dotted.split(".")):
        symbol = symbol and symbol.member(name)
    return symbol


def _is_export_list(node: Node) -> bool:
    return (
        node.type == "export_statement"
        and not (field(node, "source") or node.child_by_field_name("declaration"))
        and not words(node).startswith("export as")
    )


def _through_branches(statements: list[Node]) -> Iterator[Node]:
    for node in statements:
        is_branch = node.type in ("if_statement", "else_clause", "try_statement", "catch_clause", "statement_block")
        yield from _through_branches(node.named_children) if is_branch else [node]


def _wrappers(node: Node) -> Iterator[Node]:
    while node.parent and node.parent.type not in ("program", "statement_block"):
        yield (node := node.parent)


def _chain(node: Node) -> tuple[list[str], Node | None]:
    """The targets of `a = b = value`, and the value."""
    targets, value = [], node.child_by_field_name("value") if node.type == "variable_declarator" else node
    while value and value.type == "assignment_expression":
        targets.append(field(value, "left"))
        value = value.child_by_field_name("right")
    return targets, value
