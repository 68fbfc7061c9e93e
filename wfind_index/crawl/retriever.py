"""Fetch, parse and store, many documents at a time. Every command that gets documents goes through here."""

import os
import queue
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

from wfind_index.arguments.option import Settings
from wfind_index.config.urlgroups import blacklist
from wfind_index.crawl.good_copies.objections import Objections
from wfind_index.crawl.good_copies.outages import Arrival, Lookout
from wfind_index.crawl.intake.ingest import LASTING, Ingest, Parsed
from wfind_index.crawl.intake.reading import Choices, choices_in, listed_only
from wfind_index.crawl.rendering.browser import renders
from wfind_index.crawl.rendering.stage import Rendering
from wfind_index.crawl.scope import private
from wfind_index.crawl.settings import fetch_policy
from wfind_index.crawl.workers import launcher
from wfind_index.extract.members.kinds import may_have_members
from wfind_index.fetch.fetcher import Fetcher
from wfind_index.fetch.model import Request, Response, failure
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.room import Room
from wfind_index.fetch.sites import Pause
from wfind_index.language import options
from wfind_index.store.content import originals
from wfind_index.store.content.prepared import Edges, Prepared
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.attempts import Attempt
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.writing import Receipt, Writer
from wfind_index.urls.credentials import is_credential_file
from wfind_index.urls.files import file_url, is_local

NO_SUCH_START = Reason.NO_SUCH_START.message()
_IDLE_SECONDS = 0.2  # nothing is left uncommitted while we wait longer than this
# A Retry-After holds for a whole run, which may have many retrievers: `refresh` has one for each crawl and feed.
_pauses: WeakKeyDictionary[Writer, dict[str, Pause]] = WeakKeyDictionary()


class Retrieved(NamedTuple):
    request: Request
    response: Response  # without its body, unless `store=False` was asked for
    document: Document | None = None  # the stored copy; after a failure, the old one
    edges: Edges | None = None  # of a body that has just been read
    left_out: Mapping[str, str] = {}  # its members, or itself, each with the rule
    withheld: Prepared | None = None  # what was read but may not be stored

    @property
    def current(self) -> Document | None:
        """The stored copy, if this very request got it or confirmed it."""
        return self.document if self.response.outcome in ("ok", "unchanged") and not self.request.head else None


