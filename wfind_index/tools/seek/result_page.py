"""Telling the results on a site's own search page from its other links."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import roles as html_roles
from wfind_index.extract.html import treatment
from wfind_index.extract.html.parsing import attribute, parse
from wfind_index.fetch.policy import SCHEMES
from wfind_index.urls.normalize import host, resolve

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "dt")
_RESULT_CLASS = re.compile(r"(?:^|[\s_-]|search)(?:result|hit)(?:[_-]?item)?(?:\s|$)", re.IGNORECASE)
_MENU_TAGS = ("nav", "header", "footer", "aside")
_NEXT = re.compile(r"\bnext|[_-]next", re.IGNORECASE)


class ResultPage(NamedTuple):
    links: list[str]
    next_page: str
    marked: bool  # the markup says which links are results


class _Link(NamedTuple):
    element: LexborNode
    target: str
    is_control: bool  # it repeats the search: another order, another page


def carries(url: str, words: str) -> bool:
    """Whether one of the URL's parameters is the search, perhaps respelled as a title."""
    wanted = re.findall(r"[^\W_]+", words.casefold())
    values = (value.casefold() for _, value in parse_qsl(url.partition("?")[2]))
    return any(re.findall(r"[^\W_]+", value) == wanted for value in values)


def read_page(markup: str, url: str, words: str) -> ResultPage:
    root = parse(markup)
    if root is None:
        return ResultPage([], "", False)
    base = next((resolve(url, attribute(element, "href")) for element in root.css("base[href]")), None) or url
    everywhere = [
        _Link(element, target, _path(target) == _path(url) and carries(target, words))
        for element in root.css("a[href], link[href]")
        if not (href := attribute(element, "href")).startswith("#")
        and (target := resolve(base, href))
        and target.startswith(SCHEMES)
        and target != url
    ]
    next_page = next((link.target for link in everywhere if _leads_on(link)), "")
    main = root.css_first("main, [role=main]") or root
    in_main = {element.mem_id for element in main.css("a")}
    links = [link for link in everywhere if link.element.mem_id in in_main]
    marked = _one_for_each(links, _result_around)
    if len(marked) == 1 and (result := _result_around(marked[0].element)) and len(result.css("li:has(a), article")) > 1:
        marked = []  # the class is that of the whole list
    if marked:
        return ResultPage([link.target for link in marked], next_page, True)
    links = [link for link in links if not (link.is_control or link.target == next_page or _is_in_menu(link, main))]
    chosen = (
        _one_for_each(links, lambda element: _closest(element, _HEADINGS[1:]))
        or _one_for_each(links, lambda element: _closest(element, ("li", "article", "tr")))
        or [link for link in links if host(link.target) == host(url)]
    )
    return ResultPage([link.target for link in chosen], next_page, False)


def _path(url: str) -> str:
    return url.partition("?")[0]


def _upwards(element: LexborNode | None) -> Iterator[LexborNode]:
    """An element and those around it, inside the body."""
    while element is not None and element.tag not in ("body", "html"):
        yield element
        element = element.parent


def _closest(element: LexborNode, tags: tuple[str, ...]) -> LexborNode | None:
    return next((around for around in _upwards(element) if around.tag in tags), None)


def _leads_on(link: _Link) -> bool:
    element = link.element
    if "next" in attribute(element, "rel").lower().split():
        return True
    classes = [attribute(one, "class") for one in (element, element.parent) if one]
    labels = " ".join([*classes, attribute(element, "aria-label"), element.text(separator=" ")])
    return link.is_control and bool(_NEXT.search(labels))


def _result_around(element: LexborNode) -> LexborNode | None:
    return next((around for around in _upwards(element) if _RESULT_CLASS.search(attribute(around, "class"))), None)


def _one_for_each(links: Iterable[_Link], item_of: Callable[[LexborNode], LexborNode | None]) -> list[_Link]:
    """For each item, the link in its heading, or else its first link that has text."""
    items: dict[int, list[_Link]] = {}
    for link in links:
        if item := item_of(link.element):
            items.setdefault(item.mem_id, []).append(link)
    return [min(some, key=_unlikeliness) for some in items.values()]


def _unlikeliness(link: _Link) -> tuple[bool, bool]:
    heading = _closest(link.element, _HEADINGS) or link.element.css_first(", ".join(_HEADINGS))
    return heading is None, not link.element.text().strip()


def _is_in_menu(link: _Link, main: LexborNode) -> bool:
    """By names alone. The crawl's own test also weighs the share of linked text, which is high in a list of results."""
    for element in _upwards(link.element.parent):
        if element.mem_id == main.mem_id:
            break
        tag = element.tag or ""
        _, named = treatment.by_names(tag, attribute(element, "class"), attribute(element, "role"), False)
        aspects = {*named, treatment.aspect_of_id(tag, attribute(element, "id"), attribute(element, "class"))}
        own_header = tag == "header" and _closest(element, ("article",))
        if (tag in _MENU_TAGS and not own_header) or aspects & {html_roles.MENU, html_roles.LIKELY_MENU}:
            return True
    return False
