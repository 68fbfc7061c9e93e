"""Pages that are missing although their server says 200."""

import posixpath
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wfind_index.crawl.retriever import Retriever
from wfind_index.crawl.scope.rules import matches_any
from wfind_index.crawl.settings import charset_of
from wfind_index.extract.document import extract
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, Unreadable
from wfind_index.fetch.model import Request
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Frontier, Visit
from wfind_index.tools.check.options import HEADONLY
from wfind_index.tools.check.references import HTML, folder_of
from wfind_index.tools.check.scope import NO_PAGE
from wfind_index.tools.check.templates import Template, fits, pieces, template_of
from wfind_index.tools.check.verdicts import Verdict
from wfind_index.urls.normalize import origin

_LONGEST_NOTICE = 60  # words outside the menus
_NOT_FOUND = re.compile(
    r"""\b404\b | \bnot\ found | \b(?:could\ ?n.t|could\ not|can.?t|cannot)\ (?:be\ found|find) | \bno\ such\ page
    | \bdoes\ ?n.?o?t\ exist | \bno\ longer\ (?:exists|available) | nicht\ gefunden | introuvable | non\ trouvée
    | no\ encontrad | não\ encontrad | non\ trovat | niet\ gevonden | не\ найден | 見つかりません | 未找到 | 找不到""",
    re.IGNORECASE | re.VERBOSE,
)
_HOME = re.compile(r"[a-z]+://[^/]+/(?:index\.\w+)?(?:\?.*)?")

_IS_MISSING = Verdict("broken", 'a "not found" page, sent with 200', 200)
_SAYS_MISSING = Verdict("unchecked", 'it reads like a "not found" page, though it was sent with 200', 200)
_IS_CATCH_ALL = Verdict("unchecked", "the site gives this same page for a URL that does not exist", 200)


class _CatchAll(NamedTuple):
    """What a site gives for any URL that it does not know."""

    page: Template
    verdict: Verdict


def find_missing_pages(retriever: Retriever, frontier: Frontier) -> dict[str, Verdict]:
    """The verdicts on those among the URLs that answered well. Each site is asked for a URL that cannot exist."""
    store = retriever.store
    pages = [visit for visit in list(frontier.visits()) if _may_be_missing(retriever, visit)]
    catch_alls = _catch_alls(retriever, [visit for visit in pages if not NO_PAGE.match(visit.url)])
    unread = [
        Request(visit.url, referrer=visit.parent)
        for visit in pages
        if visit.state != "stored" and origin(visit.url) in catch_alls
    ]
    verdicts = {url: _judge(url, page, catch_alls) for url, page in _read(retriever, unread)}
    for visit in pages:
        document = documents.find(store, visit.url) if visit.state == "stored" else None
        if document and (origin(visit.url) in catch_alls or _is_short(document)):
            verdicts[visit.url] = _judge(visit.url, document.extracted(), catch_alls)
    return {url: verdict for url, verdict in verdicts.items() if verdict}


def _is_short(document: Document) -> bool:
    """Most pages are too long for a notice, and are spared a closer look."""
    menus = sum(end - start for start, end in document.details.navigation)
    return len(document.text) - menus <= 20 * _LONGEST_NOTICE


def _may_be_missing(retriever: Retriever, visit: Visit) -> bool:
    """A site's home page is never missing, even if it is also given for every URL that is."""
    if visit.state not in ("stored", "passed") or visit.role == "start" or _HOME.fullmatch(visit.url):
        return False
    attempt = attempts.last_attempt(retriever.store, visit.url)
    if attempt is None or attempt.status not in (200, 304) or matches_any(retriever.settings[HEADONLY], visit.url):
        return False
    if visit.state == "stored":
        document = documents.find(retriever.store, visit.url)
        return document is not None and document.record.type == HTML
    return any(name.lower() == "content-type" and "html" in value.lower() for name, value in attempt.headers)


def _catch_alls(retriever: Retriever, pages: list[Visit]) -> dict[str, _CatchAll]:
    """By site. The made-up URL is like most of the site's others, since a server may go by folder and extension."""
    shapes = {_shape(visit.url): visit for visit in pages}
    commonest: dict[str, tuple[str, str]] = {}
    for shape, _ in Counter(_shape(visit.url) for visit in pages).most_common():
        commonest.setdefault(origin(shape[0]), shape)

    def ask(sites: Iterable[str]) -> dict[str, tuple[list[str], Extracted]]:
        requests = [
            Request(
                f"{folder}no-such-page-{secrets.token_hex(6)}{extension}", referrer=shapes[folder, extension].parent
            )
            for folder, extension in map(commonest.__getitem__, sites)
        ]
        return {origin(url): (pieces(url, page.text), page) for url, page in _read(retriever, requests)}

    first = ask(commonest)
    catch_alls = {}
    for site, (again, page) in ask(first).items():  # a second answer shows which of its words vary
        if (template := template_of(first[site][0], again)) is not None:
            catch_alls[site] = _CatchAll(template, _IS_MISSING if _says_not_found(page) else _IS_CATCH_ALL)
    return catch_alls


def _shape(url: str) -> tuple[str, str]:
    path = url.partition("?")[0]
    extension = posixpath.splitext(path)[1]
    return max(folder_of(path.removesuffix("/")), origin(url) + "/", key=len), extension if extension[
        1:
    ].isalpha() else ""


def _read(retriever: Retriever, requests: list[Request]) -> Iterable[tuple[str, Extracted]]:
    """The pages that answer at once, without a redirect."""
    for request in requests:
        retriever.submit(request, store=False)
    while retriever.pending:
        request, response, *_ = retriever.next()
        if response.outcome == "ok" and response.body is not None:
            try:
                yield (
                    request.url,
                    retriever.ingest.confined(extract, Source(response.body, charset_of(response.headers))),
                )
            except Unreadable:
                continue  # its status stands


def _judge(url: str, page: Extracted, catch_alls: Mapping[str, _CatchAll]) -> Verdict | None:
    catch_all = catch_alls.get(origin(url))
    if catch_all and fits(catch_all.page, pieces(url, page.text)):
        return catch_all.verdict
    return _SAYS_MISSING if _says_not_found(page) else None


def _says_not_found(page: Extracted) -> bool:
    """A manual's page about error 404 has more to say."""
    edges = [0, *(edge for span in sorted(page.navigation) for edge in span), len(page.text)]
    words = " ".join(page.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)).split()
    return len(words) <= _LONGEST_NOTICE and bool(_NOT_FOUND.search(" ".join(words[:20])))
