"""HTML and XHTML: the title, then the body as a reader sees it."""

import re
from itertools import repeat

from wfind_index.extract.html_layout import lay_out, one_line
from wfind_index.extract.html_menus import unmarked_menus
from wfind_index.extract.html_page import Page
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source, decode

SCRIPT_SHELL = "a script shell: its text is made by JavaScript, which is not run"

_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_XHTML = re.compile(r"<\?xml|<html[^>]*\sxmlns=")
_SEPARATING_END_TAG = re.compile(r"</(?:[pP]|[bB][rR])>(?=(?:<(?:a|b|i|em|strong|span|font)\b[^<>]*>)?\w)")
# These tags change nothing, and in documentation they are a third of all. Cutting them out costs less than their
# events do. After a bare "<" or "&" they stay, lest what follows become a tag or an entity.
_INERT_TAG = re.compile(
    "<(?:{})".format(
        "|".join(
            f"{tag}(?<![<&]<{tag})" + ('[^"<>]*+">' if tag.endswith('"') else "")
            for tag in ("/span>", 'span class="', "/code>", "code>", 'code class="', "span>", "wbr>")
        )
    )
)
_TITLE_END = re.compile("</title", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\W*(?:(?:loading|please wait)\b.{0,30})?", re.IGNORECASE)
_CONTENT_ELSEWHERE = ("a.href", "meta.content", "frame.src")


def read(source: Source) -> Extracted:
    charset, markup = decode(source, markup=True)
    page = _parse(markup)
    text, offsets = lay_out("".join(page.flow))
    title = page.title or ""
    # tuple.__new__ skips a Python call for each of a large site's millions of links.
    links = list(map(tuple.__new__, repeat(Link), page.links))
    page.flow.clear()  # the parser's reference cycle would keep these until the next collection
    page.links.clear()

    def span(first_mark: int, last_mark: int) -> tuple[int, int]:
        start, end = offsets[first_mark], offsets[last_mark]
        while end > start and text[end - 1].isspace():
            end -= 1
        return start, end

    headings = [(level, *span(first, last)) for level, first, last in page.headings]
    headings = sorted((heading for heading in headings if heading[1] < heading[2]), key=lambda heading: heading[1])
    menus = _outermost([span(first, last) for first, last in page.navigation])
    unmarked = [] if menus else unmarked_menus(text, len(title) + 2 if title else 0, links, headings)
    return Extracted(
        "text/html",
        0,
        text,
        title,
        charset,
        headers=[("title", title), *page.headers] if title else page.headers,
        base=page.base or "",
        links=links,
        anchors=[(name, offsets[mark]) for name, mark in page.anchors.items() if name],
        headings=headings,
        navigation=menus or unmarked,
        linked=max(page.linked - sum(end - start for start, end in unmarked), 0),
        problem=SCRIPT_SHELL if _is_script_shell(page, text[len(title) :], links) else "",
    )


def _parse(markup: str) -> Page:
    """Nearly every page is parsed once, without its inert tags. The few that this could change are parsed again."""
    markup = _prepared(markup)
    title_end = _TITLE_END.search(markup, 0, 65536)
    body = title_end.end() if title_end else 0
    page = Page(markup[:body] + _INERT_TAG.sub("", markup[body:]))
    # To a browser a stray </p> or </br> separates words, but the parser drops it.
    if page.has_stray_end_tags and _SEPARATING_END_TAG.search(markup):
        return Page(_SEPARATING_END_TAG.sub(r"<br>\g<0>", markup))
    return Page(markup) if page.needs_every_tag else page


def _prepared(markup: str) -> str:
    """Settle what the parser would lose, or treat differently from one version to the next."""
    if "\r" in markup:
        markup = markup.replace("\r\n", "\n").replace("\r", "\n")
    if _XHTML.search(markup, 0, 1024) and "<![CDATA[" in markup:
        markup = _CDATA.sub(lambda section: section[1].replace("&", "&amp;").replace("<", "&lt;"), markup)
    return markup.replace("\0", "")


def _outermost(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    kept: list[tuple[int, int]] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start < end and (not kept or start >= kept[-1][1]):
            kept.append((start, end))
    return kept


def _is_script_shell(page: Page, body: str, links: list[Link]) -> bool:
    """Scripts, and nothing to read but a request to wait or to turn them on."""
    if not page.has_script or len(body) > 2000:
        return False
    body = one_line(body)
    for notice in page.noscript:
        body = body.replace(notice, "", 1)
    leads_on = any(link.tag in _CONTENT_ELSEWHERE and not any(link.text in n for n in page.noscript) for link in links)
    redirects = any(link.tag == "meta.content" for link in links)
    return bool(_PLACEHOLDER.fullmatch(body.strip())) and not leads_on and not redirects
