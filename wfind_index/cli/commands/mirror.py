"""wfind-index mirror"""

import os
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from wfind_index.api.crawling import require_a_start
from wfind_index.api.index import Index
from wfind_index.arguments.option import Command, Settings
from wfind_index.cli.commands.starts import read_starts
from wfind_index.cli.printing.output import counted, human_size, say
from wfind_index.cli.printing.progress import Watcher, print_troubles
from wfind_index.crawl.settings import expand_starts
from wfind_index.errors import MissingDocumentError, UsageError, WfindError
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL_DEFAULTS, SAVED, STEERING_HELPS
from wfind_index.language.parser import Invocation
from wfind_index.store import attempts
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine
from wfind_index.store.frontier import Visit
from wfind_index.text.terminal import printable_field
from wfind_index.tools.mirror import selection
from wfind_index.tools.mirror.copying import Copied, Copy
from wfind_index.tools.mirror.folder import Folder, read_names
from wfind_index.tools.mirror.options import ASK, PREFIX, REWRITE, SELECTING, UNFOLLOWED, WRITING
from wfind_index.tools.mirror.scope import MIRROR_RULES, MirrorScope, site_of
from wfind_index.urls.files import display

_EXAMPLES = 5
_OF_THE_CRAWL = tuple(option for option in SAVED if option is not options.UNRESTRICTED)

