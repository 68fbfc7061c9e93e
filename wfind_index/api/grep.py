"""grep over stored documents."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

from wfind_index.api.hits import Hit, describe
from wfind_index.api.session import Sessions
from wfind_index.api.staleness import noting_changes
from wfind_index.errors import UsageError
from wfind_index.query.cutting import Lines
from wfind_index.query.grep.choosing import Chooser
from wfind_index.query.grep.finding import Found, run_grep
from wfind_index.query.grep.request import Dialect, Request
from wfind_index.query.results import Account
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records.prefixes import any_under, settled
from wfind_index.urls.prefixes import stem

if TYPE_CHECKING:
    from wfind_index.api.locations import Location

_LEFT_OUT = "the globs left out documents that may match"
# What means something else to GNU grep than to Perl, and what to write.
_GNU_HABITS = (
    (r"\|", r"\| is a plain bar; for 'or', write |"),
    (r"\<", r"\< is a plain <; for the edge of a word, write \b"),
    (r"\>", r"\> is a plain >; for the edge of a word, write \b"),
    (r"\+", r"\+ is a plain plus; for 'one or more', write +"),
    (r"\{", r"\{ is a plain brace; for a count, write {2,3}"),
)


class GrepHits(Iterator[Hit]):
    """The documents with a chosen line, as they are found. The attributes are complete once the last has been read."""

    def __init__(
        self,
        sessions: Sessions,
        request: Request,
        prefixes: Sequence[str],
        before: int,
        after: int,
        scan: bool,
        globs: Sequence[str],
        names: Sequence[str],
    ) -> None:
        if request.dialect not in get_args(Dialect):
            raise UsageError(f"dialect: expected one of {', '.join(get_args(Dialect))}, not '{request.dialect}'")
        if min(before, after, request.most or 0) < 0:
            raise UsageError("a number of lines cannot be negative")
        self.account = Account()
        globs, names = ([given] if isinstance(given, str) else given for given in (globs, names))
        self.matched = False  # whether any document has a chosen line
        self.empty_prefixes: list[str] = []  # those with which no stored document begins
        self.hints = [  # why it may find nothing
            f"patterns are Perl's unless -E or -G, so {hint}"
            for sign, hint in _GNU_HABITS
            if request.dialect == "perl" and not request.fixed and any(sign in pattern for pattern in request.patterns)
        ][:1]
        self._context, chooser = (before, after), Chooser(request)

        def search(stores: list[Store]) -> Iterator[Found]:
            within = settled(stores, prefixes)
            self.empty_prefixes = [stem(prefix) for prefix in within if not any_under(stores, prefix)]
            wanted = partial(self._passes, _by_globs(stores, within, globs, names)) if globs or names else None
            found = run_grep(stores, chooser, within, self.account, scan, wanted, self._note_match)
            return noting_changes(stores, found, lambda one: [one.url], self.account)

        self.found = sessions.stream(search)  # each can be read until the next is taken

    def _passes(self, take: Callable[[str], bool], url: str) -> bool:
        if not (taken := take(url)) and _LEFT_OUT not in self.hints:
            self.hints.append(_LEFT_OUT)
        return taken

    def _note_match(self) -> None:
        self.matched = True

    def __next__(self) -> Hit:
        return self.hit_of(next(self.found))

    def lines_of(self, found: Found) -> Iterator[Lines]:
        """In batches, which is quicker and smaller than the list in a Hit."""
        return found.lines(*self._context)

    def hit_of(self, found: Found, lines: bool = True) -> Hit:
        hit = describe(Subject(found.url, document=found.document))
        return hit._replace(lines=[line for some in self.lines_of(found) for line in some]) if lines else hit

    def location_of(self, found: Found) -> "Location":
        """Its chosen lines, in a file that an editor can open."""
        from wfind_index.api.locations import Location
        from wfind_index.query.lines import shown
        from wfind_index.store.upkeep.text_files import text_file

        document = found.document
        path = text_file(document.store.folder, document.record, shown(document.text, document.paged))
        return Location(found.url, path, [line for some in found.lines(0, 0) for line in some])

    def counts(self) -> Iterator[tuple[str, int]]:
        """Each URL with the number of its chosen lines, which is quicker than the lines."""
        return ((found.url, found.count()) for found in self.found)


def _by_globs(
    stores: list[Store], prefixes: Sequence[str], globs: Sequence[str], names: Sequence[str]
) -> Callable[[str], bool]:
    from wfind_index.api.globs import Globs
    from wfind_index.store.records.frontier import saved_crawls

    starts = [start for store in stores for crawl in saved_crawls(store) for start in crawl.starts]
    return Globs(globs, names, [*starts, *map(stem, prefixes)]).take
