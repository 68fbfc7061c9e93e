"""What a mirror takes: the pages that a crawl would, what they need to be shown, and what the user lets in."""

import re
from collections.abc import Callable, Iterable, Iterator

from wfind_index.arguments.option import Settings
from wfind_index.crawl.scope.rules import ENTRY, REDIRECT, RULES, SYMLINK, Scope, leaves_domain, matches_any
from wfind_index.language import options
from wfind_index.language.linktags import IMAGE_TAGS
from wfind_index.query.following import EMBEDDING_TAGS, REMOTE_SCHEMES
from wfind_index.store.content.prepared import Edges
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Visit
from wfind_index.tools.mirror import css
from wfind_index.tools.mirror.options import ALWAYS, ASSETS, GUESS, OFFSITE, OFFSITEDEPTH, ONSITE
from wfind_index.tools.mirror.pages import CSS, REWRITTEN_TYPES, Page, served_type
from wfind_index.urls.files import url_name
from wfind_index.urls.normalize import origin, resolve_all

# Given a URL and the page that links to it: whether to follow the link.
Ask = Callable[[str, str], bool]

MIRROR_RULES = RULES | {
    "scope": "outside the scope (-scope, -always, -ask)",
}

# Ways to reach a URL, besides those of any crawl. Code is a stylesheet or a script: an asset that names others.
_ASSET, _CODE, _GUESS = "asset", "code", "guess"
_MOST_GUESSES = 100  # for one script
# A relative name at the end of a string. Scripts put the rest of a URL together as they run.
_IMAGE_NAME = re.compile(rb"""["'`}]((?:[\w-]++/){0,4}[\w-][\w@.-]{0,80}\.(?:png|gif|jpe?g|svg|webp))(?=["'`])""")

_ASSET_TAGS = IMAGE_TAGS | {
    "audio.src", "bgsound.src", "body.background", "embed.src", "feimage.href", "ilayer.background", "image.href",
    "img.lowsrc", "input.src", "layer.background", "link.imagesrcset", "object.data", "script.src", "source.data-src",
    "source.src", "table.background", "td.background", "th.background", "tr.background", "track.src", "use.href",
    "video.src", css.URL,
}  # fmt: skip
_ASSET_RELS = frozenset(
    {"icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon", "manifest", "preload", "modulepreload"}
)
_FRAME_TAGS = EMBEDDING_TAGS - {"meta.content"}
# Signs of links that the index does not record. Most pages have none, and are spared a second reading.
_UNRECORDED = re.compile(rb"url\(|src\(|@import|image-set\(|<use|<image|<feimage|imagesrcset|\0")


def site_of(url: str) -> str:
    """Host and port: http and https are one site."""
    return origin(url).partition("://")[2]


def _asset_way(tag: str, rel: str) -> str:
    rels = rel.split() if tag == "link.href" else []
    if tag in (css.IMPORT, "script.src") or "stylesheet" in rels:
        return _CODE
    return _ASSET if tag in _ASSET_TAGS or _ASSET_RELS.intersection(rels) else ""


