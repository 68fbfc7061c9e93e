"""grep's patterns as one regular expression, and the engine that runs it over lines.

The `regex` package defines what a pattern means, and can be stopped. Importing it takes a fifth of a quick grep's
time, and it is the slower, so Python's `re` runs wherever it must agree and cannot run away.
"""

import re
import time
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from wfind_index.errors import LimitError, UsageError
from wfind_index.language.tree import Regex
from wfind_index.perl.regex_syntax import checked, rewritten
from wfind_index.perl.word_lists import factored
from wfind_index.query.cutting import Span
from wfind_index.query.grep.request import Request
from wfind_index.query.regex_words import exact_tree
from wfind_index.query.time_limit import Patience, Poll
from wfind_index.text.terminal import unusual_characters

if TYPE_CHECKING:
    import regex

SECONDS = 3.0  # for one batch of lines, and one more for each million characters
_MOST_STEPS = 1e9  # that `re` could need for a batch at the very worst
_METACHARACTERS = frozenset(r"\.^$*+?{}[]()|")

T = TypeVar("T")


class LinePattern:
    def __init__(self, request: Request) -> None:
        """Raises UsageError for a pattern that is wrong."""
        source = _joined([line for pattern in request.patterns for line in pattern.split("\n")], request)
        ignore_case = request.ignore_case or (request.smart_case and _has_only_small_letters(source))
        if request.whole_lines:
            source = f"^(?:{source})$"
        elif request.whole_words:
            source = rf"(?<!\w)(?:{source})(?!\w)"
        self.regex = Regex(source, not ignore_case, folded=False, source=" ".join(request.patterns))
        self._flags = re.IGNORECASE if ignore_case else re.NOFLAG
        self._wants_longest = request.dialect != "perl" and not request.fixed
        tree = exact_tree(source)
        self._ways = None if tree is None else _ways(tree)
        self._uses_unicode = ignore_case or "(?i" in source or _uses_classes(source)

    @cached_property
    def _quick(self) -> re.Pattern[str]:
        return re.compile(factored(self.regex.pattern), self._flags)

    @cached_property
    def _careful(self) -> "regex.Pattern[str]":
        return checked(factored(self.regex.pattern), self.regex.source, self._flags)

    @cached_property
    def _longest(self) -> "regex.Pattern[str]":
        """Of the matches that begin at one place, Perl takes the first that it finds and POSIX the longest."""
        return checked(f"(?p){self.regex.pattern}", self.regex.source, self._flags)

    def verdicts(self, text: str, poll: Poll) -> list[object]:
        """For each line of the text, something true if it matches."""
        lines = text.split("\n")
        if self._is_bounded(len(text), lines):
            verdicts: list[object] = list(map(self._quick.search, lines))
            doubtful = self._unlike_lines(text)
        else:
            verdicts, doubtful = [None] * len(lines), list(range(len(lines)))

        def settle(timeout: float) -> None:
            search, deadline = self._careful.search, time.thread_time() + timeout
            for number in doubtful:
                verdicts[number] = search(lines[number], timeout=max(deadline - time.thread_time(), 0))

        if doubtful:
            self._within_limit(settle, text, poll)
        return verdicts

    def marks(self, line: str, poll: Poll) -> list[Span]:
        """The matches in a line, but for empty ones."""
        if not self._wants_longest and self._is_bounded(len(line), [line]) and not self._unlike_lines(line):
            return [found.span() for found in self._quick.finditer(line) if found[0]]
        engine = self._longest if self._wants_longest else self._careful
        matches = self._within_limit(lambda timeout: list(engine.finditer(line, timeout=timeout)), line, poll)
        return [found.span() for found in matches if found[0]]

    def _is_bounded(self, size: int, lines: Sequence[str]) -> bool:
        if self._ways is None:
            return False
        factor, power = self._ways
        return not power or size * factor * max(map(len, lines)) ** power <= _MOST_STEPS

    def _unlike_lines(self, text: str) -> list[int]:
        if not self._uses_unicode or not (unlike := set(filterfalse(is_alike, unusual_characters(text)))):
            return []
        return [number for number, line in enumerate(text.split("\n")) if not unlike.isdisjoint(line)]

    def _within_limit(self, search: Callable[[float], T], text: str, poll: Poll) -> T:
        seconds = SECONDS + len(text) / 1_000_000
        try:
            return Patience(seconds, poll).run(search)
        except (TimeoutError, MemoryError) as error:
            raise LimitError(
                f"the pattern {self.regex.source} ran away (the limit is {seconds:.0f} s); "
                "avoid a repeat inside a repeat"
            ) from error


