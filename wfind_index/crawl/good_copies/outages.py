"""Keeps an outage that answers 200 from replacing good copies.

An edit is taken, and what `signs` knows for a fault is refused. Any other page is held back until it can be compared
with others of its site. Nothing is written meanwhile, so a kill leaves the old copy.
"""

from collections import deque
from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

from wfind_index.crawl.good_copies import signs, walls
from wfind_index.crawl.good_copies.pages import Edits, Page
from wfind_index.crawl.intake.ingest import Parsed
from wfind_index.errors import StoreError
from wfind_index.fetch.challenges import is_challenge_title
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.store.content import originals
from wfind_index.store.records import attempts, documents
from wfind_index.store.writing import Writer
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import origin

MANY = 3  # different pages that became one
WITNESSES = 12  # other pages to compare with: enough that MANY are alike if an outage comes in several wordings
MOST_HELD = 32
LONGEST_WALL = 10_000  # words


class Arrival(NamedTuple):
    request: Request
    response: Response
    parsed: Parsed | None

    def failing(self, reason: Reason) -> "Arrival":
        return self._replace(response=self.response.because(reason))


class _Suspect(NamedTuple):
    site: str
    new: walls.Print
    old_text: int
    old_name: tuple[str, ...]


class Lookout:
    """`send` makes a request of the lookout's own, and gives it as it will come back to `take`.

    `may_ask` says which stored URLs can be fetched before their turn, to see whether they have changed likewise.
    """

    def __init__(
        self, writer: Writer, send: Callable[[Request], Request], may_ask: Callable[[str], bool], force: bool
    ) -> None:
        self._force, self._edits = force, Edits(writer.store)
        self._store, self._run_id, self._send, self._may_ask = writer.store, writer.run_id, send, may_ask
        self._passed: deque[Arrival] = deque()
        self._held: deque[tuple[Arrival, _Suspect]] = deque()
        self._suspects: deque[_Suspect] = deque(maxlen=4 * MOST_HELD)  # the latest, whether held or not
        self._sound_sites: set[str] = set()  # that have given a stored page as it was, or edited
        self._own_requests: set[int] = set()  # by id
        self._witnessed: set[str] = set()  # held pages for whose sake others were fetched
        self._early: dict[str, Arrival] = {}  # those others, until their turn comes

    def has_answer(self, request: Request) -> bool:
        """Whether the URL was fetched before its turn. If so, that answer is taken for this request."""
        early = None if request.head else self._early.pop(request.url, None)
        if early:
            self.take(early._replace(request=request))
        return early is not None

    def take(self, arrival: Arrival) -> None:
        found = self._examine(arrival)
        if id(arrival.request) in self._own_requests:
            self._own_requests.remove(id(arrival.request))
            if arrival.response.outcome in ("ok", "unchanged"):
                self._early[arrival.request.url] = arrival
        elif isinstance(found, _Suspect):
            self._held.append((arrival, found))
        else:
            self._passed.append(arrival.failing(found) if found else arrival)

    def release(self, idle: bool) -> Arrival | None:
        """The next answer to store. With `idle`, no other is under way: there is one, or a request has been sent."""
        if not self._passed and self._held and not self._own_requests and (idle or len(self._held) > MOST_HELD):
            self._decide(idle)
        return self._passed.popleft() if self._passed else None

    def _examine(self, arrival: Arrival) -> _Suspect | Reason | None:
        url, response = arrival.request.url, arrival.response
        if self._force or is_local(url):
            return None
        if response.outcome == "unchanged":
            self._sound_sites.add(origin(url))
        if arrival.parsed is None:
            return None
        stored, prepared = documents.find(self._store, url), arrival.parsed.prepared
        summary = prepared.summary
        if summary.words < signs.LONGEST_NOTICE and is_challenge_title(summary.title):
            return None if stored and stored.record.title == summary.title else Reason.BOT_PAGE
        if stored is None or response.truncated or (summary.problem and not summary.readable):
            return None
        if prepared.original and originals.has_hash(self._store, stored.record.original_id, prepared.original.hash):
            self._sound_sites.add(origin(url))
            return None
        try:
            return self._compare(Page.stored(stored), Page.fetched(url, prepared), response.was_denied_data)
        except StoreError:  # a damaged copy is no good one
            return None

    def _compare(self, old: Page, new: Page, was_denied_data: bool) -> _Suspect | Reason | None:
        site = origin(old.url)
        if reason := signs.breakage(old, new):
            return reason
        if new.facts.words > LONGEST_WALL or self._edits.is_edit(old, new):
            self._sound_sites.add(site)
            return None
        furniture = self._edits.furniture(old.url)
        if reason := Reason.DATA_DENIED if was_denied_data else signs.notice(old, new, furniture):
            return reason
        suspect = _Suspect(site, walls.print_of(old, new, furniture), hash(old.text or old.data), walls.name_of(old))
        if any(walls.is_alike(wall, suspect.new) for wall in walls.known_walls(self._store, site)):
            return Reason.WALL
        self._suspects.append(suspect)
        return suspect

    def _decide(self, idle: bool) -> None:
        """Settle the page that has been held longest, or ask for what that takes."""
        arrival, suspect = self._held[0]
        of_site = [one for one in self._suspects if one.site == suspect.site]
        if idle and _count_pages(of_site) < WITNESSES and self._call_witnesses(arrival.request.url):
            return
        alike = [one for one in of_site if walls.is_alike(one.new, suspect.new)]
        whole_site = idle and suspect.site not in self._sound_sites and alike == of_site
        if _count_pages(alike) < (2 if whole_site else MANY):
            self._passed.append(self._held.popleft()[0])
            return
        walls.remember_wall(self._store, suspect.site, suspect.new)
        self._passed += [held.failing(Reason.WALL) for held, one in self._held if one in alike]
        self._held = deque((held, one) for held, one in self._held if one not in alike)

    def _call_witnesses(self, url: str) -> bool:
        """A crawl learns its other URLs from this very page, so they are taken from the store. False if none is."""
        if url in self._witnessed:
            return False
        self._witnessed.add(url)
        under_way = {arrival.request.url for arrival, _ in self._held} | set(self._early)
        folders = dict.fromkeys([url[: url.partition("?")[0].rfind("/") + 1], origin(url) + "/"])
        others = chain.from_iterable(attempts.pages_not_asked(self._store, one, self._run_id) for one in folders)
        wanted = (other for other in others if other not in under_way and self._may_ask(other))
        for witness in dict.fromkeys(list(islice(wanted, WITNESSES))):
            self._own_requests.add(id(self._send(Request(witness, referrer=url))))
        return bool(self._own_requests)


def _count_pages(suspects: list[_Suspect]) -> int:
    """The copies of a page, and its editions, count once."""
    return min(len({one.old_text for one in suspects}), len({one.old_name for one in suspects}))