COMMAND = Command(
    "mirror",
    "Write a copy of a site that browses offline",
    "START... DIR",
    (
        options.INDEX, options.OFFLINE, *SELECTING, *WRITING, *_OF_THE_CRAWL, options.CLUSTER, options.ENDVALIDATE,
        *options.MESSAGES,
    ),
    defaults=CRAWL_DEFAULTS,
    helps={
        options.OFFLINE: "Build the copy from the index alone, and never connect",
        options.INCLUDE: "Take only pages whose URL matches one of these",
        options.EXCLUDE: "Never take URLs that match, whatever the other options say",
        **STEERING_HELPS,
        options.SYMLINKS: "Follow an FTP server's symbolic links to folders as well as to files",
    },
    takes_starts=True,
    min_operands=2,
    description="Crawls into the index, then writes each page with its images, styles and scripts under DIR, in a "
    "folder for each host. Links are rewritten to lead to those files. Prints the file of each start.\n\n"
    "Run the same command again to carry on after an interruption, or to bring the copy up to date.",
    examples=(
        ("wfind-index mirror https://docs.example.org/3/ copy", "Copy a manual"),
        ("wfind-index mirror https://example.org/ copy -always '\\.pdf$'", "Also take PDF files from other sites"),
        ("wfind-index mirror https://example.org/ copy -offline", "Write out what the index already holds"),
    ),
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    *typed, target = invocation.operands
    _check_arguments(target, settings)
    starts, earlier = _starts(typed), read_names(target)
    scope = MirrorScope(settings, starts, _Questions() if settings[ASK] else None)
    index, offline = Index(settings[options.INDEX]), settings[options.OFFLINE]
    with Store(index.folder, "read" if offline else "write", create=not offline) as store:
        visits = _walk(store, starts, scope, index) if offline else _crawl(store, starts, scope)
        with Folder(target) as folder:
            copy = Copy(store, visits, folder, earlier, settings)
            copied = copy.write()
            for path in dict.fromkeys(filter(None, map(copy.path_of, starts))):
                print(printable_field(os.path.join(target, path)))
    if log := settings[UNFOLLOWED]:
        _log_unfollowed(log, visits)
    _print_summary(copied, visits, target, settings)
    if copied.unwritten:
        raise WfindError(
            f"{counted(len(copied.unwritten), 'file')} not written, such as {': '.join(copied.unwritten[0])}"
        )
    return 0


def _check_arguments(target: str, settings: Settings) -> None:
    """Before the crawl, which may take hours."""
    if "://" in target or not target:
        raise UsageError(f"the last argument is the folder to write to, not '{target}'")
    nearest = os.path.abspath(target)
    while not os.path.lexists(nearest):
        nearest = os.path.dirname(nearest)
    if not (os.path.isdir(nearest) and os.access(nearest, os.W_OK)):
        raise UsageError(f"{nearest} is not a folder that can be written to")
    if (
        (log := settings[UNFOLLOWED])
        and log != "-"
        and (
            os.path.isdir(log)
            or not (os.path.isdir(os.path.dirname(log)) or os.path.dirname(log) == os.path.abspath(target))
        )
    ):
        raise UsageError(f"-unfollowed: {log} is a folder, or is in a folder that does not exist")
    if settings[PREFIX] and settings[REWRITE] == "none":
        raise UsageError("-prefix is for rewritten links, and -rewrite none makes none")
    if settings[options.OFFLINE] and settings[options.SITEMAP]:
        raise UsageError("-sitemap needs the network, since sitemaps are not stored; leave out -offline")


def _starts(typed: Sequence[str]) -> dict[str, str]:
    starts = expand_starts(read_starts(typed))
    if not starts:
        raise UsageError("there is no start: standard input was empty")
    for url in starts:
        if url.startswith("file:"):
            raise UsageError(f"{display(url)} is a local path; a site's URL begins with http://, https:// or ftp://")
    return starts


def _crawl(store: Store, starts: Mapping[str, str], scope: MirrorScope) -> list[Visit]:
    settings = scope.settings
    watcher = Watcher(settings)
    with nullcontext(watcher) if settings[ASK] else watcher as watch:  # a progress bar would draw over the questions
        visits, summary = selection.crawl(store, starts, scope, watch)
    open_engine(store, settings[options.ENGINE])
    store.commit()
    require_a_start(summary)
    print_troubles(summary._replace(kept_out={}), settings)
    return visits


def _walk(store: Store, starts: Mapping[str, str], scope: MirrorScope, index: Index) -> list[Visit]:
    store.begin()
    visits = selection.walk(store, starts, scope)
    if not any(visit.state == "stored" for visit in visits):
        raise MissingDocumentError(
            f"{next(iter(starts))} is not in the index {index.name}; leave out -offline to fetch it{index.others()}"
        )
    missing = []
    for visit in visits:
        if visit.state == "failed":
            attempt = attempts.last_attempt(store, visit.url)
            missing.append(visit.url + (f": {attempt.cause}" if attempt and attempt.cause else ""))
    _list(scope.settings, missing, "not in the index")
    return visits


class _Questions:
    """Asks on stderr and reads standard input. The end of input is a no to everything."""

    def __init__(self) -> None:
        self._by_site: dict[str, bool] = {}
        self._ended = sys.stdin is None

    def __call__(self, url: str, source: str) -> bool:
        site = site_of(url)
        while site not in self._by_site and not self._ended:
            question = f"Follow {url} from {source}? [y]es, [N]o, [a]ll of {site}, [s]kip that site, [q]uit asking: "
            print(printable_field(question), end="", file=sys.stderr, flush=True)
            line = sys.stdin.buffer.readline().decode(errors="replace")
            if not (line and sys.stdin.isatty()):
                print(file=sys.stderr)
            answer = line.strip().lower()[:1]
            if not line or answer == "q":
                self._ended = True
            elif answer in ("a", "s"):
                self._by_site[site] = answer == "a"
            elif answer in ("y", "n", ""):
                return answer == "y"
        return self._by_site.get(site, False)


def _log_unfollowed(path: str, visits: Sequence[Visit]) -> None:
    with nullcontext(sys.stdout) if path == "-" else open(path, "w", encoding="utf-8") as log:
        for visit in sorted(visits):
            if visit.state == "skipped" or visit.reason in ("forbidden", "refused", selection.UNCACHED):
                log.write(f"{visit.url}\t{visit.reason}\t{visit.parent}\n")


def _print_summary(copied: Copied, visits: Sequence[Visit], target: str, settings: Settings) -> None:
    for rule, count in sorted(Counter(visit.reason for visit in visits if visit.state == "skipped").items()):
        say(settings, f"{counted(count, 'URL')} left out: {MIRROR_RULES.get(rule, rule)}")
    _list(settings, copied.truncated, "copied only in part (-maxsize)")
    _list(settings, copied.bodiless, "listed in the index without their bytes; leave out -offline to fetch them")
    _list(settings, [": ".join(fault) for fault in copied.unwritten], "could not be written")
    say(settings, f"{counted(copied.files, 'file')} ({human_size(copied.size)}) in {printable_field(target)}")


def _list(settings: Settings, items: Sequence[str], phrase: str) -> None:
    shown = items if settings[options.VERBOSE] else items[:_EXAMPLES]
    if items:
        say(settings, f"{len(items):,} {phrase}{'; -verbose lists them all' * (len(shown) < len(items))}")
    for item in shown:
        say(settings, f"  {printable_field(item)}")
