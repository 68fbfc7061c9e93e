"""-sitemap: finds the lists of a site's pages, and puts what they name on a crawl's agenda."""

from wfind_index.crawl.agenda import Agenda
from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.crawl.scope.rules import SITEMAP, Scope
from wfind_index.crawl.sitemaps import lists
from wfind_index.crawl.summary import Notice
from wfind_index.extract.source import Unreadable
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Visit


class SitemapWalk:
    """A visit's `chain` counts the sitemaps that led to it, so it is 0 for one whose place was only guessed."""

    def __init__(self, agenda: Agenda, scope: Scope, ingest: Ingest) -> None:
        self._agenda, self._scope, self._ingest = agenda, scope, ingest

    def begin(self, start: Visit, folder: str, document: Document | None) -> Notice | None:
        for url in lists.usual_places(folder):
            self._agenda.offer(Visit(url, "sitemap", parent=start.url))
        if document is None or not (body := document.original()):
            return None
        record = document.record
        if record.type == "text/html":
            try:
                urls = self._ingest.confined(lists.announced_in, start.url, document.details.base, body, record.charset)
            except Unreadable as error:
                return Notice(start.url, "warning", f"its feeds were not looked for: {error}")
            return self._nest(start, urls)
        is_text = record.type.startswith("text/") or record.type.endswith("xml")
        return self.read(start, body) if is_text else None  # the start may be such a list itself

    def read(self, visit: Visit, body: bytes) -> Notice | None:
        try:
            listing = self._ingest.confined(lists.read_listing, visit.url, body)
        except Unreadable as error:
            return Notice(visit.url, "unreadable", str(error))
        # The llms.txt of a large site lists those of its parts, and may mention other people's.
        parts = [url for url in listing.pages if lists.is_llms_txt(url) and self._scope.contains(url)]
        self._agenda.follow(visit, [url for url in listing.pages if url not in parts], SITEMAP)
        return self._nest(visit, listing.sitemaps + parts)

    def _nest(self, parent: Visit, urls: list[str]) -> Notice | None:
        if urls and parent.chain >= lists.DEEPEST_NESTING:
            return Notice(parent.url, "warning", f"past the limit of {lists.DEEPEST_NESTING} nested sitemaps")
        for url in urls:
            if url.startswith(("http:", "https:")):
                self._agenda.offer(Visit(url, "sitemap", chain=parent.chain + 1, parent=parent.url))
        return None
