"""-help, and the parts of it that the reference and the man pages share."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.language import options
from wfind_index.language.names import accepted

Rows = list[tuple[str, str]]

ABOUT = "find and grep for the web, local first: crawl once, then search offline."
PATTERNS: Rows = [
    ("word, 'two words'", "Whole words, in any case and without accents; ? is one letter and * any number"),
    ("=Word=I, '=a.b()=v'", "The same with flags: I makes case count, v also matches punctuation and parts of words"),
    ("/regex/", "A Perl regular expression; I after it makes case count, v keeps accents"),
    ("~word~2, ~word~30%", "Words within a Levenshtein distance; 20% unless given"),
    ("'$word'", "Words with the same soundex code"),
]
FAMILIES = {
    "Options that steer the crawl": (*options.STEERING, options.IMAGES, options.GITIGNORE),
    "Options for the network": options.NETWORK,
    "Options for reading documents": options.PARSING,
}
_TERM_WIDTH = 26


def help_text(command: Command) -> str:
    width = max(60, min(shutil.get_terminal_size((120, 24)).columns, 120))
    blocks = [f"Usage: {usage(command)}"]
    blocks += [_filled(paragraph, width, "  ") for paragraph in [f"{command.summary}.", *paragraphs(command)]]
    sections = option_sections(command) + (syntax_sections() if command.takes_expression else [])
    blocks += ["\n".join([f"{title}:", *(_row(*row, width) for row in rows)]) for title, rows in sections]
    if command.examples:
        examples = (f"  {line}\n{_filled(purpose, width, ' ' * 6)}" for line, purpose in command.examples)
        blocks.append("\n".join(["Examples:", *examples]))
    return "\n\n".join(blocks)


def usage(command: Command) -> str:
    operands = command.operands if "options" in command.operands.lower() else f"{command.operands} [options]"
    return f"{command.program} {operands.strip()}"


def paragraphs(command: Command) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in command.description.split("\n\n") if paragraph.strip()]


def option_sections(command: Command) -> list[tuple[str, Rows]]:
    """The command's own options, under their headings."""
    left = [option for option in accepted(command) if option.scope in ("global", "pipe")]

    def take(wanted: Iterable[Option[Any]]) -> Rows:
        taken = [option for option in dict.fromkeys(wanted) if option in left]
        left[:] = [option for option in left if option not in taken]
        return [_describe(option, command) for option in taken]

    first = [("Most used options", take(command.most_used))]
    last = [
        (
            "Options of a pipe section, inherited by the sections after it",
            take(options.PIPE if command.takes_pipes else ()),
        )
    ]
    if command.most_used:
        last += [(title, take(family)) for title, family in FAMILIES.items()]
    sections = [*first, ("Other options" if command.most_used else "Options", take(left)), *last]
    return [(title, rows) for title, rows in sections if rows]


def syntax_sections() -> list[tuple[str, Rows]]:
    """The matching language, which is the same in every command that takes tests."""

    def rows(scope: str) -> Rows:
        return [(term_of(option), option.help) for option in options.SYNTAX if option.scope == scope]

    return [
        ("Search expressions", PATTERNS),
        ("Tests", rows("test")),
        (
            "Operators, tightest first",
            [("( ... )", "Group tests; quote the parentheses for the shell"), *rows("operator")],
        ),
        ("Options of a subexpression", rows("local")),
    ]


def term_of(option: Option[Any]) -> str:
    return f"{', '.join(f'-{name}' for name in (option.name, *option.aliases))} {option.metavar}".strip()


def _describe(option: Option[Any], command: Command) -> tuple[str, str]:
    settings = Settings(command.defaults)
    if option.is_switch:
        note = f"on unless -no{option.name}" if settings[option] else ""
    elif option.repeatable:
        note = "may be repeated"
    else:
        value = " ".join(settings.spell(option)[1:]).replace(",", ", ")
        note = value and f"default: {value}"
    text = command.helps.get(option, option.help)
    return term_of(option), f"{text} ({note})" if note else text


def _filled(text: str, width: int, indent: str) -> str:
    return textwrap.fill(
        text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def _row(term: str, text: str, width: int) -> str:
    body = _filled(text, width, " " * (_TERM_WIDTH + 2))
    return f"  {term}\n{body}" if len(term) > _TERM_WIDTH - 2 else f"  {term:{_TERM_WIDTH}}{body.lstrip()}"
