"""What a crawl takes and what it leaves out. The link checker and the mirror refine these rules."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from wfind_index.arguments.option import Settings
from wfind_index.config.urlgroups import blacklist
from wfind_index.crawl.rendering.browser import renders
from wfind_index.crawl.rendering.links import API_DESCRIPTION, ROUTE
from wfind_index.crawl.scope import installed
from wfind_index.errors import LimitError
from wfind_index.language import options
from wfind_index.language.linktags import IMAGE_TAGS, OBJECT_TAGS, is_picture
from wfind_index.query.evaluate import Evaluator
from wfind_index.query.following import EMBEDDING_TAGS, REMOTE_SCHEMES, is_folder, links_to_follow
from wfind_index.query.subject import Subject
from wfind_index.store.content.prepared import Edges
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Visit
from wfind_index.urls.domains import registered_domain
from wfind_index.urls.files import file_path, file_url, is_local
from wfind_index.urls.normalize import host

if TYPE_CHECKING:
    from wfind_index.crawl.scope.clutter import Clutter

# What is done with a URL, from least to most: a HEAD request; stored wherever it is; stored; stored and its links
# followed; the same, and it sets the scope. A "sitemap" is read for its URLs and not stored.
ROLES = ("probe", "image", "leaf", "page", "sitemap", "start")

# Ways to reach a URL besides a link's tag.
REDIRECT, ENTRY, SYMLINK, SITEMAP, IMAGE = "redirect", "entry", "symlink", "sitemap", "image"

LONGEST_URL = 4096

# Why a URL was left out, and what lets it in.
RULES = {
    "scope": "outside the scope (-scope)",
    "depth": "past the depth limit (-depth)",
    "include": "matching no -include",
    "exclude": "matching -exclude",
    "samedomain": "in another domain (-nosamedomain)",
    "symlinks": "behind a symbolic link (-symlinks)",
    "loop": "a symbolic link to a folder above it",
    "gitignore": "ignored by git (-nogitignore)",
    "installed": "a folder of installed packages, or a cache (-nogitignore)",
    "credential": "a credential, such as a key or a login file (name it as a start)",
    "unrestricted": "on the network, and shown by a local file (-unrestricted)",
    "render": "a route of a page that JavaScript draws (-render)",
    "blacklist": "in the URL group blacklist (~/.wfind/urlgroups)",
    "maxpages": "past the limit on documents (-maxpages)",
    "maxchain": "past the limit on links in a row between like URLs, as in a calendar (-maxchain)",
    "maxvariants": "past the limit on query strings for one path (-maxvariants)",
    "maxrepeats": "past the limit on repeats of one path segment (-maxrepeats)",
    "length": f"past the limit of {LONGEST_URL} characters for a URL",
    "removed": "taken out by `wfind-index remove` (name it as a start)",
    # Of `mirror` and `check`.
    "onsite": "matching no -always (-onsite)",
    "offsite": "on another site (-offsite)",
    "offsitedepth": "past the depth limit on another site (-offsitedepth)",
    "assets": "images, styles, scripts or media (-assets)",
    "declined": "declined when asked (-ask)",
}

_VARYING = re.compile(r"\d+|(?<==)[^&;]*")
_IMAGE_FILE = re.compile(r"\.(?:avif|bmp|gif|ico|jpe?g|png|svgz?|tiff?|webp)\Z", re.IGNORECASE)


class Scope:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folders: set[str] = set()  # the local ones among the starts that could be read
        self._roots: set[str] = set()
        self._blacklist = blacklist()
        self._variants: Counter[str] = Counter()
        self.withheld: Callable[[str], str] = lambda url: ""  # set by a crawl, which has the store
        self._named: set[str] = set()  # the local starts, by where they really are
        condition = settings[options.WHILE]
        self._going_on = None if condition is None else Evaluator(condition, settings)

    @cached_property
    def _clutter(self) -> "Clutter":
        from wfind_index.crawl.scope.clutter import Clutter

        return Clutter(self.folders, self.settings)

    def name(self, starts: Iterable[str]) -> None:
        """Before any is read, since a symbolic link may lead from one into another."""
        self._named = {_real(start) for start in starts if is_local(start)}

    def add_root(self, start: str) -> None:
        """Called for each start that was read, or with the folder that it stands for."""
        if is_local(start):
            self.folders |= {start} if start.endswith("/") else set()
        else:
            self._roots.add(self._region(start))

    def _region(self, url: str) -> str:
        match self.settings[options.SCOPE]:
            case "host":
                return host(url)
            case "domain":
                return registered_domain(host(url))
        address = url.partition(":")[2].partition("#")[0].partition("?")[0]  # http and https are one site
        return address[: address.rfind("/") + 1]

    def contains(self, url: str) -> bool:
        if is_local(url):
            return _under(url, self.folders)
        if self.settings[options.SCOPE] == "folder":
            return _under(self._region(url), self._roots)
        return self.settings[options.SCOPE] == "any" or self._region(url) in self._roots

    def reads_links(self, page: Visit) -> bool:
        return not is_local(page.url) or self.settings[options.UNRESTRICTED]

    def links(self, page: Visit, document: Document | None, edges: Edges) -> Iterable[tuple[str, Iterable[str]]]:
        """The links worth judging, by tag. A page that asks not to be indexed has edges but no document."""
        settings = self.settings
        if document and self._going_on:
            verdict = self._going_on.verdict(Subject(page.url, document=document))
            if not self._going_on.accepts(verdict):
                return []
        if document and (settings[options.LINKTEXT] is not None or settings[options.PLAINURLS]):
            return [(tag, [url]) for url, tag in links_to_follow(document, settings)]
        obey, tags = settings[options.METAROBOTS], settings[options.FOLLOW]
        return [(tag, urls) for (tag, rel), urls in edges.items() if tag in tags and not (obey and "nofollow" in rel)]

    def judge(self, parent: Visit, url: str, way: str) -> Visit | None:
        """The visit that a link leads to, waiting or skipped; None for what is no document of ours, such as mailto:."""
        if way == IMAGE or (way == REDIRECT and parent.role == "image"):
            return self._judge_image(parent, url, way)
        from_folder = way in (ENTRY, SYMLINK)
        if not url.startswith(REMOTE_SCHEMES) and not (is_local(url) and (from_folder or way == REDIRECT)):
            return None
        visit = self.step(parent, url, way)
        if visit.role == "start":
            return visit
        if way == SYMLINK and (against := self._against_symlink(url)):
            reason = against
        elif not (from_folder or is_local(parent.url) or self.contains(url)):
            reason = "scope"
        elif self.settings[options.SAMEDOMAIN] and leaves_domain(parent.url, url):
            reason = "samedomain"
        else:
            reason = self.unwanted(url) or self.past_limit(visit)
        return visit._replace(state="skipped", reason=reason) if reason else visit

    def _judge_image(self, parent: Visit, url: str, way: str) -> Visit | None:
        """An image is part of its page, so neither the scope nor -include keeps it out."""
        local = is_local(parent.url)
        # A page may name any local file, and only an image has any business in the index.
        if not (url.startswith(REMOTE_SCHEMES) or (local and is_local(url) and _IMAGE_FILE.search(url))):
            return None
        visit = self.step(parent, url, way)._replace(role="image", depth=parent.depth, chain=0)
        if not is_local(url) and not self.reads_links(parent):
            reason = "unrestricted"
        elif self.settings[options.SAMEDOMAIN] and leaves_domain(parent.url, url):
            reason = "samedomain"
        else:
            reason = self.forbidden(url) or self.past_limit(visit)
        return visit._replace(state="skipped", reason=reason) if reason else visit

    def parts_of(self, page: Visit, edges: Edges) -> Iterable[Visit]:
        """What belongs to a page whatever the scope: its routes, and on its host the API description that it shows."""
        if is_local(page.url):
            own = page.url.partition("#")[0] + "#"
            urls = [url for url in edges.get(ROUTE, ()) if url.startswith(own)]
        else:
            urls = [url for url in edges.get(API_DESCRIPTION, ()) if host(url) == host(page.url)]
        for url in urls:
            visit = self.step(page, url, "a.href")
            reason = self.forbidden(url) or self.past_limit(visit)
            yield visit._replace(state="skipped", reason=reason) if reason else visit

    def step(self, parent: Visit, url: str, way: str) -> Visit:
        """The visit, before any rule is applied."""
        if way == REDIRECT:
            return Visit(url, parent.role, parent.depth, parent.chain, parent.redirects + 1, parent.url)
        if way in (ENTRY, SYMLINK):
            return Visit(url, "page", parent.depth + is_folder(url), parent=parent.url)
        alike = _VARYING.sub("", url) == _VARYING.sub("", parent.url)
        depth = parent.depth + (way not in EMBEDDING_TAGS)
        return Visit(url, "page", depth, parent.chain + 1 if alike else 0, parent=parent.url)

    def _against_symlink(self, url: str) -> str:
        chosen = self.settings[options.SYMLINKS]
        if is_folder(url) if chosen is None else not chosen:
            return "symlinks"
        if not is_local(url):  # FTP does not say where it leads
            return ""
        target = _real(url)
        if rule := self.withheld(target):
            return rule
        anywhere = any((chosen, self.settings[options.FILELINKS]))
        if anywhere or not os.path.exists(file_path(url)):  # a dead one is a failure
            return ""
        return "" if target in self._named or _under(target, self._named) else "symlinks"

    def unwanted(self, url: str) -> str:
        """The user's rule that keeps a URL out, if any."""
        if reason := self.forbidden(url):
            return reason
        wanted = self.settings[options.INCLUDE]
        return "include" if wanted and not is_folder(url) and not matches_any(wanted, url) else ""

    def forbidden(self, url: str) -> str:
        """The same, of the rules that hold even for what a page needs."""
        if "#" in url and not renders(self.settings):
            return "render"
        if url in self._blacklist:
            return "blacklist"
        if matches_any(self.settings[options.EXCLUDE], url):
            return "exclude"
        return self.withheld(url) or (self._clutter.rule(url) if is_local(url) else "")

    def past_limit(self, visit: Visit) -> str:
        settings = self.settings
        if (most := settings[options.DEPTH]) is not None and visit.depth > most:
            return "depth"
        if is_local(visit.url):
            return ""  # a file system has no traps
        if visit.chain > settings[options.MAXCHAIN]:
            return "maxchain"
        if len(visit.url) > LONGEST_URL:
            return "length"
        path, mark, _ = visit.url.partition("?")
        segments = path.split("/")[3:]
        if len(segments) > (most := settings[options.MAXREPEATS]) and max(Counter(segments).values()) > most:
            return "maxrepeats"
        return "maxvariants" if mark and self._variants[path] >= settings[options.MAXVARIANTS] else ""

    def count(self, url: str) -> None:
        """Called once for each URL that is let in."""
        path, mark, _ = url.partition("?")
        if mark:
            self._variants[path] += 1


