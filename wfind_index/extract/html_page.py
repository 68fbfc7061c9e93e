"""Collecting a page's text, links and structure from the parser's events.

No tree is built, so no text is lost to deep nesting or after </html>. `start` and `end` run for every element, and
are the hottest code of a crawl.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from inspect import signature
from types import SimpleNamespace
from typing import Any

from lxml import etree

from wfind_index.extract.html_layout import BLOCK, CELL, LINE, MARK, one_line, preformatted
from wfind_index.extract.html_links import LINK_ATTRIBUTES, refresh_target, relation, targets

Attributes = Mapping[str, str]
Closer = Callable[[], object] | str | None  # what to do at an element's end, or the separator to add there

_BLOCKS = """address blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure form frame
    hgroup hr legend li menu ol p search summary table tbody tfoot thead tr ul""".split()  # noqa: SIM905
# Boxes within a line, and SVG's labels.
_BOXES = "audio button canvas desc embed img input meter object progress select text video".split()  # noqa: SIM905
_SEPARATORS = {
    **dict.fromkeys(_BLOCKS, BLOCK),
    **dict.fromkeys(_BOXES, " "),
    **dict.fromkeys(("td", "th"), CELL),
    **dict.fromkeys(("br", "option", "optgroup"), LINE),
}
_NAVIGATION_ROLES = frozenset(("navigation", "banner", "contentinfo", "search"))
_MAX_FALLBACK_DEPTH = 3
_START_SIGNATURE = signature(lambda tag, attributes: None)
_label = lru_cache(maxsize=4096)(one_line)  # a site's links repeat their text
_ANCHOR = "a"
# Separators like BLOCK and " ", which also tell what an element is inside.
_SECTION = BLOCK * 2
_SVG = "  "


class Page:
    def __init__(self, markup: str) -> None:
        self.flow = [""]  # the first piece is kept for the title
        self.marks = 0
        self.title: str | None = None
        self.base: str | None = None
        self.headers: list[tuple[str, str]] = []
        self.links: dict[tuple[str, str, str, str], None] = {}  # in order, without repeats
        self.linked = 0  # characters of link text outside menus, repeats included
        # These three hold numbers of marks, which the layout turns into offsets.
        self.anchors: dict[str, int] = {}
        self.headings: list[tuple[int, int, int]] = []
        self.navigation: list[tuple[int, int]] = []
        self.has_script = False
        self.has_stray_end_tags = False
        self.needs_every_tag = False  # tags are shown as text, or an inline element's end matters
        self.noscript: list[str] = []

        self._open: list[Closer] = []
        self._end_as: Callable[[Closer], None] = lambda closer: None
        self._link_alt = ""  # of the last image since a link opened
        self._fallback_depth = 0
        self._in_preformatted = False
        if markup:
            self._parse(markup)

    def _parse(self, markup: str) -> None:
        flow, links, anchors, opener_of = self.flow, self.links, self.anchors, _OPENERS.get
        open_elements = self._open
        block, anchor = BLOCK, _ANCHOR
        link: Attributes | None = None  # the open <a href>
        link_start = 0

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal link, link_start
            closer = opener_of(tag)
            if closer is None:
                pass
            elif closer is block:
                flow.append(block)
            elif closer is anchor:
                if "name" in attributes:
                    anchors.setdefault(attributes["name"], self._mark())
                if link:  # links do not nest
                    open_elements.append(anchor)
                    end(tag)
                if "href" in attributes:
                    link, link_start, self._link_alt = attributes, len(flow), ""
            else:
                closer = closer(self, tag, attributes)
            if attributes:
                if "id" in attributes:
                    anchors.setdefault(attributes["id"], self._mark())
                if "role" in attributes:
                    closer = self._with_role(attributes["role"], closer)
            open_elements.append(closer)

        def end(tag: str) -> None:
            nonlocal link
            closer = open_elements.pop()
            if closer is None:
                pass
            elif closer is block:
                flow.append(block)
            elif closer is anchor:
                if link:
                    text = _label("".join(flow[link_start:]))
                    self.linked += len(text)
                    text = text or _label(self._link_alt)
                    rel = relation(link) if "rel" in link or "rev" in link else ""
                    links[link["href"], "a.href", text, rel] = None
                    link = None
            elif isinstance(closer, str):
                flow.append(closer)
            else:
                closer()

        def end_as(closer: Closer) -> None:
            open_elements.append(closer)
            end("")

        start.__signature__ = _START_SIGNATURE  # type: ignore[attr-defined]  # lxml asks, and inspecting is slow
        outer_end_as, self._end_as = self._end_as, end_as
        depth = len(open_elements)
        target: Any = SimpleNamespace(start=start, end=end, data=flow.append, close=lambda: None)
        parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
        etree.fromstring(markup.encode(), parser)
        while len(open_elements) > depth:  # the page was cut short inside a tag
            end("")
        self._end_as = outer_end_as
        self.has_stray_end_tags = any(error.type_name == "ERR_TAG_NAME_MISMATCH" for error in parser.error_log)

    def _mark(self) -> int:
        self.flow.append(MARK)
        self.marks += 1
        return self.marks - 1

    def _take(self, start: int) -> str:
        """Remove the text since `start` from the flow. Its marks stay."""
        taken = "".join(self.flow[start:])
        self.flow[start:] = [MARK * taken.count(MARK)]
        return taken.replace(MARK, "")

    def _with_role(self, role: str, closer: Closer) -> Closer:
        roles = role.lower().split()
        if _NAVIGATION_ROLES.intersection(roles):
            self.needs_every_tag |= closer is None
            return partial(self._end_navigation, self._mark(), self.linked, closer)
        return _SECTION if closer is BLOCK and "main" in roles else closer

    def _end_navigation(self, start: int, linked: int, closer: Closer) -> None:
        self._end_as(closer)
        self.linked = linked
        self.navigation.append((start, self._mark()))

    def _add_links(self, tag: str, attributes: Attributes) -> None:
        for url, name in targets(tag, attributes):
            self.links[url, name, one_line(attributes.get("alt", "")), relation(attributes)] = None

    def _element(self, tag: str, attributes: Attributes) -> Closer:
        if attributes and tag in LINK_ATTRIBUTES:
            self._add_links(tag, attributes)
        if tag == "img":
            self._link_alt = attributes.get("alt") or self._link_alt
        separator = _SEPARATORS.get(tag, "")
        self.flow.append(separator)
        return " " if separator == LINE else separator or None  # two LINEs would make a blank line

    def _heading(self, tag: str, attributes: Attributes) -> Closer:
        self.flow.append(BLOCK)
        return partial(self._end_heading, int(tag[1]), self._mark())

    def _end_heading(self, level: int, start: int) -> None:
        self.flow.append(BLOCK)
        self.headings.append((level, start, self._mark()))

    def _section(self, tag: str, attributes: Attributes) -> Closer:
        self.flow.append(BLOCK)
        return _SECTION

    def _menu(self, tag: str, attributes: Attributes) -> Closer:
        """A header or footer is navigation only if it is the whole page's."""
        self.flow.append(BLOCK)
        if tag != "nav" and _SECTION in self._open:
            return BLOCK
        return partial(self._end_navigation, self._mark(), self.linked, BLOCK)

    def _svg(self, tag: str, attributes: Attributes) -> Closer:
        self.flow.append(" ")
        return _SVG

    def _preformatted(self, tag: str, attributes: Attributes) -> Closer:
        self._element(tag, attributes)
        self.flow.append(BLOCK)
        self.needs_every_tag |= tag not in ("pre", "listing")
        if self._in_preformatted:
            return BLOCK
        self._in_preformatted = True
        return partial(self._end_preformatted, len(self.flow))

    def _end_preformatted(self, start: int) -> None:
        self._in_preformatted = False
        self.flow[start:] = preformatted("".join(self.flow[start:])), BLOCK

    def _code(self, tag: str, attributes: Attributes) -> Closer:
        if tag == "script":
            self.has_script = self.has_script or "json" not in attributes.get("type", "")
            self._add_links(tag, attributes)
        return partial(self._take, len(self.flow))

    def _noscript(self, tag: str, attributes: Attributes) -> Closer:
        self.flow.append(BLOCK)
        return partial(self._end_noscript, len(self.flow))

    def _end_noscript(self, start: int) -> None:
        self.noscript.append(one_line("".join(self.flow[start:])))
        self.flow.append(BLOCK)

    def _fallback(self, tag: str, attributes: Attributes) -> Closer:
        """What stands in for a frame. Newer parsers hand it over as markup, unparsed."""
        self._element(tag, attributes)
        self.flow.append(BLOCK)
        return partial(self._end_fallback, len(self.flow))

    def _end_fallback(self, start: int) -> None:
        if self._fallback_depth < _MAX_FALLBACK_DEPTH and "<" in "".join(self.flow[start:]):
            self._fallback_depth += 1
            self._parse(self._take(start))
            self._fallback_depth -= 1
        self.flow.append(BLOCK)

    def _title(self, tag: str, attributes: Attributes) -> Closer:
        self.flow.append(BLOCK)
        if self.title is None and _SVG not in self._open:
            return partial(self._end_title, len(self.flow))
        return BLOCK

    def _end_title(self, start: int) -> None:
        self.title = one_line(self._take(start))
        self.flow[0] = self.title + BLOCK

    def _root(self, tag: str, attributes: Attributes) -> Closer:
        if language := attributes.get("lang") or attributes.get("xml:lang"):
            self.headers.append(("lang", language))
        return None

    def _base(self, tag: str, attributes: Attributes) -> Closer:
        if self.base is None:
            self.base = attributes.get("href")
        return self._element(tag, attributes)

    def _meta(self, tag: str, attributes: Attributes) -> Closer:
        if "content" in attributes:
            content = attributes["content"]
            for attribute in ("name", "property", "http-equiv"):
                if key := attributes.get(attribute, "").strip().lower():
                    self.headers.append((key, one_line(content)))
                    if key == "refresh" and attribute == "http-equiv" and (url := refresh_target(content)):
                        self.links[url, "meta.content", "", ""] = None
        return None


# What to do at an element's start: nothing for inline markup, a separator for a plain block, or a method.
_OPENERS: dict[str, Any] = {
    **dict.fromkeys(_SEPARATORS, Page._element),
    **dict.fromkeys(_BLOCKS, BLOCK),
    **dict.fromkeys(LINK_ATTRIBUTES, Page._element),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), Page._heading),
    **dict.fromkeys(("article", "aside", "main", "section"), Page._section),
    **dict.fromkeys(("nav", "header", "footer"), Page._menu),
    **dict.fromkeys(("pre", "listing", "plaintext", "textarea", "xmp"), Page._preformatted),
    **dict.fromkeys(("script", "style"), Page._code),
    **dict.fromkeys(("iframe", "noembed", "noframes"), Page._fallback),
    "a": _ANCHOR,
    "base": Page._base,
    "html": Page._root,
    "meta": Page._meta,
    "noscript": Page._noscript,
    "svg": Page._svg,
    "title": Page._title,
}
