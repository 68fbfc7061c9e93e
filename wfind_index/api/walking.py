"""The manual's search: following links from some starts, with an index as the cache."""

from collections.abc import Callable, Generator
from contextlib import suppress

from wfind_index.api.querying import Hits
from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.config.indexes import CACHE, locate
from wfind_index.config.urlgroups import blacklist
from wfind_index.crawl.cache import CachedLibrary
from wfind_index.crawl.retriever import Retriever
from wfind_index.crawl.scope.private import erase_credentials, holds_credentials
from wfind_index.crawl.settings import expand_start, expand_starts
from wfind_index.errors import UsageError, WfindError
from wfind_index.extract.source import Unreadable
from wfind_index.language import options
from wfind_index.language.commands.wfind import WFIND
from wfind_index.language.parser import Invocation
from wfind_index.query.results import Account, Result, wants_lines
from wfind_index.query.sections import Walk, Wanted
from wfind_index.store.upkeep import removing
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

Tell = Callable[[str], None]


def urls_of(start: str) -> list[str]:
    """What one start stands for, its ranges and wildcards expanded."""
    return list(expand_start(start))


def wfind(sessions: Sessions, invocation: Invocation, tell: Tell) -> Hits:
    settings, account = invocation.settings, Account()
    if settings[options.OFFLINE] and settings[options.REFRESH]:
        raise UsageError("-offline never connects, so it cannot -refresh")
    starts = expand_starts(invocation.operands)
    search = _in_cache if sessions.folder == locate(CACHE) else _search
    return Hits(sessions.until_closed(search(sessions, invocation, starts, account, tell)), invocation, account)


def _in_cache(
    sessions: Sessions, invocation: Invocation, starts: dict[str, str], account: Account, tell: Tell
) -> Generator[Result, None, None]:
    """The index named cache has a limited size."""
    settings = invocation.settings
    if not settings.given(options.KEEP):  # one old version stays, since another search may be reading it
        invocation = invocation._replace(settings=settings.replace(options.KEEP, 1))
    try:
        yield from _search(sessions, invocation, starts, account, tell)
    except (KeyboardInterrupt, GeneratorExit):
        with suppress(WfindError, OSError):  # or the cache of someone who always ends with `| head` would grow for ever
            _evict(sessions, settings, tell)
        raise
    _evict(sessions, settings, tell)


def _search(
    sessions: Sessions, invocation: Invocation, starts: dict[str, str], account: Account, tell: Tell
) -> Generator[Result, None, None]:
    settings = invocation.settings
    with (
        sessions.writing(WFIND.name, settings, create=True, share=True) as session,
        Retriever(session.writer, settings, keep_unreadable=settings[options.DOWNLOAD]) as retriever,
    ):
        for typed in starts.values():
            retriever.trust(typed)
        library = CachedLibrary(retriever, starts.values())
        walk = Walk(invocation.sections, library, account, blacklist(), _wanted(settings))
        for result in walk.from_starts(list(starts)):
            session.store.commit()  # the caller may block on a pager, or end the run, and others share the cache
            if settings[options.DOWNLOAD]:
                _download(result, settings, tell)
            yield result


def _evict(sessions: Sessions, settings: Settings, tell: Tell) -> None:
    with sessions.writing(WFIND.name, share=True) as session:
        if holds_credentials(session.store) and session.store.lock.make_exclusive():  # from an older release
            erase_credentials(session.writer)
        evicted = removing.evict(session.store, settings[options.CACHESIZE])
    if evicted:
        tell(f"{counted(evicted, 'document')} evicted from the cache (-cachesize)")


def _wanted(settings: Settings) -> Wanted:
    if settings[options.DOWNLOAD] or wants_lines(settings) or settings[options.JSON]:
        return "body"
    columns = settings[options.PRINT]
    return "type" if "type" in columns else "head" if columns & {"size", "time"} else "url"


def _download(result: Result, settings: Settings, tell: Tell) -> None:
    from wfind_index.tools.download import download

    name, document = printable_field(display(result.url)), result.subject.document
    if document is None or (data := document.original()) is None:
        missing = document or result.subject.unavailable
        why = "it could not be fetched" if missing else "add a pipe section after -transform"
        tell(f"{name} was not saved: {why}")
        return
    try:
        path, warning = download(result.url, data, settings[options.DECOMPRESS], settings[options.DOWNXFORM])
    except Unreadable as error:
        tell(f"{name} was not saved: {error}")
        return
    if warning:
        tell(printable_field(warning))
    if document.record.truncated:
        tell(f"{printable_field(path)} holds only the beginning of {name} (-maxsize)")
    elif settings[options.VERBOSE]:
        tell(f"saved {printable_field(path)}")
