"""Stores the documents of WARC files as if they had just been crawled, each under the date of its capture."""

import base64
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.charsets import guess_in
from wfind_index.crawl.intake.ingest import Ingest, Parsed
from wfind_index.crawl.intake.reading import Body
from wfind_index.crawl.retriever import attempt_of, receipt
from wfind_index.crawl.scope import private
from wfind_index.crawl.summary import Progress
from wfind_index.extract.members.kinds import may_have_members
from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.model import Response
from wfind_index.fetch.policy import SCHEMES
from wfind_index.fetch.reasons import Reason
from wfind_index.store.records import attempts, documents, members
from wfind_index.store.writing import Writer
from wfind_index.tools.warc.framing import Bytes, Damage, Record, read_records
from wfind_index.tools.warc.payload import moment, response_of, with_body
from wfind_index.urls.normalize import normalize, without_password
from wfind_index.urls.routes import split_route

_BOOKKEEPING = ("warcinfo", "request", "metadata")


class Fault(NamedTuple):
    archive: str
    place: str
    cause: str


class _Capture(NamedTuple):
    response: Response
    date: float


class _Revisit(NamedTuple):
    archive: str
    record: Record
    response: Response
    date: float


class Importer:
    def __init__(self, writer: Writer, settings: Settings, watch: Callable[[Progress], None] | None = None) -> None:
        self._writer, self._store, self._watch = writer, writer.store, watch
        self._ingest = Ingest(settings)
        self._known = self._done = 0
        self._revisits: list[_Revisit] = []
        self.documents: set[str] = set()  # the URLs that were stored
        self.faults: list[Fault] = []  # records that should have given a document
        self.unreadable: list[tuple[str, str]] = []  # stored without text: URL and cause
        self.guessed: dict[str, str] = {}  # by URL, what was guessed of a charset
        self.counts: Counter[str] = Counter()  # redirect, error, older, truncated, withheld, other

    def run(self, archives: Mapping[str, Bytes]) -> None:
        with self._ingest:
            self._store_all(self._captures(archives))
            self._store_all(self._resolve_revisits(archives))

    def _captures(self, archives: Mapping[str, Bytes]) -> Iterator[_Capture]:
        for name, data in archives.items():
            for record in read_records(data):
                if isinstance(record, Damage):
                    self._fault(name, *record)
                else:
                    yield from self._take(name, record)

    def _fault(self, archive: str, place: str, cause: str) -> None:
        self.faults.append(Fault(archive, without_password(place), cause))

    def _take(self, archive: str, record: Record) -> Iterator[_Capture]:
        if record.type in _BOOKKEEPING or record.url.startswith("metadata:"):  # wget keeps its log under metadata:
            return
        url = normalize(record.url) or ""
        if record.type not in ("response", "resource", "revisit") or not url.startswith((*SCHEMES, "file:")):
            if url or record.type not in ("response", "resource", "revisit"):
                self.counts["other"] += 1
            else:
                self._fault(archive, record.url or "a record", "its URL is not well formed")
            return
        url += split_route(record.url.partition("#")[2])[0]  # a rendered page has a record for each route
        try:
            if record.type == "response" and url.startswith("http") and not record.http:
                raise Failure(Reason.BAD_RECORD, "it has no HTTP header")
            response, date = response_of(record, url), moment(record.fields.get_header("WARC-Date", ""))
            if response.outcome == "unchanged" or (response.outcome == "ok" and record.type == "revisit"):
                self._revisits.append(_Revisit(archive, record, response, date))
            else:
                yield _Capture(with_body(response, record) if response.outcome == "ok" else response, date)
        except Failure as failure:
            self._fault(archive, url, str(failure))

    def _store_all(self, captures: Iterable[_Capture]) -> None:
        """In the order of the archive, whichever is read first."""
        for capture, parsed in self._ingest.read_all(map(self._with_body_apart, captures)):
            self._save(capture.response, capture.date, parsed)
            self._store.commit_if_due()

    def _with_body_apart(self, capture: _Capture) -> tuple[_Capture, Body | None]:
        self._known += 1
        response = capture.response
        body = None if response.body is None else self._ingest.body(response.url, response.body, response.headers)
        return _Capture(response._replace(body=None), capture.date), body

    def _save(self, response: Response, date: float, parsed: Parsed | None) -> None:
        url = response.url
        self._store.begin()
        stored, last = documents.find(self._store, url), attempts.last_attempt(self._store, url)
        self._done += 1
        if self._watch:
            self._watch(Progress(self._done, self._known, url, None))
        if stored and date < stored.record.checked:
            self.counts["older"] += 1
            return
        if last is None or date >= last.at:
            last = attempt_of(response, self._writer.run_id, date)
            attempts.record(self._store, last)
        if parsed and private.withheld(self._store, url, parsed.prepared) == private.CREDENTIAL:
            self.counts["withheld"] += 1
        elif parsed:
            prepared = parsed.prepared
            left_out = self._ingest.save(self._writer, parsed, receipt(response, date))
            self.counts["withheld"] += len(left_out)
            saved = documents.find(self._store, url)
            inside = members.records(self._store, url) if may_have_members(prepared.summary.type) else []
            for record in [saved.record, *inside] if saved else ():
                self.documents.add(record.url)
                if guess := guess_in(self._store, record):
                    self.guessed[record.url] = guess
            self.counts["truncated"] += response.truncated
            if prepared.summary.problem and not prepared.summary.readable:
                self.unreadable.append((url, prepared.summary.problem))
        else:
            self.counts["redirect" if response.outcome == "redirect" else "error"] += 1
        # An archive never takes a document away, even if it holds a later 404.
        if last.outcome not in ("ok", "unchanged") and (stored := documents.find(self._store, url)):
            self._writer.mark_stale(stored.record.url_id, last.cause or f"it now leads to {last.location}")

    def _resolve_revisits(self, archives: Mapping[str, Bytes]) -> Iterator[_Capture]:
        """A revisit has no body of its own. That is in a record before or after it, in any archive, or in the index."""
        seekers: dict[str, list[int]] = {}
        for number, revisit in enumerate(self._revisits):
            for key in _wanted_keys(revisit.record):
                seekers.setdefault(key, []).append(number)
        left = dict(enumerate(self._revisits))
        for record in _originals(archives) if seekers else ():
            numbers = sorted({number for key in _own_keys(record) for number in seekers.get(key, ()) if number in left})
            try:
                original = with_body(response_of(record, record.url), record) if numbers else None
            except Failure:
                continue  # it was named when it was first read
            if original and original.outcome == "ok":
                for number in numbers:
                    yield _repeated(left.pop(number), original)
            if not left:
                return
        for revisit in left.values():
            if original := self._stored_original(revisit):
                yield _repeated(revisit, original)
            else:
                cause = "it repeats a capture that is not here; import it together with the earlier archive"
                self._fault(revisit.archive, revisit.response.url, cause)

    def _stored_original(self, revisit: _Revisit) -> Response | None:
        field = revisit.record.fields.get_header
        url = normalize(field("WARC-Refers-To-Target-URI", "").strip("<>")) or revisit.response.url
        current = documents.find(self._store, url)
        for document in [*([current] if current else []), *documents.earlier_versions(self._store, url)]:
            record, body = document.record, document.original()
            if revisit.response.outcome == "unchanged":
                same = record.fetched <= revisit.date
            elif record.etag and (url, record.etag) == (revisit.response.url, revisit.response.etag):
                same = True  # the digest may be that of a compressed body, and the index has only the decoded one
            else:
                same = not {_dated(url, record.fetched), *_digests(body or b"")}.isdisjoint(
                    _wanted_keys(revisit.record)
                )
            if same and body is not None:
                return Response(
                    url, "ok", 200, document.http_headers, body, bool(record.truncated), size=record.declared_size,
                    modified=record.modified, etag=record.etag, last_modified=record.last_modified,
                )  # fmt: skip
        return None


