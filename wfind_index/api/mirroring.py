"""Writing a copy of a site that browses offline."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfind_index.api.crawling import require_a_start
from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.crawl.settings import expand_starts
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import MissingDocumentError, UsageError
from wfind_index.language import options
from wfind_index.store.database import Store
from wfind_index.store.records import attempts
from wfind_index.store.records.frontier import Visit
from wfind_index.tools.mirror import selection
from wfind_index.tools.mirror.command import MIRROR
from wfind_index.tools.mirror.copying import Copy
from wfind_index.tools.mirror.folder import Folder, read_names
from wfind_index.tools.mirror.names import Name
from wfind_index.tools.mirror.options import PREFIX, REWRITE
from wfind_index.tools.mirror.scope import MirrorScope
from wfind_index.urls.files import display, is_local

Ask = Callable[[str, str], bool] | None  # given a URL outside the scope and the page that links to it


class Unfollowed(NamedTuple):
    url: str
    reason: str
    source: str


class Mirrored(NamedTuple):
    paths: list[str]  # the file of each start
    files: int
    size: int
    crawl: CrawlSummary | None  # None with -offline
    missing: list[tuple[str, str]]  # with -offline, URLs that the index lacks, each with the cause if it is known
    kept_out: Mapping[str, int]  # by rule
    unfollowed: list[Unfollowed]
    truncated: list[str]  # URLs of which the index has only the beginning
    bodiless: list[str]  # and those that it only lists
    unwritten: list[tuple[str, str]]  # path and cause


def mirror(
    sessions: Sessions, arguments: Sequence[str], target: str, settings: Settings, watch: Watch, ask: Ask
) -> Mirrored:
    _check_arguments(target, settings)
    starts, earlier = _starts(arguments), read_names(target)
    scope = MirrorScope(settings, starts, ask)
    if settings[options.OFFLINE]:
        with sessions.reading_one() as store:
            visits = selection.walk(store, starts, scope)
            if not any(visit.state == "stored" for visit in visits):
                remedy = f"leave out -offline to fetch it{sessions.others()}"
                raise MissingDocumentError(f"{next(iter(starts))} is not in the index {sessions.name}; {remedy}")
            return _write(store, starts, visits, target, earlier, settings)._replace(missing=_missing(store, visits))
    with sessions.writing(MIRROR.name, settings, create=True, resume=True, watch=watch) as session:
        visits, summary = selection.crawl(session.writer, starts, scope, watch)
        session.finish()
        require_a_start(summary)
        return _write(session.store, starts, visits, target, earlier, settings)._replace(crawl=summary)


def _check_arguments(target: str, settings: Settings) -> None:
    """Before the crawl, which may take hours."""
    if "://" in target or not target:
        raise UsageError(f"the last argument is the folder to write to, not '{target}'")
    nearest = os.path.abspath(target)
    while not os.path.lexists(nearest):
        nearest = os.path.dirname(nearest)
    if not (os.path.isdir(nearest) and os.access(nearest, os.W_OK)):
        raise UsageError(f"{nearest} is not a folder that can be written to")
    if settings[PREFIX] and settings[REWRITE] == "none":
        raise UsageError("-prefix is for rewritten links, and -rewrite none makes none")
    if settings[options.OFFLINE] and settings[options.SITEMAP]:
        raise UsageError("-sitemap needs the network, since sitemaps are not stored; leave out -offline")


def _starts(arguments: Sequence[str]) -> dict[str, str]:
    starts = expand_starts(arguments)
    if not starts:
        raise UsageError("there is no start; give at least one URL to copy")
    for url in starts:
        if is_local(url):
            raise UsageError(f"{display(url)} is a local path; a site's URL begins with http://, https:// or ftp://")
    return starts


def _write(
    store: Store,
    starts: Mapping[str, str],
    visits: Sequence[Visit],
    target: str,
    earlier: Mapping[str, Name],
    settings: Settings,
) -> Mirrored:
    with Folder(target) as folder:
        copy = Copy(store, visits, folder, earlier, settings)
        copied = copy.write()
        paths = dict.fromkeys(filter(None, map(copy.path_of, starts)))
    return Mirrored(
        paths=[os.path.join(target, path) for path in paths],
        crawl=None,
        missing=[],
        kept_out=Counter(visit.reason for visit in visits if visit.state == "skipped"),
        unfollowed=[
            Unfollowed(visit.url, visit.reason, visit.parent)
            for visit in sorted(visits)
            if visit.state == "skipped" or visit.reason in ("forbidden", "refused", selection.UNCACHED)
        ],
        **copied._asdict(),
    )


def _missing(store: Store, visits: Sequence[Visit]) -> list[tuple[str, str]]:
    failed = {visit.url: attempts.last_attempt(store, visit.url) for visit in visits if visit.state == "failed"}
    return [(url, attempt.cause if attempt else "") for url, attempt in failed.items()]