class Retriever:
    """A context manager, used from one thread.

    `next` commits only before it stores anything, so whatever the caller writes about one result before asking for
    the next is in the same transaction as the document.
    """

    def __init__(
        self,
        writer: Writer,
        settings: Settings,
        keep_unreadable: bool = False,
        wanted: Callable[[Response, Prepared], bool] | None = None,
        opens_archives: bool = False,
        may_ask: Callable[[str], bool] = lambda url: False,
    ) -> None:
        """`keep_unreadable` stores even videos and the like. A document that is not `wanted` is not stored.

        A command that never `opens_archives` leaves open those that a crawl has opened. Stored URLs that we
        `may_ask` for are fetched before their turn, if that can show a changed page to be an outage.
        """
        self._opens_archives = opens_archives
        self.writer, self.store, self.settings = writer, writer.store, settings
        self.pending = 0
        self._under_way = 0  # unlike `pending`, with the lookout's own requests and without what it holds back
        self._keep_unreadable, self._force = keep_unreadable, settings[options.FORCE]
        self._lookout = Lookout(writer, self._send, may_ask, self._force)
        self._objections = Objections(self.store, wanted, self._force)
        self._blacklist = blacklist()
        self._bare_names: set[str] = set()  # of missing starts, which may be sites typed without http://
        self._local: deque[Request] = deque()
        self._stored: dict[str, Record] = {}  # the copies that open requests may replace
        self._unstored: set[int] = set()
        self._fetched: queue.SimpleQueue[tuple[Request, Response | Future[Response]] | None] = queue.SimpleQueue()
        self._ready: deque[tuple[Request, Response, Parsed | None]] = deque()
        self.rendering = Rendering(settings, self._fetch)
        self.ingest = Ingest(settings, lambda: self._fetched.put(None))
        self._room = Room(self.ingest.bytes_ahead)
        policy = fetch_policy(settings)._replace(
            room=self._room, keep_unreadable=keep_unreadable, archives=opens_archives and settings[options.ARCHIVES]
        )
        self._fetcher = Fetcher(policy, self._deliver, _pauses.setdefault(writer, {}))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._fetcher.close()
        self._room.close()
        self.ingest.close()
        self.rendering.close()

    def trust(self, url_as_typed: str) -> None:
        """Name a start, whose host gets the added headers, and the login in its URL."""
        self._fetcher.trust(url_as_typed)
        if not ("://" in url_as_typed or url_as_typed.startswith(("/", ".", "file:")) or os.path.lexists(url_as_typed)):
            self._bare_names.add(file_url(url_as_typed))

    def is_whole(self, record: Record) -> bool:
        """Whether a stored copy is as good as fetching the same bytes again would be."""
        most = self.settings[options.MAXSIZE]
        return (
            (not record.truncated or (most is not None and most <= documents.original_size(self.store, record)))
            and (record.original_id is not None or not self._keep_unreadable)
            and record.reader == self._choices(record).reader_name(record.type)
            and not self.rendering.covers(record)
        )

    def _choices(self, stored: Record | None) -> Choices:
        choices = self.ingest.choices_for(stored, LASTING) if stored else self.ingest.choices
        if self._opens_archives:
            return choices
        was_open = stored and may_have_members(stored.type) and "archives" not in choices_in(stored.reader)
        return choices._replace(archives=bool(was_open))

    def submit(self, request: Request, store: bool = True) -> None:
        """A stored copy makes the request conditional. With `store=False` the body is handed over instead of kept."""
        self.pending += 1
        if not (store and self._lookout.has_answer(request)):
            self._send(request, store)

    def _send(self, request: Request, store: bool = True) -> Request:
        stored = documents.find(self.store, request.url) if store and not request.head else None
        if stored:
            self._stored[request.url] = stored.record
        if stored and not self._force and self.is_whole(stored.record):
            request = request._replace(etag=stored.record.etag, last_modified=stored.record.last_modified)
        elif not request.head:
            launcher.start_early()
        if not store:
            self._unstored.add(id(request))
        self._under_way += 1
        if "#" in request.url and not renders(self.settings):
            self._deliver(request, failure(request.url, Reason.NEEDS_BROWSER))
        elif "#" in request.url:
            self._render(request, None)
        elif is_local(request.url):
            self._local.append(request)
        else:
            self._fetch(request)
        return request

    def _fetch(self, request: Request) -> None:
        if request.url in self._blacklist:
            self._deliver(request, failure(request.url, Reason.BLACKLISTED))
        else:
            self._fetcher.submit(request)

    def _render(self, request: Request, shell: Response | None) -> None:
        self.rendering.render(request, shell).add_done_callback(lambda drawn: self._fetched.put((request, drawn)))

    def retrieve(
        self, requests: Iterable[Request], store: bool = True, validators: Mapping[str, tuple[str, str]] | None = None
    ) -> Iterator[tuple[Request, Retrieved]]:
        """Each request with what it led to after redirects, in order of arrival. Nothing else may be pending.

        `validators` are the ETag and Last-Modified of copies that the caller keeps, by the URL that gave each.
        """
        ways: dict[str, list[tuple[Request, int]]] = {}

        def go(request: Request, travellers: list[tuple[Request, int]]) -> None:
            if request.url not in ways:
                etag, last_modified = (validators or {}).get(request.url, ("", ""))
                self.submit(request._replace(etag=etag, last_modified=last_modified), store)
            ways.setdefault(request.url, []).extend(travellers)

        for request in requests:
            go(request, [(request, 0)])
        while self.pending:
            got = self.next()
            for first, hops in ways.pop(got.request.url):
                if got.response.outcome != "redirect":
                    yield first, got
                elif hops < (most := self.settings[options.REDIRECTS]):
                    go(
                        first._replace(url=got.response.location, referrer=got.request.url, paced=False),
                        [(first, hops + 1)],
                    )
                else:
                    yield first, got._replace(response=got.response.because(Reason.TOO_MANY_REDIRECTS, most))

    def next(self) -> Retrieved:
        """Wait for one pending request to be done with."""
        self.store.commit_if_due()
        while not (arrival := self._lookout.release(idle=not self._under_way)):
            request, response, parsed = self._next_answer()
            if id(request) in self._unstored:
                self._unstored.remove(id(request))
                self.pending -= 1
                return Retrieved(request, response)
            self._lookout.take(Arrival(request, response._replace(body=None), parsed))
        self.pending -= 1
        return self._record(*arrival)

    def _next_answer(self) -> tuple[Request, Response, Parsed | None]:
        self._advance(wait=None)
        while not self._ready:
            if self.store.mode == "share":
                self.store.commit()  # others are waiting for their turn
            if not self._advance(wait=_IDLE_SECONDS):
                self.store.commit()
            self.store.commit_if_due()
        request, response, parsed = self._ready.popleft()
        self._under_way -= 1
        self._room.hold(-len(response.body or b""))
        return request, response, parsed

    def _deliver(self, request: Request, response: Response) -> None:
        if request.for_browser:
            is_secret = is_local(request.url) and is_credential_file(request.url, response.body or b"")
            # A page's script could show it.
            self.rendering.arrived(request, failure(request.url, Reason.CREDENTIAL) if is_secret else response)
            return
        self._room.hold(len(response.body or b""))
        self._fetched.put((request, response))
        if response.body and not is_local(request.url):
            self._room.wait()

    def _advance(self, wait: float | None) -> bool:
        """Move what can be moved from fetching to parsing, and from parsing to ready. False if nothing came."""
        while self._local and self._room.is_free and self._fetched.qsize() + len(self._ready) < 256:
            self._fetch(self._local.popleft())
        came = False
        try:
            while True:
                fetched = self._fetched.get(block=wait is not None and not came, timeout=wait)
                came = True
                if fetched:
                    self._route(*fetched)
        except queue.Empty:
            self.ingest.collect()
        return came

    def _route(self, request: Request, response: Response | Future[Response]) -> None:
        if isinstance(response, Future):
            response = response.result()
            self._room.hold(len(response.body or b""))
        stored = self._stored.pop(request.url, None)
        choices = self._choices(stored)
        if response.outcome != "ok" or request.head or id(request) in self._unstored:
            self._ready.append((request, response, None))
        elif stored and self._is_same_file(request, response, stored):
            self._ready.append((request, response._replace(outcome="unchanged"), None))
        elif response.body is None:
            prepared = listed_only(request.url, response.sample, response.size or 0, choices)
            self._ready.append((request, response, Parsed(request.url, prepared)))
        else:
            body = self.ingest.body(request.url, response.body, response.headers, response.truncated, on_disk=True)
            body = body._replace(choices=choices).replacing(stored and Document(self.store, stored))
            self.ingest.submit(body, partial(self._parsed, request, response))

    def _is_same_file(self, request: Request, response: Response, stored: Record) -> bool:
        """A file that was copied, or given other permissions, has a new stamp. It need not be parsed again."""
        same_time = is_local(request.url) and request.etag and response.modified == stored.modified
        whole = same_time and response.body is not None and response.size == stored.declared_size
        return bool(whole) and originals.has_bytes(self.store, stored.original_id, response.body or b"")

    def _parsed(self, request: Request, response: Response, parsed: Parsed) -> None:
        if self.rendering.wants(response, parsed.prepared.summary):
            self._room.hold(-len(response.body or b""))  # or its scripts could wait for the room that it takes
            self._render(request, response)
        else:
            self._ready.append((request, response, parsed))

    def _record(self, request: Request, response: Response, parsed: Parsed | None) -> Retrieved:
        prepared = parsed.prepared if parsed else None
        self.store.begin()
        url, now = request.url, time.time()
        stored = documents.find(self.store, url)
        response = self._objections.to(request, response, prepared, stored)
        attempts.record(self.store, attempt_of(response, self.writer.run_id, now, request.head))
        if response.outcome == "gone" and not stored and url in self._bare_names:
            response = response.because(Reason.NO_SUCH_START)
        if prepared and response.outcome == "ok" and (rule := private.withheld(self.store, url, prepared)):
            if stored:
                self.writer.retire(stored.record.url_id)
            return Retrieved(request, response, None, prepared.edges, {url: rule}, prepared)
        left_out = {}
        if parsed and response.outcome == "ok":
            left_out = self.ingest.save(self.writer, parsed, receipt(response, now))
            stored = documents.find(self.store, url)
        elif stored and response.outcome == "unchanged":
            self.writer.confirm(stored.record.url_id, response.etag, response.last_modified)
        elif stored and response.outcome == "gone":
            self.writer.retire(stored.record.url_id)
            stored = None
        elif stored and is_local(url) and response.outcome == "redirect":
            self.writer.retire(stored.record.url_id)  # a folder stands where the file was
            stored = None
        elif stored and response.outcome != "ok":
            self.writer.mark_stale(stored.record.url_id, response.cause or f"it now leads to {response.location}")
        edges = prepared.edges if prepared and response.outcome != "failed" else None
        return Retrieved(request, response, stored, edges, left_out)


def receipt(response: Response, fetched: float) -> Receipt:
    return Receipt(
        fetched=fetched,
        headers=response.headers,
        declared_size=response.size,
        modified=response.modified,
        etag=response.etag,
        last_modified=response.last_modified,
        truncated=response.truncated,
    )


def attempt_of(response: Response, run_id: int, at: float, head: bool = False) -> Attempt:
    return Attempt(
        url=response.url,
        run_id=run_id,
        at=at,
        method="HEAD" if head else "GET",
        outcome=response.outcome,
        status=response.status,
        cause=response.cause,
        location=response.location,
        size=response.size,
        modified=response.modified,
        reason=response.reason.value,
        details=response.details,
        headers=response.headers if head else (),
        entries=() if is_local(response.url) else response.entries,
    )
