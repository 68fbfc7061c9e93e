"""Marks that carry meaning: struck-out text, ticked boxes, icons with a label, and a list's own numbers."""

import re
from functools import partial

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import classes, roles
from wfind_index.extract.html.dom import ancestors, class_names, first_content, stands_alone
from wfind_index.extract.html.elements import open_box
from wfind_index.extract.html.layout import NEW_LINE, struck_out
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.page import Closer, Page
from wfind_index.extract.html.styles import look_of
from wfind_index.extract.html.unseen import open_unseen
from wfind_index.structure import nodes
from wfind_index.structure.notation import numeral, tick_text

_INTEGER = re.compile(r"\s*([-+]?\d{1,9})")
_CONTROLS = ("a", "button", "label", "summary")
_LONGEST_ICON_LABEL = 60
_LARGEST_ICON = 32  # pixels


def open_struck(page: Page, node: LexborNode, aspect: str) -> Closer:
    if page.struck:
        return None
    page.struck = True
    return partial(_end_struck, page, page.mark(), len(page.flow))


def _end_struck(page: Page, first_mark: int, start: int) -> None:
    page.struck = False
    page.flow[start:] = [struck_out("".join(page.flow[start:]))]
    if page.tree:
        page.tree.overlay(nodes.Struck(first_mark, page.mark()))


def open_input(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """Themes use a checkbox that has a class, and can be clicked, to open a menu without a script."""
    is_box = (attributes.get("type") or "").lower() == "checkbox"
    is_tick = is_box and ("disabled" in attributes or "task" in (attributes.get("class") or "task"))
    if is_tick or "aria-checked" in attributes:
        _put_tick(page, "checked" in attributes or attributes.get("aria-checked") == "true")
    return open_box(page, node, attributes)


def _put_tick(page: Page, checked: bool) -> None:
    page.flow.append(" ")
    page.put(tick_text(checked), nodes.Tick(0, 0, checked=checked))


def open_icon(page: Page, node: LexborNode, aspect: str) -> Closer:
    """Its label takes the place of a drawing or a font's glyph. An emoji, or other text, speaks for itself."""
    attributes = node.attributes
    is_glyph = "material-" in (attributes.get("class") or "") or not any(map(str.isprintable, node.text().strip()))
    if node.tag == "img" or not (is_glyph or (node.tag == "svg" and node.css_first("text") is None)):
        return None
    glyph = node if node.tag == "svg" or node.first_child is None else node.css_first("i, svg") or node
    label, names = _icon_label(node) or ("" if glyph is node else _icon_label(glyph)), class_names(glyph)
    said = "" if "true" in (attributes.get("aria-hidden"), glyph.attrs.get("aria-hidden")) else label
    sign = next(filter(None, map(classes.GLYPHS.get, names)), "")
    if sign and not said and any(outer.tag in ("td", "li", "p") for outer in ancestors(node, 3)):
        said = sign
    if said and _is_content(page, node, said):
        page.put(f" {said} ")
    elif ticks := [classes.TICKS[name] for name in names if name in classes.TICKS]:
        _put_tick(page, ticks[0])
    page.link_alt = label or page.link_alt
    return open_unseen(page, node, aspect) if node.tag != "svg" else partial(_end_drawn, page, len(page.flow))


def _icon_label(icon: LexborNode) -> str:
    title = icon.css_first("title") if icon.tag == "svg" else None
    return icon.attrs.get("aria-label") or icon.attrs.get("title") or ("" if title is None else title.text())


def _end_drawn(page: Page, start: int) -> None:
    if "".join(page.flow[start:]).strip(" \0"):
        page.take(start)
        page.flow.append(" ")


def open_image(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """A picture is an icon if it is small, is named as one, or is all that a cell holds."""
    closer = open_box(page, node, attributes)
    if (alt := (attributes.get("alt") or "").strip()) and _is_icon(node, attributes) and _is_content(page, node, alt):
        page.put(alt, nodes.Sign(0, 0))
    return closer


def _is_icon(image: LexborNode, attributes: Attributes) -> bool:
    size = _integer(attributes.get("width") or attributes.get("height"))
    if (size is not None and size <= _LARGEST_ICON) or re.search("icon|emoji", attributes.get("class") or ""):
        return True
    return image.parent is not None and image.parent.tag == "td" and stands_alone(image)


def _is_content(page: Page, icon: LexborNode, label: str) -> bool:
    """The icon of a link or a button only tells what a click does."""
    in_control = any(outer.tag in _CONTROLS or outer.attrs.get("role") == "button" for outer in ancestors(icon, 3))
    return not in_control and len(label) <= _LONGEST_ICON_LABEL and page.block is not NEW_LINE


def open_numbered(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """Items that are not simply counted from 1 have their labels in the text, where a sentence may refer to them."""
    items = [item for item in node.iter() if item.tag == "li"]
    style, step = _numbering(node, attributes), -1 if "reversed" in attributes else 1
    number = _integer(attributes.get("start"))
    number = number if number is not None else len(items) if step < 0 else 1
    labels = []
    for item in items:
        own = _integer(item.attrs.get("value"))
        number = number if own is None else own
        labels.append(f"{numeral(number, item.attrs.get('type') or style)}.")
        number += step
    if any(label != f"{place}." for place, label in enumerate(labels, 1)):
        for item, label in zip(items, labels, strict=True):
            _put_label(item, label)
    page.flow.append(page.block)
    return page.block


def _numbering(items: LexborNode, attributes: Attributes) -> str:
    named = next(filter(None, map(classes.LIST_STYLES.get, class_names(items))), "")
    return look_of(attributes.get("style") or "").numbering or attributes.get("type") or named or "1"


def _put_label(item: LexborNode, label: str) -> None:
    """On the item's first line."""
    item.attrs[roles.LABEL] = label
    first = first_content(item)
    while first is not None and first.tag == "p" and (inner := first_content(first)) is not None:
        first = inner
    if first is not None:
        first.insert_before(f"{label} ")


def _integer(value: str | None) -> int | None:
    found = _INTEGER.match(value or "")
    return int(found[1]) if found else None
