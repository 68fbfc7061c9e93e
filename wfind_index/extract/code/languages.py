"""The languages whose definitions are sections: one row each, in the terms of its tree-sitter grammar."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str  # as a fence of Markdown gives it
    suffixes: tuple[str, ...]
    grammar: str  # MODULE:FUNCTION
    # Kinds of node, each with the field that holds its name.
    definitions: dict[str, str]
    # Values, which are definitions only if they have a comment, are exported or are functions.
    values: dict[str, str]
    # What may hold definitions. The body of a function is not among them: nothing in it can be named from outside.
    holders: frozenset[str]
    # What may stand between a definition and its comment, as `export` does.
    wrappers: frozenset[str]
    # Its grammar is older than the language, so that a small fault within a statement is mostly valid code.
    lags: bool = False


def _kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _named(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), "name")


_PYTHON = Language(
    "python",
    (".py", ".pyi", ".pyw"),
    "tree_sitter_python:language",
    definitions=_named("function_definition class_definition") | {"type_alias_statement": "left"},
    values={"assignment": "left"},
    holders=_kinds(
        "class_definition block if_statement elif_clause else_clause try_statement except_clause finally_clause"
        " with_statement"
    ),
    wrappers=_kinds("decorated_definition expression_statement"),
)
_JAVASCRIPT = Language(
    "javascript",
    (".js", ".mjs", ".cjs", ".jsx"),
    "tree_sitter_javascript:language",
    definitions=_named(
        "function_declaration generator_function_declaration class_declaration method_definition function_signature"
        " abstract_class_declaration interface_declaration type_alias_declaration enum_declaration module"
        " internal_module method_signature abstract_method_signature"
    ),
    values=_named("variable_declarator public_field_definition property_signature enum_assignment")
    | {"field_definition": "property", "assignment_expression": "left", "pair": "key"},
    holders=_kinds(
        "class_declaration abstract_class_declaration class class_body interface_declaration interface_body"
        " object_type intersection_type union_type parenthesized_type type_annotation"
        " property_signature enum_declaration enum_body module internal_module statement_block if_statement"
        " else_clause object as_expression satisfies_expression"
    ),
    wrappers=_kinds(
        "export_statement ambient_declaration lexical_declaration variable_declaration expression_statement"
    ),
)

LANGUAGES = (
    _PYTHON,
    _JAVASCRIPT,
    _JAVASCRIPT._replace(
        name="typescript",
        suffixes=(".ts", ".mts", ".cts"),
        grammar="tree_sitter_typescript:language_typescript",
        lags=True,
    ),
    _JAVASCRIPT._replace(name="tsx", suffixes=(".tsx",), grammar="tree_sitter_typescript:language_tsx", lags=True),
)
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
