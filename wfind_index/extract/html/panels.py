"""Tabs, folds and notes: which label a panel stands under, and which line is a note's title."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import classes, roles
from wfind_index.extract.html.dom import ancestors, class_names, first_content, neighbour, siblings, words_of
from wfind_index.extract.html.elements import open_block, open_box
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.page import Closer, Page
from wfind_index.extract.html.treatment import REGIONS, by_names
from wfind_index.extract.html.unseen import open_control, open_unseen
from wfind_index.structure import nodes

_REACH = 3  # levels between a row of tabs, or a panel, and the element that holds both
_MOST_SEARCHED = 400  # elements, for the panels of one row
_LONGEST_TITLE = 200
_TITLE_CLASS = re.compile(r"title|head(?:ing|er)|label", re.IGNORECASE)
_PANELS = ",".join(("[role=tabpanel]", *(f".{name}" for name in classes.TAB_PANELS)))
_FOLD_CLASS = re.compile(r"collaps|accordion|disclosure|panel", re.IGNORECASE)
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_TITLE_TAGS = ("h3", "h4", "h5", "h6")


def open_tabs(page: Page, row: LexborNode, aspect: str) -> Closer:
    """The labels leave the row for their panels. A row whose panels are not on the page stays as it is."""
    if row.css_first(_PANELS) is not None:  # it is the box around a row and its panels
        return None
    tabs = next(filter(None, map(row.css, ("[role=tab]", "label", "a, button", "li"))), [])
    targets = set(map(_controlled, tabs))
    only_filters = len(tabs) > len(targets) == 1 and "" not in targets  # all control the same panel
    if only_filters or not (pairs := _paired(tabs, _panels_after(row, len(tabs)))):
        return None
    for tab, panel in pairs:
        if first_content(panel) is not None:  # else its label would stand over whatever comes next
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


def open_button(page: Page, node: LexborNode, aspect: str) -> Closer:
    """One that opens the box after it is that box's title, as a <summary> is. In a heading it stays the heading."""
    if "aria-expanded" in node.attrs and (panel := _opened_by(node)) is not None:
        if page.outline.in_heading:
            if panel.css_first(_HEADINGS) is None:
                panel.attrs[roles.READ_AS] = roles.FOLD
        elif first_content(panel) is not None and page.outline.open_label is None:
            _label(panel, node, roles.FOLD)
            return open_unseen(page, node, aspect)
    return open_control(page, node, aspect)


def _opened_by(button: LexborNode) -> LexborNode | None:
    """The box that follows it or what wraps it, if that says so and is no menu."""
    words = words_of(button)
    if not words or len(words) > _LONGEST_TITLE or button.attrs.get("aria-haspopup", "false") != "false":
        return None
    for outer in (button, *ancestors(button, _REACH)):
        if outer.tag not in _TITLE_TAGS and words_of(outer) != words:
            break
        if (panel := neighbour(outer)) is not None and panel.tag in ("div", "section"):
            names, role = panel.attrs.get("class") or "", panel.attrs.get("role") or ""
            says_so = panel.id == _controlled(button) or role == "region" or _FOLD_CLASS.search(names)
            is_plain = REGIONS.isdisjoint(by_names(panel.tag, names, role, False).aspects)
            return panel if says_so and is_plain else None
    return None


def _label(panel: LexborNode, tab: LexborNode, kind: str = roles.TAB) -> None:
    panel.attrs[roles.READ_AS] = kind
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


def open_fold(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if roles.LABEL in attributes:
        return open_labelled(page, node, attributes)
    page.flow.append(page.block)
    return partial(_end_fold, page, page.outline.heading_count - 1)


def open_details(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.flow.append(page.block)
    summary = None if "open" in attributes else first_content(node)
    if summary is None or summary.tag != "summary" or summary.css_first(_HEADINGS) is None:
        return page.block
    return partial(_end_fold, page, page.outline.heading_count)


def _end_fold(page: Page, heading: int) -> None:
    page.flow.append(page.block)
    page.outline.end_section(heading, page.mark())


def open_labelled(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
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
            if node.tag != "button" and (icon := node.css_first("svg[aria-label]:not([aria-hidden=true])")) is not None:
                return icon
            node = neighbour(node)
        elif node.tag in _TITLE_TAGS or (node.tag != "span" and _TITLE_CLASS.search(node.attrs.get("class") or "")):
            return node if len(text) <= _LONGEST_TITLE else None
        else:
            node = first_content(node)
    return None


def open_panel_title(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    end = page.within(" ")
    if not node.text().strip():
        page.put(attributes.get("aria-label") or attributes.get("title") or attributes.get("alt") or "")
    page.add_links(node, attributes)
    return end
