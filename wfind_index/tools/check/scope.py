"""What a check reads, what it only asks about, and what it leaves alone."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wfind_index.arguments.option import Settings
from wfind_index.crawl.scope.rules import ENTRY, REDIRECT, RULES, SYMLINK, Scope, matches_any
from wfind_index.language import options
from wfind_index.query.following import EMBEDDING_TAGS, REMOTE_SCHEMES, is_folder, is_symlink_loop
from wfind_index.store.content.prepared import Edges
from wfind_index.store.database import Store
from wfind_index.store.records import attempts
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Visit
from wfind_index.tools.check.options import HEADONLY, OFFSITE, REDIRECTONLY
from wfind_index.tools.check.references import References, folder_of
from wfind_index.tools.mirror import css
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import origin

CHECK_RULES = {
    **RULES,
    "redirect": "behind a redirect that was not followed (-redirects, -redirectonly)",
}

# The ways in which a page refers to a URL. A frame costs no depth; an anchor needs the body of its page.
_LINK, _FRAME, _ANCHORED, _STYLE, _RESOURCE = "a.href", "frame.src", "anchored", "style", "resource"
_LINK_TAGS = frozenset({"a.href", "area.href", "link.href", "blockquote.cite", "q.cite", "del.cite", "ins.cite"})
_RESOURCE_RELATIONS = frozenset({"icon", "apple-touch-icon", "manifest", "modulepreload", "preload"})

_LOCAL_PAGE = re.compile(r"\.[sx]?html?\Z", re.IGNORECASE)
NO_PAGE = re.compile(
    r"""[^?]*\.(?: 7z|apk|bz2|deb|dmg|exe|gz|iso|jar|msi|rar|rpm|tar|tgz|whl|xz|zip|zst
        | avif|bmp|gif|ico|jpe?g|png|svg|tiff?|webp | avi|flac|m4a|mkv|mov|mp3|mp4|ogg|wav|webm
        | eot|otf|ttf|woff2? | docx?|epub|od[pst]|pdf|pptx?|ps|xlsx? )\Z""",
    re.IGNORECASE | re.VERBOSE,
)


class CheckScope(Scope):
    def __init__(self, store: Store, references: References, settings: Settings) -> None:
        # To the crawler, a redirect past its limit is a failure, and a page that says noindex is not to be read.
        most_redirects = settings[options.REDIRECTS] or options.REDIRECTS.default
        super().__init__(settings.replace(options.REDIRECTS, most_redirects).replace(options.METAROBOTS, False))
        self._store, self._references = store, references
        self._follows_redirects = settings[options.REDIRECTS] > 0
        self._sites: set[str] = set()
        self.too_deep: set[str] = set()  # unless a shorter way turned up later
        self._is_symlink_loop = lru_cache(maxsize=4096)(is_symlink_loop)

    def add_root(self, start: str) -> None:
        super().add_root(start)
        if not is_local(start):
            self._sites.add(_site(start))

    def follows_redirect(self, source: Visit, status: int) -> bool:
        """A start's redirects are always followed, or there would be nothing to check."""
        only = self.settings[REDIRECTONLY]
        return source.role == "start" or (self._follows_redirects and only in (None, str(status)))

    def reads_links(self, page: Visit) -> bool:
        """Only those of a copy that has just been fetched or confirmed."""
        attempt = attempts.last_attempt(self._store, page.url)
        return attempt is not None and attempt.method == "GET" and attempt.outcome in ("ok", "unchanged")

    def links(self, page: Visit, document: Document | None, edges: Edges) -> Iterable[tuple[str, Iterable[str]]]:
        by_way: dict[str, dict[str, None]] = {}
        for url, anchor, link in self._references.of(document, page.role == "start") if document else ():
            if url and url != page.url:
                by_way.setdefault(_way(link.tag, link.rel, bool(anchor)), {})[url] = None
        return by_way.items()

    def judge(self, parent: Visit, url: str, way: str) -> Visit | None:
        if way in (ENTRY, SYMLINK):
            wanted = is_folder(url) or (_LOCAL_PAGE.search(url) and not self._is_headonly(url))
            return super().judge(parent, url, way) if wanted and parent.role in ("page", "start") else None
        if not may_lead(parent.url, url):
            return None
        visit = self.step(parent, url, way)
        if visit.role == "start":
            return visit
        if way == _STYLE:
            visit = visit._replace(depth=parent.depth)
        if way == REDIRECT and not self.follows_redirect(parent, self._status(parent.url)):
            reason = "redirect"
        elif not (self.settings[OFFSITE] or self._is_on_site(url)):
            reason = "offsite"
        else:
            reason = self.unwanted(url) or self.past_limit(visit._replace(depth=0))  # depth only decides the role
        return visit._replace(state="skipped", reason=reason) if reason else visit._replace(role=self._role(visit, way))

    def _role(self, visit: Visit, way: str) -> str:
        url = visit.url
        if visit.role in ("probe", "sitemap"):  # a redirect hands its role on
            return visit.role
        if way == _RESOURCE or NO_PAGE.match(url) or self._is_headonly(url):
            return "probe"
        if visit.role == "leaf":
            return "leaf"
        if self._is_read(url, way) and not is_folder(url):
            if (most := self.settings[options.DEPTH]) is None or visit.depth <= most:
                return "page"
            self.too_deep.add(url)
        # A page may name any local file, and only HTML has any business in the index.
        return "leaf" if way == _ANCHORED and (not is_local(url) or _LOCAL_PAGE.search(url)) else "probe"

    def _is_read(self, url: str, way: str) -> bool:
        """The pages in the scope are, and the stylesheets that they use from anywhere on their site."""
        if not is_local(url):
            return self._is_on_site(url) if way == _STYLE else self.contains(url)
        if way == _STYLE:
            wanted = url.lower().endswith(".css")
        else:
            wanted = url.startswith(tuple(self._references.local_folders)) and bool(_LOCAL_PAGE.search(url))
        return wanted and not self._is_symlink_loop(folder_of(url))

    def _is_on_site(self, url: str) -> bool:
        widened = self.settings[options.SCOPE] in ("host", "domain")
        return is_local(url) or _site(url) in self._sites or (widened and self.contains(url))

    def _is_headonly(self, url: str) -> bool:
        return matches_any(self.settings[HEADONLY], url)

    def _status(self, url: str) -> int:
        attempt = attempts.last_attempt(self._store, url)
        return attempt.status if attempt else 0


def may_lead(source: str, url: str) -> bool:
    """Whether a link is one that can be fetched. A web page never leads to a local file."""
    return url.startswith(REMOTE_SCHEMES) or (is_local(url) and is_local(source))


def _site(url: str) -> str:
    """Host and port: http and https are one site."""
    return origin(url).partition(":")[2]


@lru_cache(maxsize=256)
def _way(tag: str, rel: str, anchored: bool) -> str:
    if tag == css.IMPORT or (tag == "link.href" and "stylesheet" in rel.split()):
        return _STYLE
    if tag in EMBEDDING_TAGS:
        return _FRAME
    if tag not in _LINK_TAGS or not _RESOURCE_RELATIONS.isdisjoint(rel.split()):
        return _RESOURCE
    return _ANCHORED if anchored else _LINK
