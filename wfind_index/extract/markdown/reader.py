"""What is stored of a Markdown file: its title, fields, headings, anchors and links."""

import re
from html import unescape
from typing import Any

from wfind_index.extract.layout.prose import tidy_headers, title_of
from wfind_index.extract.markdown.events import HEADING_ID, HTML_TAG, Parsed, attributes, destination
from wfind_index.extract.markdown.front_matter import front_matter
from wfind_index.extract.model import MARKDOWN, Extracted, Link
from wfind_index.extract.source import Source
from wfind_index.extract.suffixes import file_name
from wfind_index.extract.text import plain
from wfind_index.structure.anchors import Anchors

_HTML_LINKS = {"a": "href", "img": "src"}
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>\s*(.{1,2000}?)\s*</h\1>", re.DOTALL | re.IGNORECASE)
_HEADING_WORDS = re.compile(r"#+[ \t]++(.*?[^ \t\n]|)(?:[ \t]++#+)?[ \t]*+\n?\Z|((?s:.*\S))[ \t]*\n[ \t>]*[=-]+\s*\Z")


def read(source: Source) -> Extracted:
    is_mdx = file_name(source.url).endswith(".mdx")
    return plain.read_with(source, lambda text, structured: read_markdown(text, structured, is_mdx))


def read_markdown(text: str, structured: bool, is_mdx: bool = False) -> Extracted:
    fields, body = front_matter(text)
    headers = tidy_headers(fields)
    parsed = Parsed(text, body, is_mdx)
    outline = _Outline(parsed)
    document = Extracted(
        MARKDOWN,
        0,
        text,
        title_of(headers) or outline.title,
        headers=headers if title_of(headers) or not outline.title else [*headers, ("title", outline.title)],
        links=list(dict.fromkeys(outline.links)),
        anchors=outline.anchors.in_order(),
        headings=outline.headings,
        language=next((value for key, value in headers if key in ("lang", "language")), ""),
        direction=next((value for key, value in headers if key == "dir" and value in ("rtl", "ltr")), ""),
    )
    if not structured:
        return document
    from wfind_index.extract.markdown.tree import blocks_of

    return document._replace(blocks=blocks_of(document, parsed, body))


class _Outline:
    def __init__(self, parsed: Parsed) -> None:
        self.title = ""
        self.headings: list[tuple[int, int, int]] = []
        self.anchors = Anchors()
        self.links: list[Link] = []
        self._text = parsed.text
        self._words: list[str] = []  # of the open heading, links and images
        self._open: list[tuple[dict[str, Any], int]] = []  # each with its first word
        self._ids: list[tuple[str, int]] = []  # given in HTML
        for kind, value, start, end in parsed.events():
            if kind in ("Text", "Code", "InlineMath"):
                if self._open:
                    self._words.append(value)
            elif kind == "Start":
                if value == "HtmlBlock":
                    self._html(start, end)
                elif not isinstance(value, str) and ("Link" in value or "Heading" in value or "Image" in value):
                    self._open.append((value, len(self._words)))
            elif kind == "InlineHtml":
                self._html(start, end)
            elif not self._open:
                continue
            elif kind != "End":
                self._words.append(" ")
            elif value in ("Link", "Image") or (not isinstance(value, str) and "Heading" in value):
                self._close(start, end)
        for name, place in self._ids:  # last, as they do not count when GitHub numbers repeats
            if name not in self.anchors:
                self.anchors.add(name, place)
        used = {link.href for link in self.links}
        self.links += [
            Link(url, "a.href", label) for label, url in parsed.link_definitions().items() if url not in used
        ]

    def _close(self, start: int, end: int) -> None:
        tag, first = self._open.pop()
        words = "".join(self._words[first:])
        [(name, details)] = tag.items()
        if name == "Heading":
            if found := _HEADING_WORDS.match(self._text, start, end):
                self._heading(int(details["level"][1]), words, *found.span(found.lastindex or 0))
        elif href := destination(details):
            self.links.append(Link(href, "a.href" if name == "Link" else "img.src", " ".join(words.split())))
        if not self._open or (name == "Image" and "Heading" in self._open[0][0]):
            del self._words[first:]

    def _heading(self, level: int, words: str, start: int, end: int) -> None:
        custom = HEADING_ID.search(self._text, start, end) if self._text[end - 1] in "}]" else None
        if custom:
            words, end = HEADING_ID.sub("", words), custom.start()
        if start == end:
            return
        if custom and custom.lastindex:
            self.anchors.add(custom[custom.lastindex], start)
        else:
            self.anchors.add_heading(words, start)
        self.headings.append((level, start, end))
        self.title = self.title or " ".join(words.split())

    def _html(self, start: int, end: int) -> None:
        for tag in HTML_TAG.finditer(self._text, start, end):
            if not tag["name"] or tag["closing"]:
                continue
            name, given, place = tag["name"].lower(), attributes(tag), tag.start()
            heading = _HTML_HEADING.match(self._text, place, end)
            if anchor := given.get("id") or (name == "a" and given.get("name")):
                self._ids.append((anchor, heading.start(2) if heading else place))
            if heading:
                self._heading(int(heading[1]), unescape(HTML_TAG.sub("", heading[2])).strip(), *heading.span(2))
            if name in _HTML_LINKS and (href := given.get(_HTML_LINKS[name])):
                self.links.append(Link(href, f"{name}.{_HTML_LINKS[name]}", given.get("alt", "")))
