"""HTML and XHTML: the title, then the body as a reader sees it."""

import re
from itertools import repeat

from wfind_index.extract.html.layout import lay_out
from wfind_index.extract.html.menus import Region, find_menus
from wfind_index.extract.html.page import Page
from wfind_index.extract.html.walk import walk
from wfind_index.extract.model import SCRIPT_SHELL, Extracted, Link
from wfind_index.extract.source import Source, decode

_SHELL = "a script shell: its text is made by JavaScript, which is not run"

_PLACEHOLDER = re.compile(r"\W*(?:(?:loading|please wait)\b.{0,30})?", re.IGNORECASE)
_CONTENT_ELSEWHERE = ("a.href", "meta.content", "frame.src")


def read(source: Source) -> Extracted:
    charset, markup = decode(source, markup=True)
    tree = None
    if source.structured:
        from wfind_index.extract.html.tree import TreeBuilder

        tree = TreeBuilder()
    page = Page(tree)
    walk(page, markup)
    text, offsets = lay_out("".join(page.flow))
    title = page.title or ""
    body = len(title) + len("\n\n") if title else 0
    # tuple.__new__ skips a Python call for each of a large site's millions of links.
    links = list(map(tuple.__new__, repeat(Link), page.links))

    def span(first_mark: int, last_mark: int) -> tuple[int, int]:
        start, end = offsets[first_mark], offsets[last_mark]
        while end > start and text[end - 1].isspace():
            end -= 1
        return start, end

    anchors, headings = page.outline.located_anchors(offsets), page.outline.located_headings(span)
    regions = [
        Region(aspect, *span(first, last), linked, tag, (first, last))
        for aspect, first, last, linked, tag in page.regions
    ]
    menus = find_menus(text, body, regions, links, page.linked, headings)
    return Extracted(
        "text/html",
        0,
        text,
        title,
        charset,
        headers=[("title", title), *page.headers] if title else page.headers,
        base=page.base or "",
        links=links,
        anchors=anchors,
        headings=headings,
        navigation=menus.spans,
        linked=max(page.linked - menus.linked, 0),
        problem=SCRIPT_SHELL if _is_script_shell(page, text[len(title) :], links) else "",
        definitions=page.outline.located_definitions(text, span, anchors, menus.spans),
        language=page.language,
        direction=page.direction,
        blocks=tree.blocks(text, offsets, body, menus.marks) if tree else (),
    )


def _is_script_shell(page: Page, body: str, links: list[Link]) -> bool:
    """Scripts, and nothing to read but a request to wait or to turn them on."""
    if not page.has_script or len(body) > 2000:
        return False
    body = " ".join(body.split())
    for notice in page.noscript:
        body = body.replace(notice, "", 1)
    if not _PLACEHOLDER.fullmatch(body.strip()):
        return False
    leads_on = any(link.tag in _CONTENT_ELSEWHERE and not any(link.text in n for n in page.noscript) for link in links)
    return not leads_on and not any(link.tag == "meta.content" for link in links)
