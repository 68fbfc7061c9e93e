"""wfind-index show"""

import shutil
import sys

from wfind_index import Index, Shown
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings, switch
from wfind_index.cli.printing.output import print_json, say, use_color
from wfind_index.cli.printing.pager import page
from wfind_index.cli.printing.unused import note_unused
from wfind_index.errors import MissingDocumentError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display

EARLIER: Option[int] = Option(
    "earlier", "Show the copy from N versions ago", default=0, metavar="N", convert=values.count
)
MARKDOWN = switch("markdown", "Print the main content as Markdown")
SECTION = switch("section", "Print only the section at the #anchor, the -line or the -page")
OUTLINE = switch("outline", "Print each section's link and heading")

_WIDEST = 110  # columns in which prose is still easy to read

COMMAND = Command(
    "show",
    "Print the stored text of a document",
    "URL",
    (
        options.INDEX,
        MARKDOWN,
        SECTION,
        OUTLINE,
        options.RAW,
        options.LINE,
        options.CONTEXT,
        options.PAGE,
        EARLIER,
        options.ASOF,
        options.JSON,
        options.COLOR,
        *options.MESSAGES,
    ),
    helps={
        options.LINE: "Begin at line N, as numbered by query -lines",
        options.CONTEXT: "With -line, print only that line and N before and after it",
    },
    min_operands=1,
    max_operands=1,
    description="URL may also be a local file's path, or a link from `search`: with #section or #page=N, the text "
    "begins there. On a terminal the main content is laid out, and shown through $PAGER.",
    examples=(
        ("wfind-index show https://example.org/guide.html", "Read a page offline"),
        ("wfind-index show 'https://example.org/api.html#connect' -section -markdown", "One function, as Markdown"),
        ("wfind-index show manual.pdf -page 12", "One page of a PDF"),
    ),
)


def run(invocation: Invocation) -> int:
    settings, [typed] = invocation.settings, invocation.operands
    if settings[options.RAW]:
        note_unused(
            invocation,
            "with -raw",
            MARKDOWN,
            SECTION,
            OUTLINE,
            options.LINE,
            options.CONTEXT,
            options.PAGE,
            options.JSON,
        )
    elif settings[SECTION]:
        note_unused(invocation, "with -section", options.CONTEXT)
    elif not settings[options.LINE]:
        note_unused(invocation, "without -line", options.CONTEXT)
    if settings[OUTLINE] and not settings[options.RAW]:
        note_unused(invocation, "with -outline", MARKDOWN)
    on_terminal = sys.stdout.isatty() and not settings[options.JSON]
    # Numbered lines are shown as they are stored.
    laid_out = on_terminal and not settings[MARKDOWN] and (settings[SECTION] or not settings[options.LINE])
    shown = Index(settings[options.INDEX]).show(
        typed,
        line=settings[options.LINE],
        context=settings[options.CONTEXT] if settings.given(options.CONTEXT) else None,
        page=settings[options.PAGE],
        earlier=settings[EARLIER],
        raw=settings[options.RAW],
        asof=settings[options.ASOF],
        markdown=settings[MARKDOWN],
        section=settings[SECTION],
        outline=settings[OUTLINE],
        width=min(shutil.get_terminal_size().columns, _WIDEST) if laid_out else None,
        color=use_color(settings),
    )
    if settings[options.RAW]:
        _print_raw(shown)
    elif settings[options.JSON] and not settings[OUTLINE]:
        print_json(shown.hit._asdict() | {"text": shown.text})
    elif shown.problem:
        raise MissingDocumentError(f"there is no text to show: {shown.problem}; -raw gives the original bytes")
    elif settings[OUTLINE]:
        _print_outline(shown, settings, on_terminal)
    elif shown.text:
        text = shown.text.removesuffix("\n")
        (page if on_terminal else print)(text if laid_out else printable(text))
    for note in shown.notes:
        say(settings, note)
    return 0


def _print_outline(shown: Shown, settings: Settings, on_terminal: bool) -> None:
    if settings[options.JSON]:
        for section in shown.sections:
            print_json(section._asdict())
    elif shown.sections:
        place, url = printable_field(display(shown.hit.url)), shown.hit.url
        lines = [
            f"{place}{section.link.removeprefix(url)}\t{printable_field(section.heading)}" for section in shown.sections
        ]
        (page if on_terminal else print)("\n".join(lines))


def _print_raw(shown: Shown) -> None:
    if sys.stdout.isatty():
        print(printable(shown.raw.decode(shown.charset or "utf-8", "backslashreplace").replace("\r\n", "\n")))
    else:
        sys.stdout.buffer.write(shown.raw)
