"""wfind-index mirror"""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from wfind_index import Index, Mirrored
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher, print_troubles
from wfind_index.cli.starts import read_starts
from wfind_index.errors import UsageError, WfindError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted, human_size
from wfind_index.text.terminal import printable_field
from wfind_index.tools.mirror.command import MIRROR
from wfind_index.tools.mirror.options import ASK, UNFOLLOWED
from wfind_index.tools.mirror.scope import MIRROR_RULES, site_of

_EXAMPLES = 5

COMMAND = MIRROR


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    *typed, target = invocation.operands
    if log := settings[UNFOLLOWED]:
        _check_log(log, target)
    index, starts = Index(settings[options.INDEX]), read_starts(typed)
    watcher, ask = Watcher(settings), _Questions() if settings[ASK] else None
    with nullcontext(watcher) if ask else watcher as watch:  # a progress bar would draw over the questions
        mirrored = index.mirror(*starts, to=target, progress=watch, ask=ask, settings=settings)
    for path in mirrored.paths:
        print(printable_field(path))
    if log:
        with nullcontext(sys.stdout) if log == "-" else open(log, "w", encoding="utf-8") as file:
            file.writelines("\t".join(link) + "\n" for link in mirrored.unfollowed)
    _print_summary(mirrored, target, settings)
    if unwritten := mirrored.unwritten:
        raise WfindError(f"{counted(len(unwritten), 'file')} not written, such as {': '.join(unwritten[0])}")
    return 0


def _check_log(log: str, target: str) -> None:
    """Before the crawl, which may take hours."""
    folder = os.path.dirname(log)
    if log != "-" and (os.path.isdir(log) or not (os.path.isdir(folder) or folder == os.path.abspath(target))):
        raise UsageError(f"-unfollowed: {log} is a folder, or is in a folder that does not exist")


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


def _print_summary(mirrored: Mirrored, target: str, settings: Settings) -> None:
    if mirrored.crawl:
        print_troubles(mirrored.crawl._replace(kept_out={}), settings)
    _list(settings, [": ".join(filter(None, missing)) for missing in mirrored.missing], "not in the index")
    for rule, count in sorted(mirrored.kept_out.items()):
        say(settings, f"{counted(count, 'URL')} left out: {MIRROR_RULES.get(rule, rule)}")
    _list(settings, mirrored.truncated, "copied only in part (-maxsize)")
    _list(settings, mirrored.bodiless, "listed in the index without their bytes; leave out -offline to fetch them")
    _list(settings, [": ".join(fault) for fault in mirrored.unwritten], "could not be written")
    say(settings, f"{counted(mirrored.files, 'file')} ({human_size(mirrored.size)}) in {printable_field(target)}")


def _list(settings: Settings, items: Sequence[str], phrase: str) -> None:
    shown = items if settings[options.VERBOSE] else items[:_EXAMPLES]
    if items:
        say(settings, f"{len(items):,} {phrase}{'; -verbose lists them all' if len(shown) < len(items) else ''}")
    for item in shown:
        say(settings, f"  {printable_field(item)}")
