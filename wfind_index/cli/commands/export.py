"""wfind-index export"""

import sys

from wfind_index import Index
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.cli.printing.results import explain_miss, print_account
from wfind_index.language import options
from wfind_index.language.commands.export import EXPORT
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

COMMAND = EXPORT


def run(invocation: Invocation) -> int:
    settings, [name] = invocation.settings, invocation.operands
    index = Index(settings[options.INDEX])
    with Watcher(settings) as watch:
        exported = index.export(sys.stdout.buffer if name == "-" else name, invocation, progress=watch)
    if not (exported.documents or exported.left_out):
        say(settings, f"no document to export; {printable_field(name)} was not written")
        explain_miss(index, settings)
        return 1
    for url in exported.left_out:
        say(settings, printable_field(f"{display(url)}: left out, since the index lacks its bytes"))
    written = counted(exported.documents, "document")
    if exported.redirects:
        written += f" and {counted(exported.redirects, 'redirect')}"
    say(settings, f"{written} written to {'standard output' if name == '-' else printable_field(name)}")
    print_account(exported.account, settings)
    return 0
