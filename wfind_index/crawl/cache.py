"""The network as a source of documents for pipe sections, with the store as its cache."""

import os
import time
from collections import deque
from collections.abc import Iterable
from hashlib import sha256

from wfind_index.arguments.option import Settings
from wfind_index.crawl.retriever import Retrieved, Retriever, receipt
from wfind_index.crawl.settings import fetch_policy
from wfind_index.fetch.logins import Logins
from wfind_index.fetch.model import Request
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.query.library import subject_of
from wfind_index.query.steps import Arrival, Step
from wfind_index.query.subject import Head, Subject
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.attempts import Attempt
from wfind_index.store.transient import in_memory
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import normalize
from wfind_index.urls.tokens import tokens_in

# Refusals that will not change by asking again, or by logging in.
_LASTING_STATUSES = frozenset(range(400, 500)) - {401, 403, 407, 408, 425, 429}


class CachedLibrary:
    def __init__(self, retriever: Retriever, starts_as_typed: Iterable[str] = ()) -> None:
        self._retriever, self._store, self._settings = retriever, retriever.store, retriever.settings
        self._offline = self._settings[options.OFFLINE]
        maxage = (
            0 if self._settings[options.REFRESH] or self._settings[options.FORCE] else self._settings[options.MAXAGE]
        )
        self._fresh_since = 0 if self._offline else time.time() - maxage
        self._arrived: deque[Arrival] = deque()
        self._asked: dict[tuple[str, bool, bool], list[Step]] = {}
        self._guise = _guise(self._settings, starts_as_typed)
        if self._guise:
            self._store.set_meta(f"guise {retriever.writer.run_id}", self._guise)

    def ask(self, step: Step, head: bool) -> None:
        local = is_local(step.url)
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
        if self._arrived:
            self._store.commit()  # reading needs no turn, and other searches may be waiting for theirs
            return [self._arrived.popleft()]
        got = self._retriever.next()
        steps = self._asked.pop((got.request.url, got.request.head, got.request.robots))
        return [_arrival(step, got) for step in steps]

    def _cached(self, step: Step, head: bool) -> Arrival | None:
        attempt = attempts.last_attempt(self._store, step.url)
        if attempt and not self._offline and (self._store.meta(f"guise {attempt.run_id}") or "") != self._guise:
            return None
        document = documents.find(self._store, step.url)
        if document and not (attempt and attempt.outcome == "redirect") and self._will_do(document.record, head):
            return Arrival(step, subject_of(document, head))
        return self._remembered(step, head, attempt) if attempt and attempt.at >= self._fresh_since else None

    def _will_do(self, record: documents.Record, head: bool) -> bool:
        enough = head or self._retriever.is_whole(record)
        if self._offline:
            return enough or not record.truncated
        return enough and record.checked >= self._fresh_since and not record.stale

    def _remembered(self, step: Step, head: bool, attempt: Attempt) -> Arrival | None:
        reason = Reason(attempt.reason)
        just_now = attempt.run_id == self._retriever.writer.run_id
        if attempt.outcome == "redirect":
            # Sent back to where we began, we may have been given the cookie that lets us in.
            return None if just_now and step.via.count(step.url) == 1 else Arrival(step, location=attempt.location)
        if attempt.outcome == "folder":
            return Arrival(step, entries=attempt.entries) if attempt.method == "GET" else None
        if attempt.outcome == "ok" and attempt.method == "HEAD" and head:
            return Arrival(step, Subject(step.url, Head(attempt.headers, attempt.size, attempt.modified, attempt.at)))
        if attempt.outcome == "forbidden" and not step.named and self._settings[options.ROBOTS]:
            # A robots.txt that could not be read may be back.
            by_rule = reason is Reason.ROBOTS_RULE
            return Arrival(step, failure="forbidden", cause=attempt.cause) if by_rule else None
        lasting = reason in (Reason.NOT_FOUND, Reason.REDIRECT_SCHEME) or attempt.status in _LASTING_STATUSES
        if lasting or (attempt.outcome == "failed" and just_now):
            return Arrival(step, failure="failed", cause=attempt.cause)
        return None


def _guise(settings: Settings, starts_as_typed: Iterable[str]) -> str:
    """Who we are to servers. What they told someone else, such as to log in, is not reused."""
    logins, secrets = Logins(fetch_policy(settings)), set(map(str, settings[options.ADDHEADER]))
    for typed in starts_as_typed:
        if (url := normalize(typed) or "").startswith("http"):
            logins.trust(typed)
            secrets |= {str(secret) for secret in (logins.login(url), tokens_in(url)) if secret}
    if cookies := settings[options.COOKIES]:
        secrets.add(f"{cookies} {os.stat(cookies).st_mtime_ns}")
    parts = {
        "uagent": settings[options.UAGENT] != options.UAGENT.default and settings[options.UAGENT],
        "secrets": secrets and sha256(ascii(sorted(secrets)).encode()).hexdigest()[:4],  # too few bits to tell them by
    }
    return "; ".join(f"{name} {value}" for name, value in parts.items() if value)


def _arrival(step: Step, got: Retrieved) -> Arrival:
    response = got.response
    if document := got.current:
        return Arrival(step, subject_of(document, head=False))
    if got.withheld:
        return Arrival(step, subject_of(in_memory(step.url, got.withheld, receipt(response, time.time())), head=False))
    if response.outcome == "ok":
        return Arrival(step, Subject(step.url, Head(response.headers, response.size, response.modified, time.time())))
    if response.outcome == "redirect":
        return Arrival(step, location=response.location)
    if response.outcome == "folder":
        return Arrival(step, entries=response.entries)
    hint = "; -offline searches the copy in the cache" if got.document and not is_local(step.url) else ""
    return Arrival(
        step, failure="forbidden" if response.outcome == "forbidden" else "failed", cause=response.cause + hint
    )
