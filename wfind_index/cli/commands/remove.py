"""wfind-index remove"""

from collections import Counter

from wfind_index import Index
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.results import print_account
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.commands.remove import ALL, DRYRUN, FORGET, REMOVE, chooses_documents
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

COMMAND = REMOVE


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index, dryrun, chooses = Index(settings[options.INDEX]), settings[DRYRUN], chooses_documents(invocation)
    if settings[ALL] == (chooses or settings[FORGET] is not None):
        raise UsageError(
            "say what to remove: either tests, -in or -source for some documents, or -all for the whole index"
        )
    if settings[ALL]:
        folder = index.delete(dryrun=dryrun)
        say(settings, f"{'would delete' if dryrun else 'deleted'} the index {folder}")
    if start := settings[FORGET]:
        for crawl in index.forget(start, dryrun=dryrun):
            starts = " ".join(map(display, crawl.starts))
            say(settings, f"{'would forget' if dryrun else 'forgot'}: {crawl.command} {starts}")
    if not chooses:
        return 0
    removal = index.remove(invocation)
    for url in removal.urls:
        print(printable_field(display(url)))
    say(settings, f"{'would remove' if dryrun else 'removed'} {counted(len(removal.urls), 'document')}")
    for url, count in Counter(removal.versions).items():
        say(settings, f"and {counted(count, 'earlier version')} of {printable_field(display(url))}")
    print_account(removal.account, settings)
    return 0 if removal.urls or removal.versions else 1
