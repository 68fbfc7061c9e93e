"""wfind-index changes"""

from difflib import unified_diff

from wfind_index.api.index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import local_time, paint, print_json, say, use_color
from wfind_index.cli.printing.unused import note_unused
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.query.lines import shown
from wfind_index.query.stored import url_prefixes
from wfind_index.store import history
from wfind_index.store.database import Store
from wfind_index.store.documents import Content
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display

COMMAND = Command(
    "changes",
    "List what the last run added, changed and removed",
    options=(options.INDEX, options.IN, options.DIFF, options.CONTEXT, options.JSON, options.COLOR, *options.MESSAGES),
    defaults={options.CONTEXT: 2},
    helps={options.CONTEXT: "With -diff, print N unchanged lines around each difference"},
    examples=(("wfind-index changes -diff", "Show how the text of each changed page differs"),),
)

_STYLES = {"+": "32", "-": "31", "@": "36"}


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    if not settings[options.DIFF]:
        note_unused(COMMAND, invocation, "without -diff", options.CONTEXT)
    prefixes, color = tuple(url_prefixes(settings)) or ("",), use_color(settings)
    with Store(Index(settings[options.INDEX]).folder) as store:
        store.begin()
        last = history.last_run(store)
        changes = (
            [change for change in history.changes(store, last.id) if change.url.startswith(prefixes)] if last else []
        )
        for change in changes:
            diff = _diff(change, settings[options.CONTEXT]) if settings[options.DIFF] else []
            if settings[options.JSON]:
                extra = {"diff": "\n".join(diff)} if settings[options.DIFF] else {}
                print_json({"url": change.url, "change": change.change, **extra})
                continue
            print(f"{change.change}\t{printable_field(display(change.url))}")
            for line in diff:
                print(paint(printable(line), _STYLES.get(line[0], ""), color and line[0] in _STYLES))
    if last and not changes:
        where = " under that -in" * bool(settings[options.IN])
        say(settings, f"the last run ({last.command}, {local_time(last.started)}) changed nothing{where}")
    return 0


def _diff(change: history.Change, context: int) -> list[str]:
    if change.change != "changed":
        return []
    if change.before is None or change.after is None:
        return ["(the earlier version is no longer kept: -keep)"]
    lines = list(unified_diff(_lines(change.before), _lines(change.after), n=context, lineterm=""))
    return lines[2:] or ["(the bytes differ, but the text is the same)"]


def _lines(content: Content) -> list[str]:
    return shown(content.text, content.details.paged).splitlines()
