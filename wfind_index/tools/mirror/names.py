"""The path of each URL in a mirror. No two are the same file, on any file system, and none is outside the mirror."""

import posixpath
import unicodedata
from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.tools.mirror.options import EXTENSION, KEEPNAMES, METACHARS, QUOTECHAR
from wfind_index.tools.mirror.scope import site_of
from wfind_index.urls.files import unquote_bytes

LONGEST_NAME = 200  # bytes
LONGEST_FOLDER = 600  # bytes, from the mirror's top; macOS allows a path 1,024

# From a file: URL, a browser knows a type by its extension alone.
_JAVASCRIPT = ("js", "mjs", "cjs")
_EXTENSIONS: dict[str, tuple[str, ...]] = {
    "text/html": ("html", "htm"),
    "application/xhtml+xml": ("xhtml", "xht"),
    "text/css": ("css",),
    "text/javascript": _JAVASCRIPT,
    "application/javascript": _JAVASCRIPT,
    "application/x-javascript": _JAVASCRIPT,
    "application/pdf": ("pdf",),
    "image/svg+xml": ("svg",),
    "image/png": ("png",),
    "image/jpeg": ("jpg", "jpeg"),
    "image/gif": ("gif",),
    "image/webp": ("webp",),
}


class Name(NamedTuple):
    wanted: str  # what the rules give
    path: str  # the same, unless another URL was there first


class Rules:
    def __init__(self, settings: Settings) -> None:
        self._keep, self._quote = settings[KEEPNAMES], settings[QUOTECHAR]
        self._quoted = set("/\\" + ("" if self._keep else settings[METACHARS]))
        self._extensions = dict(_EXTENSIONS)
        for rule in settings[EXTENSION]:
            mime_type, _, listed = rule.partition("=")
            self._extensions[mime_type] = tuple(one.lstrip(".") for one in listed.split(",") if one)

    def path(self, url: str, mime_type: str) -> str:
        address, mark, query = url.partition("?")
        *folders, name = address.split("/")[3:]
        name = self._segment(name + mark + query if name else "index" + mark + query)
        extensions = self._extensions.get(mime_type, ())
        wants_one = not self._keep or url.endswith("/")
        if extensions and wants_one and posixpath.splitext(name)[1][1:].lower() not in extensions:
            name += f".{extensions[0]}"
        site = _shortened(self._segment(site_of(url), hidden=False))
        folder = "/".join([site, *(_shortened(self._segment(one)) for one in folders)])
        if len(folder.encode()) > LONGEST_FOLDER:
            folder = f"{site}/~{_digest(folder)}"
        return f"{folder}/{_shortened(name)}"

    def guess(self, url: str) -> str:
        """For a URL that was never fetched."""
        import mimetypes

        extension = posixpath.splitext(url.partition("?")[0].rpartition("/")[2])[1].lower()
        is_page = extension in ("", ".php", ".asp", ".aspx", ".jsp", ".cgi", ".shtml")
        return self.path(url, "text/html" if is_page else mimetypes.types_map.get(extension, ""))

    def _segment(self, escaped: str, hidden: bool = True) -> str:
        text = unquote_bytes(escaped).decode("utf-8", "surrogateescape")
        name = "".join(self._code(one) if one in self._quoted or not one.isprintable() else one for one in text)
        # A site must not plant a .htaccess or a .git.
        if name in (".", "..") or (name.startswith(".") and not (hidden and self._keep)):
            return self._code(".") + name[1:]
        return name or self._quote

    def _code(self, character: str) -> str:
        return "".join(f"{self._quote}{byte:02X}" for byte in character.encode("utf-8", "surrogateescape"))


class Names:
    """Names from earlier runs stay as they are, so bookmarks and other sites' links into the mirror keep working."""

    def __init__(self, earlier: Mapping[str, Name], wanted: Mapping[str, str]) -> None:
        """`wanted` holds the URLs of this run, each with the path that the rules give it."""
        self.by_url: dict[str, Name] = {}
        self._files: set[str] = set()  # folded
        self._folders: dict[str, str] = {}  # folded, and as spelled
        for url, name in earlier.items():
            if wanted.get(url, name.wanted) == name.wanted and self._is_free(name.path):
                self._take(url, name)
        new = sorted(url for url in wanted if url not in self.by_url)
        # Folders first: renaming a file changes one path, and renaming a folder many.
        folders = {url: self._folder(wanted[url].split("/")[:-1]) for url in new}
        for url in new:
            self._take(url, Name(wanted[url], self._free_path(folders[url], posixpath.basename(wanted[url]), url)))

    def unclaimed(self, wanted: str, url: str) -> str:
        """A path for a URL that is not in the mirror, which is not that of any that is."""
        return self._free_path(*posixpath.split(wanted), url)

    def _take(self, url: str, name: Name) -> None:
        self.by_url[url] = name
        self._files.add(_folded(name.path))
        folder = name.path
        while (folder := posixpath.dirname(folder)) and _folded(folder) not in self._folders:
            self._folders[_folded(folder)] = folder

    def _is_free(self, path: str) -> bool:
        return _folded(path) not in self._files and _folded(path) not in self._folders

    def _free_path(self, folder: str, name: str, url: str) -> str:
        return next(path for one in _variants(name, url) if self._is_free(path := f"{folder}/{one}"))

    def _folder(self, names: Iterable[str]) -> str:
        folder = ""
        for name in names:
            for variant in _variants(name, name):
                path = posixpath.join(folder, variant)
                if _folded(path) not in self._files and self._folders.setdefault(_folded(path), path) == path:
                    break
            folder = path
        return folder


def _folded(path: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", path).casefold())


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


def _variants(name: str, seed: str) -> Iterable[str]:
    yield name
    for number in count():
        yield _marked(name, f"{seed} {number}")


def _marked(name: str, seed: str) -> str:
    stem, extension = posixpath.splitext(name)
    if len(extension.encode()) > 17:
        stem, extension = name, ""
    tail = f"~{_digest(seed)}{extension}"
    return stem.encode()[: LONGEST_NAME - len(tail.encode())].decode(errors="ignore") + tail


def _shortened(name: str) -> str:
    return name if len(name.encode()) <= LONGEST_NAME else _marked(name, name)
