"""What became of a URL in the check that has just run. Nothing from an earlier run counts."""

from collections.abc import Mapping
from functools import lru_cache
from http.client import responses
from typing import Literal, NamedTuple
from urllib.parse import unquote

from wfind_index.fetch.reasons import Reason
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.attempts import Attempt
from wfind_index.store.records.frontier import Frontier
from wfind_index.tools.check.references import HTML
from wfind_index.tools.check.scope import CHECK_RULES, CheckScope

Result = Literal["broken", "unchecked", "redirected", "skipped", "ok"]
RESULTS: tuple[Result, ...] = ("broken", "unchecked", "redirected", "skipped", "ok")

_CHOSEN_RULES = frozenset({"offsite", "include", "exclude", "blacklist"})  # the rest are limits
_SAYS_NOTHING = (Reason.BOT_CHECK, Reason.BOT_PAGE, Reason.WALL, Reason.EMPTIED)  # of whether the page is there


class Verdict(NamedTuple):
    result: Result
    cause: str = ""
    status: int | None = None  # HTTP: of the failure, or else of the first answer
    location: str = ""  # where its redirects lead


class _Anchors(NamedTuple):
    names: frozenset[str] = frozenset()
    doubt: str = ""  # why an anchor that is not among them may still be there


class Verdicts:
    def __init__(self, store: Store, frontier: Frontier, scope: CheckScope, missing: Mapping[str, Verdict]) -> None:
        """`missing` has the verdicts that overrule a good status."""
        self._missing = missing
        self._store, self._frontier, self._scope = store, frontier, scope
        self.asked: set[str] = set()  # every URL that a link or a redirect has led to
        self._of_url: dict[str, Verdict] = {}
        self._anchors = lru_cache(maxsize=4096)(self._read_anchors)

    def of(self, url: str) -> Verdict:
        if (verdict := self._of_url.get(url)) is None:
            verdict = self._of_url[url] = self._follow(url)
        return verdict

    def against_anchor(self, url: str, anchor: str) -> Verdict | None:
        """None if the anchor is there, or if the URL's own verdict says all there is to say."""
        verdict = self.of(url)
        if verdict.result not in ("ok", "redirected"):
            return None
        anchors = self._anchors(verdict.location or url)
        if anchors is None or anchor in anchors.names or unquote(anchor) in anchors.names:
            return None
        if "user-content-" + unquote(anchor) in anchors.names:
            return None  # GitHub and its like put this prefix on the ids in a README, and a script takes it off
        if anchors.doubt:
            return verdict._replace(result="unchecked", cause=f"the anchor was not looked for: {anchors.doubt}")
        return Verdict("broken", "no such anchor", None, verdict.location)

    def _follow(self, url: str) -> Verdict:
        way: list[str] = []
        first: Attempt | None = None
        while url not in way:
            self.asked.add(url)
            location = url if way else ""
            visit, attempt = self._frontier.get(url), attempts.last_attempt(self._store, url)
            if visit is None or attempt is None or visit.state == "skipped":
                rule = visit.reason if visit else "maxpages"  # the only way to stop short of a link
                if first and rule in _CHOSEN_RULES:
                    return _redirected(first, url, f", not followed: {CHECK_RULES[rule]}")
                result: Result = "skipped" if rule in _CHOSEN_RULES else "unchecked"
                return Verdict(result, CHECK_RULES.get(rule, rule), None, location)
            if attempt.outcome != "redirect":
                verdict = (self._missing.get(url) or of_attempt(attempt))._replace(location=location)
                return _redirected(first, url) if first and verdict.result == "ok" else verdict
            first = first or attempt
            if not self._scope.follows_redirect(visit, attempt.status):
                return _redirected(first, attempt.location, ", not followed")
            way.append(url)
            url = attempt.location
        return Verdict("broken", "a redirect loop", first.status if first else None)

    def _read_anchors(self, url: str) -> _Anchors | None:
        """None where a fragment names no anchor, as in a PDF or an image."""
        visit, document = self._frontier.get(url), documents.find(self._store, url)
        if visit is None or visit.state == "skipped":
            return None  # behind a redirect that is listed as not followed
        if visit.state != "stored" or document is None:
            attempt = attempts.last_attempt(self._store, url)
            served = [
                value.lower() for name, value in (attempt.headers if attempt else ()) if name.lower() == "content-type"
            ]
            is_page = any("html" in value for value in served) or url.lower().endswith((".html", ".htm"))
            return _Anchors(doubt="the page was not read") if is_page else None
        record = document.record
        if record.type != HTML and record.size:
            return None
        names = frozenset(name for name, _ in document.details.anchors)
        if record.truncated:
            return _Anchors(names, "only the page's beginning was fetched (-maxsize)")
        if any(key == "refresh" and "=" in value for key, value in document.details.headers):
            return _Anchors(names, "the page leads on to another")
        return _Anchors(names, record.problem)


def for_form(verdict: Verdict) -> Verdict:
    """A form's target is asked without the form's fields, so any answer but "not found" may be about those."""
    if verdict.result == "broken" and verdict.status not in (None, 404, 410):
        return verdict._replace(result="unchecked", cause=f"{verdict.cause}, when asked without the form's fields")
    return verdict


def _redirected(first: Attempt, location: str, note: str = "") -> Verdict:
    cause = f"{first.status} {responses.get(first.status, '')}".strip() if first.status else "a folder"
    return Verdict("redirected", cause + note, first.status or None, location)


def of_attempt(attempt: Attempt) -> Verdict:
    """Of a fetch that did not end in a redirect."""
    status, reason = attempt.status or None, Reason(attempt.reason)
    if reason in (Reason.NONE, Reason.UNREADABLE_COPY):
        return Verdict("ok", "", 200 if status == 304 else status)
    if reason is Reason.ROBOTS_UNANSWERED:  # a silent host fails first at its robots.txt, and its links are as dead
        return Verdict("broken", attempt.details[0])
    is_broken = reason.outcome in ("gone", "failed") and reason not in _SAYS_NOTHING
    return Verdict("broken" if is_broken else "unchecked", attempt.cause, status)
