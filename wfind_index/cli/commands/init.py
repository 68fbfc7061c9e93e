"""wfind-index init"""

from wfind_index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import say
from wfind_index.language import options
from wfind_index.language.parser import Invocation

COMMAND = Command(
    "init",
    "Keep named indexes in ./indexes instead of ~/.wfind/indexes",
    "[FOLDER]",
    options.MESSAGES,
    max_operands=1,
    description="Makes a marked folder named indexes in FOLDER or the current folder. Commands run there use it.",
)


def run(invocation: Invocation) -> int:
    folder = Index.init(*invocation.operands)
    say(invocation.settings, f"commands run beside {folder} now keep their named indexes in it")
    return 0
