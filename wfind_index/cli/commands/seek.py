"""wfind-index seek"""

import shlex
import sys
from collections.abc import Iterable, Sequence

from wfind_index import Hits, Index
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings, switch
from wfind_index.cli.printing.output import counted, say
from wfind_index.cli.printing.progress import Watcher, print_summary, print_troubles
from wfind_index.cli.printing.results import Printer, print_account
from wfind_index.config.wfindrc import named_engines
from wfind_index.errors import FetchError, UsageError
from wfind_index.language import options
from wfind_index.language.describe import describe
from wfind_index.language.parser import Invocation
from wfind_index.language.tree import Constant
from wfind_index.query.results import Account, Result
from wfind_index.store.database import Store
from wfind_index.store.writing import Writer
from wfind_index.text.terminal import printable, printable_field
from wfind_index.tools.seek import bundle
from wfind_index.tools.seek.engines import Engine, find_engine
from wfind_index.tools.seek.seeking import Sought, passing, seek

VIA: Option[tuple[str, ...]] = Option(
    "via", "Ask searxng:URL, mediawiki:URL, opensearch:URL, a URL with {query} in it, or a name from wfindrc",
    default=(), metavar="ENGINE", convert=values.each(values.nonempty), repeatable=True, secret=True,
)  # fmt: skip
BUNDLE = switch("bundle", "Print the documents themselves, as one file in wwwseek's format")

_PRINTING: options.Options = (options.LINES, options.CONTEXT, options.COUNT, options.JSON, options.PRINT)

COMMAND = Command(
    "seek",
    "Ask search engines, then fetch and index the pages they find",
    "WORD... -via ENGINE... [-- TEST...]",
    (
        options.INDEX, VIA, BUNDLE, options.MAX, options.MAXPAGES, options.INCLUDE, options.EXCLUDE, *_PRINTING,
        options.COLOR, options.PESSIMISTIC, *options.NETWORK, *options.PARSING, options.KEEP, *options.MESSAGES,
    ),
    defaults={
        options.HOLDOFF: values.Holdoff("-", 0.25), options.MAXPAGES: 50, options.SLAVES: 25, options.TIMEOUT: 15.0,
    },
    helps={options.MAXPAGES: "Fetch at most N of the engines' merged results"},
    min_operands=1,
    max_operands=None,
    takes_expression=True,
    description="The words go to every engine as they are; give -via once for each engine. The pages are indexed, so "
    "the search can be refined offline with `query`. Tests after -- choose which of them are printed, best first.\n\n"
    "The exit status is 0 with a result, 1 with none, and 2 if no engine answered.",
    examples=(
        ("wfind-index seek walrus tusk -via searxng:http://localhost:8888", "Index what an engine finds"),
        ("wfind-index seek walrus -via wiki -lines -- tusk ivory -wordnear 5", "Test the pages, and show the lines"),
        ("wfind-index seek walrus -via 'https://example.org/find?q={query}' -bundle > all.html", "Make one file"),
    ),
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings, [section] = invocation.settings, invocation.sections
    engines, words = _engines(invocation), " ".join(invocation.operands).strip()
    if not words:
        raise UsageError("there are no words to search for")
    if settings[BUNDLE] and (other := next(filter(settings.given, _PRINTING), None)):
        raise UsageError(f"give -bundle or {other}, not both")
    index, account = Index(settings[options.INDEX]), Account()
    with Store(index.folder, "share", create=True) as store, Watcher(settings) as watch:
        writer = Writer(store, COMMAND.name, settings[options.KEEP])
        sought = seek(writer, words, engines, section, watch)
        writer.finish()
    if not sought.summary.starts_read:
        causes = "; ".join(f"{inquiry.name}: {inquiry.failure}" for inquiry in sought.inquiries)
        raise FetchError(f"no engine answered; {causes}")
    with index.reading() as [store]:
        results = passing(store, sought.pages, section, account)
        if settings[BUNDLE]:
            count = _print_bundle(results, _command_line(invocation, engines))
        else:
            hits = Hits(results, invocation, account)
            Printer(settings).print_all(hits)
            count = hits.count
    _print_totals(sought, settings, index.name)
    print_account(account, settings)
    return 0 if count else 1


def _engines(invocation: Invocation) -> list[Engine]:
    named, given = named_engines(), invocation.settings[VIA]
    if not given:
        known = f"; wfindrc names {', '.join(named)}" if named else ", as in -via searxng:http://localhost:8888"
        raise UsageError(f"name an engine with -via{known}")
    for word in invocation.operands:
        # As a word it would be sent to the other engines, password and all.
        if "://" in word and ("{query}" in word or word.startswith(("searxng:", "mediawiki:", "opensearch:"))):
            raise UsageError(f"{word} is an engine; put -via before each one")
    return [find_engine(argument, named) for argument in dict.fromkeys(given)]


def _command_line(invocation: Invocation, engines: Sequence[Engine]) -> str:
    """Spelled anew, so that it holds no secret."""
    vias = [argument for engine in engines for argument in ("-via", engine.name)]
    line = shlex.join([*invocation.operands, *vias, *invocation.settings.arguments(COMMAND.options)])
    expression = invocation.sections[0].expression
    return f"{COMMAND.program} {line}" + ("" if expression == Constant(True) else f" -- {describe(expression)}")


def _print_bundle(results: Iterable[Result], command_line: str) -> int:
    def write(text: str) -> None:
        if sys.stdout.isatty():
            print(printable(text), end="")
        else:
            sys.stdout.buffer.write(text.encode("utf-8", "replace"))

    write(bundle.header(command_line))
    count = 0
    for result in results:
        if result.subject.document:
            write(bundle.page(result.subject.document))
            count += 1
    return count


def _print_totals(sought: Sought, settings: Settings, index_name: str) -> None:
    for inquiry in sought.inquiries:
        found = counted(len(inquiry.hits), "result")
        outcome = found if not inquiry.failure else f"{found}, then failed" if inquiry.answered else "failed"
        for message in (": ".join(filter(None, (outcome, inquiry.failure))), *inquiry.warnings):
            say(settings, printable_field(f"{inquiry.name}: {message}"))
    if sought.summary.documents:
        print_summary(sought.summary, settings, f"fetched into the index {index_name}")
    else:
        print_troubles(sought.summary, settings)
    if sought.limit:
        say(settings, f"stopped at {counted(sought.limit, 'result')}, and there may be more (-maxpages)")
