"""What each kind of element does to a page. An opener is called at its start, and gives what to do at its end."""

from collections.abc import Callable
from functools import partial

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import roles
from wfind_index.extract.html.layout import BLOCK, BLOCK_IN_CELL, CELL, LINE, MARK, NEW_LINE, one_line
from wfind_index.extract.html.links import Attributes, refresh_target, relation
from wfind_index.extract.html.outline import may_define
from wfind_index.extract.html.page import DONE, Closer, Page
from wfind_index.extract.html.tables import OpenTable
from wfind_index.extract.layout.superscripts import CARET
from wfind_index.extract.layout.superscripts import separator as raised_separator
from wfind_index.structure import nodes

PERMALINK_SIGNS = frozenset(("¶", "#", "§", "🔗", "◆", "⚓", "⚓︎", "∞", "\u200b", "\uf0c1", "\ue157"))
_SPACED_TAGS = frozenset(("span", "a", "code", "b", "strong", "em", "small", "time", "kbd"))
_LOOK_BACK = 100  # pieces of the flow, most of which may be marks
_LONGEST_LABEL = 3000


def open_link(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if "name" in attributes and (name := attributes["name"]):
        page.anchor(name)
    if "href" not in attributes:
        return None
    page.link_alt = ""
    return partial(_end_link, page, node, attributes, len(page.flow))


def _end_link(page: Page, node: LexborNode, attributes: Attributes, start: int) -> None:
    flow, href = page.flow, attributes["href"] or ""
    text = one_line("".join(flow[start:]))
    if text in PERMALINK_SIGNS and "#" in href and page.block is not NEW_LINE:
        page.take(start)
        page.outline.permalinks.add(href.partition("#")[2])
    else:
        page.linked += len(text)
        after = node.next  # two links that touch, as in a menu, are two words
        if (
            after is not None
            and after.tag == "a"
            and (text[-1:] + after.text()[:1]).isalnum()
            and page.block is not NEW_LINE
        ):
            flow.append(" ")
    page.links[href, "a.href", text or one_line(page.link_alt), relation(attributes)] = None


def open_block(page: Page, node: LexborNode, attributes: Attributes) -> str:
    page.add_links(node, attributes)
    page.flow.append(page.block)
    return page.block


def open_box(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.add_links(node, attributes)
    page.link_alt = attributes.get("alt") or page.link_alt
    if page.block is NEW_LINE:
        return None
    page.flow.append(" ")
    return " "


def open_break(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.flow.append(" " if page.outline.in_heading else LINE)
    return None


def open_raised(page: Page, node: LexborNode, _: object) -> Closer:
    """An exponent or a footnote mark is a word of its own, and ^ tells that it is raised. 1st stays one word."""
    raised = node.text().strip()
    before = "".join(piece[-_LOOK_BACK:] for piece in page.flow[-_LOOK_BACK:]).replace(MARK, "")
    if before[-1:] > " " and before[-1] != CARET and (sign := raised_separator(before, raised, False, True)):
        page.put(sign, nodes.Sign(0, 0))
    after = node.next
    return raised_separator(raised, "" if after is None else after.text(), True, False)


def open_apart(page: Page, node: LexborNode, aspect: str) -> Closer:
    page.flow.append(" ")
    return " "


def open_spaced(page: Page, node: LexborNode, aspect: str) -> Closer:
    for child in list(node.iter()):
        if child.tag in _SPACED_TAGS:
            child.insert_before(" ")
            child.insert_after(" ")
    return None


def open_linked_heading(page: Page, node: LexborNode, aspect: str) -> Closer:
    link = node.next
    if link is not None and link.tag == "a" and (href := link.attrs.get("href") or "").startswith("#"):
        for name in filter(None, (link.id, href[1:])):
            page.anchor(name)
        page.outline.permalinks.add(href[1:])
    return None


def open_heading(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if not _is_label(page, node):
        return open_block(page, node, attributes)
    end = page.within(" ")
    return partial(_end_label, page, page.outline.start_heading(node, attributes, page.mark()), end)


def open_term(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    parent = node.parent
    if parent is None or not may_define(node, attributes, parent) or not _is_label(page, node):
        page.flow.append(page.block)
        return page.block
    end = page.within(" ")
    return partial(_end_label, page, page.outline.start_term(parent, page.mark()), end)


def _is_label(page: Page, node: LexborNode) -> bool:
    """A heading whose end tag is missing holds the rest of the page."""
    if page.outline.open_label is None and page.block is not NEW_LINE and len(node.text()) < _LONGEST_LABEL:
        return True
    page.only_lay_out()
    return False


def _end_label(page: Page, end_label: Callable[[int], None], end_block: Callable[[], None]) -> None:
    end_block()
    end_label(page.mark())


def open_description(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.flow.append(page.block)
    terms = page.outline.start_description(node)
    return partial(_end_description, page, terms) if terms else page.block


def _end_description(page: Page, terms: list[int]) -> None:
    page.flow.append(page.block)
    page.outline.end_description(terms, page.mark())


def open_table(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.tables.append(OpenTable(node, attributes))
    return partial(_end_table, page, open_block(page, node, attributes))


def _end_table(page: Page, separator: str) -> None:
    _end_row(page, page.tables.pop())
    page.flow.append(separator)


def open_row_group(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if page.tables:
        page.tables[-1].start_group()
    return None


def open_row(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    separator = open_block(page, node, attributes)
    if separator is not BLOCK or not page.tables or not page.tables[-1].holds_data(node):
        page.only_lay_out()
        return separator
    # A row stays one line, so that its columns can be counted, unless it has only one.
    has_one_cell = sum(child.is_element_node for child in node.iter()) == 1
    page.block = BLOCK_IN_CELL if has_one_cell else " "
    page.tables[-1].start_row(len(page.outline.terms))
    return partial(_end_row, page, page.tables[-1])


def _end_row(page: Page, table: OpenTable) -> None:
    if table.in_row:
        table.in_row, page.block = False, BLOCK
        page.flow.append(BLOCK)
        if len(page.outline.terms) > table.terms_before:
            page.outline.end_row(table.terms_before, page.mark())


def open_cell(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    table = page.tables[-1] if page.tables else None
    if table is None or not table.in_row or page.block is NEW_LINE:
        return open_block(page, node, attributes)
    if "background" in attributes:
        page.add_links(node, attributes)
    page.flow.append(CELL * table.place(attributes))
    return None


def open_grid_cell(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """A table that CSS makes of a run of cells has no rows in its markup."""
    if page.tables and page.tables[-1].in_row:
        page.flow.append(CELL)
    elif page.tables and page.block is BLOCK:
        page.flow.append(BLOCK)
        page.block = " "
        page.tables[-1].start_row(len(page.outline.terms))
        if page.tree:
            page.tree.start_row()
    else:
        return open_block(page, node, attributes)
    return None


def open_last_grid_cell(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    return open_grid_cell(page, node, attributes) or partial(_end_row, page, page.tables[-1])


def open_region(page: Page, node: LexborNode, aspect: str) -> Closer:
    page.sections += aspect is roles.MAIN
    return partial(_end_region, page, aspect, page.mark(), page.linked, node.tag or "")


def _end_region(page: Page, aspect: str, start: int, linked: int, tag: str) -> None:
    page.sections -= aspect is roles.MAIN
    page.regions.append((aspect, start, page.mark(), page.linked - linked, tag))


def open_landmark(page: Page, node: LexborNode, aspect: str) -> Closer:
    """A header, a footer or an aside is a menu only if it is the whole page's."""
    return open_region(page, node, roles.LIKELY_MENU if page.sections or node.tag == "aside" else roles.MENU)


def open_section(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.flow.append(page.block)
    page.sections += 1
    return partial(_end_section, page)


def _end_section(page: Page) -> None:
    page.flow.append(page.block)
    page.sections -= 1


def open_drawing(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.drawings += 1
    page.flow.append(" ")
    return partial(_end_drawing, page)


def _end_drawing(page: Page) -> None:
    page.drawings -= 1
    page.flow.append(" ")


def open_title(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if page.title is not None or page.drawings:
        return open_box(page, node, attributes)
    page.title = one_line(node.text())
    page.flow[0] = page.title + BLOCK
    return DONE


def open_root(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.add_links(node, attributes)
    if not page.language and (language := attributes.get("lang") or attributes.get("xml:lang")):
        page.language = language.strip()
        page.headers.append(("lang", language))
    if (direction := (attributes.get("dir") or "").lower()) in ("ltr", "rtl"):
        page.direction = direction
    return None


def open_base(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if page.base is None:
        page.base = attributes.get("href")
    page.add_links(node, attributes)
    return None


def open_meta(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if "content" in attributes:
        content = attributes["content"] or ""
        for attribute in ("name", "property", "http-equiv"):
            if attribute in attributes and (key := (attributes[attribute] or "").strip().lower()):
                page.headers.append((key, one_line(content)))
                if key == "refresh" and attribute == "http-equiv" and (url := refresh_target(content)):
                    page.links[url, "meta.content", "", ""] = None
    return None
