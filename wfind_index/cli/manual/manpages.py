"""The man pages, from the commands and their options."""

from collections.abc import Sequence

from wfind_index.arguments.option import Command
from wfind_index.cli.manual.completions import NOTICE
from wfind_index.cli.manual.help import ABOUT, Rows, option_sections, paragraphs, syntax_sections, usage
from wfind_index.cli.manual.shared_options import SharedOptions
from wfind_index.version import VERSION

EXIT_STATUS = (
    "wfind, query and search exit with 0 if there is a result and with 1 if there is none. "
    "check exits with 1 if a link is broken. Every command exits with 2 after an error."
)
FILES: Rows = [
    ("~/.wfind/wfindrc", "Default options, one a line"),
    ("~/.wfind/urlgroups/", "URL groups for -urlgroup; the URLs in the group named blacklist are never fetched"),
    ("~/.wfind/indexes/", "Named indexes, unless ./indexes holds the marker that wfind-index init makes"),
]
ENVIRONMENT: Rows = [
    ("WFIND_INDEX", "The index that wfind-index uses without -index"),
    ("http_proxy, https_proxy, ftp_proxy, no_proxy", "Proxies"),
]
SPELLING = (
    "Every option works with one dash or two, and takes its value as the next argument or after =. "
    "-noNAME turns a switch off. The options that come from the original wfind may be abbreviated."
)


def wfind_page(command: Command) -> str:
    lines = [*_head("wfind", command.summary, usage(command)), *_paragraphs([*paragraphs(command), SPELLING])]
    for title, rows in option_sections(command):
        lines += [f".SH {_text(title.partition(',')[0].upper())}", *_rows(rows)]
    lines += [".SH EXAMPLES", *_rows(command.examples)] if command.examples else []
    return "\n".join([*lines, *_tail("wfind-index")]) + "\n"


def wfind_index_page(commands: Sequence[Command]) -> str:
    lines = _head("wfind-index", ABOUT.rstrip("."), "wfind-index COMMAND [arguments] [options]")
    lines += [_text(SPELLING), ".SH COMMANDS"]
    shared = SharedOptions(commands)
    for command in commands:
        lines += [f".SS {_text(usage(command))}", *_paragraphs([f"{command.summary}.", *paragraphs(command)])]
        names, titles = shared.taken_by(command)
        taken = [*names, *(f"the {title.lower()}" for title in titles)]
        lines += [*_rows(shared.own(command)), ".PP", _text(f"Shared options: {', '.join(taken)}.")]
        lines += [".PP", "Examples:", *_rows(command.examples)] if command.examples else []
    lines.append(".SH SHARED OPTIONS")
    for title, rows in shared.sections():
        lines += [f".SS {_text(title)}", *_rows(rows)]
    return "\n".join([*lines, *_tail("wfind")]) + "\n"


def _head(program: str, summary: str, synopsis: str) -> list[str]:
    return [
        f'.\\" {NOTICE}',
        f'.TH {program.upper()} 1 "" "wfind-index {VERSION}"',
        ".SH NAME",
        f"{_text(program)} \\- {_text(summary)}",
        ".SH SYNOPSIS",
        _text(synopsis),
        ".SH DESCRIPTION",
    ]


def _tail(other_program: str) -> list[str]:
    lines = [".SH THE MATCHING LANGUAGE"]
    for title, rows in syntax_sections():
        lines += [f".SS {_text(title)}", *_rows(rows)]
    lines += [".SH EXIT STATUS", _text(EXIT_STATUS), ".SH ENVIRONMENT", *_rows(ENVIRONMENT), ".SH FILES", *_rows(FILES)]
    return [*lines, ".SH SEE ALSO", f".BR {_text(other_program)} (1),", ".BR find (1),", ".BR grep (1)"]


def _paragraphs(texts: Sequence[str]) -> list[str]:
    return [line for text in texts for line in (".PP", _text(text))][1:]


def _rows(rows: Sequence[tuple[str, str]]) -> list[str]:
    return [line for term, text in rows for line in (".TP", f"\\fB{_text(term)}\\fR", _text(text))]


def _text(text: str) -> str:
    """Escaped so that it prints as typed, and can be pasted into a shell."""
    special = {"\\": r"\e", "-": r"\-", "'": r"\(aq", '"': r"\(dq", "`": r"\(ga", "~": r"\(ti", "^": r"\(ha"}
    escaped = "".join(special.get(c, c if c.isascii() else f"\\[u{ord(c):04X}]") for c in text)
    return f"\\&{escaped}" if escaped.startswith(".") else escaped
