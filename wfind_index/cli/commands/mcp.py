"""wfind-index mcp"""

import sys
from importlib.util import find_spec

from wfind_index import Index, UsageError
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, switch
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.unused import note_unused
from wfind_index.language import options
from wfind_index.language.parser import Invocation

ALLOWCRAWL = switch("allowcrawl", "Add the tool crawl, and let refresh fetch sites; only public http and https URLs")
MAXPAGES: Option[int] = Option(
    "maxpages", "Let one crawl take at most N pages", default=500, metavar="N", convert=values.positive
)

COMMAND = Command(
    "mcp",
    "Let a coding assistant search and read the indexes",
    options=(options.INDEX, ALLOWCRAWL, MAXPAGES, *options.MESSAGES),
    helps={options.INDEX: "The index to serve; or several, by a pattern such as '*' or with commas between them"},
    description="Speaks the Model Context Protocol on standard input and output, with the tools search, read, grep, "
    "sources and refresh. An assistant starts it; it needs the extra mcp. It reads only what you have crawled, and "
    "without -allowcrawl never uses the network.",
    examples=(("wfind-index mcp -index '*'", "The command to give an assistant"),),
)


def run(invocation: Invocation) -> int:
    if find_spec("mcp") is None:
        from wfind_index.extras import needs_extra

        raise UsageError(needs_extra("mcp", "mcp"))
    from wfind_index.mcp.server import create_server

    settings = invocation.settings
    if not settings[ALLOWCRAWL]:
        note_unused(invocation, "without -allowcrawl", MAXPAGES)
    name = Index(settings[options.INDEX]).name
    if sys.stdin.isatty():
        say(settings, f"serving the index {name} on standard input and output, for an assistant to start; Ctrl-D stops")
    create_server(name, settings[MAXPAGES] if settings[ALLOWCRAWL] else None).run()
    return 0
