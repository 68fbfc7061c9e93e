"""wfind-index check"""

from collections.abc import Sequence
from itertools import groupby

from wfind_index import Checked, Finding, Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import BOLD, FAINT, paint, print_json, say, use_color
from wfind_index.cli.printing.progress import Watcher
from wfind_index.cli.starts import read_starts
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.tools.check.command import CHECK
from wfind_index.tools.check.scope import CHECK_RULES
from wfind_index.tools.check.verdicts import RESULTS
from wfind_index.urls.files import display

_SOURCES_SHOWN = 5
_LONGEST_TEXT = 60
_HEADINGS = {
    "broken": ("Broken", "1;31"),
    "unchecked": ("Not checked", "1;33"),
    "redirected": ("Redirected", "1;36"),
    "skipped": ("Skipped", BOLD),
    "ok": ("Working", "1;32"),
}


COMMAND = CHECK


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    starts = read_starts(invocation.operands)
    with Watcher(settings) as watch:
        checked = Index(settings[options.INDEX]).check(*starts, progress=watch, settings=settings)
    if settings[options.JSON]:
        for finding in checked.findings:
            print_json(finding._asdict())
    else:
        _print_groups(checked.findings, settings)
    _print_totals(checked, settings)
    return 1 if checked.targets.get("broken") else 0


def _print_groups(findings: Sequence[Finding], settings: Settings) -> None:
    color, gap = use_color(settings), ""
    for result, (heading, style) in _HEADINGS.items():
        chosen = (finding for finding in findings if finding.result == result)
        groups = [list(group) for _, group in groupby(chosen, lambda finding: finding.url)]
        if groups:
            print(gap + paint(f"{heading} ({len(groups):,})", style, color))
            gap = "\n"
        for group in groups:
            _print_group(group, None if settings[options.VERBOSE] else _SOURCES_SHOWN, color)


def _print_group(group: Sequence[Finding], most: int | None, color: bool) -> None:
    first = group[0]
    print("\n" + paint(_name(first.url), BOLD, color))
    if first.location:
        print(f"  -> {_name(first.location)}")
    if first.cause:
        print(f"  {printable_field(first.cause)}")
    for link in group[:most]:
        text = link.text if len(link.text) <= _LONGEST_TEXT else link.text[: _LONGEST_TEXT - 3] + "..."
        label = " ".join(filter(None, (link.tag if link.tag != "a.href" else "", text and f'"{text}"')))
        place = f"on {_name(link.source)}" if link.source else "a start"
        print(f"    {place}  {paint(printable_field(label), FAINT, color)}".rstrip())
    if most and len(group) > most:
        print(f"    and {counted(len(group) - most, 'more page')} (-verbose)")


def _name(url: str) -> str:
    return printable_field(display(url))


def _print_totals(checked: Checked, settings: Settings) -> None:
    targets = checked.targets
    if checked.findings and not settings[options.JSON]:
        say(settings, "")
    results = [f"{targets.get('broken', 0):,} broken"]
    results += [f"{targets[name]:,} {_HEADINGS[name][0].lower()}" for name in RESULTS[1:3] if targets.get(name)]
    say(
        settings,
        f"{counted(checked.links, 'link')} on {counted(checked.pages, 'page')}, to "
        f"{counted(sum(targets.values()), 'target')}: {', '.join(results)}; {checked.seconds:.1f} s",
    )
    if not checked.pages:
        say(settings, "no page was found: in a folder, pages are the files named .html, .htm, .xhtml or .shtml")
    for cause, count in sorted(checked.skipped.items()):
        say(settings, f"{counted(count, 'target')} skipped: {cause}")
    for rule, count in sorted(checked.crawl.kept_out.items()):
        if rule != "redirect" and (cause := CHECK_RULES.get(rule, rule)) not in checked.skipped:
            say(settings, f"{counted(count, 'URL')} left out: {cause}")
    if checked.unread:
        say(settings, f"{counted(checked.unread, 'page')} checked but not read: {CHECK_RULES['depth']}")
    for url, cause in checked.partly_read:
        say(settings, f"{_name(url)} may have links that were not seen: {printable_field(cause)}")
