"""How a URL was reached, or what kept it out."""

from typing import NamedTuple

from wfind_index.crawl.intake.reading import choices_in
from wfind_index.crawl.scope.rules import RULES
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents, erasures, links, members
from wfind_index.store.records.frontier import Frontier, Visit, saved_crawls
from wfind_index.urls.files import display, folders_above, is_local
from wfind_index.urls.members import containers_of


class Explanation(NamedTuple):
    url: str
    stored: bool
    reasons: list[str]
    chain: list[str]  # from a start to the page that links to it


def explain(store: Store, url: str) -> Explanation:
    store.begin()
    container = members.container_of(store, url)
    visit, chain = _way_to(store, url)
    if container and not (visit and visit.state == "skipped" and not documents.find(store, url)):
        visit, chain = None, [*_way_to(store, container)[1], container]
    if is_local(url) and not visit and not documents.find(store, url) and _way_to(store, url + "/")[0]:
        return explain(store, url + "/")
    document, attempt = documents.find(store, url), attempts.last_attempt(store, url)
    reasons = []
    if document:
        record = document.record
        reasons += [f"this copy is stale: {record.stale}"] * bool(record.stale)
        reasons += ["only its beginning was fetched (-maxsize)"] * bool(record.truncated)
        if held := len(members.current(store, record.url_id)):
            reasons.append(f"it holds {held:,} more, as {display(url)}!/...")
        if record.problem or not (record.readable or held):
            reasons.append(record.problem or f"{record.type} has no text to search")
        if visit and visit.state == "skipped" and visit.reason != "removed":
            reasons.append(f"the last crawl did not check this copy: {RULES.get(visit.reason, visit.reason)}")
    elif erasures.is_kept_out(store, url):
        reasons.append(f"it was left out: {RULES['removed']}")
    elif visit and visit.state == "skipped" and visit.reason == "removed":
        reasons.append("it was erased from the index")
    elif visit and visit.state == "skipped":
        reasons.append(f"it was left out: {RULES.get(visit.reason, visit.reason)}")
    elif visit and visit.state in ("waiting", "taken"):
        reasons.append("the crawl has not come to it yet; if that was interrupted, run it again to carry on")
    elif visit and visit.role == "sitemap":
        reasons.append("it was asked for as a sitemap, and those are not stored")
    elif attempt:
        reasons.append(_outcome(attempt))
    elif containers_of(url) and (left_out := _left_out_above(store, url)):
        reasons.append(left_out)
    elif above := _container_above(store, url):
        reasons.append(f"it is not among the members of {display(above.url)}")
        if above.problem or "archives" in choices_in(above.reader):
            reasons.append(above.problem or "that was left closed; `reindex -archives` opens it")
    else:
        reasons.append(_never_tried(store, url))
    if not document and documents.earlier_versions(store, url):
        reasons.append("an earlier version is kept (show -earlier 1)")
    return Explanation(url, document is not None, reasons, chain)


def _way_to(store: Store, url: str) -> tuple[Visit | None, list[str]]:
    """From the crawl that came closest."""
    frontiers = [Frontier(store, crawl) for crawl in saved_crawls(store)]
    found = [(visit, frontier) for frontier in frontiers if (visit := frontier.get(url, any_pass=True))]
    if not found:
        return None, []
    visit, frontier = min(found, key=lambda pair: (pair[0].state == "skipped", pair[0].depth))
    chain: dict[str, None] = {}
    step: Visit | None = visit
    while step and step.parent and step.parent not in chain:
        chain[step.parent] = None
        step = frontier.get(step.parent, any_pass=True)
    return visit, list(reversed(chain))


def _outcome(attempt: attempts.Attempt) -> str:
    if attempt.outcome == "redirect":
        return f"it redirects to {display(attempt.location)}"
    if attempt.outcome == "folder":
        return "it is a folder, and only the files in it are documents"
    if attempt.outcome == "ok":
        return "only its headers were asked for"
    return (
        f"{'it was left out' if attempt.outcome in ('forbidden', 'refused') else 'fetching it failed'}: {attempt.cause}"
    )


def _container_above(store: Store, url: str) -> documents.Record | None:
    for container in reversed(containers_of(url)):
        if document := documents.find(store, container):
            return document.record
    return None


def _left_out_above(store: Store, member: str) -> str:
    for folder in folders_above(member):
        if (visit := _way_to(store, folder)[0]) and visit.reason == "installed" and containers_of(folder):
            return f"its folder {display(folder)} was left out: {RULES[visit.reason]}"
    return ""


def _never_tried(store: Store, url: str) -> str:
    if is_local(url):
        return _folder_above(store, url)
    for source, tag in links.sources_of(store, url, 1):
        options = "-unrestricted" if is_local(source) else f"-follow +{tag}, -linktext, -while, -metarobots"
        return f"{display(source)} links to it with {tag}, but that link was not followed ({options})"
    if documents.find(store, url + "/"):
        return f"the index has {url}/, with a closing slash"
    return "no stored page links to it; give it to crawl as a start, or try -sitemap"


def _folder_above(store: Store, url: str) -> str:
    folder = url.rstrip("/")
    while len(folder := folder.rpartition("/")[0]) >= len("file://"):
        if visit := _way_to(store, folder + "/")[0]:
            name = display(visit.url)
            if visit.state == "skipped":
                return f"its folder {name} was left out: {RULES.get(visit.reason, visit.reason)}"
            if visit.state == "failed" and (attempt := attempts.last_attempt(store, visit.url)):
                return f"its folder {name} could not be read: {attempt.cause}"
            return f"it was not in {name} at the last crawl, or lies in a version-control or index folder"
    return "it is in no folder that was crawled"
