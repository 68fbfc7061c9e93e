"""Code, and other text that keeps its lines."""

from collections.abc import Callable
from functools import partial

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import classes, roles
from wfind_index.extract.html.dom import class_names
from wfind_index.extract.html.elements import open_block
from wfind_index.extract.html.layout import BLOCK, BLOCK_IN_CELL, LINE, MARK, NEW_LINE, preformatted
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.page import Closer, Page

_SIGNS = {roles.REMOVED_LINE: "- ", roles.ADDED_LINE: "+ ", roles.REMARK: "// "}
_PROSE = "pre, table, ul, ol, h1, h2, h3, h4, h5, h6"


def open_preformatted(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.add_links(node, attributes)
    if page.block is NEW_LINE:
        return page.within(NEW_LINE)
    if warning := _warning(node):
        page.warn(warning)
    end = page.within(NEW_LINE)
    return partial(_end_preformatted, page, len(page.flow), node.tag == "div", end)


def _end_preformatted(page: Page, start: int, only_lines: bool, end: Callable[[], None]) -> None:
    page.flow[start:] = [preformatted("".join(page.flow[start:]), only_lines)]
    if page.tables and page.tables[-1].in_row:  # code has its own lines, even in a cell
        page.flow[start] = f"{BLOCK_IN_CELL}{page.flow[start]}{BLOCK_IN_CELL}"
    end()


def _warning(code: LexborNode) -> str:
    inner = code.first_child
    if inner is None or inner.tag != "code":
        return ""
    names = (*class_names(code), *class_names(inner), *class_names(code.parent))
    return next(filter(None, map(classes.WARNINGS.get, names)), "")


def open_code_lines(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    if any(child.attributes.get("class") == "line" for child in node.iter()):
        return open_preformatted(page, node, attributes)
    page.only_lay_out()
    return open_block(page, node, attributes)


def is_code_box(node: LexborNode) -> bool:
    """A <code> of one line stands within a sentence, whatever its style."""
    return node.css_first(_PROSE) is None and (node.tag not in ("code", "samp") or "\n" in node.text().strip())


def open_code_line(page: Page, node: LexborNode, aspect: str) -> Closer:
    page.flow.append(NEW_LINE)
    return None


def open_signed_line(page: Page, node: LexborNode, aspect: str) -> Closer:
    """The sign joins the line's first text, since a box around that begins a line."""
    parts = (part for part in node.iter(include_text=True) if not classes.LINE_NUMBERS.intersection(class_names(part)))
    texts = (inner for part in parts for inner in _texts_in(part))
    if (first := next(texts, None)) is not None:
        first.insert_before(_SIGNS[aspect])
    page.flow.append(page.block)
    return None


def _texts_in(node: LexborNode) -> list[LexborNode]:
    return [node] if node.is_text_node else [inner for inner in node.traverse(include_text=True) if inner.is_text_node]


def open_prototype(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    return page.within(" ")


def open_own_lines(page: Page, node: LexborNode, aspect: str) -> Closer:
    return partial(_end_own_lines, page, len(page.flow)) if page.block is BLOCK else None


def _end_own_lines(page: Page, start: int) -> None:
    flow = "".join(page.flow[start:])
    lines = flow.strip(f"{MARK}{BLOCK}{LINE} \t\n")
    if "\n" in lines and BLOCK not in lines:  # between blocks, white space is only the layout of the source
        before, _, after = flow.partition(lines)
        page.flow[start:] = [before, preformatted(lines), after]
