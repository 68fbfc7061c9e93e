"""wfind-index changes"""

from collections.abc import Iterator

from wfind_index import Change, Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import local_time, paint, print_json, say, use_color
from wfind_index.cli.printing.unused import note_unused
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display

COMMAND = Command(
    "changes",
    "List what the last run added, changed and removed",
    options=(
        options.INDEX,
        options.IN,
        options.SOURCE,
        options.SINCE,
        options.MAIN,
        options.DIFF,
        options.CONTEXT,
        options.JSON,
        options.COLOR,
        *options.MESSAGES,
    ),
    defaults={options.CONTEXT: 2},
    helps={options.CONTEXT: "With -diff, print N unchanged lines around each difference"},
    examples=(
        ("wfind-index changes -diff", "Show how the text of each changed page differs"),
        ("wfind-index changes -since 7d", "What has changed in a week"),
    ),
)

_STYLES = {"+": "32", "-": "31", "@": "36"}


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    if not settings[options.DIFF]:
        note_unused(invocation, "without -diff", options.CONTEXT)
    color, count = use_color(settings), 0
    with Index(settings[options.INDEX]) as index:
        for change in index.changes(
            in_=settings[options.IN],
            source=settings[options.SOURCE],
            diff=settings[options.DIFF],
            context=settings[options.CONTEXT],
            since=settings[options.SINCE],
            main=settings[options.MAIN],
        ):
            count += 1
            if settings[options.JSON]:
                links = None if change.links is None else [link._asdict() for link in change.links]
                fields = change._asdict() | {"links": links}
                print_json({name: value for name, value in fields.items() if value is not None})
                continue
            names = [display(change.url), change.index] if index.several else [display(change.url)]
            print(change.change, *map(printable_field, names), sep="\t")
            for line in _details(change) if settings[options.DIFF] else ():
                print(paint(printable(line), _STYLES.get(line[0], ""), color and line[0] in _STYLES))
        where = " under that -in" if settings[options.IN] else ""
        where += " in the main content" if settings[options.MAIN] else ""
        if not count and settings[options.SINCE]:
            say(settings, f"nothing changed since {settings[options.SINCE]}{where}")
        elif not count and index.several:
            say(settings, f"the last run of each index changed nothing{where}")
        elif not count and (last := index.last_run()):
            say(settings, f"the last run ({last.command}, {local_time(last.started)}) changed nothing{where}")
    return 0


def _details(change: Change) -> Iterator[str]:
    for direction, url in (("to", change.moved_to), ("from", change.moved_from)):
        if url:
            yield f"(it has moved {direction} {printable_field(display(url))})"
    yield from change.diff.split("\n") if change.diff else ()
    if change.links:
        yield "@@ links @@"
    for text, before, after in change.links or ():
        for sign, url in (("-", before), ("+", after)):
            if url:
                yield printable_field(f"{sign}[{text}]({display(url)})")
