"""Keeps an outage that answers 200 from replacing good copies.

A page that has lost some of its words is held back until it can be compared with other pages of its site. Nothing is
written meanwhile, so a kill leaves the old copy.
"""

from collections import Counter, deque
from collections.abc import Callable
from hashlib import sha256
from itertools import chain, islice
from typing import NamedTuple

from wfind_index.crawl.good_copies import walls
from wfind_index.crawl.good_copies.walls import Wall, Words
from wfind_index.crawl.intake.ingest import Parsed
from wfind_index.fetch.challenges import is_challenge_title
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.store.base.packing import unpack
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.documents import Document
from wfind_index.store.writing import Writer
from wfind_index.urls.normalize import origin

MANY = 3  # different pages that became one
WITNESSES = 12  # other pages to compare with: enough that MANY are alike if an outage comes in several wordings
MOST_HELD = 32
MOST_MISSES = 3  # times that a page, asked for again, may fail or come in another shape
LARGEST_WALL = 4 * 2**20
LONGEST_WALL = 10_000  # words
_LONGEST_CHALLENGE = 200


class Arrival(NamedTuple):
    request: Request
    response: Response
    parsed: Parsed | None

    def failing(self, reason: Reason) -> "Arrival":
        return self._replace(response=self.response.because(reason))


class _Suspect(NamedTuple):
    site: str
    words: Words
    old: int  # stands for the stored copy's words


