"""Text that a reader does not see, or sees only as a control."""

import re
from functools import partial
from itertools import islice

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import roles
from wfind_index.extract.html.dom import ancestors, class_names, neighbour, siblings, stands_alone, words_of
from wfind_index.extract.html.elements import open_apart, open_region
from wfind_index.extract.html.layout import BLOCK, NEW_LINE
from wfind_index.extract.html.page import Closer, Page

_LINE_NUMBERS = re.compile(r"[\d\s:.|]*")
_COPY = re.compile(r"(?:\W*(?:copy|copied|content_copy)(?: code| page| link| snippet)?(?: to clipboard)?)+\W*", re.I)
_BLOCKS = frozenset(
    """article aside blockquote body details dialog div dl figure footer form h1 h2 h3 h4 h5 h6 header iframe noembed
    noscript ol p pre section table template ul""".split()  # noqa: SIM905
)
_CONTROLS = {
    "aria-controls": "", "onclick": "", "data-target": "", "data-bs-target": "", "href": "^='#'",
}  # fmt: skip
_SWITCHES = "summary, select, [onclick], [aria-expanded]"
_NAME = re.compile(r"[^\s#'\"(),;]+")
_FOLDED = re.compile(r"\btab|collaps|accordion|spoiler", re.IGNORECASE)
_DRAWN_SIGNS = ("/", "⁄", "+")  # of a fraction, which others see as a bar or a gap
_LONGEST_NOTICE = 300


def open_unseen(page: Page, node: LexborNode, _: object) -> Closer:
    """Its links and anchors still count."""
    if page.tree:
        page.tree.unseen += 1
    return partial(_end_unseen, page, len(page.flow), page.linked)


def _end_unseen(page: Page, start: int, linked: int) -> None:
    page.take(start)
    page.linked = linked
    if page.tree:
        page.tree.unseen -= 1


def open_never_shown(page: Page, node: LexborNode, aspect: str) -> Closer:
    """A block stays in the text, as a menu does. Anything less would change the line that it stands in."""
    if "open" in node.attrs or "shadowrootmode" in node.attrs:  # a dialog, a template
        return None
    if node.tag not in _BLOCKS or page.block is not BLOCK:
        return open_unseen(page, node, aspect)
    return open_region(page, node, roles.HIDDEN)


def open_hidden(page: Page, node: LexborNode, aspect: str) -> Closer:
    is_source = node.tag == "span" and node.css_first("math") is not None  # of a formula whose picture is shown
    return None if is_source or _can_be_opened(page, node) else open_never_shown(page, node, aspect)


def _can_be_opened(page: Page, node: LexborNode) -> bool:
    attributes = node.attributes
    if attributes.get("hidden") == "until-found" or attributes.get("role") in ("tabpanel", "region"):
        return True
    if node.tag not in _BLOCKS and node.tag not in ("dd", "tr", "tbody"):
        return False
    if _FOLDED.search((attributes.get("class") or "").replace("table", "")):
        return True
    before = [other for other in islice(siblings(node, backwards=True), 4) if other.is_element_node]
    if any(other.css_first(_SWITCHES) is not None for other in before[:2]):
        return True
    # Of several boxes of one class, as of tabs or slides, one is shown at a time.
    beside = (neighbour(node), *before[:1])
    if attributes.get("class") and any(class_names(other)[:1] == class_names(node)[:1] for other in beside):
        return True
    return bool(node.id) and node.id in _controlled(page, node)


def _controlled(page: Page, node: LexborNode) -> set[str]:
    """The names that the page's buttons and links speak of."""
    if page.controlled is None:
        page.controlled = {
            found
            for name, condition in _CONTROLS.items()
            for control in node.parser.css(f"[{name}{condition}]")
            for found in _NAME.findall(control.attrs.get(name) or "")
        }
    return page.controlled


def open_noscript(page: Page, node: LexborNode, aspect: str) -> Closer:
    """Some sites have all their content in one. Most only ask for scripts to be turned on."""
    page.noscript.append(text := words_of(node))
    is_notice = len(text) < _LONGEST_NOTICE and "script" in text.lower()
    return open_region(page, node, roles.HIDDEN) if is_notice else None


def open_spoken(page: Page, node: LexborNode, aspect: str) -> Closer:
    """It says in words what an icon shows, or else only guides those who listen."""
    if node.tag in ("th", "td", "dt"):  # without which the others would slip
        return None
    if node.tag == "span" and words_of(node) in _DRAWN_SIGNS:
        return None
    around = {outer.tag for outer in ancestors(node, 2)}
    if "button" in around or "figcaption" in around:
        return open_never_shown(page, node, aspect)
    in_control = "a" in around
    beside = [other for other in (neighbour(node), neighbour(node, backwards=True)) if other is not None]
    has_icon = any(other.tag in ("svg", "i", "img", "span") and not other.text().strip() for other in beside)
    is_label = node.tag == "span" and (stands_alone(node) or (has_icon and not in_control))
    if is_label and page.block is not NEW_LINE and not (in_control and page.outline.in_heading):
        return open_apart(page, node, aspect)
    return open_never_shown(page, node, aspect)


def open_control(page: Page, node: LexborNode, aspect: str) -> Closer:
    """In running text, "Copy" is the name of a button that the reader is told to press."""
    outer = node.parent
    in_sentence = outer is not None and outer.tag in ("p", "li", "td") and not stands_alone(node)
    if not in_sentence and (aspect is roles.COPY_BUTTON or _COPY.fullmatch(words_of(node)[:_LONGEST_NOTICE])):
        return open_unseen(page, node, aspect)
    return open_apart(page, node, aspect) if page.block is not NEW_LINE else None


def open_tooltip(page: Page, node: LexborNode, aspect: str) -> Closer:
    return open_unseen(page, node, aspect) if node.text().strip() == "ⓘ" else None


def open_line_number(page: Page, node: LexborNode, aspect: str) -> Closer:
    """The same classes also name gutters of a layout, and code that has line numbers."""
    return open_unseen(page, node, aspect) if _LINE_NUMBERS.fullmatch(node.text()) else None


def open_language(page: Page, node: LexborNode, aspect: str) -> Closer:
    return open_unseen(page, node, aspect) if node.next is not None and node.next.tag == "pre" else None
