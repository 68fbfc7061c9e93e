"""What a URL says of its page: its name, its version, and which other URLs may be the same page."""

import os
import re
from functools import lru_cache
from typing import NamedTuple

from wfind_index.urls.files import unquote_bytes

_TRACKING = re.compile(r"(?:utm_\w+|gclid|dclid|fbclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|ref|ref_src|highlight)=")
_SUFFIXES = re.compile(r"(?:\.(?:[a-z]{1,5}|bz2))+$")
_PAGE_SUFFIX = re.compile(r"(?:\.(?:x?html?|php|aspx?|mdx?|markdown))+$")
_FOLDER_PAGES = ("", "index", "readme", "default")
_CURRENT = ("latest", "stable", "current")
UNRELEASED = ("dev", "devel", "main", "master", "next", "nightly", "beta", "unstable")
_NUMBERED = re.compile(r"(?:(?:v|version-?|release-?)?\d+(?:\.(?:\d+|x))+|v\d+)(?:[-.]?(?:a|b|rc|beta|dev)\.?\d*)?")
_DOUBTFUL = re.compile(r"\d+|(?:19|20)\d\d\..*")
_MAJOR = re.compile(r"[1-9]\d?")


class Address(NamedTuple):
    page: str  # the URL less its scheme, version, suffix and tracking
    version: str  # the folder that names one, or ""
    name: str  # of the file without its suffixes, or of the folder for which it stands
    folders: list[str]  # those above the name

    @property
    def doubtful(self) -> bool:
        """Its version is a bare number or begins with a year, like the folders of invoices."""
        return bool(_DOUBTFUL.fullmatch(self.version))


@lru_cache(maxsize=4096)  # a search asks several times about each hit
def address_of(url: str) -> Address:
    location, _, route = url.partition("#")
    location, _, query = location.partition("?")
    host, *segments = location.partition("://")[2].split("/")
    segments = [os.fsdecode(unquote_bytes(part)) if "%" in part else part for part in segments + route.split("/")]
    segments = [segment for segment in segments if segment]
    if segments:
        segments[-1] = _PAGE_SUFFIX.sub("", segments[-1])
        if _SUFFIXES.sub("", segments[-1].lower()) in _FOLDER_PAGES:
            segments.pop()
        elif not location.endswith("/"):
            segments[-1] += "\0"  # 3.11.html is a page about a version, not a version of a page
    place = _place_of_version(segments)
    version = "" if place is None else segments.pop(place).lower()
    segments = [segment.rstrip("\0") for segment in segments]
    parameters = sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    page = f"{host.removeprefix('www.')}/{'/'.join(segments)}?{'&'.join(parameters)}"
    return Address(page, version, _SUFFIXES.sub("", segments[-1]) if segments else "", segments[:-1])


def _place_of_version(segments: list[str]) -> int | None:
    """The last folder that names a version. A bare number that ends the path is more likely an item of a series."""
    for place in reversed(range(len(segments))):
        if _is_version(segments[place], place == len(segments) - 1):
            return place
    return None


@lru_cache(maxsize=4096)
def _is_version(segment: str, is_last: bool) -> bool:
    segment = segment.lower()
    if segment in _CURRENT or segment in UNRELEASED or _NUMBERED.fullmatch(segment):
        return True
    return not is_last and bool(_MAJOR.fullmatch(segment))


def recency(version: str) -> tuple[int, ...]:
    """Higher for the version that a reader most likely wants: the current one, then the newest release."""
    if version in _CURRENT:
        return 4, -_CURRENT.index(version)
    if version in UNRELEASED:
        return (0,)
    if not version:
        return (3,)
    is_release = not re.search(r"\d[-.]?(?:a|b|rc|dev)", version)
    return 1 + is_release, *map(int, re.findall(r"\d+", version))
