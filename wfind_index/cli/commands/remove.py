"""wfind-index remove"""

import os

from wfind_index.api.index import Index
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings, switch
from wfind_index.cli.printing.output import counted, say
from wfind_index.cli.printing.results import print_account
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.language.tree import Constant
from wfind_index.query.results import Account
from wfind_index.query.stored import as_stored, run_query
from wfind_index.store import feeds, frontier, history, upkeep
from wfind_index.store.database import DATABASE, Store
from wfind_index.store.writing import Writer
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

ALL = switch("all", "Delete the whole index")
DRYRUN = switch("dryrun", "Only list what would be removed")
FORGET: Option[str | None] = Option(
    "forget", "Stop refreshing the crawl or feed with this start; its documents stay", default=None, metavar="START",
    convert=values.nonempty,
)  # fmt: skip

COMMAND = Command(
    "remove",
    "Remove documents from an index, or the whole index",
    "[TEST...]",
    (options.INDEX, options.IN, ALL, FORGET, DRYRUN, options.PESSIMISTIC, *options.MESSAGES),
    defaults={options.PESSIMISTIC: True},
    helps={options.PESSIMISTIC: "Keep documents for which the tests are undecided"},
    takes_expression=True,
    description="Removes the documents that `query` would list, with their earlier versions. A crawl that reaches them "
    "adds them again, unless it has -exclude.",
    examples=(
        ("wfind-index remove -in https://example.org/old/", "Remove part of a site"),
        ("wfind-index remove -all -index cache", "Empty wfind's cache"),
    ),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    folder = Index(settings[options.INDEX]).folder
    chooses = invocation.sections[0].expression != Constant(True) or bool(settings[options.IN])
    if settings[ALL] == (chooses or settings[FORGET] is not None):
        raise UsageError("say what to remove: either tests or -in for some documents, or -all for the whole index")
    if settings[ALL]:
        if not settings[DRYRUN]:
            upkeep.delete_index(folder)
        elif not os.path.isfile(os.path.join(folder, DATABASE)):
            raise MissingIndexError(f"there is no index in {folder}")
        say(settings, f"{'would delete' if settings[DRYRUN] else 'deleted'} the index {folder}")
        return 0
    with Store(folder, "read" if settings[DRYRUN] else "write") as store:
        if start := settings[FORGET]:
            _forget(store, start, settings)
        return _remove(store, invocation) if chooses else 0


def _forget(store: Store, start: str, settings: Settings) -> None:
    url = as_stored(start)
    crawls = [crawl for crawl in frontier.saved_crawls(store) if {url, url + "/"} & set(crawl.starts)]
    if not crawls:
        raise UsageError(f"no crawl of this index starts at {start}; `wfind-index stats` lists them")
    for crawl in crawls:
        if not settings[DRYRUN]:
            frontier.forget_crawl(store, crawl.id)
        verb = "would forget" if settings[DRYRUN] else "forgot"
        say(settings, f"{verb}: {crawl.command} {' '.join(map(display, crawl.starts))}")
    if not settings[DRYRUN]:
        followed = [crawl.starts[0] for crawl in frontier.saved_crawls(store) if crawl.command == "feed"]
        feeds.drop_other_copies(store, followed)


def _remove(store: Store, invocation: Invocation) -> int:
    settings, account = invocation.settings, Account()
    results = run_query([store], invocation.sections, account)
    records = [document.record for result in results if (document := result.subject.document)]
    if records and not settings[DRYRUN]:
        writer = Writer(store, "remove", 0)
        for record in records:
            upkeep.erase(store, record.url_id)
            history.note_change(store, writer.run_id, record.url_id, "removed", record.content_id, None)
        writer.finish()
        upkeep.give_back_space(store)
    for record in records:
        print(printable_field(display(record.url)))
    say(settings, f"{'would remove' if settings[DRYRUN] else 'removed'} {counted(len(records), 'document')}")
    print_account(account, invocation.sections[-1].settings)
    return 0 if records else 1
