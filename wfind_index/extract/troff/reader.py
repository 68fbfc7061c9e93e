"""Reads a manual page: the interpreter's lines go to a table, mdoc or man."""

from wfind_index.extract.layout.flow import BLOCK, LINE
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, decode
from wfind_index.extract.troff.interpreter import Interpreter
from wfind_index.extract.troff.man import Man
from wfind_index.extract.troff.mdoc import Mdoc
from wfind_index.extract.troff.page import Page
from wfind_index.extract.troff.table import Table


def read(source: Source) -> Extracted:
    charset, text = decode(source)
    interpreter = Interpreter(text, source.path)
    page = Page(source.structured)
    man, mdoc = Man(page), Mdoc(page)
    table: Table | None = None
    for line in interpreter.lines():
        name, rest = line
        if table and name in ("TS", "TE", "SH", "SS", "Sh", "Ss"):
            table.grid.end()
            table = None
        if name in ("TS", "TE"):
            mdoc.end_columns()
            page.prose.gap(BLOCK)
            table = Table(page) if name == "TS" else None
        elif table and table.take(line):
            continue
        elif name is None and not rest.strip():
            page.prose.gap(BLOCK)
        elif name is None:
            if rest[0] == " ":
                page.prose.gap(LINE)
            mdoc.text(rest)
        elif name and not mdoc.call(name, rest):  # the two packages share no name
            mdoc.settle()
            man.call(name, rest)
    if table:
        table.grid.end()
    mdoc.end_columns()
    page.footer()
    page.prose.problems += interpreter.problems
    document = page.prose.finish("text/troff", page.properties.items(), charset)
    if not document.text and document.problem:  # nothing but a .so that could not be followed
        return document._replace(readable=False)
    return document
