"""What people call a site, a folder or a feed, and which version of it an address names."""

import re
from collections.abc import Callable
from typing import NamedTuple

from wfind_index.urls.files import file_path, is_local, unquote_bytes, url_name
from wfind_index.urls.folders import is_edition
from wfind_index.urls.normalize import host, origin

FEED_SCHEME = "feed:"

# Parts of an address that say what it holds, and not whose it is.
_COMMON = frozenset(
    {"www", "doc", "docs", "documentation", "manual", "api", "developer", "developers", "help", "wiki", "blog", "html"}
)
_HOSTS_OF_MANY = (".github.io", ".gitlab.io", ".codeberg.page")  # each project has a folder there
_VERSION = re.compile(r"(?:(.+?)[-_@])??(?:version|release)?[-_]?(v\d+(?:\.\w+)*|\d+(?:\.(?:\d+|x))+)", re.IGNORECASE)
_MOVING_VERSIONS = ("latest", "stable", "current", "nightly")
_DATE = re.compile(r"\d{4}\.\d\d\.\d\d|\d\d\.\d\d\.\d{4}")


class Naming(NamedTuple):
    names: list[str]  # from the plainest to one that no other source can have
    version: str


Namer = Callable[[str], Naming]


def free_name(prefix: str, naming: Namer, holder: Callable[[str], str | None]) -> tuple[str, str]:
    """The plainest name that no other source has, and the version. `holder` gives a prefix that bears a name."""
    names, version = naming(prefix)
    free = (name for name in names if (other := holder(name)) is None or naming(other).names[-1] == names[-1])
    return next(free, names[-1]), version


def chosen_name(typed: str, version: str) -> tuple[str, str]:
    """NAME or NAME@VERSION. An @ at the beginning belongs to the name."""
    name, _, own_version = typed.rpartition("@")
    return (name, own_version) if name else (typed, version)


def folder_naming(url: str) -> Naming:
    """A file goes by the folder that it lies in, and a folder such as v4 by the one above it."""
    *folders, _ = file_path(url).split("/")
    name, version = _split_version(folders[-1])
    if version:
        folders[-1:] = [name] if name else []
    names = ["/".join(folders[start:]) or "/" for start in reversed(range(len(folders)))]
    return Naming(names, version)


def site_naming(url: str) -> Naming:
    """By its host; by its first folder where the host is only an address, or serves many projects."""
    site, machine = origin(url).partition("://")[2], host(url)
    path = unquote_bytes(url.partition("?")[0]).decode(errors="replace")
    folders = path.split("/")[3:-1]
    version = next(
        filter(None, (folder if _is_release(folder) else _split_version(folder)[1] for folder in folders)), ""
    )
    is_address = ":" in machine or machine.replace(".", "").isdigit()
    label = "" if is_address else _first_telling(machine.split(".")[:-1])
    if project := (not label or machine.endswith(_HOSTS_OF_MANY)) and _first_telling(folders):
        return Naming([project, f"{site}/{project}"], version)
    return Naming([label, site] if label else [site], version)


def feed_prefix(address: str) -> str:
    """Where a feed's entries are stored. No real page can have such a URL."""
    return f"{FEED_SCHEME}{address}/"


def feed_naming(prefix: str) -> Naming:
    address = prefix.removeprefix(FEED_SCHEME).removesuffix("/")
    file = url_name(address)
    if is_local(address):
        return Naming([file.partition(".")[0] or file, file_path(address)], "")
    site = site_naming(address).names[0]
    return Naming([f"{site}-feed", f"{site}/{file}", address], "")


def _first_telling(parts: list[str]) -> str:
    names = (_split_version(part)[0] for part in parts)
    return next((name for name in names if name and name.lower() not in _COMMON and not is_edition(name)), "")


def _is_release(folder: str) -> bool:
    return folder.isdigit() and is_edition(folder)


def _split_version(folder: str) -> tuple[str, str]:
    """Either may be empty: fastify-4.2, fastify, v4."""
    if folder in _MOVING_VERSIONS:
        return "", folder
    found = _VERSION.fullmatch(folder)
    return (found[1] or "", found[2]) if found and not _DATE.fullmatch(found[2]) else (folder, "")
