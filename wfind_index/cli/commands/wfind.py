"""wfind: the manual's command, through the cache."""

from functools import partial

from wfind_index import Index
from wfind_index.api.walking import urls_of
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.results import Printer, note_unused_columns, print_account
from wfind_index.cli.starts import with_starts_read
from wfind_index.config.indexes import CACHE
from wfind_index.language import options
from wfind_index.language.commands.wfind import WFIND
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable

COMMAND = WFIND


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    if settings[options.STATUS]:
        return _status(settings)
    invocation = with_starts_read(invocation)
    if settings[options.ECHO]:
        from wfind_index.cli.printing.echo import echo

        print(printable(echo(COMMAND, invocation, [(start, urls_of(start)) for start in invocation.operands])))
        return 0
    note_unused_columns(invocation)
    printing = invocation.sections[-1].settings
    with _cache(settings) as index:
        hits = index.wfind(invocation, on_message=partial(say, settings))
        Printer(printing, flush=True).print_all(hits)
    print_account(hits.account, printing)
    return 0 if hits.count else 1


def _cache(settings: Settings) -> Index:
    """Several indexes in wfindrc are meant for the commands that read."""
    index = Index(settings[options.INDEX] or CACHE)
    return Index(CACHE) if index.several and not settings.typed(options.INDEX) else index


def _status(settings: Settings) -> int:
    from wfind_index.extract.document import capabilities

    rows = capabilities()
    width = max(len(row.name) for row in rows)
    for row in rows:
        details = filter(None, (row.via if settings[options.VERBOSE] else "", row.hint))
        print(f"{row.name:{width}}  {'yes' if row.works else 'no':3}  {'; '.join(details)}".rstrip())
    return 0
