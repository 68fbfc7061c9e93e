"""Which stored documents make up a mirror: those that a crawl comes to, or with -offline a walk of the index."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count

from wfind_index.crawl.crawler import Crawler
from wfind_index.crawl.scope import metarobots
from wfind_index.crawl.scope.rules import ENTRY, REDIRECT, ROLES, SYMLINK
from wfind_index.crawl.scope.starts import folder_of_start, is_signpost, refreshes_to
from wfind_index.crawl.summary import CrawlSummary, Notice, Progress
from wfind_index.language import options
from wfind_index.language.commands.crawl import SAVED
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents, frontier, links
from wfind_index.store.records.frontier import Visit
from wfind_index.store.writing import Writer
from wfind_index.tools.mirror.options import SELECTING
from wfind_index.tools.mirror.scope import MirrorScope

COMMAND_NAME = "mirror"
UNCACHED = "uncached"  # why a visit of a walk failed
_EXAMPLES = 5


def crawl(
    writer: Writer, starts: Mapping[str, str], scope: MirrorScope, watch: Callable[[Progress], None] | None
) -> tuple[list[Visit], CrawlSummary]:
    store, arguments = writer.store, scope.settings.arguments((*SAVED, *SELECTING))
    # A crawl returns to all that its earlier passes stored. A mirror holds only what its links and options lead to.
    for saved in frontier.saved_crawls(store):
        resumable = saved.finished_in is None and saved.arguments == arguments
        if (saved.command, saved.starts) == (COMMAND_NAME, sorted(starts)) and not resumable:
            frontier.forget_crawl(store, saved.id)
    crawler = Crawler(writer, starts, scope, COMMAND_NAME, watch, keep_unreadable=True, arguments=arguments)
    summary = crawler.run()
    visits = _without_wrong_guesses(crawler.frontier.visits(), scope)
    gone = [visit for visit in visits if (visit.state, visit.reason) == ("failed", "gone")]
    examples = [notice for notice in summary.examples if notice.kind != "gone" or notice.start]
    for visit in gone[:_EXAMPLES]:
        if visit.role != "start" and (attempt := attempts.last_attempt(store, visit.url)):
            examples.append(Notice(visit.url, "gone", attempt.cause))
    return visits, summary._replace(notices={**summary.notices, "gone": len(gone)}, examples=examples)


def _without_wrong_guesses(visits: Iterable[Visit], scope: MirrorScope) -> list[Visit]:
    return [visit for visit in visits if not (visit.reason in ("gone", UNCACHED) and scope.is_guess(visit.url))]


def walk(store: Store, starts: Mapping[str, str], scope: MirrorScope) -> list[Visit]:
    """The visits of a crawl to which every server gives the answer that it gave last time."""
    visits: dict[str, Visit] = {}
    waiting: list[tuple[bool, int, int, Visit]] = []  # the starts first, since they set the scope
    order, stored = count(), set[str]()
    judged: dict[tuple[str, str, str], int] = {}

    def offer(new: Visit | None) -> None:
        if new is None:
            return
        old = visits.get(new.url)
        if old and (old.state != "skipped" or new.state == "skipped"):
            if new.state == "skipped" or (new.depth >= old.depth and ROLES.index(new.role) <= ROLES.index(old.role)):
                return
            new = new._replace(depth=min(old.depth, new.depth), role=max(old.role, new.role, key=ROLES.index))
        elif new.state != "skipped":
            scope.count(new.url)
        visits[new.url] = new
        if new.state != "skipped":
            heapq.heappush(waiting, (new.role != "start", new.depth, next(order), new))

    for url in starts:
        offer(Visit(url, "start"))
        hops = _way_from(store, url)
        offer(Visit(hops[-1], "start"))
        if documents.find(store, hops[-1]) or url.startswith("ftp"):
            scope.add_root(folder_of_start(store, hops))
    while waiting:
        visit = heapq.heappop(waiting)[-1]
        if visits[visit.url] is not visit:
            continue
        if len(stored) == scope.settings[options.MAXPAGES] and visit.url not in stored:
            visits[visit.url] = visit._replace(state="skipped", reason="maxpages")
            continue
        state, ways = _answer(store, visit, scope)
        visits[visit.url] = visit._replace(state=state, reason=UNCACHED if state == "failed" else "")
        stored |= {visit.url} if state == "stored" else set()
        site = visit.url.split("/")[2]
        for way, url in ways:
            if way == REDIRECT or judged.get((way, site, url), visit.depth + 1) > visit.depth:
                judged[way, site, url] = visit.depth
                offer(scope.judge(visit, url, way))
    return _without_wrong_guesses(visits.values(), scope)


def _way_from(store: Store, start: str) -> list[str]:
    """A start, and the URLs to which its stored redirects and meta refreshes lead."""
    way, url = [], start
    while url and url not in way:
        way.append(url)
        attempt, document = attempts.last_attempt(store, url), documents.find(store, url)
        if attempt and attempt.outcome == "redirect":
            url = attempt.location
        else:
            url = refreshes_to(document) if document and is_signpost(document) else ""
    return way


def _answer(store: Store, visit: Visit, scope: MirrorScope) -> tuple[str, Iterator[tuple[str, str]]]:
    """A visit's state, and the way and URL of all that it leads to."""
    attempt = attempts.last_attempt(store, visit.url)
    if attempt and attempt.outcome == "redirect" and visit.redirects < scope.settings[options.REDIRECTS]:
        return "passed", iter([(REDIRECT, attempt.location)])
    if attempt and attempt.outcome == "folder":
        return "passed", ((SYMLINK if symlink else ENTRY, url) for url, _, symlink in attempt.entries)
    document = documents.find(store, visit.url)
    if document is None:
        return "failed", iter(())
    if visit.role == "leaf" or (scope.settings[options.METAROBOTS] and "nofollow" in metarobots.of_stored(document)):
        return "stored", iter(())
    found = scope.links(visit, document, links.edges_from(store, document.record.url_id))
    return "stored", ((way, url) for way, urls in found for url in urls)
