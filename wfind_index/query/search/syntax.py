"""From the text in a search box to a Request."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from wfind_index.errors import UsageError
from wfind_index.language import patterns
from wfind_index.language.tree import Constant, Expression, Field, Group, Not, Phrase, Property, Term
from wfind_index.query.search.request import ANCHOR, TITLE, Needle, Request, Sought, combined, phrase_of
from wfind_index.query.search.tokens import OPERATOR, Token, tokens_of, well_formed
from wfind_index.text.folding import flatten
from wfind_index.text.words import shape, words

if TYPE_CHECKING:
    from wfind_index.query.search.structure import Branch

MOST_CHARACTERS, MOST_WORDS, MOST_NESTING = 2000, 100, 20

_PREFIX = re.compile(r"(.*[^\W_])\*")
_FUZZY = re.compile(r"([^\W_]+)~([1-3]?)")
_ASKING = frozenset(("how", "what", "why", "where", "which", "do", "does", "can", "should", "i", "my", "you"))
_SENTENCE_MARKS = ",.;:!?"

Forms = Callable[[str], list[str]]


def checked(text: str) -> str:
    """The text, flat."""
    if len(text) > MOST_CHARACTERS:
        raise UsageError(f"a search can have {MOST_CHARACTERS:,} characters at most; choose the part that matters")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise UsageError("this search is not valid text in the locale's encoding; use a UTF-8 locale and terminal")
    flat = flatten(text)
    if not flat:
        raise UsageError("the search is empty; give some words to look for")
    if len(words(flat)) > MOST_WORDS or flat.count(" ") > 2 * MOST_WORDS:
        raise UsageError(f"a search can have {MOST_WORDS} words at most; choose the part that matters")
    return flat


def literal_request(text: str) -> Request:
    text = checked(text)
    return Request(patterns.literal(text), [(phrase_of(word),) for word in words(text)], text, Needle(text))


def parse_search(text: str, forms: Forms) -> Request:
    """Whatever is not well-formed syntax, or only excludes, is text that was pasted or is still being typed."""
    text = checked(text)
    tokens = tokens_of(text)
    if not words(text) and " " not in text and tokens[0].kind != "quoted":
        return Request(Constant(False), [], text, Needle(text), (Needle(text),))
    if not well_formed(tokens):
        return _as_text(text, forms)
    compiler = _Compiler(forms)
    if all(token.kind in ("text", "quoted") for token in tokens):
        expression = compiler.all_of(list(tokens))
    else:
        from wfind_index.query.search.structure import structure

        if sum(token.kind == "(" for token in tokens) > MOST_NESTING:
            raise UsageError(f"a search can have {MOST_NESTING} pairs of parentheses at most")
        expression = compiler.compile(structure(tokens))
    if not compiler.wants_something:
        return _as_text(text, forms)
    if len(tokens) == 1 and tokens[0].kind == "quoted":
        return Request(expression, compiler.sought, tokens[0].text, _needle(tokens[0].text))
    if any(token.kind == "field" for token in tokens):
        return Request(expression, compiler.sought, " ".join(compiler.typed), None, tuple(compiler.names))
    if compiler.excludes:
        request = Request(expression, compiler.sought, " ".join(compiler.typed), None, tuple(compiler.names))
        return request._replace(if_exact=_as_text(text, forms))
    return Request(expression, _subject(compiler.sought), text, _needle(text), tuple(compiler.names))


def _subject(sought: list[Sought]) -> list[Sought]:
    """The words that make a question of a search are rare in manuals, but not what it is about."""
    asking = [len(first.terms) == 1 and first.terms[0].text in _ASKING for first, *_ in sought]
    rest = [forms for forms, asks in zip(sought, asking, strict=True) if not asks]
    return rest if rest and asking[0] else sought


def _as_text(text: str, forms: Forms) -> Request:
    compiler = _Compiler(forms, expands=False)
    expression = compiler.all_of([Token("text", piece) for piece in text.split()])
    return Request(expression, compiler.sought, text, _needle(text), tuple(compiler.names))


def _needle(text: str) -> Needle | None:
    """Plain words are not exact text: a page about them may beat one that happens to have them in a row."""
    shouts = any(map(OPERATOR.fullmatch, text.split()))
    return Needle(text, cased=shouts) if shouts or _has_punctuation(text) else None


def _has_punctuation(text: str) -> bool:
    return " " in shape(text.replace(" ", ""))


class _Compiler:
    def __init__(self, forms: Forms, expands: bool = True) -> None:
        self._forms, self._expands = forms, expands
        self.sought: list[Sought] = []
        self.names: list[Needle] = []
        self.typed: list[str] = []
        self.wants_something = self.excludes = False

    def compile(self, node: "Branch | Token", wanted: bool = True, near: bool = False, field: str = "") -> Expression:
        """`wanted` is false under an odd number of NOT."""
        if isinstance(node, Token):
            return self._leaf(node, wanted, near, field)
        if node.operator == "AND":
            return self.all_of(node.operands, wanted, near)
        if node.operator == "NOT":
            self.excludes = True
            return Not(self.compile(node.operands[0], not wanted))
        if node.operator.endswith(":"):
            return self.compile(node.operands[0], wanted, near, node.operator)
        operands = [self.compile(operand, wanted, near or node.operator == "NEAR") for operand in node.operands]
        if node.operator == "OR":
            return combined(operands, any_of=True)
        return Group(tuple(operands), len(operands), wordnear=node.distance)

    def all_of(self, nodes: "list[Branch | Token]", wanted: bool = True, near: bool = False) -> Expression:
        """A dash or an ampersand between words is not required."""
        kept = [one for one in nodes if not isinstance(one, Token) or len(one.text) > 1 or words(one.text)]
        return combined([self.compile(node, wanted, near) for node in kept or nodes])

    def _leaf(self, token: Token, wanted: bool, near: bool, field: str) -> Expression:
        text = token.text
        self.wants_something |= wanted
        if field == "url:":
            return Property("url", patterns.literal(text.rstrip("*") or text))
        phrase = phrase_of(text)
        if not phrase.terms and field:
            raise UsageError(f"title: takes words, and '{text}' has none")
        expanded = _expanded(text) if token.kind == "text" and self._expands else None
        name = text.rstrip(_SENTENCE_MARKS) if phrase.terms else text
        if wanted:
            self.typed.append(text)
            if not expanded and _has_punctuation(name):
                self.names.append(Needle(name))
        if not phrase.terms:
            return patterns.literal(text)
        sought: list[Sought]
        if expanded or token.kind == "quoted" or near:
            sought = [(expanded or phrase,)]
        elif len(phrase.terms) == 1:
            sought = [tuple(map(phrase_of, self._forms(phrase.terms[0].text)))]
        elif field or not wanted:
            sought = [(phrase,)]
        else:  # os.path.join is three words; a run of Han characters is one phrase
            runs = "".join(" " if kind == " " else letter for letter, kind in zip(text, shape(text), strict=True))
            sought = [(part,) for run in runs.split() if (part := phrase_of(run)).terms]
        self.sought += sought * wanted
        if field:
            return combined([Field("header", TITLE, form) for form in sought[0]], any_of=True)
        test = combined([combined(list(forms), any_of=True) for forms in sought])
        return combined([test, Field("header", ANCHOR, phrase)], any_of=True) if len(sought) > 1 else test


def _expanded(text: str) -> Phrase | None:
    """What prefix* or fuzzy~ stands for."""
    if (prefix := _PREFIX.fullmatch(text)) and (terms := phrase_of(prefix[1]).terms):
        return Phrase((*terms[:-1], Term("glob", terms[-1].text + "*")))
    if (fuzzy := _FUZZY.fullmatch(text)) and len(terms := phrase_of(fuzzy[1]).terms) == 1:
        edits = int(fuzzy[2] or (1 if len(terms[0].text) < 8 else 2))
        return Phrase((Term("similar", terms[0].text, edits, swaps=True),))
    return None
