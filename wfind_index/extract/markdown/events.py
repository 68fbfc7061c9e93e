"""The parser's view of a Markdown text, with the few additions that site generators make to the language."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import pyromark

from wfind_index.extract.offsets import character_offsets

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_DEFINITION_LIST
# MkDocs indents the body of a note or a tab, as a list does an item's. Only ": " opens a definition, not ":::tip".
_EXTENSION = re.compile(r"\n *(?:(?P<note>!!! (?=\w)|\?\?\?[ +] ?(?=\w)|=== (?=\"))|:(?=\S(?!-*:? *\|)))")

HEADING_ID = re.compile(r"\s*\\?\{(?::|/\*)?\s*(?:\.[\w-]+\s+)*(?:#([^\s{}]+)|\.[\w-]+)[^{}\n]*\}$")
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
    def __init__(self, text: str, body: int) -> None:
        """`body` is where the front matter ends."""
        self._body = body
        # Masks keep the length, so offsets in `masked` are offsets in the text.
        self.masked = text[:body] + _EXTENSION.sub(_mask, "\n" + text[body:])[1:]

    def events(self) -> Iterator[tuple[str, Any, int, int]]:
        """Kind ("Start", "End", "Text", ...), value, start and end."""
        data = self.masked[self._body :].encode(errors="replace")
        body = self._body
        offset = character_offsets(data)
        for event, span in pyromark.events_with_range(data.decode(), options=_OPTIONS):
            start, end = offset(span["start"]), offset(span["end"])
            if isinstance(event, str):
                yield event, None, start + body, end + body
            else:
                for kind, value in event.items():
                    yield kind, value, start + body, end + body

    def link_definitions(self) -> dict[str, str]:
        if "]:" not in self.masked:
            return {}
        source = self.masked[self._body :].encode(errors="replace").decode()
        return {label: link["dest"] for label, link in pyromark.reference_definitions(source, options=_OPTIONS).items()}


def _mask(found: re.Match[str]) -> str:
    note = found["note"]
    return found[0].removesuffix(note) + "+   ".ljust(len(note), "x") if note else found[0][:-1] + ";"


def destination(link: dict[str, Any]) -> str:
    return ("mailto:" if link["link_type"] == "Email" else "") + str(link["dest_url"])
