"""wfind-index check"""

from collections.abc import Sequence
from itertools import groupby

from wfind_index.api.crawling import require_a_start
from wfind_index.api.index import Index
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.cli.commands.starts import read_starts
from wfind_index.cli.printing.output import BOLD, FAINT, counted, paint, print_json, say, use_color
from wfind_index.cli.printing.progress import Watcher
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable_field
from wfind_index.tools.check.checker import Checked, Finding, check
from wfind_index.tools.check.options import ANCHORS, CHECK_DEFAULTS, HEADONLY, OFFSITE, REDIRECTONLY, ROOT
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


def _results(text: str) -> frozenset[str]:
    named = set(map(values.choice("all", *RESULTS), values.keywords(text) or [text]))
    return frozenset(RESULTS if "all" in named else named)


LIST: Option[frozenset[str] | None] = Option(
    "list", "Which links to list: broken, unchecked, redirected, skipped, ok or all; else the first three, or with "
    "-json the first", default=None, metavar="LIST", convert=_results,
)  # fmt: skip

COMMAND = Command(
    "check",
    "Find the broken links of a site or of a folder of HTML",
    "START...",
    (
        options.INDEX, OFFSITE, ANCHORS, HEADONLY, REDIRECTONLY, ROOT, LIST, options.JSON, options.COLOR, options.DEPTH,
        options.SCOPE, options.INCLUDE, options.EXCLUDE, options.MAXPAGES, options.SITEMAP, options.DFS, options.FOLLOW,
        options.SYMLINKS, options.METAROBOTS, options.MAXCHAIN, options.MAXVARIANTS, options.MAXREPEATS,
        *options.NETWORK, *options.PARSING, options.KEEP, *options.MESSAGES,
    ),
    defaults=CHECK_DEFAULTS,
    helps={
        options.DEPTH: "Read pages at most N links, or N folders, from a start; all their links are checked",
        options.FOLLOW: "Check links in these tag.attribute pairs; + adds to the list, - takes away",
        options.METAROBOTS: "Leave alone the links that a page marks nofollow",
        options.REDIRECTS: "Follow at most N redirects in a row; with 0 they are only listed",
        options.SYMLINKS: "Enter symbolic links to folders as well as to files; -nosymlinks enters none",
        options.VERBOSE: "List every page that holds a link, and each failure as it happens",
    },
    takes_starts=True,
    min_operands=1,
    description="Reads the pages under each start's folder, and checks their links, images, stylesheets, scripts and "
    "#anchors. Links to other sites are checked once and not followed. The exit status is 1 if a link is broken.\n\n"
    "The pages go into the index, where `report` and `query` can use them.",
    examples=(
        ("wfind-index check https://example.org/", "Check a site"),
        ("wfind-index check build/html -nooffsite", "Check generated pages, without the network"),
        ("wfind-index check https://example.org/ -json -list broken,redirected", "List links for a script to fix"),
    ),
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    wanted = settings[LIST] or RESULTS[: 1 if settings[options.JSON] else 3]
    starts = read_starts(invocation.operands)
    with Watcher(settings) as watch:
        checked = check(Index(settings[options.INDEX]).folder, starts, settings, wanted, watch)
    require_a_start(checked.crawl)
    if settings[options.JSON]:
        for finding in checked.findings:
            print_json(_fields(finding))
    else:
        _print_groups(checked.findings, settings)
    _print_totals(checked, settings)
    return 1 if checked.targets.get("broken") else 0


def _fields(finding: Finding) -> dict[str, object]:
    link, verdict = finding.link, finding.verdict
    return {
        "url": finding.url, "source": finding.source or None, "status": verdict.status, "result": verdict.result,
        "cause": verdict.cause, "location": verdict.location or None, "text": link.text, "tag": link.tag,
    }  # fmt: skip


def _print_groups(findings: Sequence[Finding], settings: Settings) -> None:
    color, gap = use_color(settings), ""
    for result, (heading, style) in _HEADINGS.items():
        chosen = (finding for finding in findings if finding.verdict.result == result)
        groups = [list(group) for _, group in groupby(chosen, lambda finding: finding.url)]
        if groups:
            print(gap + paint(f"{heading} ({len(groups):,})", style, color))
            gap = "\n"
        for group in groups:
            _print_group(group, None if settings[options.VERBOSE] else _SOURCES_SHOWN, color)


def _print_group(group: Sequence[Finding], most: int | None, color: bool) -> None:
    verdict = group[0].verdict
    print("\n" + paint(_name(group[0].url), BOLD, color))
    if verdict.location:
        print(f"  -> {_name(verdict.location)}")
    if verdict.cause:
        print(f"  {printable_field(verdict.cause)}")
    for _, source, link, _ in group[:most]:
        text = link.text if len(link.text) <= _LONGEST_TEXT else link.text[: _LONGEST_TEXT - 3] + "..."
        label = " ".join(filter(None, (link.tag if link.tag != "a.href" else "", text and f'"{text}"')))
        place = f"on {_name(source)}" if source else "a start"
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
