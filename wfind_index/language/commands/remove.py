"""What `remove` accepts."""

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, switch
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.language.tree import Constant

ALL = switch("all", "Delete the whole index")
DRYRUN = switch("dryrun", "Only list what would be removed")
FORGET: Option[str | None] = Option(
    "forget", "Stop refreshing the crawl or feed with this start; its documents stay", default=None, metavar="START",
    convert=values.nonempty,
)  # fmt: skip

REMOVE = Command(
    "remove",
    "Remove documents from an index, or the whole index",
    "[TEST...]",
    (options.INDEX, options.IN, options.SOURCE, ALL, FORGET, DRYRUN, options.PESSIMISTIC, *options.MESSAGES),
    defaults={options.PESSIMISTIC: True},
    helps={
        options.PESSIMISTIC: "Keep documents for which the tests are undecided",
        options.SOURCE: "Remove the source NAME and stop refreshing it; with tests or -in, only those of its documents",
    },
    takes_expression=True,
    erases=True,
    description="Erases the documents that `query` would list, with their history, and any earlier version that passes "
    "the tests. They stay out of later crawls until they are named as a start.",
    examples=(
        ("wfind-index remove -in https://example.org/old/", "Remove part of a site"),
        ("wfind-index remove -all -index cache", "Empty wfind's cache"),
    ),
)


def chooses_documents(invocation: Invocation) -> bool:
    return has_tests_or_prefixes(invocation) or invocation.settings.typed(options.SOURCE)


def has_tests_or_prefixes(invocation: Invocation) -> bool:
    return invocation.sections[0].expression != Constant(True) or bool(invocation.settings[options.IN])
