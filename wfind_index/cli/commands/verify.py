"""wfind-index verify"""

from wfind_index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import say
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field

COMMAND = Command(
    "verify",
    "Check the stored documents, and the index against them",
    options=(options.INDEX, *options.MESSAGES),
    description="Changes nothing. Prints each problem with its remedy, and exits with 1 if there is one.",
)


def run(invocation: Invocation) -> int:
    settings, count = invocation.settings, 0
    with Index(settings[options.INDEX]) as index:
        for problem in index.verify():
            print(printable_field(problem))
            count += 1
        say(settings, counted(count, "problem") if count else f"{counted(index.count(), 'document')}, all sound")
    return 1 if count else 0
