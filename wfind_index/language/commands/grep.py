"""What `grep` accepts: grep's own flags, clustered as usual, beside ours."""

from collections.abc import Sequence

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.language import options


def _switch(name: str, letter: str, help: str) -> Option[bool]:
    return Option(name, help, default=False, aliases=(letter,))


def _number(name: str, letter: str, help: str) -> Option[int | None]:
    return Option(name, help, default=None, metavar="N", convert=values.count, aliases=(letter,))


def _repeatable(name: str, letter: str, metavar: str, help: str) -> Option[tuple[str, ...]]:
    return Option(name, help, default=(), metavar=metavar, convert=values.each(str), repeatable=True, aliases=(letter,))


REGEXP = _repeatable("regexp", "e", "PATTERN", "Look for this pattern; every operand is then a prefix")
FILE = _repeatable("file", "f", "FILE", "Take patterns from a file, one a line; - is standard input")
FIXED = _switch("fixed-strings", "F", "The patterns are plain text")
IGNORE_CASE = _switch("ignore-case", "i", "Ignore case")
WORD = _switch("word-regexp", "w", "Match only whole words")
LINE = _switch("line-regexp", "x", "Match only whole lines")
INVERT = _switch("invert-match", "v", "Choose the lines that do not match")
ONLY_MATCHING = _switch("only-matching", "o", "Print each match instead of its line")
NAMES = _switch("files-with-matches", "l", "Print only the documents")
COUNT = _switch("count", "c", "Print result:count for each document with a chosen line")
QUIET = _switch("quiet", "q", "Print nothing; the exit status tells")
MAX_COUNT = _number("max-count", "m", "Stop after N chosen lines in each document")
AFTER = _number("after-context", "A", "Print N lines after each chosen line")
BEFORE = _number("before-context", "B", "Print N lines before each chosen line")
CONTEXT = _number("context", "C", "Print N lines before and after; also written -N")
_HABITS = (
    _switch("line-number", "n", "Always so"),
    _switch("with-filename", "H", "Always so"),
    _switch("recursive", "r", "Always so"),
    _switch("perl-regexp", "P", "Always so, unless -F"),
    _switch("extended-regexp", "E", "The same as -P, which has the same operators"),
)
_GREPS_OWN: options.Options = (
    *(REGEXP, FILE, FIXED, IGNORE_CASE, WORD, LINE, INVERT),
    *(ONLY_MATCHING, NAMES, COUNT, QUIET, MAX_COUNT, AFTER, BEFORE, CONTEXT),
)
_OURS: options.Options = (
    options.INDEX,
    options.SOURCE,
    options.MAIN,
    options.ASOF,
    options.MAX,
    options.JSON,
    options.COLOR,
    options.SCAN,
)
_ALL: options.Options = (*_GREPS_OWN, *_OURS, *options.MESSAGES, *_HABITS)
_BY_NAME = {name: option for option in (*_ALL, options.HELP) for name in (option.name, *option.aliases)}


def _one_flag_each(argv: Sequence[str]) -> list[str]:
    """`-inA2` as `-i -n -A=2`. What is neither a name nor a cluster is left for the parser to explain."""
    spelled: list[str] = []
    rest = iter(argv)
    for argument in rest:
        if argument == "--":
            return [*spelled, argument, *rest]
        flags = _flags_in(argument) if argument.startswith("-") else [argument]
        spelled += flags
        last = _BY_NAME.get(flags[-1].lstrip("-")) if flags[-1].startswith("-") else None
        if last and not last.is_switch and (value := next(rest, None)) is not None:
            spelled.append(value)
    return spelled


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
    "with a PREFIX, and prints result:line:text. Patterns are Perl's. Case and accents count, unless -i, which ignores "
    "case. Flags of one letter may be clustered.\n\n"
    "The exit status is 0 with a line, 1 with none and 2 on error.",
    examples=(
        ("wfind-index grep 'import.*Response'", "Both on one line"),
        ("wfind-index grep -iw deadlock -C 2 https://www.postgresql.org/", "A word, with two lines around it"),
        ("wfind-index grep -oF -e --force -index '*'", "Plain text that begins with a dash, in every index"),
    ),
    respell=_one_flag_each,
)
