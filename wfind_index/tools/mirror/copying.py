"""Writes the chosen documents as files, with their links leading to one another."""

import errno
import posixpath
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from wfind_index.arguments.option import Settings
from wfind_index.query.following import REMOTE_SCHEMES
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Visit
from wfind_index.tools.mirror.folder import Folder
from wfind_index.tools.mirror.names import Name, Names, Rules
from wfind_index.tools.mirror.options import PREFIX, REWRITE
from wfind_index.tools.mirror.pages import REWRITTEN_TYPES, Page, served_type
from wfind_index.tools.mirror.scope import site_of
from wfind_index.urls.normalize import fragment, resolve_all

_NO_USE_GOING_ON = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
# Without a URL these mean the page itself. Any other empty link loads nothing.
_NAVIGATING = ("a.href", "area.href", "meta.content")


class Copied(NamedTuple):
    files: int
    size: int
    truncated: list[str]  # URLs of which the index has only the beginning
    bodiless: list[str]  # and those that it only lists
    unwritten: list[tuple[str, str]]  # path and cause


class Copy:
    def __init__(
        self, store: Store, visits: Iterable[Visit], folder: Folder, earlier: Mapping[str, Name], settings: Settings
    ) -> None:
        self._store, self._folder, self._settings = store, folder, settings
        self._rules = Rules(settings)
        self._bodiless: list[str] = []
        wanted: dict[str, str] = {}
        originals: dict[str, int] = {}
        for visit in visits:
            # After a failure the copy from before is better than none.
            if visit.state in ("stored", "failed") and (document := documents.find(store, visit.url)):
                if document.record.original_id is None:
                    self._bodiless.append(visit.url)
                else:
                    wanted[visit.url] = self._rules.path(visit.url, served_type(document))
                    originals[visit.url] = document.record.original_id
        self._twins = _twins(wanted, originals, earlier)
        self._wanted = {url: path for url, path in wanted.items() if url not in self._twins}
        self._names = Names(earlier, self._wanted)
        self._final = lru_cache(maxsize=1 << 16)(self._final_url)
        self._link = lru_cache(maxsize=1 << 16)(self._local_link)

    def path_of(self, url: str) -> str | None:
        """The file in which a URL is found, after its redirects."""
        url = self._final(url)
        name = self._names.by_url.get(url)
        return name.path if name and (url in self._wanted or self._folder.has(name.path)) else None

    def write(self) -> Copied:
        self._folder.write_names(self._names.by_url)
        files = size = 0
        truncated, unwritten = [], []
        for url in sorted(self._wanted):
            document, path = documents.find(self._store, url), self._names.by_url[url].path
            assert document
            data = self._bytes(document, path)
            try:
                self._folder.write(path, data, document.record.modified)
            except OSError as error:
                if error.errno in _NO_USE_GOING_ON:
                    raise OSError(error.errno, error.strerror, posixpath.join(self._folder.path, path)) from error
                unwritten.append((path, error.strerror or str(error)))
                continue
            files, size = files + 1, size + len(data)
            truncated += [url] * bool(document.record.truncated)
        return Copied(files, size, truncated, self._bodiless, unwritten)

    def _final_url(self, url: str) -> str:
        if url not in self._wanted and url not in self._twins:
            url = attempts.final_url(self._store, url)
        return self._twins.get(url, url)

    def _bytes(self, document: Document, path: str) -> bytes:
        data = document.original() or b""
        if self._settings[REWRITE] == "none" or served_type(document) not in REWRITTEN_TYPES:
            return data
        page, site, folder = Page(document, data), site_of(document.url), posixpath.dirname(path)

        def relink(href: str, tag: str, rel: str) -> str | None:
            if href.strip()[:1] in ("", "#") and (page.base is None or tag not in _NAVIGATING):
                return None
            [url] = resolve_all(document.url, page.base, [href], document.record.charset)
            if url is None or not url.startswith(REMOTE_SCHEMES):
                return None
            link = self._link(url, site, folder)
            if link is None and href.lstrip().lower().startswith(("http://", "https://", "ftp://", "ftps://")):
                return None
            anchor = "#" + quote(fragment(href), "%/?:@!$&()*+,;=#", errors="surrogateescape") if "#" in href else ""
            return (link or url.replace("'", "%27")) + anchor

        return page.rewritten(relink)

    def _local_link(self, url: str, site: str, folder: str) -> str | None:
        """The link from a page of that site, in that folder; None if it is to lead to the web."""
        mode, path = self._settings[REWRITE], self.path_of(url)
        if mode == "site" and site_of(url) != site:
            return None
        if path is None:
            if mode == "existing":
                return None
            path = self._names.unclaimed(self._rules.guess(self._final(url)), url)
        if prefix := self._settings[PREFIX]:
            return prefix + quote(path, "/@")
        return quote(posixpath.relpath(f"/{path}", f"/{folder}"), "/@")


def _twins(wanted: Mapping[str, str], originals: Mapping[str, int], earlier: Mapping[str, Name]) -> dict[str, str]:
    """A folder and its index.html share a file while they have the same bytes. Maps the one to the file's owner."""
    twins = {}
    for url, path in wanted.items():
        index = url + posixpath.basename(path)
        if url.endswith("/") and wanted.get(index) == path and originals[index] == originals[url]:
            if index not in earlier:
                twins[index] = url
            elif url not in earlier:
                twins[url] = index
    return twins
