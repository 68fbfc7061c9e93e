"""From the text in a search box to a Request."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wfind_index.errors import UsageError
from wfind_index.language import patterns
from wfind_index.language.tree import Constant, Expression, Field, Group, Not, Phrase, Property, Term
from wfind_index.search.parse.function_words import asking
from wfind_index.search.parse.tokens import OPERATOR, Token, tokens_of, well_formed
from wfind_index.search.request import (
    ANCHOR,
    RELATED,
    TITLE,
    Needle,
    Request,
    Sought,
    combined,
    phrase_from,
    phrase_of,
)
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.text.folding import flatten
from wfind_index.text.words import shape, words

if TYPE_CHECKING:
    from wfind_index.search.parse.structure import Branch

MOST_CHARACTERS, MOST_WORDS, MOST_NESTING = 2000, 100, 20
LONGEST_QUESTION = 50_000  # characters
MOST_REQUIRED = 3  # words; longer plain text is a question

_PREFIX = re.compile(r"(.*[^\W_])\*")
_FUZZY = re.compile(r"([^\W_]+)~([1-3]?)")
_PASTED = re.compile(r"\S\s*\n\s*\S|[\w\])]:\s|`")  # lines, "error: ..." or code, as nobody types a search
_WFIND_OR = re.compile(r"(?<!\S)\( ?\w+(?: -or? \w+)+ ?\)")
_HIRAGANA = re.compile(r"(?<=[^\s\u3041-\u309f])[\u3041-\u309f]+")  # particles and endings, which are words too
_QUESTION_ENDS = ("？", "。", "吗", "嗎", "呢")
_SENTENCE_MARKS = ",.;:!?"


def checked(text: str) -> str:
    """The text, flat."""
    flat = _flat(text, MOST_CHARACTERS)
    if not _is_short(flat):
        raise UsageError(f"a search can have {MOST_WORDS} words at most; choose the part that matters")
    return flat


def _flat(text: str, longest: int) -> str:
    if len(text) > longest:
        raise UsageError(f"a search can have {longest:,} characters at most; choose the part that matters")
    if re.search("[\ud800-\udfff]", text):
        raise UsageError("this search is not valid text in the locale's encoding; use a UTF-8 locale and terminal")
    flat = flatten(text)
    if not flat:
        raise UsageError("the search is empty; give some words to look for")
    return flat


def _is_short(flat: str) -> bool:
    return len(flat) <= MOST_CHARACTERS and len(words(flat)) <= MOST_WORDS and flat.count(" ") <= 2 * MOST_WORDS


def literal_request(text: str) -> Request:
    text = checked(text)
    sought = [Sought(phrase_of(word)) for word in words(text)]
    return Request(patterns.literal(text), sought, text, Needle(text), evaluated=True)


def readings_of(text: str, catalog: Catalog) -> Iterator[Request]:
    """The ways to read a search, to be tried in turn.

    Whatever is not well-formed syntax, or only excludes, is text that was pasted or is still being typed.
    """
    flat = _flat(text, LONGEST_QUESTION)
    if " " not in flat or _PASTED.search(text) or not _is_short(flat) or _syntax_in(tokens_of(flat)):
        return _readings(text, flat, catalog)
    from wfind_index.search.parse.spelling import respelt

    text, corrections = respelt(catalog, flat)
    return (one._replace(corrections=corrections) for one in _readings(text, text, catalog))


def _syntax_in(tokens: list[Token]) -> list[Token]:
    return [one for one in tokens if one.kind not in ("(", ")") and (one.kind != "text" or _expanded(one.text))]


def _readings(text: str, flat: str, catalog: Catalog) -> Iterator[Request]:
    if _WFIND_OR.search(flat):
        raise UsageError("-o belongs to wfind's language; in a search, write OR between the words")
    tokens = tokens_of(flat) if _is_short(flat) else []
    syntax = _syntax_in(tokens)
    # Messages have quotes, dashes and NOT of their own, but no fields.
    certain = any(kind == "field" or (kind == "operator" and word != "NOT") for kind, word in syntax)
    if " -" in flat and (option := _command_with_option(text, flat, catalog)):
        yield option
    elif not _is_long(flat, catalog):
        yield from _required(checked(text), catalog)
        if " " in flat and not syntax:
            yield _question(text, flat, catalog)
    elif not syntax or not well_formed(tokens) or (_PASTED.search(text) and not certain) or "\n" in text.strip():
        yield _question(text, flat, catalog)
    else:
        yield from _required(flat, catalog)
        if not certain and any(asking([word for kind, word in tokens if kind == "text"])):
            yield _question(text, flat, catalog)._replace(ignores_operators=True)


def _command_with_option(text: str, flat: str, catalog: Catalog) -> Request | None:
    from wfind_index.search.parse.command_options import option_definitions

    if not (definitions := option_definitions(catalog, flat)):
        return None
    request = _question(text, flat, catalog) if _is_long(flat, catalog) else _as_text(checked(text), catalog)
    return request._replace(definitions=definitions)


def _is_long(flat: str, catalog: Catalog) -> bool:
    pieces = [piece for piece in flat.split(maxsplit=MOST_WORDS) if words(piece)]
    if len(pieces) > MOST_REQUIRED or flat.isascii():
        return len(pieces) > MOST_REQUIRED
    runs = [re.findall(r"[^\W_]+", piece) if "h" in shape(piece) else [piece] for piece in pieces]
    count = sum(len(catalog.segments(run[:MOST_WORDS])) for some in runs for run in some[:MOST_WORDS])
    return count + len(_HIRAGANA.findall(flat)) > MOST_REQUIRED or flat.endswith(_QUESTION_ENDS)


def _question(text: str, flat: str, catalog: Catalog) -> Request:
    from wfind_index.search.parse.question import read_question

    question = read_question(text, catalog)
    sought = [Sought(phrase_from(one.words), loose=True) for one in question.asked]
    short = flat if _is_short(flat) else ""
    return Request(Constant(False), sought, short, Needle(short) if short else None, question=question)


def _required(text: str, catalog: Catalog) -> list[Request]:
    tokens = tokens_of(text)
    if not words(text) and " " not in text and tokens[0].kind != "quoted":
        return [Request(Constant(False), [], text, Needle(text), (Needle(text),))]
    if not well_formed(tokens):
        return [_as_text(text, catalog)]
    compiler = _Compiler(catalog)
    if all(token.kind in ("text", "quoted") for token in tokens):
        expression = compiler.all_of(list(tokens))
    else:
        from wfind_index.search.parse.structure import structure

        if sum(token.kind == "(" for token in tokens) > MOST_NESTING:
            raise UsageError(f"a search can have {MOST_NESTING} pairs of parentheses at most")
        expression = compiler.compile(structure(tokens))
    if not compiler.wants_something:
        return [_as_text(text, catalog)]
    if len(tokens) == 1 and tokens[0].kind == "quoted":
        return [Request(expression, compiler.sought, tokens[0].text, _needle(tokens[0].text))]
    request = Request(expression, compiler.sought, " ".join(compiler.typed), None, tuple(compiler.names))
    if any(token.kind == "field" for token in tokens):
        return [request]
    if compiler.excludes:
        pasted = _as_text(text, catalog)
        return [pasted._replace(only_exact=True), request] if pasted.exact else [request]
    return [request._replace(text=text, exact=_needle(text))]


def _as_text(text: str, catalog: Catalog) -> Request:
    compiler = _Compiler(catalog, expands=False)
    expression = compiler.all_of([Token("text", piece) for piece in text.split()])
    return Request(expression, compiler.sought, text, _needle(text), tuple(compiler.names))


def _needle(text: str) -> Needle | None:
    """Plain words are not exact text: a page about them may beat one that happens to have them in a row."""
    shouts = any(map(OPERATOR.fullmatch, text.split()))
    return Needle(text, cased=shouts) if shouts or _has_punctuation(text) else None


def _has_punctuation(text: str) -> bool:
    return " " in shape(text.replace(" ", ""))


class _Compiler:
    def __init__(self, catalog: Catalog, expands: bool = True) -> None:
        self._catalog, self._expands = catalog, expands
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
        if expanded or token.kind == "quoted" or near:
            sought = [Sought(expanded or phrase)]
        elif len(phrase.terms) == 1 or field or not wanted:
            sought = [Sought(phrase, loose=len(phrase.terms) == 1)]
        else:
            sought = [Sought(part, loose=True) for run in self._runs(text) if (part := phrase_of(run)).terms]
        if wanted:
            self.sought += sought
        if field or not wanted:
            forms = map(phrase_of, self._catalog.forms(phrase.terms[0].text)) if sought[0].loose else [sought[0].phrase]
            return combined([Field("header", TITLE, form) if field else form for form in forms], any_of=True)
        test = combined([_loosely(one.phrase) if one.loose else one.phrase for one in sought])
        return combined([test, Field("header", ANCHOR, phrase)], any_of=True) if len(sought) > 1 else test

    def _runs(self, text: str) -> list[str]:
        """os.path.join is three words. Chinese and Japanese are cut into words, less their particles."""
        runs = "".join(" " if kind == " " else letter for letter, kind in zip(text, shape(text), strict=True)).split()
        return runs if text.isascii() else [segment for run in runs for segment in self._catalog.segments(run)]


def _loosely(phrase: Phrase) -> Expression:
    return combined([phrase, Field("header", RELATED, phrase)], any_of=True)


def _expanded(text: str) -> Phrase | None:
    """What prefix* or fuzzy~ stands for."""
    if (prefix := _PREFIX.fullmatch(text)) and (terms := phrase_of(prefix[1]).terms):
        return Phrase((*terms[:-1], Term("glob", terms[-1].text + "*")))
    if (fuzzy := _FUZZY.fullmatch(text)) and len(terms := phrase_of(fuzzy[1]).terms) == 1:
        edits = int(fuzzy[2] or (1 if len(terms[0].text) < 8 else 2))
        return Phrase((Term("similar", terms[0].text, edits, swaps=True),))
    return None
