"""Tabs and notes: which label a panel stands under, and which line is a note's title."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import classes, roles
from wfind_index.extract.html.dom import ancestors, class_names, first_content, neighbour, siblings, words_of
from wfind_index.extract.html.elements import open_block, open_box
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.page import Closer, Page
from wfind_index.extract.html.unseen import open_unseen
from wfind_index.structure import nodes

_REACH = 3  # levels between a row of tabs, or a panel, and the element that holds both
_MOST_SEARCHED = 400  # elements, for the panels of one row
_LONGEST_TITLE = 200
_TITLE_CLASS = re.compile(r"title|head(?:ing|er)|label", re.IGNORECASE)
_TITLE_TAGS = ("h3", "h4", "h5", "h6")


def open_tabs(page: Page, row: LexborNode, aspect: str) -> Closer:
    """The labels leave the row for their panels. A row whose panels are not on the page stays as it is."""
    tabs = next(filter(None, map(row.css, ("[role=tab]", "label", "a, button"))), [])
    targets = set(map(_controlled, tabs))
    only_filters = len(tabs) > len(targets) == 1 and "" not in targets  # all control the same panel
    if only_filters or not (pairs := _paired(tabs, _panels_after(row, len(tabs)))):
        return None
    for tab, panel in pairs:
        _label(panel, tab)
    return open_unseen(page, row, aspect)


def open_label(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """Tabs that need no script are each a radio button, its label, and the panel."""
    button, panel = neighbour(node, backwards=True), neighbour(node)
    is_tab = button is not None and button.attrs.get("type") == "radio" and button.id == attributes.get("for")
    if not (is_tab and panel is not None and panel.tag == "div" and "tab" in " ".join(class_names(panel))):
        return open_box(page, node, attributes)
    _label(panel, node)
    return open_unseen(page, node, roles.TABS)


def _label(panel: LexborNode, tab: LexborNode) -> None:
    panel.attrs[roles.READ_AS] = roles.TAB
    panel.attrs[roles.LABEL] = words_of(tab) or tab.attrs.get("aria-label") or tab.attrs.get("title") or ""


def _panels_after(row: LexborNode, count: int) -> list[LexborNode]:
    found: list[LexborNode] = []
    for element in islice(_elements_after(row), _MOST_SEARCHED):
        if len(found) == count or element.attrs.get("role") == "tablist":
            break
        if _is_panel(element) and roles.READ_AS not in element.attrs:
            found.append(element)
    return found


def _elements_after(row: LexborNode) -> Iterator[LexborNode]:
    for start in (row, *ancestors(row, _REACH)):
        if _is_panel(start):
            return
        for sibling in siblings(start):
            yield from _outside_panels(sibling, _REACH)


def _outside_panels(node: LexborNode, depth: int) -> Iterator[LexborNode]:
    if node.is_element_node:
        yield node
        for child in node.iter() if depth and not _is_panel(node) else ():
            yield from _outside_panels(child, depth - 1)


def _is_panel(element: LexborNode) -> bool:
    if element.attrs.get("role") == "tabpanel" or classes.TAB_PANELS.intersection(class_names(element)):
        return True
    return any(classes.TAB_PANEL_HOLDERS.intersection(class_names(outer)) for outer in ancestors(element, 1))


def _paired(tabs: list[LexborNode], panels: list[LexborNode]) -> list[tuple[LexborNode, LexborNode]]:
    """By their ids, or else by their order."""
    controlling = {_controlled(tab): tab for tab in tabs}
    named = {tab.id: tab for tab in tabs if tab.id}
    pairs = []
    for panel in panels:
        tab = named.get(panel.attrs.get("aria-labelledby") or "") or (controlling.get(panel.id) if panel.id else None)
        pairs += [] if tab is None else [(tab, panel)]
    if pairs:
        return pairs
    if len(panels) == 1 < len(tabs):  # a script makes the others
        tabs = [tab for tab in tabs if tab.attrs.get("aria-selected") == "true"]
    return list(zip(tabs, panels, strict=True)) if len(tabs) == len(panels) else []


def _controlled(tab: LexborNode) -> str:
    return tab.attrs.get("aria-controls") or (tab.attrs.get("href") or "").partition("#")[2]


def open_tab(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.flow.append(page.block)
    page.put(attributes.get(roles.LABEL) or "", nodes.Title(0, 0))
    return open_block(page, node, attributes)


def open_note(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """Its title is no heading, since a section would run on past the note's end."""
    if (title := _title_of(node)) is not None:
        title.attrs[roles.READ_AS] = roles.PANEL_TITLE
    return open_block(page, node, attributes)


def _title_of(note: LexborNode) -> LexborNode | None:
    node = first_content(note)
    for _ in range(10):
        if node is None or not node.is_element_node or node.tag in ("h1", "h2", "pre", "ul", "ol"):
            break
        if node.tag == "td" and node.attrs.get("class") == "icon":
            return node.css_first("div, i, img")
        if not (text := node.text().strip()):  # an icon
            node = neighbour(node)
        elif node.tag in _TITLE_TAGS or (node.tag != "span" and _TITLE_CLASS.search(node.attrs.get("class") or "")):
            return node if len(text) <= _LONGEST_TITLE else None
        else:
            node = first_content(node)
    return None


def open_panel_title(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    end = page.within(" ")
    if not node.text().strip():
        page.put(attributes.get("title") or attributes.get("alt") or "")
    page.add_links(node, attributes)
    return end
