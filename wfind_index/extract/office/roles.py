"""What the names of styles and fonts say about text, in Word and in LibreOffice alike."""

import re

from wfind_index.structure import nodes

ListItem = tuple[int, int | None, str]  # its depth from 0; unless it has a bullet, its number and how that is written

_ROLES: dict[type[nodes.Node], re.Pattern[str]] = {
    nodes.CodeBlock: re.compile(r".*\b(?:code|preformatted|verbatim|source text|macro text)\b.*|codeblock|sourcecode"),
    nodes.Quote: re.compile(r"(?:intense |block ?)?quote|quotations?|block text"),
    nodes.Caption: re.compile(r"(?:image |table |figure ?)?caption"),
    nodes.Term: re.compile(r"definition term(?: tight)?|list heading"),
    nodes.Description: re.compile(r"definition(?: definition)?(?: tight)?|list contents"),
}
_FIXED_WIDTH = re.compile(r"courier|consolas|menlo|monaco|lucida console|\bmono\b|\bcode\b", re.IGNORECASE)


def role_of(style_name: str) -> type[nodes.Node] | None:
    name = style_name.lower().replace("_20_", " ").replace("_", " ")
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(name)), None)


def is_fixed_width(font: str) -> bool:
    return bool(_FIXED_WIDTH.search(font))
