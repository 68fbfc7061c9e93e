"""wfind-index serve"""

from wfind_index.api.index import Index
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.cli.printing.output import say
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation


def _port(text: str) -> int:
    if (port := values.count(text)) > 65535:
        raise UsageError(f"expected a port from 0 to 65535, not '{text}'")
    return port


PORT: Option[int] = Option(
    "port", "Listen on this port of 127.0.0.1; 0 takes any free one", default=8642, metavar="N", convert=_port
)

COMMAND = Command(
    "serve",
    "Search and read an index in the browser",
    options=(options.INDEX, PORT, *options.MESSAGES),
    description="Serves a search page, and the same results as JSON under /api, to your account alone. It never "
    "changes the index, and sees what a running crawl adds. Ctrl-C stops it.",
    examples=(("wfind-index serve -index python,postgres", "Search two indexes as one"),),
)


def run(invocation: Invocation) -> int:
    from wfind_index.web.app import create_app
    from wfind_index.web.server import Server

    settings = invocation.settings
    name = settings[options.INDEX] or Index().name
    try:
        Index(name).count()  # a damaged index is an error now, not at the first search
    except MissingIndexError as error:
        say(settings, str(error))
    try:
        server = Server(create_app(name), settings[PORT], lambda message: say(settings, message))
        print(server.url, flush=True)
        say(settings, f"serving the index {name}; Ctrl-C stops")
        server.run()
    except KeyboardInterrupt:
        pass
    return 0
