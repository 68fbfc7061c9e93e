"""What a page's stored links do not tell, read from its original bytes."""

import re
from functools import cached_property

from wfind_index.extract.html.parsing import attribute, select
from wfind_index.extract.model import Link
from wfind_index.store.records.documents import Document
from wfind_index.tools.check.styles import decoded, links_in_css

FORM = "form.action"

_OTHER_METHOD = re.compile(rb"""method\s*+=\s*+(?!["']?get\b)""")


class Markup:
    """Few pages have anything to find, and a look at the bytes spares the rest a second parse."""

    def __init__(self, document: Document) -> None:
        self._document, self._data = document, document.original() or b""
        self._lowered = self._data.lower()
        self._wide = document.record.charset.startswith(("utf-16", "utf-32"))

    def links_in_styles(self) -> list[Link]:
        if not (self._wide or any(mark in self._lowered for mark in (b"url(", b"@import", b"image-set("))):
            return []
        styled = select(self._markup, "style, [style]")
        styles = (node.text() if node.tag == "style" else attribute(node, "style") for node in styled)
        return [link for style in styles for link in links_in_css(style)]

    @cached_property
    def posted_to(self) -> set[str]:
        """The actions of forms that send no GET, which a GET may therefore not reach or may set off."""
        if not (self._wide or _OTHER_METHOD.search(self._lowered)):
            return set()
        forms = select(self._markup, "form[action][method]")
        return {
            attribute(form, "action").strip()
            for form in forms
            if attribute(form, "method").strip().lower() not in ("get", "")
        }

    @cached_property
    def _markup(self) -> str:
        return decoded(self._document, self._data)
