"""The one walk over a page's nodes, and which opener each element gets. `walk` is the hottest code of a crawl."""

from collections.abc import Callable
from typing import Any

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import code, detours, elements, formulas, marks, panels, roles, styles, treatment, unseen
from wfind_index.extract.html.layout import BLOCK, NEW_LINE
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.page import DONE, Closer, Page
from wfind_index.extract.html.parsing import parse
from wfind_index.extract.html.treatment import REGIONS, TELLING
from wfind_index.language.linktags import LINK_ATTRIBUTES

Opener = Callable[[Page, LexborNode, Attributes], Closer]
Treatment = tuple[str, Any, tuple[str, ...]]  # the tag that an element is read as, what opens that, and its aspects

_TEXT = 2  # lexbor's number for a text node
_FIRST_CUSTOM_TAG = 256  # from here on, a tag's number holds only within its page
_LINK = "link"
# By a tag's number and then by class.
_IN_PROSE: dict[int, dict[str | None, Treatment]] = {}
_IN_CODE: dict[int, dict[str | None, Treatment]] = {}
_REMEMBERED_CLASSES = 4096

_BLOCKS = """address blockquote caption center dialog dir div fieldset figcaption figure form frame hgroup hr
    legend li menu p search summary ul""".split()  # noqa: SIM905
# Boxes within a line, and SVG's labels.
_BOXES = ("audio", "button", "canvas", "desc", "embed", "meter", "object", "progress", "select", "text", "video")
_MOST_SHEETS = 10
_MAX_EMBEDDING = 3  # markup within the text of markup


def walk(page: Page, markup: str) -> None:
    node = parse(markup)
    if node is not None:
        _do_what_scripts_would(node, markup)
    tree, links, flow = page.tree, page.links, page.flow
    # Methods of lists are called in place, which Python does faster than through a name bound to them.
    # What follows each open element, and its closer. One with several closers has None before all but the last.
    stack: list[tuple[LexborNode | None, Any]] = []
    tells_nothing = TELLING.isdisjoint
    closer: Any
    while True:
        while node is None:
            if not stack:
                return
            node, closer = stack.pop()
            if closer is None:
                pass
            elif type(closer) is str:
                flow.append(closer)
            else:
                closer()
        tag = node.tag_id
        if tag == _TEXT:
            flow.append(node.text_content)  # type: ignore[arg-type]
            node = node.next
            continue
        attributes, following, child = node.attributes, node.next, node.first_child
        classes = attributes["class"] if "class" in attributes else None  # noqa: SIM401
        try:
            kind, opener, aspects = (_IN_CODE if page.block is NEW_LINE else _IN_PROSE)[tag][classes]
        except KeyError:
            kind, opener, aspects = _learn_treatment(page, node, classes)
        if attributes and (classes is None or len(attributes) > 1) and not tells_nothing(attributes):
            kind, opener, aspects = _told_treatment(page, node, attributes, (kind, opener, aspects))
        if aspects:
            if roles.TRAILING in aspects and _moved_after_heading(node):
                node = node.next
                continue
            for aspect in aspects:
                stack.append((following, _ASPECTS[aspect](page, node, aspect)))
                following = None
            child = node.first_child  # an aspect may have put text before it
        if tree and (close := tree.open(kind, node, attributes, page.mark)):
            stack.append((following, close))
            following = None

        if opener is None:
            closer = None
        elif opener is BLOCK:
            flow.append(closer := page.block)
        elif opener is not _LINK:
            closer = opener(page, node, attributes)
            if closer is DONE:
                node = following
                continue
            if kind is roles.FORMULA:  # whose opener may have split its text
                child = node.first_child
        elif (
            # Most links are only a few words, and most of a large site's elements are such links.
            child is not None
            and (written := child.text_content)
            and child.next is None
            and "href" in attributes
            and not ("rel" in attributes or "rev" in attributes or "name" in attributes or tree or aspects)
            and (text := " ".join(written.split())) not in elements.PERMALINK_SIGNS
            and (following is None or following.tag_id != tag)
        ):
            flow.append(written)
            page.linked += len(text)
            links[attributes["href"] or "", "a.href", text, ""] = None
            node = following
            continue
        else:
            closer = elements.open_link(page, node, attributes)

        if child is not None and (written := child.text_content) is not None:
            flow.append(written)
            child = child.next
        if child is not None:
            stack.append((following, closer))
            node = child
            continue
        node = following
        if closer is None:
            pass
        elif type(closer) is str:
            flow.append(closer)
        else:
            closer()


def _told_treatment(page: Page, node: LexborNode, attributes: Attributes, usual: Treatment) -> Treatment:
    """For an element that has an id, or an attribute that may change how it is read."""
    name = attributes.get("id")
    if name and len(attributes) == 1 + ("class" in attributes):
        kind, opener, aspects = usual
    else:
        kind, opener, aspects = _treatment(
            node, *treatment.by_attributes(node.tag or "", attributes, page.block is NEW_LINE)
        )
    if name:
        page.anchor(name)
        if REGIONS.isdisjoint(aspects) and (
            region := treatment.aspect_of_id(kind, name, attributes.get("class") or "")
        ):
            aspects = (region, *aspects)
    return kind, opener, aspects


def _learn_treatment(page: Page, node: LexborNode, classes: str | None) -> Treatment:
    kind, aspects = treatment.by_names(node.tag or "", classes or "", "", page.block is NEW_LINE)
    found = _treatment(node, kind, aspects)
    if node.tag_id < _FIRST_CUSTOM_TAG and kind is not roles.CODE_BOX:  # which depends on what it holds
        known = (_IN_CODE if page.block is NEW_LINE else _IN_PROSE).setdefault(node.tag_id, {})
        if len(known) > _REMEMBERED_CLASSES:
            known.clear()
        known[classes] = found
    return found