def _repeated(revisit: _Revisit, original: Response) -> _Capture:
    own = revisit.response
    response = own if own.outcome == "ok" and revisit.record.http else original._replace(url=own.url)
    response = response._replace(body=original.body, size=original.size, truncated=original.truncated)
    return _Capture(response, revisit.date)


def _originals(archives: Mapping[str, Bytes]) -> Iterator[Record]:
    for data in archives.values():
        yield from (
            one for one in read_records(data) if isinstance(one, Record) and one.type in ("response", "resource")
        )


def _own_keys(record: Record) -> set[str]:
    return _keys(record, "WARC-Record-ID", "WARC-Target-URI", "WARC-Date")


def _wanted_keys(revisit: Record) -> set[str]:
    keys = _keys(revisit, "WARC-Refers-To", "WARC-Refers-To-Target-URI", "WARC-Refers-To-Date")
    return keys - _digests(b"") if revisit.http and revisit.http.get_statuscode() == "304" else keys


def _keys(record: Record, id_field: str, url_field: str, date_field: str) -> set[str]:
    """The three ways in which a revisit may name the record that it repeats."""
    field = record.fields.get_header
    keys = {field(id_field, ""), field("WARC-Payload-Digest", "").lower()} - {""}
    try:
        return keys | {_dated(normalize(field(url_field, record.url).strip("<>")) or "", moment(field(date_field, "")))}
    except Failure:
        return keys


def _dated(url: str, date: float) -> str:
    return f"{url} {date:.6f}"


def _digests(body: bytes) -> set[str]:
    sums = {name: hashlib.new(name, body, usedforsecurity=False).digest() for name in ("sha1", "sha256")}
    return {
        f"{name}:{text}" for name, one in sums.items() for text in (one.hex(), base64.b32encode(one).decode().lower())
    }
