"""Telling the syntax in a search from text that merely has punctuation, such as pasted code."""

import re
from typing import Literal, NamedTuple

OPERATOR = re.compile(r"AND|OR|NOT|NEAR(?:/\d{1,6})?")

_OPENER = re.compile(r"""(title:|url:)(?=\S)|[+-](?=[^\W\d_]|["(])|NOT(?=\()|\((?!\))""")
_QUOTED = re.compile(r'"([^"]*[^" ][^"]*)"(?=[ )]|$)')


class Token(NamedTuple):
    kind: Literal["text", "quoted", "field", "operator", "sign", "(", ")"]
    text: str


def tokens_of(text: str) -> list[Token]:
    """Of a flat text. A parenthesis that is opened inside a word, as in a call, is text, and so is its partner."""
    tokens: list[Token] = []
    at = open_in_text = 0
    while at < len(text):
        before = tokens[-1].kind if tokens and text[at - 1] != " " else None
        opener = None if open_in_text else _OPENER.match(text, at)
        if text[at] == " ":
            at += 1
        elif opener and (before != "field" or opener[0] == "("):
            mark = opener[0]
            tokens.append(
                Token("field" if opener[1] else "(" if mark == "(" else "operator" if mark == "NOT" else "sign", mark)
            )
            at = opener.end()
        elif not open_in_text and (quoted := _QUOTED.match(text, at)):
            tokens.append(Token("quoted", quoted[1].strip()))
            at = quoted.end()
        else:
            piece = text[at:].partition(" ")[0]
            at += len(piece)
            open_in_text += piece.count("(") - piece.count(")")
            closers = min(max(-open_in_text, 0), len(piece) - len(piece.rstrip(")")))
            open_in_text = max(open_in_text, 0)
            if piece := piece[: len(piece) - closers]:
                tokens.append(Token("operator" if before != "field" and OPERATOR.fullmatch(piece) else "text", piece))
            tokens += [Token(")", ")")] * closers
    return tokens


def well_formed(tokens: list[Token]) -> bool:
    """Whether every operator has its operands and every parenthesis its partner."""
    depth, wants_operand, negated = 0, True, False
    for kind, text in tokens:
        negates = kind in ("operator", "sign") and text in ("NOT", "-")
        if (negates and negated) or (wants_operand and (kind == ")" or (kind == "operator" and not negates))):
            return False
        depth += (kind == "(") - (kind == ")")
        if depth < 0:
            return False
        wants_operand, negated = kind not in ("text", "quoted", ")"), negates
    return not depth and not wants_operand