def _treatment(node: LexborNode, kind: str, aspects: tuple[str, ...]) -> Treatment:
    if kind is roles.CODE_BOX and not code.is_code_box(node):
        kind = node.tag or ""
    return kind, _OPENERS.get(kind), aspects


def _do_what_scripts_would(root: LexborNode, markup: str) -> None:
    if "$" in markup and "$R" in markup:
        detours.move_streamed(root, markup)
    if "/cdn-cgi/l/email-protection#" in markup:
        detours.unmask_links(root)
    if "$" in markup or "\\" in markup:
        formulas.find_delimited(root)


def _open_script(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    kind = (attributes.get("type") or "").lower()
    if kind.startswith("math/"):
        return formulas.open_source(page, node, kind)
    page.has_script = page.has_script or "json" not in kind
    page.add_links(node, attributes)
    return DONE


def _open_style(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    page.sheets += 1
    if page.sheets <= _MOST_SHEETS:
        styles.apply_sheet(node)
    return DONE


def _open_embedded(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """A template, or what stands in for a frame. The parser hands these over as markup."""
    separator = elements.open_block(page, node, attributes)
    markup = (node.html or "").partition(">")[2] if node.tag == "template" else node.text()
    if page.embedding >= _MAX_EMBEDDING:
        return separator
    page.embedding += 1
    walk(page, markup)
    page.embedding -= 1
    page.flow.append(page.block)
    return DONE


def _moved_after_heading(node: LexborNode) -> bool:
    parent = node.parent
    last = parent.last_child if parent is not None else None
    if parent is None or last is None or last.tag not in _HEADINGS:
        return False
    parent.insert_child(node)  # a copy
    return True


_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ASPECTS: dict[str, Callable[[Page, LexborNode, str], Closer]] = {
    **dict.fromkeys((roles.MAIN, roles.CONTENT, roles.MENU, roles.LIKELY_MENU), elements.open_region),
    **dict.fromkeys((roles.APART, roles.TRAILING), elements.open_apart),
    roles.LANDMARK: elements.open_landmark,
    roles.RAISED: elements.open_raised,
    roles.SPACED: elements.open_spaced,
    roles.LINKED_HEADING: elements.open_linked_heading,
    roles.UNSEEN: unseen.open_unseen,
    roles.HIDDEN: unseen.open_hidden,
    roles.NEVER_SHOWN: unseen.open_never_shown,
    roles.WITHOUT_SCRIPTS: unseen.open_noscript,
    roles.SPOKEN: unseen.open_spoken,
    roles.CONTROL: panels.open_button,
    roles.COPY_BUTTON: unseen.open_control,
    roles.TOOLTIP: unseen.open_tooltip,
    roles.LINE_NUMBER: unseen.open_line_number,
    roles.LANGUAGE: unseen.open_language,
    roles.CODE_LINE: code.open_code_line,
    **dict.fromkeys((roles.REMOVED_LINE, roles.ADDED_LINE, roles.REMARK), code.open_signed_line),
    roles.OWN_LINES: code.open_own_lines,
    roles.STRUCK: marks.open_struck,
    roles.ICON: marks.open_icon,
    roles.TABS: panels.open_tabs,
}
# What to do at an element's start: nothing for inline markup, a separator for a plain block, or a function.
_OPENERS: dict[str, Opener | str] = {
    **dict.fromkeys(LINK_ATTRIBUTES, Page.add_links),
    **dict.fromkeys((*_BLOCKS, "dl", "nav", "header", "footer", "main", "aside"), BLOCK),
    **dict.fromkeys(("blockquote", "form", "frame", "noscript"), elements.open_block),
    **dict.fromkeys(_BOXES, elements.open_box),
    **dict.fromkeys(("br", "option", "optgroup"), elements.open_break),
    **dict.fromkeys(_HEADINGS, elements.open_heading),
    **dict.fromkeys(("dt", roles.SIGNATURE), elements.open_term),
    **dict.fromkeys(("article", "section"), elements.open_section),
    **dict.fromkeys(("pre", "listing", "plaintext", "textarea", "xmp", roles.CODE_BOX), code.open_preformatted),
    **dict.fromkeys(("mjx-container", roles.DRAWN_FORMULA), formulas.open_drawn),
    **dict.fromkeys(("iframe", "noembed", "noframes", "template"), _open_embedded),
    **dict.fromkeys(("html", "body"), elements.open_root),
    **dict.fromkeys(("thead", "tbody", "tfoot"), elements.open_row_group),
    **dict.fromkeys(("td", "th"), elements.open_cell),
    "a": _LINK,
    "base": elements.open_base,
    roles.CODE_LINES: code.open_code_lines,
    roles.PROTOTYPE: code.open_prototype,
    roles.FORMULA: formulas.open_named,
    roles.MASKED: detours.open_masked,
    roles.NOTE: panels.open_note,
    roles.PANEL_TITLE: panels.open_panel_title,
    roles.TAB: panels.open_labelled,
    roles.FOLD: panels.open_fold,
    roles.GRID_CELL: elements.open_grid_cell,
    roles.LAST_GRID_CELL: elements.open_last_grid_cell,
    "dd": elements.open_description,
    "details": panels.open_details,
    "img": marks.open_image,
    "input": marks.open_input,
    "label": panels.open_label,
    "math": formulas.open_math,
    "meta": elements.open_meta,
    "ol": marks.open_numbered,
    "script": _open_script,
    "style": _open_style,
    "svg": elements.open_drawing,
    "table": elements.open_table,
    "title": elements.open_title,
    "tr": elements.open_row,
}
