"""Search expressions: =glob=, /regex/, ~Levenshtein~ and $soundex$, with their flags."""

from __future__ import annotations

import re

from wfind_index.arguments.values import is_number
from wfind_index.errors import UsageError
from wfind_index.language.tree import Pattern, Phrase, Regex, Term
from wfind_index.text import words
from wfind_index.text.folding import collapse, fold, lower

DEFAULT_PERCENT = 20
LITERAL_SOURCE = "-literal "  # how the `source` of a literal test begins
_WILDCARDS = {"*": r"[^\W_]*", "?": r"[^\W_]"}


def parse_pattern(argument: str) -> Pattern:
    _check_text(argument)
    indicator = argument[:1]
    if indicator == "~":
        return _levenshtein(argument)
    if indicator == "$":
        return _soundex(argument[1:].removesuffix("$"), argument)
    if indicator not in ("=", "/"):
        return _glob(argument, False, argument)
    body, flags = split_flags(argument)
    if indicator == "/":
        return _regex(body, flags or "", argument)
    if flags and "v" in flags:
        return Regex(_verbatim(body, wildcards=True), "I" in flags, True, argument)
    return _glob(body, flags == "I", argument)


def split_flags(argument: str) -> tuple[str, str | None]:
    """The body and flags of a glob or regex. The flags are None if no indicator closes it."""
    body, closed, flags = argument[1:].rpartition(argument[0])
    return (body, flags) if closed and flags in ("", "I", "v", "Iv", "vI") else (argument[1:], None)


def literal(text: str, cased: bool = False) -> Regex:
    """A verbatim test in which nothing is syntax."""
    _check_text(text)
    return Regex(_verbatim(text, wildcards=False), cased, True, LITERAL_SOURCE + text)


def fuzzy(text: str) -> Phrase:
    _check_text(text)
    return _similar(text, Term("similar", "", DEFAULT_PERCENT, percent=True, swaps=True), False, text)


def soundex(text: str) -> Phrase:
    _check_text(text)
    return _soundex(text, text)


def doubt_about(argument: str) -> str:
    """A warning for a valid test that probably does not mean what was intended, or ""."""
    if argument.startswith("/") and split_flags(argument)[1] is None:
        flags = argument[1:].rpartition("/")[2]
        if "/" in argument[1:] and len(flags) <= 2 and not flags.strip("gimsx"):
            return f"in '{argument}', /{flags} is part of the pattern: the flags are I (case counts) and v (no folding)"
    if argument.startswith("(") and ")" not in argument:
        return f"the ( in '{argument}' groups nothing: each parenthesis must be an argument of its own"
    if argument in ("AND", "OR", "NOT"):
        return f"{argument} is searched for as a word; the operator is -{argument.lower()}"
    return ""


def shell_meaning(argument: str) -> str:
    """The regex for what find means by a name such as '*.pdf', whose wildcard here stands for a word; or ""."""
    if argument[:1] in ("=", "/", "~", "$") or "*." not in argument:
        return ""
    whole = re.escape(argument).replace(r"\*", ".*").replace(r"\?", ".")
    return f"/^{whole}$/"


def _check_text(text: str) -> None:
    if not text.isascii() and any("\ud800" <= character <= "\udfff" for character in text):
        raise UsageError("this test is not valid text in the locale's encoding; use a UTF-8 locale and terminal")


def _pieces(text: str) -> list[tuple[str, bool]]:
    """Folded text, and wildcards. They part before folding, which would make a wildcard of a full-width ？."""
    if "*" not in text and "?" not in text:
        return [(fold(text), False)]
    return [(fold(piece), index % 2 == 1) for index, piece in enumerate(re.split(r"(\*+|\?)", text))]


def _words(text: str, cased: bool, argument: str) -> list[str]:
    """The words of a phrase, with wildcards counted as letters."""
    folded = "".join(piece[0] if wild else piece.replace("*", " ").replace("?", " ") for piece, wild in _pieces(text))
    spans = words.word_spans(folded.replace("*", "a").replace("?", "a"))
    if not spans:
        if not argument.strip():
            raise UsageError("a test is empty")
        import shlex

        raise UsageError(f"'{argument}' holds no word; to find punctuation, use -literal {shlex.quote(argument)}")
    return [folded[start:end] if cased else lower(folded[start:end]) for start, end in spans]


def _is_wild(word: str) -> bool:
    return "*" in word or "?" in word


def _glob(text: str, cased: bool, argument: str) -> Phrase:
    terms = (
        Term("any") if word == "*" else Term("glob" if _is_wild(word) else "word", word)
        for word in _words(text, cased, argument)
    )
    return Phrase(tuple(terms), cased)


def _levenshtein(argument: str) -> Phrase:
    body, closed, flags = argument[1:].rpartition("~")
    limit = flags[1:] if flags.startswith("I") else flags.removesuffix("I")
    percent = limit.endswith("%")
    number = limit.removesuffix("%")
    if not closed or (limit and not is_number(number)):
        body, flags, limit = argument[1:], "", ""
    if not limit:
        return _similar(body, Term("similar", "", DEFAULT_PERCENT, percent=True), flags == "I", argument)
    if percent and float(number) > 100:
        raise UsageError(f"the distance in '{argument}' is above 100%")
    if not percent and "." in number:
        raise UsageError(f"the distance in '{argument}' must be a whole number or a percentage")
    distance = float(number) if "." in number else int(number)
    return _similar(body, Term("similar", "", distance, percent), "I" in flags, argument)


def _similar(text: str, model: Term, cased: bool, argument: str) -> Phrase:
    terms = []
    for word in _words(text, cased, argument):
        if word != "*" and _is_wild(word):
            raise UsageError(f"'{word}': an approximate word cannot hold a wildcard; a lone * stands for any word")
        terms.append(Term("any") if word == "*" else model._replace(text=word))
    return Phrase(tuple(terms), cased)


def _soundex(text: str, argument: str) -> Phrase:
    terms = []
    for word in _words(text, False, argument):
        if word in ("*", "?"):
            terms.append(Term("any"))
        elif _is_wild(word):
            raise UsageError(f"'{word}': a soundex word cannot hold a wildcard; a lone * or ? stands for any word")
        elif code := words.soundex(word):
            terms.append(Term("soundex", code))
        else:
            raise UsageError(
                f"'{word}' has no soundex code, as it has no letter from a to z; for the text, use -literal"
            )
    return Phrase(tuple(terms))


def _verbatim(text: str, wildcards: bool) -> str:
    """A regex for this text in which spaces beside punctuation are optional."""
    parts: list[str] = []
    spaced = after_punctuation = False
    for piece, wild in _pieces(text) if wildcards else [(collapse(fold(text)), False)]:
        for character, shape in [(piece[0], "a")] if wild else zip(piece, words.shape(piece), strict=True):
            if character.isspace():
                spaced = True
                continue
            punctuation = shape == " "
            if parts and (punctuation or after_punctuation):
                parts.append(" ?")
            elif parts and spaced:
                parts.append(" ")
            parts.append(_WILDCARDS[character] if wild else re.escape(character))
            spaced, after_punctuation = False, punctuation
    if not parts:
        raise UsageError("a test is empty")
    return "".join(parts)


def _regex(body: str, flags: str, argument: str) -> Regex:
    from wfind_index.perl.regex_syntax import translate

    if not body:
        raise UsageError(f"the regular expression '{argument}' is empty; to find slashes, use -literal")
    folded = "v" not in flags
    return Regex(translate(body, folded), "I" in flags, folded, argument)
