"""wfind-index list"""

from wfind_index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import local_time, print_json, say
from wfind_index.config.indexes import indexes_folder
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted, human_size
from wfind_index.text.terminal import printable_field

COMMAND = Command("list", "List the indexes and their sources", options=(options.JSON, *options.MESSAGES))


def run(invocation: Invocation) -> int:
    settings, indexes = invocation.settings, Index.named()
    if not indexes:
        say(settings, f"there are no indexes in {indexes_folder()}; make one with: wfind-index crawl FOLDER-OR-URL")
    width = max((len(index.name) for index in indexes), default=0)
    for index in indexes:
        if settings[options.JSON]:
            print_json(index._asdict() | {"sources": [source._asdict() for source in index.sources]})
            continue
        documents = counted(index.documents, "document")
        figures = f"{documents:>19}  {human_size(index.disk_bytes):>9}  {local_time(index.updated)}"
        sources = ", ".join(source.label for source in index.sources)
        print(printable_field(f"{index.name:{width}}  {index.problem or figures}  {sources}".rstrip()))
    return 0