@cache
def is_alike(character: str) -> bool:
    """Whether both engines agree on its case, and on whether it is a letter, a digit or a space."""
    category = unicodedata.category(character)
    if category in ("Lu", "Ll"):
        return character.isascii() or "\xc0" <= character <= "\xff" or "\u0400" <= character <= "\u045f"
    if category == "So":
        return "LETTER" not in unicodedata.name(character)
    return category in ("Lo", "Zs", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sc") or character == "\u200b"


def _joined(patterns: list[str], request: Request) -> str:
    for pattern in patterns:
        if not pattern.isascii() and any("\ud800" <= character <= "\udfff" for character in pattern):
            raise UsageError("the pattern is not valid text in the locale's encoding; use a UTF-8 locale and terminal")
    if not patterns:
        return "(?!)"
    if request.fixed or all(map(_METACHARACTERS.isdisjoint, patterns)):
        return "|".join(map(re.escape, sorted(patterns, key=len, reverse=True)))  # as grep, the longest match
    if request.dialect != "perl":
        from wfind_index.query.grep.posix import as_perl

        patterns = [as_perl(pattern, basic=request.dialect == "basic") for pattern in patterns]
    sources = list(map(_source, patterns))
    if len(sources) == 1:
        return sources[0]
    # In (?|...) each alternative numbers its groups from 1, as it would alone.
    refers = any(re.search(r"\\[1-9]|\(\?[(\dP]", source) for source in sources)
    return ("(?|" if refers else "(?:") + "|".join(f"(?:{source})" for source in sources) + ")"


def _source(pattern: str) -> str:
    source = rewritten(pattern, folded=False)
    if exact_tree(source) is None:
        checked(source, pattern)
    # `re` takes flags for a whole pattern only at its very beginning, and this one may become part of another.
    if source.startswith("(?") and (flags := re.match(r"\(\?([imsx]+)\)", source)):
        end_of_comment = "\n" if "x" in flags[1] else ""
        return f"(?{flags[1]}:{source[flags.end() :]}{end_of_comment})"
    return source


def _has_only_small_letters(source: str) -> bool:
    """As in ripgrep, the letters of syntax such as \\W, \\p{Lu} and (?P<Name>) do not count."""
    return re.sub(r"(?s)\\[pP]\{.*?\}|\\[pP]?.|\(\?P[<=]\w+|\(\?[\w-]+|\(\*\w+", "", source).islower()


def _uses_classes(source: str) -> bool:
    return any(f"\\{letter}" in source for letter in "wWsSdDb")


def _ways(items: Any) -> tuple[int, int] | None:
    """From one place in a line of n characters, `re` tries at most `factor * n ** power` ways to match.

    None if there is no such bound, or if the pattern has a construct on which the engines might differ.
    """
    factor, power = 1, 0
    for operator, argument in items:
        ways = _item_ways(operator.name, argument)
        if ways is None:
            return None
        factor, power = factor * ways[0], power + ways[1]
    return (factor, power) if factor < 1_000_000 and power < 10 else None


def _item_ways(operator: str, argument: Any) -> tuple[int, int] | None:
    if operator in ("LITERAL", "NOT_LITERAL", "ANY", "IN"):
        return 1, 0
    if operator == "AT":
        return None if argument.name == "AT_NON_BOUNDARY" else (1, 0)
    if operator in ("SUBPATTERN", "ASSERT", "ASSERT_NOT"):
        return _ways(argument[-1])
    if operator == "GROUPREF":
        return 1, 1
    if operator == "BRANCH":
        branches = [ways for branch in argument[1] if (ways := _ways(branch))]
        if len(branches) < len(argument[1]):
            return None
        return sum(factor for factor, _ in branches), max(power for _, power in branches)
    if operator in ("MAX_REPEAT", "MIN_REPEAT") and (once := _ways(argument[2])):
        least, most, _ = argument
        if most <= 20:
            return (most - least + 1) * once[0] ** most, once[1] * most
        return (1, 1) if once == (1, 0) else None
    return None
