"""Operators, parentheses and fields, as whoosh.qparser groups them. It is slow to import, so plain words avoid it."""

from typing import Any, NamedTuple

from whoosh.qparser import QueryParser, plugins, syntax

from wfind_index.search.parse.tokens import Token

NEAR_WORDS = 10


class Branch(NamedTuple):
    operator: str  # AND, OR, NOT, NEAR, title: or url:
    operands: "list[Branch | Token]"
    distance: int = 0


def structure(tokens: list[Token]) -> Branch | Token:
    """The tokens must be well formed. The parser sees each text as its number, so none is taken for syntax."""
    nears = dict.fromkeys(text for kind, text in tokens if kind == "operator" and text.startswith("NEAR"))
    operator = plugins.OperatorsPlugin.OpTagger
    operators = [
        *(operator(rf"{near}(?= )", _near_group(near)) for near in nears),
        operator("NOT", syntax.NotGroup, syntax.PrefixOperator),
        operator("AND", syntax.AndGroup),
        operator("OR", syntax.OrGroup),
    ]
    grammar = [
        plugins.WhitespacePlugin(),
        plugins.GroupPlugin(),
        plugins.OperatorsPlugin([(tagger, 0) for tagger in operators], clean=True),
    ]
    source = " ".join(_spelled(number, token) for number, token in enumerate(tokens))
    return _branch(QueryParser("text", None, plugins=grammar).process(source), tokens)


def _near_group(operator: str) -> type:
    distance = int(operator.partition("/")[2] or NEAR_WORDS)
    return type("NearGroup", (syntax.GroupNode,), {"distance": distance})


def _spelled(number: int, token: Token) -> str:
    if token.kind == "sign":
        return "NOT" if token.text == "-" else ""
    return str(number) if token.kind in ("text", "quoted") else "" if token.kind == "field" else token.text


def _branch(node: Any, tokens: list[Token]) -> Branch | Token:
    if not isinstance(node, syntax.GroupNode):
        number = int(node.text)
        field = _field_of(number, tokens)
        return Branch(field, [tokens[number]]) if field else tokens[number]
    operands = [_branch(operand, tokens) for operand in node]
    if hasattr(node, "distance"):
        return Branch("NEAR", operands, node.distance)
    return Branch({syntax.OrGroup: "OR", syntax.NotGroup: "NOT"}.get(type(node), "AND"), operands)


def _field_of(number: int, tokens: list[Token]) -> str:
    """The field that stands before a token, or before the nearest parentheses around it."""
    closed = 0
    for at in range(number, 0, -1):
        kind = tokens[at].kind
        if (at == number or (kind == "(" and not closed)) and tokens[at - 1].kind == "field":
            return tokens[at - 1].text
        closed = max(closed + (kind == ")") - (kind == "("), 0)
    return ""
