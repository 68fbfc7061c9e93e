"""wfind-index list"""

from wfind_index.api.hits import optional_time
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import counted, human_size, local_time, print_json, say
from wfind_index.config.indexes import indexes_folder, list_indexes
from wfind_index.errors import StoreError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store import documents, statistics
from wfind_index.store.database import Store
from wfind_index.text.terminal import printable_field

COMMAND = Command("list", "List the indexes", options=(options.JSON, *options.MESSAGES))


def run(invocation: Invocation) -> int:
    settings, indexes = invocation.settings, list_indexes()
    if not indexes:
        say(settings, f"there are no indexes in {indexes_folder()}; make one with: wfind-index crawl FOLDER-OR-URL")
    width = max((len(name) for name, _ in indexes), default=0)
    for name, folder in indexes:
        count, updated, problem, size = 0, None, "", statistics.disk_bytes(folder)
        try:
            with Store(folder) as store:
                count, updated = documents.count(store), statistics.last_update(store)
        except StoreError as error:
            problem = str(error)
        if settings[options.JSON]:
            fields = {"name": name, "path": folder, "documents": count, "disk_bytes": size}
            print_json(fields | {"updated": optional_time(updated), "problem": problem})
        else:
            figures = f"{counted(count, 'document'):>19}  {human_size(size):>9}  {local_time(updated)}"
            print(printable_field(f"{name:{width}}  {problem or figures}"))
    return 0
