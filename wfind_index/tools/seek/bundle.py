"""wwwseek's output: every document in one file, each on a page of its own."""

import socket
import time

from wfind_index.extract.document import as_plain
from wfind_index.extract.source import Source
from wfind_index.store.records.documents import Document


def header(command_line: str) -> str:
    lines = (command_line, time.strftime("%a %b %d %H:%M:%S %Z %Y"), socket.gethostname())
    return "".join(f"<!-- {' '.join(line.split()).replace('>', '&gt;')} -->\n" for line in lines)


def page(document: Document) -> str:
    """Its source if that is text, and else its extracted text. A form feed in it would pass for another document."""
    data = document.original()
    source = as_plain(Source(data, document.record.charset)) if data else None
    text = (document.text if source is None else source).replace("\f", "\n")
    ending = "\n" if text and not text.endswith("\n") else ""
    return f'\f\n<!-- wwwseek URL="{document.url}" -->\n{text}{ending}'
