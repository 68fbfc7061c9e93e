"""What `grep` accepts: grep's own flags, clustered as usual, beside ours."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.language import options


def _switch(name: str, letter: str, help: str) -> Option[bool]:
    return Option(name, help, default=False, aliases=(letter,))


def _number(name: str, letter: str, help: str) -> Option[int | None]:
    return Option(name, help, default=None, metavar="N", convert=values.count, aliases=(letter,))


def _repeatable(name: str, letters: str, metavar: str, help: str) -> Option[tuple[str, ...]]:
    return Option(
        name, help, default=(), metavar=metavar, convert=values.each(str), repeatable=True, aliases=tuple(letters)
    )


REGEXP = _repeatable("regexp", "e", "PATTERN", "Look for this pattern; every operand is then a prefix")
FILE = _repeatable("file", "f", "FILE", "Take patterns from a file, one a line; - is standard input")
FIXED = _switch("fixed-strings", "F", "The patterns are plain text")
EXTENDED = _switch("extended-regexp", "E", "The patterns are GNU grep's extended ones, as in egrep")
BASIC = _switch("basic-regexp", "G", "The patterns are GNU grep's basic ones")
PERL = _switch("perl-regexp", "P", "The patterns are Perl's, as they are without -E, -F or -G")
IGNORE_CASE = _switch("ignore-case", "i", "Ignore case")
SMART_CASE = _switch("smart-case", "S", "Ignore case, unless a pattern has a capital letter")
WORD = _switch("word-regexp", "w", "Match only whole words")
LINE = _switch("line-regexp", "x", "Match only whole lines")
INVERT = _switch("invert-match", "v", "Choose the lines that do not match")
ONLY_MATCHING = _switch("only-matching", "o", "Print each match instead of its line")
NAMES = _switch("files-with-matches", "l", "Print only the documents")
OTHER_NAMES = _switch("files-without-match", "L", "Print only the documents with no chosen line")
COUNT = _switch("count", "c", "Print result:count for each document with a chosen line")
QUIET = _switch("quiet", "q", "Print nothing; the exit status tells")
MAX_COUNT = _number("max-count", "m", "Stop after N chosen lines in each document")
AFTER = _number("after-context", "A", "Print N lines after each chosen line")
BEFORE = _number("before-context", "B", "Print N lines before each chosen line")
CONTEXT = _number("context", "C", "Print N lines before and after; also written -N")
UNNAMED = _switch("no-filename", "h", "Print lines without their document and number; without a pattern, this help")
NAMED = _switch("with-filename", "H", "Undo an earlier -h")
NUMBERED = _switch("line-number", "n", "Print line numbers even with -h")
GLOB = _repeatable("glob", "g", "GLOB", "Keep to paths that match, or with ! leave them out, as in ripgrep")
INCLUDE = _repeatable("include", "", "GLOB", "Keep to documents whose last name matches")
EXCLUDE = _repeatable("exclude", "", "GLOB", "Leave out documents whose last name matches")
EXCLUDE_DIR = _repeatable("exclude-dir", "", "GLOB", "Leave out folders whose name matches")
_RECURSIVE = _switch("recursive", "r", "Search all that lies under a PREFIX, as always")
_GREPS_OWN: options.Options = (
    *(REGEXP, FILE, FIXED, EXTENDED, BASIC, PERL, IGNORE_CASE, SMART_CASE, WORD, LINE, INVERT),
    *(ONLY_MATCHING, NAMES, OTHER_NAMES, COUNT, QUIET, MAX_COUNT, AFTER, BEFORE, CONTEXT),
    *(UNNAMED, NAMED, NUMBERED, GLOB, INCLUDE, EXCLUDE, EXCLUDE_DIR, _RECURSIVE),
)
_RIVALS = ({IGNORE_CASE, SMART_CASE}, {NAMES, OTHER_NAMES}, {UNNAMED, NAMED})  # the last one typed holds
_OURS: options.Options = (
    options.INDEX,
    options.SOURCE,
    options.MAIN,
    options.ASOF,
    options.MAX,
    options.JSON,
    options.VIMGREP,
    options.COLOR,
    options.SCAN,
)
_ALL: options.Options = (*_GREPS_OWN, *_OURS, *options.MESSAGES)
_BY_NAME = {name: option for option in (options.HELP, *_ALL) for name in (option.name, *option.aliases)}


class _Typed(NamedTuple):
    option: Option[Any] | None  # None for an operand, a negation or a mistake
    arguments: list[str]


def _respelled(argv: Sequence[str]) -> list[str]:
    """Settings forget the order of different options, so what depends on it is settled here."""
    kept: list[_Typed] = []
    for typed in _one_flag_each(argv):
        rivals = next((group for group in _RIVALS if typed.option in group), set())
        kept = [one for one in kept if one.option not in rivals] if rivals else kept
        kept.append(typed)
    if "-h" in argv and all(one.option not in (None, REGEXP, FILE) for one in kept):
        return ["-help"]
    return [argument for one in kept for argument in _as_glob(one)]


def _as_glob(typed: _Typed) -> list[str]:
    """--include and --exclude make one list, and --exclude-dir is a kind of -g."""
    flag, *globs = typed.arguments
    globs = globs or flag.split("=", 1)[1:]
    if typed.option is EXCLUDE and globs:
        return [f"--include=!{globs[0]}"]
    if typed.option is EXCLUDE_DIR and globs:
        return [f"--glob=!{globs[0].rstrip('/')}/"]
    return typed.arguments


def _one_flag_each(argv: Sequence[str]) -> Iterator[_Typed]:
    """`-inA2` as `-i -n -A=2`. What is neither a name nor a cluster is left for the parser to explain."""
    rest = iter(argv)
    for argument in rest:
        if argument == "--":
            yield _Typed(None, [argument, *rest])
        elif not argument.startswith("-"):
            yield _Typed(None, [argument])
        else:
            for flag in _flags_in(argument):
                name, attached, _ = flag.lstrip("-").partition("=")
                option = _BY_NAME.get(name)
                takes_next = option is not None and not option.is_switch and not attached
                yield _Typed(option, [flag, *islice(rest, int(takes_next))])


def _flags_in(argument: str) -> list[str]:
    name, equals, value = argument.lstrip("-").partition("=")
    if argument in ("--color", "--colour") or (name == "colour" and equals):
        return [f"--color={value or 'auto'}"]
    if argument.startswith("--") or (len(name) > 1 and (name in _BY_NAME or _is_negation(name))):
        return [argument]
    flags, letters = [], argument[1:]
    while letters:
        if digits := letters[: len(letters) - len(letters.lstrip("0123456789"))]:
            flags.append(f"-C={digits}")
            letters = letters[len(digits) :]
        elif (option := _BY_NAME.get(letters[0])) is None:
            return [argument]
        elif option.is_switch or len(letters) == 1:
            flags.append(f"-{letters[0]}")
            letters = letters[1:]
        else:
            return [*flags, f"-{letters[0]}={letters[1:]}"]
    return flags or [argument]


def _is_negation(name: str) -> bool:
    return name.startswith("no") and len(name) > len("nox") and name[2:].removeprefix("-") in _BY_NAME


GREP = Command(
    "grep",
    "Print the lines that match a pattern, as grep does",
    "PATTERN [PREFIX...]",
    _ALL,
    helps={
        options.INDEX: "The index to search; several with commas between them, or a pattern such as '*'",
        options.MAX: "Stop after N documents",
    },
    max_operands=None,
    description="Searches the lines that `show` prints, in every stored document or in those whose URL or path begins "
    "with a PREFIX, and prints result:line:text. Patterns are Perl's, unless -E, -F or -G. Case and accents count. "
    "Flags of one letter may be clustered.\n\n"
    "The exit status is 0 with a line, 1 with none and 2 on error.",
    examples=(
        ("wfind-index grep 'import.*Response'", "Both on one line"),
        ("wfind-index grep -iw deadlock -C 2 https://www.postgresql.org/", "A word, with two lines around it"),
        ("wfind-index grep -oF -e --force -index '*'", "Plain text that begins with a dash, in every index"),
    ),
    respell=_respelled,
)
