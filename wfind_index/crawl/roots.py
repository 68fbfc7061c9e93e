"""Sets a crawl's scope from its starts, as each comes to the end of its redirects and meta refreshes."""

from collections.abc import Callable

from wfind_index.crawl.agenda import Agenda
from wfind_index.crawl.scope.rules import REDIRECT, Scope
from wfind_index.crawl.scope.starts import folder_of_start, is_signpost, refreshes_to
from wfind_index.crawl.sitemaps.walk import SitemapWalk
from wfind_index.crawl.summary import Notice
from wfind_index.language import options
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Frontier, Visit
from wfind_index.urls.files import is_local


class Roots:
    def __init__(
        self,
        store: Store,
        frontier: Frontier,
        agenda: Agenda,
        scope: Scope,
        sitemaps: SitemapWalk,
        on_root: Callable[[str], None] | None,
    ) -> None:
        self._store, self._frontier, self._agenda, self._sitemaps = store, frontier, agenda, sitemaps
        self._scope, self._settings, self._on_root = scope, scope.settings, on_root
        self.read = 0
        self.folders_taken: dict[str, None] = {}  # for the starts that led elsewhere, or lacked their slash

    def add(self, start: Visit) -> Notice | None:
        """For a start that could be read."""
        self.read += 1
        on_the_web = start.url.startswith("http")
        document = documents.find(self._store, start.url) if on_the_web else None
        if document and self._follow_refresh(start, document) and is_signpost(document):
            return None
        folder = self.folder_of(start)
        self._scope.add_root(folder)
        lacks_slash = start.url + "/" == folder
        if self._on_root:
            self._on_root(start.url if lacks_slash else folder)  # which holds the start's own page too
        if (start.parent or lacks_slash) and not is_local(folder) and self._settings[options.SCOPE] == "folder":
            self.folders_taken[folder] = None
        return self._sitemaps.begin(start, folder, document) if on_the_web and self._settings[options.SITEMAP] else None

    def folder_of(self, start: Visit) -> str:
        return start.url if is_local(start.url) else folder_of_start(self._store, self._way_to(start))

    def _follow_refresh(self, start: Visit, document: Document) -> bool:
        """A start's meta refresh leads on as a redirect does."""
        target = refreshes_to(document) if "meta.content" in self._settings[options.FOLLOW] else ""
        if not target or target in self._way_to(start) or start.redirects >= self._settings[options.REDIRECTS]:
            return False
        self._agenda.offer(self._scope.step(start, target, REDIRECT))
        return True

    def _way_to(self, start: Visit) -> list[str]:
        """From the start as it was given."""
        way = [start.url]
        while start.parent not in way and (parent := self._frontier.get(start.parent)) and parent.role == "start":
            way.insert(0, parent.url)
            start = parent
        return way
