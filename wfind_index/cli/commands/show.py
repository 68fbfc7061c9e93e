"""wfind-index show"""

import sys

from wfind_index import Index, Shown
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.cli.printing.output import print_json, say
from wfind_index.cli.printing.unused import note_unused
from wfind_index.errors import MissingDocumentError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable

EARLIER: Option[int] = Option(
    "earlier", "Show the copy from N versions ago", default=0, metavar="N", convert=values.count
)

COMMAND = Command(
    "show",
    "Print the stored text of a document",
    "URL",
    (
        options.INDEX,
        options.RAW,
        options.LINE,
        options.CONTEXT,
        options.PAGE,
        EARLIER,
        options.ASOF,
        options.JSON,
        *options.MESSAGES,
    ),
    helps={
        options.LINE: "Begin at line N, as numbered by query -lines",
        options.CONTEXT: "With -line, print only that line and N before and after it",
    },
    min_operands=1,
    max_operands=1,
    description="URL may also be a local file's path, or a link from `search`: with #section or #page=N, the text "
    "begins there.",
    examples=(
        ("wfind-index show https://example.org/guide.html | less", "Read a page offline"),
        ("wfind-index show manual.pdf -page 12", "One page of a PDF"),
    ),
)


def run(invocation: Invocation) -> int:
    settings, [typed] = invocation.settings, invocation.operands
    if settings[options.RAW]:
        note_unused(invocation, "with -raw", options.LINE, options.CONTEXT, options.PAGE, options.JSON)
    elif not settings[options.LINE]:
        note_unused(invocation, "without -line", options.CONTEXT)
    shown = Index(settings[options.INDEX]).show(
        typed,
        line=settings[options.LINE],
        context=settings[options.CONTEXT] if settings.given(options.CONTEXT) else None,
        page=settings[options.PAGE],
        earlier=settings[EARLIER],
        raw=settings[options.RAW],
        asof=settings[options.ASOF],
    )
    if settings[options.RAW]:
        _print_raw(shown)
    elif settings[options.JSON]:
        print_json(shown.hit._asdict() | {"text": shown.text})
    elif shown.problem:
        raise MissingDocumentError(f"there is no text to show: {shown.problem}; -raw gives the original bytes")
    elif shown.text:
        print(printable(shown.text.removesuffix("\n")))
    for note in shown.notes:
        say(settings, note)
    return 0


def _print_raw(shown: Shown) -> None:
    if sys.stdout.isatty():
        print(printable(shown.raw.decode(shown.charset or "utf-8", "backslashreplace").replace("\r\n", "\n")))
    else:
        sys.stdout.buffer.write(shown.raw)
