"""The parser's view of a Markdown text, with the few additions that site generators make to the language."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import pyromark

from wfind_index.extract.markdown.containers import Unwrapped
from wfind_index.extract.text.offsets import character_offsets

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
)
# Only ": " opens a definition, not ":smile:". The parser gets a stand-in for any other colon that begins a line.
_NO_DEFINITION = re.compile(r"^( *):(?=\S(?!-*:? *\|))", re.MULTILINE)
_STAND_IN = "\ue03a"

HEADING_ID = re.compile(
    r"(?<!\s)\s*+(?:\\?\{(?::|/\*)?\s*(?:\.[\w-]+\s+)*(?:#([^\s{}]+)|\.[\w-]+)[^{}\n]*\}|\[#([^\W\d][\w-]*)\])$"
)
HTML_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<code>script|style)\b.*?(?:</(?P=code)>|\Z)"
    r"""|<(?P<closing>/?)(?P<name>[a-z][\w.-]*+)(?P<attributes>(?:[^<>"']|"[^"<]*"|'[^'<]*')*+)>""",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")


def attributes(tag: re.Match[str]) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag["attributes"] or "")
    return {name.lower(): unescape("".join(value)) for name, *value in found}


class Parsed:
    def __init__(self, text: str, body: int, is_mdx: bool) -> None:
        """`body` is where the front matter ends."""
        self.text = text
        self._unwrapped = Unwrapped(text, body, is_mdx)
        self.marks = self._unwrapped.marks
        self._data = _NO_DEFINITION.sub(rf"\1{_STAND_IN}", self._unwrapped.copy).encode(errors="replace")

    def events(self) -> Iterator[tuple[str, Any, int, int]]:
        """Kind ("Start", "End", "Text", ...), value, start and end."""
        offset, origin = character_offsets(self._data), self._unwrapped.origin
        for event, span in pyromark.events_with_range(self._data.decode(), options=_OPTIONS):
            kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
            if isinstance(value, str):
                value = value.replace(_STAND_IN, ":")
            yield kind, value, origin(offset(span["start"])), origin(offset(span["end"]))

    def link_definitions(self) -> dict[str, str]:
        if b"]:" not in self._data:
            return {}
        found = pyromark.reference_definitions(self._data.decode(), options=_OPTIONS)
        return {label: link["dest"] for label, link in found.items()}


def destination(link: dict[str, Any]) -> str:
    return ("mailto:" if link["link_type"] == "Email" else "") + str(link["dest_url"])
