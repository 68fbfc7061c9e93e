"""What `seek` accepts."""

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, switch
from wfind_index.language import options

VIA: Option[tuple[str, ...]] = Option(
    "via", "Ask searxng:URL, mediawiki:URL, opensearch:URL, a URL with {query} in it, or a name from wfindrc",
    default=(), metavar="ENGINE", convert=values.each(values.nonempty), repeatable=True, secret=True,
)  # fmt: skip
BUNDLE = switch("bundle", "Print the documents themselves, as one file in wwwseek's format")

PRINTING: options.Options = (options.LINES, options.CONTEXT, options.COUNT, options.JSON, options.PRINT)

SEEK = Command(
    "seek",
    "Ask search engines, then fetch and index the pages they find",
    "WORD... -via ENGINE... [-- TEST...]",
    (
        options.INDEX, VIA, BUNDLE, options.MAX, options.MAXPAGES, options.INCLUDE, options.EXCLUDE, *PRINTING,
        options.COLOR, options.PESSIMISTIC, *options.NETWORK, *options.PARSING, options.KEEP, *options.MESSAGES,
    ),
    defaults={
        options.HOLDOFF: values.Holdoff("-", 0.25), options.MAXPAGES: 50, options.SLAVES: 25, options.TIMEOUT: 15.0,
    },
    helps={options.MAXPAGES: "Fetch at most N of the engines' merged results"},
    min_operands=1,
    max_operands=None,
    takes_expression=True,
    most_used=(VIA, options.MAX, options.LINES, options.JSON, options.INDEX),
    description="The words go to every engine as they are; give -via once for each engine. The pages are indexed, so "
    "the search can be refined offline with `query`. Tests after -- choose which of them are printed, best first.\n\n"
    "The exit status is 0 with a result, 1 with none, and 2 if no engine answered.",
    examples=(
        ("wfind-index seek walrus tusk -via searxng:http://localhost:8888", "Index what an engine finds"),
        ("wfind-index seek walrus -via wiki -lines -- tusk ivory -wordnear 5", "Test the pages, and show the lines"),
        ("wfind-index seek walrus -via 'https://example.org/find?q={query}' -bundle > all.html", "Make one file"),
    ),
)  # fmt: skip
