"""Cutting out the markup that changes nothing: a highlighter's spans, and the line breaks between blocks.

These are half of the nodes of documentation, and cutting them out in a few calls costs less than walking them.
"""

import re
from functools import lru_cache
from operator import mul

from wfind_index.extract.html_roles import kind_and_aspect

_BEFORE_BLOCK = re.compile(r'\n(?<!">\n)(?<!<div>\n)\s*+(?=</?(?:div|li|ul|d[dtl]|section|t[rd]|h\d)[ >])')
# An element with only text in it. After a bare "<" or "&" it stays, lest its text become a tag or an entity.
_LEAF = {
    tag: re.compile(rf'(<{tag}(?<![<&]<{tag})(?: class="[^"<>&]*+")?>)(?=\S)([^<]*+)(?<!&)(</{tag}>)')
    for tag in ("span", "code")
}
_CODE_IN_HEADING = re.compile(r"<h[1-6][^<]*+(?:<(?!/h|code)[^<]*+){0,20}+<code")
_TAG_IN_TITLE = re.compile("<title>[^<]*+<(?!/title)")


def without_idle_markup(markup: str, keep_code: bool) -> str:
    """<code> matters only to the tree, and in a heading."""
    if "textarea" in markup or "xmp>" in markup or _TAG_IN_TITLE.search(markup, 0, 4096):  # which show their markup
        return markup
    markup = _without_leaves(_BEFORE_BLOCK.sub("", markup), "span").replace("<wbr>", "")
    return markup if keep_code or _CODE_IN_HEADING.search(markup) else _without_leaves(markup, "code")


def _without_leaves(markup: str, tag: str) -> str:
    parts = _LEAF[tag].split(markup)  # what comes before, the start tag, the text, the end tag, ...
    stay = list(map(_has_meaning, parts[1::4]))
    parts[1::4], parts[3::4] = map(mul, parts[1::4], stay), map(mul, parts[3::4], stay)
    return "".join(parts)


@lru_cache(maxsize=4096)
def _has_meaning(start_tag: str) -> bool:
    tag, classes = start_tag[1:5], start_tag.partition('"')[2][:-2]
    return any(kind_and_aspect(tag, classes, "", in_code) != (tag, "") for in_code in (False, True))
