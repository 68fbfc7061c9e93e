"""grep over stored documents."""

from collections.abc import Iterator, Sequence

from wfind_index.api.hits import Hit, describe
from wfind_index.api.session import Sessions
from wfind_index.errors import UsageError
from wfind_index.query.cutting import Lines
from wfind_index.query.grep.choosing import Chooser
from wfind_index.query.grep.finding import Found, run_grep
from wfind_index.query.grep.request import Request
from wfind_index.query.results import Account
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records.prefixes import any_under, settled
from wfind_index.urls.prefixes import stem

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
        self, sessions: Sessions, request: Request, prefixes: Sequence[str], before: int, after: int, scan: bool
    ) -> None:
        if min(before, after, request.most or 0) < 0:
            raise UsageError("a number of lines cannot be negative")
        self.account = Account()
        self.empty_prefixes: list[str] = []  # those with which no stored document begins
        self.hints = [  # why it may find nothing
            f"patterns are Perl's, in which {hint}"
            for sign, hint in _GNU_HABITS
            if not request.fixed and any(sign in pattern for pattern in request.patterns)
        ][:1]
        self._context, chooser = (before, after), Chooser(request)

        def search(stores: list[Store]) -> Iterator[Found]:
            within = settled(stores, prefixes)
            self.empty_prefixes = [stem(prefix) for prefix in within if not any_under(stores, prefix)]
            return run_grep(stores, chooser, within, self.account, scan)

        self.found = sessions.stream(search)  # each can be read until the next is taken

    def __next__(self) -> Hit:
        return self.hit_of(next(self.found))

    def lines_of(self, found: Found) -> Iterator[Lines]:
        """In batches, which is quicker and smaller than the list in a Hit."""
        return found.lines(*self._context)

    def hit_of(self, found: Found, lines: bool = True) -> Hit:
        hit = describe(Subject(found.url, document=found.document))
        return hit._replace(lines=[line for some in self.lines_of(found) for line in some]) if lines else hit

    def counts(self) -> Iterator[tuple[str, int]]:
        """Each URL with the number of its chosen lines, which is quicker than the lines."""
        return ((found.url, found.count()) for found in self.found)
