"""The little of CSS that changes what a page says: in a `style` attribute, and in the page's own <style>."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

_DECLARATION = re.compile(r"(?<![\w-])([a-z-]++)\s*+:\s*+([^;!]*)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_BRACES = re.compile(r"([{}])")
_CLASS = re.compile(r"\.([\w-]+)")
_ONE_CLASS = re.compile(r"(?:[a-z]+)?\.([A-Za-z_][\w-]*)", re.ASCII)
_MONOSPACE = re.compile(r"mono|courier|consolas|menlo|monaco")
_NUMBERING = {
    "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "lower-roman": "i",
    "upper-roman": "I",
}  # fmt: skip
_LONGEST_RULE = 1000  # characters, which are copied to each element
_MOST_RULES = 20  # each costs a search of the page


class Look(NamedTuple):
    hidden: bool = False
    own_lines: bool = False
    code: bool = False
    struck: bool = False
    unselectable: bool = False
    numbering: str = ""  # as the `type` of an <ol>


@lru_cache(maxsize=1024)
def look_of(style: str) -> Look:
    values = {name: value.strip() for name, value in _DECLARATION.findall(style.lower())}

    def said(*names: str) -> str:
        return " ".join(values[name] for name in names if name in values)

    spacing = said("white-space")
    own_lines = spacing in ("pre", "pre-wrap", "pre-line", "break-spaces")
    return Look(
        hidden=said("display") == "none" or said("visibility") == "hidden",
        own_lines=own_lines,
        code=own_lines and (spacing == "pre" or bool(_MONOSPACE.search(said("font-family", "font")))),
        struck="line-through" in said("text-decoration", "text-decoration-line"),
        unselectable="none" in said("user-select", "-webkit-user-select"),
        numbering=next(filter(None, map(_NUMBERING.get, said("list-style-type", "list-style").split())), ""),
    )


def apply_sheet(sheet: LexborNode) -> None:
    """Copy what its rules say into the `style` of the elements that they select."""
    if sheet.attributes.get("media") not in (None, "", "all", "screen") or _is_for_noscript(sheet):
        return
    for selector, declarations in _telling_rules(sheet.text()):
        for element in sheet.parser.css(selector):
            element.attrs["style"] = f"{declarations};{element.attrs.get('style') or ''}"


def _is_for_noscript(sheet: LexborNode) -> bool:
    return sheet.parent is not None and sheet.parent.tag == "noscript"


@lru_cache(maxsize=32)
def _telling_rules(sheet: str) -> list[tuple[str, str]]:
    """Only rules for a single class count. What one hides, no other may speak of: that would show it in some state."""
    pieces = _BRACES.split(_COMMENT.sub("", sheet))
    rules, depth = [], 0
    mentions: Counter[str] = Counter()
    for before, brace, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        depth = depth + 1 if brace == "{" else max(depth - 1, 0)
        if brace == "{":
            mentions.update(_CLASS.findall(before))
            if depth == 1 and "." in before and len(after) <= _LONGEST_RULE and any(look := look_of(after)):
                rules += [(one, after, look) for one in map(_ONE_CLASS.fullmatch, re.split(r"\s*,\s*", before.strip()))]
    kept = [(one[0], body) for one, body, look in rules if one and not (look.hidden and mentions[one[1]] > 1)]
    return list(dict.fromkeys(kept))[:_MOST_RULES]
