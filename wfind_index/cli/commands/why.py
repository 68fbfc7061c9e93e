"""wfind-index why"""

from wfind_index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import print_json
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

COMMAND = Command(
    "why",
    "Tell how a URL was reached, or why it is missing",
    "URL",
    (options.INDEX, options.JSON),
    min_operands=1,
    max_operands=1,
    description="Exits with 0 if the document is in the index, and with 1 if not.",
    examples=(("wfind-index why https://example.org/blog/", "Name the rule or error that kept a page out"),),
)


def run(invocation: Invocation) -> int:
    [typed] = invocation.operands
    found = Index(invocation.settings[options.INDEX]).why(typed)
    if invocation.settings[options.JSON]:
        print_json(found._asdict())
    else:
        lines = [f"{display(found.url)} is {'in' if found.stored else 'not in'} the index", *found.reasons]
        if found.chain:
            lines += ["the way to it:", *(f"  {display(url)}" for url in (*found.chain, found.url))]
        print(*map(printable_field, lines), sep="\n")
    return 0 if found.stored else 1
