"""The documentation site that a package names, at the installed version if the site has it."""

import re
import time
from collections.abc import Callable
from contextlib import suppress

from wfind_index.arguments.option import Settings
from wfind_index.crawl.crawler import Crawler
from wfind_index.crawl.scope.rules import Scope
from wfind_index.crawl.summary import CrawlSummary, Progress, Watch
from wfind_index.errors import FetchError
from wfind_index.language import options
from wfind_index.packages.files import MAX_FILE
from wfind_index.packages.model import Get
from wfind_index.packages.online.getting import getting, web_url
from wfind_index.store.records import frontier
from wfind_index.store.writing import Writer
from wfind_index.urls.normalize import origin

MAX_MINUTES = 5

_COMMAND = "deps -online"
_EDITION = re.compile(
    r"(https?://[^/]+/(?:[^/?]+/)*?)(latest|stable|current|dev|main|master|v?\d+(?:\.[\dx]+)*)(?:/|$)"
)
_DOCS = re.compile(r"https?://[^/]+/(?:[^/?]+/)*?docs/")
_INVENTORY = re.compile(rb"# Sphinx inventory.*\n# Project:.*\n# Version: *(\S+)")
_NOT_PROSE = r"/_(?:sources|modules|static|images|downloads)/|/(?:genindex|py-modindex|search)(?:\.html|/)"


def edition_for(url: str, version: str, writer: Writer, settings: Settings) -> tuple[str, bool]:
    """Where to start, and whether that is known to document this version."""
    with getting(writer, _anonymous(settings), url) as get:
        if not (landing := get(url)):
            raise FetchError(f"{web_url(url)}: there is no such page")
        if not (edition := _EDITION.match(landing[0])):
            top = _DOCS.match(landing[0])  # a package often names only the first chapter
            start = top[0] if top and get(top[0]) else web_url(url)
            folder = top[0] if top else landing[0].rpartition("/")[0] + "/"
            return start, _is_same(_declared(get, folder), version)
        above, named = edition.groups()
        for name in dict.fromkeys([*_names_for(version, get, above), "stable", named]):
            folder = f"{above}{name}/"
            with suppress(FetchError):
                # A site may answer for any version with a redirect to its newest.
                exists = (page := get(folder)) and page[0].startswith(folder)
                if exists and _is_same(_declared(get, folder) or name, version):
                    return folder, True
        return (f"{above}{named}/" if get(f"{above}{named}/") else landing[0]), False


def _names_for(version: str, get: Get, above: str) -> list[str]:
    """Those that the site's map lists for it, or else the usual ones."""
    with suppress(FetchError):
        listing = get(f"{origin(above)}/sitemap.xml")
        names = re.findall(re.escape(above) + r"([^/<\s]+)/", listing[1].decode(errors="replace")) if listing else []
        if fitting := [name for name in dict.fromkeys(names) if _is_same(name, version)]:
            return sorted(fitting, key=lambda name: -len(name.removesuffix(".x")))
    series = ".".join(version.split(".")[:2])
    return [version, f"v{version}", series, f"{series}.x"]


def _declared(get: Get, folder: str) -> str:
    """The version in the header of Sphinx's inventory."""
    with suppress(FetchError):
        if (inventory := get(f"{folder}objects.inv")) and (found := _INVENTORY.match(inventory[1])):
            name = found[1].decode(errors="replace")
            return "" if name == "0.0.0" else name  # MkDocs writes that for any
    return ""


def _is_same(name: str, version: str) -> bool:
    """That version, or its series: the docs of 2.1 are those of 2.1.7."""
    name = name.removeprefix("v").removesuffix(".x")
    return name == version or (name.count(".") == 1 and version.startswith(f"{name}."))


def _anonymous(settings: Settings) -> Settings:
    """The package chose this site, and the user did not."""
    return settings.replace(options.NETRC, False).replace(options.MAXSIZE, MAX_FILE)


def crawl(start: str, writer: Writer, settings: Settings, watch: Watch, on_root: Callable[[str], None]) -> CrawlSummary:
    scope = Scope(_anonymous(settings).read(options.EXCLUDE, _NOT_PROSE))
    deadline = time.monotonic() + 60 * MAX_MINUTES

    def tell(progress: Progress) -> None:
        if time.monotonic() > deadline:
            raise FetchError(f"{start}: stopped after {MAX_MINUTES} minutes; the pages so far are kept")
        if watch:
            watch(progress)

    try:
        return Crawler(writer, {start: start}, scope, _COMMAND, tell, arguments=(), on_root=on_root).run()
    finally:
        for saved in frontier.saved_crawls(writer.store):
            if saved.command == _COMMAND:
                frontier.forget_crawl(writer.store, saved.id)
