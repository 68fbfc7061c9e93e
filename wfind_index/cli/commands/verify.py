"""wfind-index verify"""

from wfind_index.api.index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import counted, say
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store import documents
from wfind_index.store.database import Store
from wfind_index.store.verify import problems
from wfind_index.text.terminal import printable_field

COMMAND = Command(
    "verify",
    "Check the stored documents, and the index against them",
    options=(options.INDEX, *options.MESSAGES),
    description="Changes nothing. Prints each problem with its remedy, and exits with 1 if there is one.",
)


def run(invocation: Invocation) -> int:
    count = 0
    with Store(Index(invocation.settings[options.INDEX]).folder) as store:
        for problem in problems(store):
            print(printable_field(problem))
            count += 1
        verdict = counted(count, "problem") if count else f"{counted(documents.count(store), 'document')}, all sound"
    say(invocation.settings, verdict)
    return 1 if count else 0