def _real(url: str) -> str:
    return file_url(os.path.realpath(file_path(url))).removesuffix("/") + "/" * is_folder(url)


def member_left_out(settings: Settings, url: str, container: str) -> tuple[str, str] | None:
    """The member, or its folder, with the option's rule that leaves it out."""
    if matches_any(settings[options.EXCLUDE], url):
        return url, "exclude"
    folder = installed.are_left_out(settings) and installed.folder_around(url, container)
    return (folder, "installed") if folder else None


def _under(address: str, folders: set[str]) -> bool:
    end = len(address)
    while (end := address.rfind("/", 0, end)) >= 0:
        if address[: end + 1] in folders:
            return True
    return False


def images_in(edges: Edges) -> list[str]:
    embedded = [url for (tag, _), urls in edges.items() if tag in OBJECT_TAGS for url in urls if is_picture(url)]
    return [url for (tag, _), urls in edges.items() if tag in IMAGE_TAGS for url in urls] + embedded


def leaves_domain(source: str, target: str) -> bool:
    return not is_local(source) and registered_domain(host(source)) != registered_domain(host(target))


def matches_any(patterns: Iterable[str], url: str) -> bool:
    """Against the URL as it is stored and as people write it, with spaces and accents."""
    if not patterns:
        return False
    from urllib.parse import unquote

    import regex

    try:
        return any(regex.search(pattern, form, timeout=1) for pattern in patterns for form in {url, unquote(url)})
    except TimeoutError as error:
        raise LimitError(
            f"an -include or -exclude pattern ran away on {url}; avoid a repeat inside a repeat"
        ) from error