class Lookout:
    """`send` makes a request of the lookout's own, and gives it as it will come back to `take`.

    `may_ask` says which stored URLs can be fetched before their turn, to see whether they have changed likewise.
    """

    def __init__(
        self, writer: Writer, send: Callable[[Request], Request], may_ask: Callable[[str], bool], force: bool
    ) -> None:
        self._force = force
        self._store, self._run_id, self._send, self._may_ask = writer.store, writer.run_id, send, may_ask
        self._passed: deque[Arrival] = deque()
        self._held: deque[tuple[Arrival, _Suspect]] = deque()
        self._suspects: deque[_Suspect] = deque(maxlen=4 * MOST_HELD)  # the latest, whether held or not
        self._sound_sites: set[str] = set()  # that have given a stored page as it was
        self._own_requests: dict[int, _Suspect | None] = {}  # by id; with the page, if it is asked for a second time
        self._witnessed: set[str] = set()  # held pages for whose sake others were fetched
        self._early: dict[str, Arrival] = {}  # those others, until their turn comes
        self._varying: dict[tuple[str, int], list[bool]] = {}  # by site and length: the words that asking twice changed
        self._misses: Counter[tuple[str, int]] = Counter()  # likewise

    def has_answer(self, request: Request) -> bool:
        """Whether the URL was fetched before its turn. If so, that answer is taken for this request."""
        early = None if request.head else self._early.pop(request.url, None)
        if early:
            self.take(early._replace(request=request))
        return early is not None

    def take(self, arrival: Arrival) -> None:
        if id(arrival.request) in self._own_requests:
            self._take_own(arrival, self._own_requests.pop(id(arrival.request)))
            return
        found = self._examine(arrival)
        if isinstance(found, _Suspect):
            self._held.append((arrival, found))
        else:
            self._passed.append(arrival.failing(found) if found else arrival)

    def release(self, idle: bool) -> Arrival | None:
        """The next answer to store. With `idle`, no other is under way: there is one, or a request has been sent."""
        if not self._passed and self._held and not self._own_requests and (idle or len(self._held) > MOST_HELD):
            self._decide(idle)
        return self._passed.popleft() if self._passed else None

    def _examine(self, arrival: Arrival) -> _Suspect | Reason | None:
        url = arrival.request.url
        if self._force or url.startswith("file:"):
            return None
        site, prepared = origin(url), arrival.parsed.prepared if arrival.parsed else None
        if arrival.response.outcome == "unchanged":
            self._sound_sites.add(site)
        if prepared is None or prepared.summary.size > LARGEST_WALL or prepared.summary.words > LONGEST_WALL:
            return None
        stored, summary = documents.find(self._store, url), prepared.summary
        if summary.words < _LONGEST_CHALLENGE and is_challenge_title(summary.title):
            return None if stored and stored.record.title == summary.title else Reason.BOT_PAGE
        if stored is None or (summary.problem and not summary.readable):
            return None
        old, new = _stored_words(stored), _new_words(prepared)
        if walls.differs_only_in_numbers(old, new):
            self._sound_sites.add(site)
            return None
        if _has_emptied(stored, old, prepared, new):
            return Reason.EMPTIED
        suspect = _Suspect(site, _comparable(url, prepared, old), hash(tuple(old)))
        if any(wall.matches(suspect.words) for wall in walls.known_walls(self._store, site)):
            return Reason.WALL
        if set(old) <= set(new):
            self._sound_sites.add(site)
            return None
        self._suspects.append(suspect)
        return suspect

    def _take_own(self, arrival: Arrival, first: _Suspect | None) -> None:
        url = arrival.request.url
        if first is None:
            self._examine(arrival)
            if arrival.response.outcome in ("ok", "unchanged"):
                self._early[url] = arrival
            return
        stored = documents.find(self._store, url)
        again = _comparable(url, arrival.parsed.prepared, _stored_words(stored)) if arrival.parsed and stored else ()
        shape = first.site, len(first.words)
        if walls.is_alike(first.words, again):
            self._varying[shape] = list(map(str.__ne__, first.words, again))
        else:
            self._misses[shape] += 1

    def _decide(self, idle: bool) -> None:
        """Settle the page that has been held longest, or ask for what that takes."""
        arrival, suspect = self._held[0]
        of_site = [one for one in self._suspects if one.site == suspect.site]
        if idle and len({one.old for one in of_site}) < WITNESSES and self._call_witnesses(arrival.request.url):
            return
        whole_site = idle and suspect.site not in self._sound_sites

        def are_many(some: list[_Suspect]) -> bool:
            return len({one.old for one in some}) >= (2 if whole_site and len(some) == len(of_site) else MANY)

        alike = [one for one in of_site if walls.is_alike(one.words, suspect.words)]
        shape = suspect.site, len(suspect.words)
        varying = self._varying.get(shape)
        if varying is None and are_many(alike) and any(one.words != suspect.words for one in alike):
            # Only asking twice tells a request's id from the little in which real pages may differ.
            if self._misses[shape] < MOST_MISSES:
                self._own_requests[id(self._send(arrival.request))] = suspect
            else:  # in doubt the copy stays, but no wall is remembered, so that the next run asks again
                self._passed.append(self._held.popleft()[0].failing(Reason.WALL))
            return
        wall = Wall.of(suspect.words, varying)
        if are_many([one for one in alike if wall.matches(one.words)]):
            self._refuse(suspect.site, wall)
        else:
            self._passed.append(self._held.popleft()[0])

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
            self._own_requests[id(self._send(Request(witness, referrer=url)))] = None
        return bool(self._own_requests)

    def _refuse(self, site: str, wall: Wall) -> None:
        walls.remember_wall(self._store, site, wall)
        held, self._held = self._held, deque()
        for arrival, suspect in held:
            if suspect.site == site and wall.matches(suspect.words):
                self._passed.append(arrival.failing(Reason.WALL))
            else:
                self._held.append((arrival, suspect))


def _stored_words(document: Document) -> Words:
    """A document without text, such as an image, is one word made from its bytes."""
    return document.text.split() if document.readable else [_as_word(sha256(document.original() or b"").digest())]


def _new_words(prepared: Prepared) -> Words:
    if prepared.summary.readable:
        return unpack(prepared.texts.text).decode().split()
    return [_as_word(prepared.original.hash if prepared.original else b"")]


def _as_word(digest: bytes) -> str:
    return "".join(chr(0x100 + byte) for byte in digest)  # no digits, which would pass for a changed number


def _onward(prepared: Prepared) -> list[str]:
    return prepared.edges.get(("meta.content", ""), [])


def _comparable(url: str, prepared: Prepared, old: Words) -> Words:
    """Pages that say only "Redirecting" differ in where they lead."""
    return walls.comparable(url, _new_words(prepared), old) + walls.pieces(_onward(prepared))


def _has_emptied(stored: Document, old: Words, prepared: Prepared, new: Words) -> bool:
    summary = prepared.summary
    if not summary.size:
        return stored.record.size > 0
    has_body = stored.readable and old != stored.record.title.split() and stored.record.words > 0
    only_title = summary.type == "text/html" and new == summary.title.split()
    return has_body and summary.readable and (not summary.words or only_title) and not _onward(prepared)
