"""Longer plain text: which of its words count, and for how much."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from wfind_index.search.parse.function_words import VAGUE_WORDS, function_words_in, without_contractions
from wfind_index.search.parse.tracebacks import lines_of
from wfind_index.search.request import Asked, Question
from wfind_index.store.content.tokens import LONGEST_TERM, Words
from wfind_index.text.camelcase import split_parts
from wfind_index.text.folding import fold
from wfind_index.text.words import shape, words

VAGUE = 0.35
QUOTED = 0.45  # as likely the user's own value as a name from the manual
NUMBER = 0.35
OWN_NAME = 0.3  # the words of a name that no page has
PART = 0.5  # the words of a name that some page has
FRAME = 0.15  # a line of a traceback that only says where it happened

_MOST_ASKED = 40
_MOST_PIECES = 120  # each may cost a look-up
_PIECE = re.compile(r"""`([^`]{1,200})`|"([^"]{1,200})"|(?<!\w)'([^']{1,200})'(?!\w)|[^\s`"]+""")
_PLACE = re.compile(r"://|\w@\w+\.|^\W*(?:~?/|\.\.?/|[A-Za-z]:\\)|/[^/]+/|\\[^\\]+\\")
_IDENTIFIER = re.compile(r"(?<![\w-])--?\w[\w-]*|\w+(?:(?:::|[.-])\w+)*")


class Vocabulary(Protocol):
    def has(self, phrase: Words) -> bool: ...
    def segments(self, text: str) -> list[str]: ...


class _Piece(NamedTuple):
    text: str
    weight: float
    function_words: frozenset[str]


def read_question(text: str, vocabulary: Vocabulary) -> Question:
    """Of a long text, the words that count most."""
    lines = lines_of(text)
    pieces = list(dict.fromkeys(_pieces(lines)))
    kept = set(sorted(pieces, key=lambda piece: -piece.weight)[:_MOST_PIECES])
    asked: dict[Words, Asked] = {}
    for piece in (piece for piece in pieces if piece in kept):
        for one in _asked(*piece, vocabulary):
            if (
                max(map(len, one.words)) <= LONGEST_TERM
                and one.weight > asked.get(one.words, one._replace(weight=0)).weight
            ):
                asked[one.words] = one
    best = set(sorted(asked.values(), key=lambda one: -one.weight)[:_MOST_ASKED])
    gist = " ".join(line.strip() for line, is_frame in lines if not is_frame)
    return Question(tuple(one for one in asked.values() if one in best), gist)


def _pieces(lines: list[tuple[str, bool]]) -> Iterator[_Piece]:
    """A word that is quoted by itself is a name, whatever else it may be."""
    found = [(one, FRAME if is_frame else 1.0) for line, is_frame in lines for one in _PIECE.finditer(fold(line))]
    for (one, weight), function_words in zip(found, function_words_in([one[0] for one, _ in found]), strict=True):
        if quoted := (one[1] or one[2] or one[3] or "").split():
            yield from (
                _Piece(piece, weight * QUOTED, function_words if quoted[1:] else frozenset()) for piece in quoted
            )
        else:
            yield _Piece(without_contractions(one[0]), weight, function_words)


def _asked(piece: str, weight: float, function_words: frozenset[str], vocabulary: Vocabulary) -> Iterator[Asked]:
    run = tuple(words(piece))
    if not run:
        return
    if _PLACE.search(piece):
        # /etc/fstab may be the subject, but /home/me/app.js is only the user's.
        if vocabulary.has(run):
            yield Asked(piece.strip("()[]<>,;:.'"), run, weight * QUOTED)
        return
    if "h" in shape(piece):
        for letters in re.findall(r"[^\W_]+", piece):
            yield from (Asked(segment, tuple(words(segment)), weight) for segment in vocabulary.segments(letters))
        return
    for name in _IDENTIFIER.findall(piece) if piece.isascii() else run:
        yield from _named(name, weight, function_words, vocabulary)


def _named(name: str, weight: float, function_words: frozenset[str], vocabulary: Vocabulary) -> Iterator[Asked]:
    run = tuple(words(name))
    parts = words(split_parts(name))
    if len(parts) == 1:
        if parts[0] not in function_words or name.startswith("-"):
            yield _word(parts[0], weight)
        return
    known = bool(run) and vocabulary.has(run)
    if known or len(run) == 1:
        yield Asked(name, run, weight * (NUMBER if "".join(run).isdigit() else 1))
    if not (known and len(run) == 1):
        hyphenated = name.replace("-", "").isalpha() and len(run) > 1
        share = PART if known else 1 if hyphenated else OWN_NAME
        for part in parts:
            if part not in function_words:
                yield _word(part, weight * share)._replace(required=hyphenated and not known)


def _word(word: str, weight: float) -> Asked:
    share = VAGUE if word in VAGUE_WORDS else NUMBER if word.isdigit() or len(word) == 1 else 1
    return Asked(word, (word,), weight * share, telling=share == 1)
