"""wfind: the manual's command, through the cache."""

import os
from collections.abc import Iterator
from contextlib import suppress

from wfind_index.api.querying import Hits, wants_lines
from wfind_index.arguments.option import Command, Settings
from wfind_index.cli.commands.starts import read_starts
from wfind_index.cli.printing.output import counted, say
from wfind_index.cli.printing.results import Printer, note_unused_columns, print_account
from wfind_index.config.indexes import locate
from wfind_index.config.urlgroups import blacklist
from wfind_index.crawl.cache import CachedLibrary
from wfind_index.crawl.retriever import Retriever
from wfind_index.crawl.settings import expand_start, expand_starts
from wfind_index.errors import UsageError, WfindError
from wfind_index.extract.source import Unreadable
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.query.results import Account, Result
from wfind_index.query.sections import Walk, Wanted
from wfind_index.store import upkeep
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine
from wfind_index.store.writing import Writer
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display

CACHE = "cache"

COMMAND = Command(
    "wfind",
    "find and grep for the web: search documents, following their links",
    "START... [--] [TEST...]",
    tuple(dict.fromkeys((
        *(option for option in options.MANUAL if option.scope in ("global", "pipe")), *options.NETWORK,
        options.LINES, options.CONTEXT, options.COUNT, options.JSON, options.COLOR,
        options.INDEX, options.MAXAGE, options.REFRESH, options.OFFLINE, options.CACHESIZE, options.KEEP,
        options.ENGINE, *options.PARSING,
    ))),
    helps={
        options.INDEX: "The index that serves as the cache; else the one named cache",
        options.KEEP: "Keep N earlier versions of each document; 1 in the index named cache, unless given",
    },
    takes_starts=True,
    min_operands=1,
    takes_expression=True,
    takes_pipes=True,
    description="A start is a URL (http, https, ftp, ftps, file), a file or a folder, or - for a list of them on "
    "standard input. Ranges and lists expand as in curl: [1-5], {one,two}.\n\n"
    "Only as much is fetched as the tests need, and it is kept: a second search of a site downloads nothing.",
    examples=(
        ("wfind /usr/share/man/man1/perl* =array", "Manual pages that mention a word"),
        ("wfind https://example.org/ -nostart -depth 1", "The links of a page"),
        ("wfind https://example.org/ -name /pdf$/ -download", "Save the PDFs within two links of a page"),
    ),
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings, sections = invocation.settings, invocation.sections
    if settings[options.STATUS]:
        return _status(settings)
    arguments = read_starts(invocation.operands)
    if settings[options.ECHO]:
        from wfind_index.cli.printing.echo import echo

        print(printable(echo(COMMAND, invocation, [(one, list(expand_start(one))) for one in arguments])))
        return 0
    if settings[options.OFFLINE] and settings[options.REFRESH]:
        raise UsageError("-offline never connects, so it cannot -refresh")
    note_unused_columns(invocation)
    starts = expand_starts(arguments)
    folder = locate(settings[options.INDEX], CACHE)
    is_cache = folder == locate(CACHE)
    if is_cache:
        os.makedirs(folder, 0o700, exist_ok=True)  # it takes copies of private files without being asked
    account = Account()
    try:
        count = _search(invocation, starts, folder, is_cache, account)
    except (KeyboardInterrupt, BrokenPipeError):
        if is_cache:  # or the cache of someone who always ends with `| head` would grow for ever
            with suppress(WfindError, OSError), Store(folder, "share") as store:
                _evict(store, settings)
        raise
    print_account(account, sections[-1].settings)
    return 0 if count else 1


def _search(invocation: Invocation, starts: dict[str, str], folder: str, is_cache: bool, account: Account) -> int:
    """Print the results, and say how many there were."""
    settings, sections = invocation.settings, invocation.sections
    with Store(folder, "share", create=True) as store:
        # One old version stays even in the cache, since another search may be reading the copy that we replace.
        writer = Writer(store, "wfind", 1 if is_cache and not settings.given(options.KEEP) else settings[options.KEEP])
        with Retriever(writer, settings, keep_unreadable=settings[options.DOWNLOAD]) as retriever:
            for typed in starts.values():
                retriever.trust(typed)
            library = CachedLibrary(retriever, starts.values())
            walk = Walk(sections, library, account, blacklist(), _wanted(settings))
            results = _delivered(walk.from_starts(list(starts)), store, settings)
            hits = Hits(results, invocation, account)
            Printer(sections[-1].settings, flush=True).print_all(hits)
        writer.finish()
        open_engine(store, settings[options.ENGINE])
        if is_cache:
            _evict(store, settings)
    return hits.count


def _evict(store: Store, settings: Settings) -> None:
    if evicted := upkeep.evict(store, settings[options.CACHESIZE]):
        say(settings, f"{counted(evicted, 'document')} evicted from the cache (-cachesize)")


def _wanted(settings: Settings) -> Wanted:
    if settings[options.DOWNLOAD] or wants_lines(settings) or settings[options.JSON]:
        return "body"
    columns = settings[options.PRINT]
    return "type" if "type" in columns else "head" if columns & {"size", "time"} else "url"


def _delivered(results: Iterator[Result], store: Store, settings: Settings) -> Iterator[Result]:
    for result in results:
        store.commit()  # printing may block on a pager, or end the run, and other searches share the cache
        if settings[options.DOWNLOAD]:
            _download(result, settings)
        yield result


def _download(result: Result, settings: Settings) -> None:
    from wfind_index.tools.download import download

    name, document = printable_field(display(result.url)), result.subject.document
    if document is None or (data := document.original()) is None:
        missing = document or result.subject.unavailable
        why = "it could not be fetched" if missing else "add a pipe section after -transform"
        say(settings, f"{name} was not saved: {why}")
        return
    try:
        path, warning = download(result.url, data, settings[options.DECOMPRESS], settings[options.DOWNXFORM])
    except Unreadable as error:
        say(settings, f"{name} was not saved: {error}")
        return
    if warning:
        say(settings, printable_field(warning))
    if document.record.truncated:
        say(settings, f"{printable_field(path)} holds only the beginning of {name} (-maxsize)")
    elif settings[options.VERBOSE]:
        say(settings, f"saved {printable_field(path)}")


def _status(settings: Settings) -> int:
    from wfind_index.extract.document import capabilities

    rows = capabilities()
    width = max(len(row.name) for row in rows)
    for row in rows:
        details = [row.via] * settings[options.VERBOSE] + [row.hint] * bool(row.hint)
        print(f"{row.name:{width}}  {'yes' if row.works else 'no':3}  {'; '.join(details)}".rstrip())
    return 0
