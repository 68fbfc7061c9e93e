"""Jupyter notebooks: each cell, and the text that it put out."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wfind_index.extract.html import reader as html
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.markdown.reader import read_markdown
from wfind_index.extract.model import Extracted
from wfind_index.extract.sniff import NOTEBOOK
from wfind_index.extract.source import Source, Unreadable
from wfind_index.extract.text.plain import own_lines, read_with

_EMBEDDED_DATA = re.compile(r"(data:[\w/+.-]+;base64,)[\w+/=]+")
_REDRAWN = re.compile(r"(?<![^\n])(?:[^\r\n]*+\r(?=[^\n]))+")  # as a progress bar is
_OBJECT_NAME = re.compile(r"<[^\n]*>")  # all that a plot says as text


def read(source: Source) -> Extracted:
    return read_with(source, _cells)


def _cells(text: str, structured: bool) -> Extracted:
    try:
        notebook = json.loads(text, strict=False)
    except ValueError as error:
        raise Unreadable(f"a notebook that is not valid JSON: {error}") from error
    metadata = notebook.get("metadata") or {}
    language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language") or ""
    prose = Prose(structured)
    # Format 3 keeps its cells in worksheets, and has other names for some things.
    for cell in (cell for sheet in notebook.get("worksheets") or [notebook] for cell in sheet.get("cells", ())):
        kind, text = cell.get("cell_type"), _joined(cell.get("source", cell.get("input")))
        if kind == "markdown":
            _markdown(prose, text)
        elif kind == "heading":
            prose.block(text, heading=cell.get("level", 1))
        else:
            prose.code(own_lines(text), language if kind == "code" else "")
        for output in cell.get("outputs", ()):
            _output(prose, output)
    document = prose.finish(NOTEBOOK, _properties(metadata))
    if document.title or not document.headings:
        return document
    title = read_markdown("# " + document.text[slice(*document.headings[0][1:])], False).title
    return document._replace(title=title, headers=[("title", title), *document.headers])


def _joined(lines: Any) -> str:
    return "".join(lines) if isinstance(lines, list) else str(lines or "")


def _markdown(prose: Prose, text: str) -> None:
    _embed(prose, read_markdown(_EMBEDDED_DATA.sub(r"\1", own_lines(text)), prose.structured))


def _embed(prose: Prose, document: Extracted) -> None:
    prose.embed(document)
    prose.links += [link for link in document.links if not link.href.startswith(("attachment:", "data:"))]


def _output(prose: Prose, output: dict[str, Any]) -> None:
    """A result comes in several forms, of which one is read."""
    forms = output.get("data", {})
    plain = _joined(forms.get("text/plain") or output.get("text"))
    table = _joined(forms.get("text/html"))
    if "traceback" in output:
        lines = output["traceback"] or [f"{output.get('ename', '')}: {output.get('evalue', '')}"]
        prose.code(own_lines("\n".join(lines)))
    elif "application/json" in forms:
        prose.code(json.dumps(forms["application/json"], indent=2, ensure_ascii=False), "json")
    elif "text/markdown" in forms:
        _markdown(prose, _joined(forms["text/markdown"]))
    elif table and ("<table" in table or not plain or _OBJECT_NAME.fullmatch(plain)):
        _embed(prose, html.read(Source(table.encode(errors="replace"), "utf-8", structured=prose.structured)))
    elif "text/latex" in forms and (not plain or _OBJECT_NAME.fullmatch(plain)):
        prose.code(_joined(forms["text/latex"]), "latex")
    elif len(forms) < 2 or not _OBJECT_NAME.fullmatch(plain):
        prose.code(own_lines(_REDRAWN.sub("", plain)))


def _properties(metadata: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "title", str(metadata.get("title") or "")
    for author in metadata.get("authors") or ():
        yield "author", str(author.get("name", "") if isinstance(author, dict) else author)
    yield "kernel", str(metadata.get("kernelspec", {}).get("display_name") or "")
