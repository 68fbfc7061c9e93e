"""Commands of each shape, for tests of the parser and of what is built from the option table."""

from wfind_index.arguments.option import Command
from wfind_index.arguments.values import Holdoff
from wfind_index.language import options as o

WFIND = Command(
    "wfind",
    "Search sites and folders",
    "START... [--] [options] TESTS",
    tuple(option for option in o.MANUAL if option not in o.SYNTAX) + (o.INDEX, o.ENGINE, o.LINES, *o.NETWORK),
    takes_starts=True,
    min_operands=1,
    takes_expression=True,
    takes_pipes=True,
    description="Fetches as it goes.\n\n.hidden files and a\\b are found too.",
    examples=(("wfind ./docs 'red barn'", "Find a phrase"),),
)
QUERY = Command(
    "query",
    "Search an index",
    "[TESTS]",
    (o.INDEX, o.IN, o.LINES, o.COUNT, o.CONTEXT, o.DEPTH, o.MAX, o.ENGINE, *o.MESSAGES),
    takes_expression=True,
    takes_pipes=True,
)
CRAWL = Command(
    "crawl",
    "Fetch and index",
    "START...",
    (o.INDEX, *o.STEERING, *o.NETWORK, *o.PARSING, *o.MESSAGES),
    defaults={o.DEPTH: None, o.HOLDOFF: Holdoff("-", 0.25)},
    helps={o.DEPTH: "Go at most N links deep"},
    takes_starts=True,
    min_operands=1,
)
SEEK = Command(
    "seek", "Ask engines", "WORD... [-- TESTS]", (o.MAX,), min_operands=1, max_operands=None, takes_expression=True
)
EXPORT = Command(
    "export", "Write an archive", "FILE [TESTS]", (o.INDEX,), min_operands=1, max_operands=1, takes_expression=True
)
SEARCH = Command("search", "Rank pages", "TEXT...", (o.MAX, o.JSON), max_operands=None, free_text=True)
SHOW = Command(
    "show",
    "Print a document",
    "URL",
    (o.INDEX, o.RAW, o.PAGE, o.ROBOTS, o.IN, o.SLAVES, *o.MESSAGES),
    min_operands=1,
    max_operands=1,
)
ALL = (WFIND, QUERY, CRAWL, SEEK, EXPORT, SEARCH, SHOW)
