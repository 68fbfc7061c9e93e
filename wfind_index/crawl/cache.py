"""The network as a source of documents for pipe sections, with the store as its cache."""

import time

from wfind_index.crawl.retriever import Retrieved, Retriever
from wfind_index.fetch.model import Request
from wfind_index.language import options
from wfind_index.query.library import subject_of
from wfind_index.query.sections import Arrival, Step
from wfind_index.query.subject import Head, Subject
from wfind_index.store import attempts, documents
from wfind_index.store.attempts import Attempt

# Refusals that will not change by asking again, or by logging in.
_LASTING_STATUSES = frozenset(range(400, 500)) - {401, 403, 407, 408, 425, 429}


class CachedLibrary:
    def __init__(self, retriever: Retriever) -> None:
        self._retriever, self._store, self._settings = retriever, retriever.store, retriever.settings
        self._offline = self._settings[options.OFFLINE]
        maxage = 0 if self._settings[options.REFRESH] else self._settings[options.MAXAGE]
        self._began = time.time()
        self._fresh_since = 0 if self._offline else self._began - maxage
        self._arrived: list[Arrival] = []
        self._asked: dict[tuple[str, bool, bool], list[Step]] = {}

    def ask(self, step: Step, head: bool) -> None:
        local = step.url.startswith("file:")
        if not local and (cached := self._cached(step, head)):
            self._arrived.append(cached)
        elif not local and self._offline:
            self._arrived.append(Arrival(step, failure="failed", cause="no whole copy in the cache (-offline)"))
        else:
            request = Request(step.url, head, referrer=step.referrer, robots=not step.named, paced=step.paced)
            steps = self._asked.setdefault((request.url, request.head, request.robots), [])
            steps.append(step)
            if len(steps) == 1:
                self._retriever.submit(request)

    def arrivals(self) -> list[Arrival]:
        if not self._arrived:
            got = self._retriever.next()
            steps = self._asked.pop((got.request.url, got.request.head, got.request.robots))
            return [_arrival(step, got) for step in steps]
        arrived, self._arrived = self._arrived[-100:], self._arrived[:-100]
        return arrived

    def _cached(self, step: Step, head: bool) -> Arrival | None:
        document = documents.find(self._store, step.url)
        if document and (head or self._retriever.is_whole(document.record) or self._will_do_offline(document.record)):
            record = document.record
            if self._offline or (record.checked >= self._fresh_since and not record.stale):
                return Arrival(step, subject_of(document, head))
        attempt = attempts.last_attempt(self._store, step.url)
        return self._remembered(step, head, attempt) if attempt and attempt.at >= self._fresh_since else None

    def _will_do_offline(self, record: documents.Record) -> bool:
        return self._offline and not record.truncated

    def _remembered(self, step: Step, head: bool, attempt: Attempt) -> Arrival | None:
        if attempt.outcome == "redirect":
            return Arrival(step, location=attempt.location)
        if attempt.outcome == "folder":
            return Arrival(step, entries=attempt.entries) if attempt.method == "GET" else None
        if attempt.outcome == "ok" and attempt.method == "HEAD" and head:
            return Arrival(step, Subject(step.url, Head(attempt.headers, attempt.size, attempt.modified, attempt.at)))
        if attempt.outcome == "forbidden" and not step.named and self._settings[options.ROBOTS]:
            by_rule = attempt.cause.startswith(
                "robots.txt says"
            )  # rather than for want of a robots.txt, which may be back
            return Arrival(step, failure="forbidden", cause=attempt.cause) if by_rule else None
        failed_just_now = attempt.outcome == "failed" and attempt.at >= self._began
        if attempt.outcome == "gone" or attempt.status in _LASTING_STATUSES or failed_just_now:
            return Arrival(step, failure="failed", cause=attempt.cause)
        return None


def _arrival(step: Step, got: Retrieved) -> Arrival:
    response = got.response
    if document := got.current:
        return Arrival(step, subject_of(document, head=False))
    if response.outcome == "ok":
        return Arrival(step, Subject(step.url, Head(response.headers, response.size, response.modified, time.time())))
    if response.outcome == "redirect":
        return Arrival(step, location=response.location)
    if response.outcome == "folder":
        return Arrival(step, entries=response.entries)
    hint = "; -offline searches the copy in the cache" if got.document and not step.url.startswith("file:") else ""
    return Arrival(
        step, failure="forbidden" if response.outcome == "forbidden" else "failed", cause=response.cause + hint
    )