class MirrorScope(Scope):
    """With -offsitedepth, the depth of a page on another site counts from the link that led there."""

    def __init__(self, settings: Settings, starts: Iterable[str], ask: Ask | None = None) -> None:
        super().__init__(settings)
        self._home = set(map(site_of, starts))
        self._ask = ask
        self._answers: dict[str, bool] = {}
        self._code: set[str] = set()  # these have the role of pages, since their links are followed
        self._guessed: set[str] = set()
        self._linked: set[str] = set()

    def is_guess(self, url: str) -> bool:
        """If so, it is no fault of the site's that the URL is missing."""
        return url in self._guessed and url not in self._linked

    def add_root(self, start: str) -> None:
        super().add_root(start)
        self._home.add(site_of(start))

    def _is_offsite(self, url: str) -> bool:
        return site_of(url) not in self._home and not self.contains(url)

    def links(self, page: Visit, document: Document | None, edges: Edges) -> Iterator[tuple[str, Iterable[str]]]:
        mime_type = served_type(document) if document else ""
        if document and _is_script(page.url, mime_type):
            if self.settings[GUESS]:
                yield _GUESS, _images_named_in(document)
        elif mime_type != CSS:
            if page.url in self._code and not self.contains(page.url):
                return  # an error page in the place of a stylesheet or script
            assets = [(way, urls) for kind, urls in edges.items() if (way := _asset_way(*kind))]
            yield from assets
            taken = {url for _, urls in assets for url in urls}
            for tag, some in super().links(page, document, edges):
                if tag not in _ASSET_TAGS:
                    yield tag, [url for url in some if tag != "link.href" or url not in taken]
        if document and mime_type in REWRITTEN_TYPES:
            yield from _unrecorded_assets(document)

    def judge(self, parent: Visit, url: str, way: str) -> Visit | None:
        if not url.startswith(REMOTE_SCHEMES):
            return None
        visit = self.step(parent, url, way)
        if visit.role == "start":
            return visit
        if way == _GUESS:
            self._guessed.add(url)
            visit = visit._replace(role="leaf", depth=parent.depth)
            return None if self._against_asset(visit) else visit
        self._linked.add(url)
        if way == REDIRECT and (parent.role == "leaf" or parent.url in self._code):
            way = _ASSET if parent.role == "leaf" else _CODE
        if way in (_ASSET, _CODE):
            visit = visit._replace(role="leaf" if way == _ASSET else "page", depth=parent.depth)
            reason = self._against_asset(visit)
            if way == _CODE and not reason:
                self._code.add(url)
        else:
            visit, reason = self._judge_page(parent, visit, way)
        return visit._replace(state="skipped", reason=reason) if reason else visit

    def _barred(self, url: str) -> str:
        """The rules that nothing overrides."""
        if reason := self.forbidden(url):
            return reason
        return "offsite" if not self.settings[OFFSITE] and self._is_offsite(url) else ""

    def _against_asset(self, visit: Visit) -> str:
        if reason := self._barred(visit.url) or self.past_limit(visit._replace(depth=0)):
            return reason
        return "" if self.settings[ASSETS] or matches_any(self.settings[ALWAYS], visit.url) else "assets"

    def _judge_page(self, parent: Visit, visit: Visit, way: str) -> tuple[Visit, str]:
        url, most = visit.url, self.settings[OFFSITEDEPTH]
        away = most is not None and self._is_offsite(parent.url)
        if reason := self._barred(url):
            return visit, reason
        if way == SYMLINK and self._against_symlink(url):
            return visit, "symlinks"
        if away and most is not None and (visit.depth > most or not self._is_offsite(url)):
            return visit, "offsitedepth"  # the way home would make a deep page look shallow
        limit = self.past_limit(visit._replace(depth=0) if away else visit)
        reason = "" if matches_any(self.settings[ALWAYS], url) else self._against_page(parent, url, way, away)
        if reason in ("scope", "onsite") and self._ask and not limit:
            if url not in self._answers:
                self._answers[url] = self._ask(url, parent.url)
            reason = "" if self._answers[url] else "declined"
        if most is not None and not away and not (reason or limit) and self._is_offsite(url):
            visit = visit._replace(depth=0)
        return visit, reason or limit

    def _against_page(self, parent: Visit, url: str, way: str, away: bool) -> str:
        # A frame is part of its page, and a redirect on one site is the page that was let in.
        belongs = site_of(url) == site_of(parent.url) and (
            way in _FRAME_TAGS or (way == REDIRECT and not self.contains(parent.url))
        )
        if belongs:
            return ""
        if not (self.contains(url) or way in (ENTRY, SYMLINK) or (away and site_of(url) == site_of(parent.url))):
            return "scope"
        if self.settings[options.SAMEDOMAIN] and leaves_domain(parent.url, url):
            return "samedomain"
        return self.unwanted(url) or ("" if self.settings[ONSITE] or way == REDIRECT else "onsite")


def _is_script(url: str, mime_type: str) -> bool:
    return mime_type.endswith("javascript") or (mime_type not in REWRITTEN_TYPES and url_name(url).endswith(".js"))


def _images_named_in(script: Document) -> list[str]:
    names = list(dict.fromkeys(map(bytes.decode, _IMAGE_NAME.findall(script.original() or b""))))
    return [url for url in resolve_all(script.url, "", names[:_MOST_GUESSES]) if url]


def _unrecorded_assets(document: Document) -> Iterator[tuple[str, list[str]]]:
    data = document.original() or b""
    if not _UNRECORDED.search(data.lower()):
        return
    hrefs: dict[str, list[str]] = {}

    def note(href: str, tag: str, rel: str) -> None:
        if (way := _asset_way(tag, rel)) and href.strip()[:1] not in ("", "#"):
            hrefs.setdefault(way, []).append(href)

    page = Page(document, data)
    page.visit_links(note)
    for way, some in hrefs.items():
        yield way, [url for url in resolve_all(document.url, page.base, some, document.record.charset) if url]
