"""Which folder of a site a start stands for, once its redirects and meta refreshes have been followed."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

# Those that sites are commonly translated into. ISO 639 would also take os, io and ts for languages.
_LANGUAGES = (
    "ar|bg|bn|ca|cn|cs|da|de|el|en|eo|es|et|eu|fa|fi|fr|gl|he|hi|hr|hu|id|it|ja|jp|ko|lt|lv|ms|nb|nl|no|pl|pt|ro|ru"
    "|sk|sl|sr|sv|ta|th|tr|uk|ur|vi|zh"
)
_SURE_EDITION = rf"""(?:{_LANGUAGES}) (?:[-_](?:[a-z]{{2}}|han[st]|419))? | latest | stable
    | (?: v\d+ | (?:version|release)[-_]?v?\d+ | (?:[a-z]+-)?v?\d+\.(?:\d+|x) ) (?:\.(?:\d+|x))*
      (?:[-_.]?(?:alpha|beta|rc|dev|pre|lts|latest|stable|snapshot|[ab](?=\d))[-.]?\d*)?"""
# At the end of a URL these could as well name a page.
_EDITION_FOLDER = r"[1-9]\d{0,2}|current|dev|devel|develop|development|next|main|master|trunk|nightly|beta|lts|unstable"
_EDITION = re.compile(rf"(?:{_SURE_EDITION})/? | (?:{_EDITION_FOLDER})/", re.VERBOSE | re.IGNORECASE)
_SUFFIX = re.compile(r"\.(?!x$)[A-Za-z][A-Za-z0-9]*$")  # 3.12 and 2.x are versions
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".md", ".php", ".asp", ".aspx", ".jsp")


def folder_taken(way: Sequence[str], links: Iterable[str] = ()) -> str:
    """`way` is a remote start and each URL that it led to. The folder is on the site of the last, which has `links`."""
    site, path = _site_and_path(way[-1])
    for earlier in way[:-1]:
        asked_site, asked = _site_and_path(earlier)
        folder = asked.rstrip("/") + "/"
        if _name(asked_site) == _name(site) and f"{path}/".startswith(folder) and asked != path:
            return site + folder + _edition(path[len(folder) :])
    if not (path.endswith("/") or _SUFFIX.search(path)) and any(_is_page_in(f"{site}{path}/", url) for url in links):
        return f"{site}{path}/"  # many hosts take the slash off a folder's address
    return site + path[: path.rfind("/") + 1]


def _is_page_in(folder: str, url: str) -> bool:
    """Not the start itself with a slash, nor its own picture or download."""
    path = url.partition("?")[0]
    suffix = _SUFFIX.search(path)
    return path.startswith(folder) and path != folder and (not suffix or suffix[0].lower() in _PAGE_SUFFIXES)


def _site_and_path(url: str) -> tuple[str, str]:
    slash = url.index("/", url.index("//") + 2)
    return url[:slash], url[slash:].partition("?")[0]


def _name(site: str) -> str:
    return site.partition("://")[2].removeprefix("www.")


def _edition(added: str) -> str:
    """The beginning of a path, through the first folders that name a version or a language; "" if none does."""
    segments = re.findall("[^/]*/|[^/]+", added)
    before = list(takewhile(lambda segment: not _EDITION.fullmatch(segment), segments))
    edition = list(takewhile(_EDITION.fullmatch, segments[len(before) :]))
    return "".join(before + edition).removesuffix("/") + "/" if edition else ""


def is_edition(folder: str) -> bool:
    """Whether a folder's name is that of a version or a language."""
    return bool(_EDITION.fullmatch(folder + "/"))
