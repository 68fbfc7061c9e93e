"""-vimgrep: file:line:column:text, over files that an editor can open. Columns count bytes of UTF-8, as in Vim."""

from collections.abc import Iterable

from wfind_index import Location
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display


def print_locations(locations: Iterable[Location], settings: Settings) -> None:
    for url, path, lines in locations:
        if path is None:
            say(settings, f"{printable_field(display(url))} is a result, but has no text to open")
            continue
        for line in lines:
            for start, _ in line.marks or [(0, 0)]:
                column = len(line.text[:start].encode()) + 1
                print(printable_field(path), line.number, column, printable(line.text), sep=":")
