"""Telling the results on a site's own search page from its other links."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from lxml import etree

from wfind_index.fetch.policy import SCHEMES
from wfind_index.urls.normalize import host, resolve

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "dt")
_RESULT_CLASS = re.compile(r"(?:^|[\s_-]|search)(?:result|hit)(?:[_-]?item)?(?:\s|$)", re.IGNORECASE)
_FURNITURE_TAGS = ("nav", "header", "footer", "aside")
_FURNITURE = re.compile(
    r"(?:^|\s)(?:\S*footer|nav|navbar|navigation|menu|sidebar|breadcrumbs?|pager|pagination|banner|contentinfo)(?:\s|$)",
    re.IGNORECASE,
)
_NEXT = re.compile(r"\bnext|[_-]next", re.IGNORECASE)


class ResultPage(NamedTuple):
    links: list[str]
    next_page: str
    marked: bool  # the markup says which links are results


def parse_page(markup: str) -> Any:
    root = etree.fromstring(markup.encode() or b" ", etree.HTMLParser(encoding="utf-8", huge_tree=True))
    return etree.Element("html") if root is None else root


def carries(url: str, words: str) -> bool:
    """Whether one of the URL's parameters is the search, perhaps respelled as a title."""
    wanted = re.findall(r"[^\W_]+", words.casefold())
    values = (value.casefold() for _, value in parse_qsl(url.partition("?")[2]))
    return any(re.findall(r"[^\W_]+", value) == wanted for value in values)


def read_page(markup: str, url: str, words: str) -> ResultPage:
    root = parse_page(markup)
    base = next((resolve(url, element.get("href")) for element in root.iterfind(".//base[@href]")), None) or url
    targets = {
        link: target
        for link in root.iter("a", "link")
        if (target := resolve(base, link.get("href", ""))) and target.startswith(SCHEMES) and target != url
        if not link.get("href", "#").startswith("#")
    }
    controls = {link for link, target in targets.items() if _path(target) == _path(url) and carries(target, words)}
    next_page = next((targets[link] for link in targets if _leads_on(link, link in controls)), "")
    main = next(iter(root.xpath("//main | //*[@role='main']")), root)
    links = [link for link in main.iter("a") if link in targets]
    marked = _one_for_each(links, _result_around)
    if len(marked) == 1 and len(_result_around(marked[0]).xpath(".//li[.//a] | .//article")) > 1:
        marked = []  # the class is that of the whole list
    if marked:
        return ResultPage([targets[link] for link in marked], next_page, True)
    links = [link for link in links if link not in controls and targets[link] != next_page]
    links = [link for link in links if not _is_furniture(link, main)]
    chosen = (
        _one_for_each(links, lambda link: next(link.iterancestors(*_HEADINGS[1:]), None))
        or _one_for_each(links, lambda link: next(link.iterancestors("li", "article", "tr"), None))
        or [link for link in links if host(targets[link]) == host(url)]
    )
    return ResultPage([targets[link] for link in chosen], next_page, False)


def _path(url: str) -> str:
    return url.partition("?")[0]


def _leads_on(link: Any, is_control: bool) -> bool:
    if "next" in link.get("rel", "").lower().split():
        return True
    labels = (link.get("class", ""), link.get("aria-label", ""), link.getparent().get("class", ""), *link.itertext())
    return is_control and bool(_NEXT.search(" ".join(labels)))


def _result_around(link: Any) -> Any:
    inside_body = (element for element in (link, *link.iterancestors()) if element.tag not in ("body", "html"))
    return next((element for element in inside_body if _RESULT_CLASS.search(element.get("class", ""))), None)


def _one_for_each(links: Iterable[Any], item_of: Callable[[Any], Any]) -> list[Any]:
    """For each item, the link in its heading, or else its first link that has text."""
    items: dict[Any, list[Any]] = {}
    for link in links:
        if (item := item_of(link)) is not None:
            items.setdefault(item, []).append(link)
    return [min(some, key=_unlikeliness) for some in items.values()]


def _unlikeliness(link: Any) -> tuple[bool, bool]:
    heading = next(link.iterancestors(*_HEADINGS), next(link.iter(*_HEADINGS), None))
    return heading is None, not "".join(link.itertext()).strip()


def _is_furniture(link: Any, main: Any) -> bool:
    for element in link.iterancestors():
        if element is main or element.tag == "body":
            break
        own_header = element.tag == "header" and next(element.iterancestors("article"), None) is not None
        labels = " ".join(element.get(name, "") for name in ("class", "id", "role"))
        if (element.tag in _FURNITURE_TAGS and not own_header) or _FURNITURE.search(labels):
            return True
    return False
