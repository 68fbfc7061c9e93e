"""What a page's stored links do not tell, read from its original bytes."""

import re
from functools import cached_property
from typing import Any

from wfind_index.extract.model import Link
from wfind_index.store.documents import Document
from wfind_index.tools.check.styles import decoded, links_in_css

FORM = "form.action"

_OTHER_METHOD = re.compile(rb"""method\s*+=\s*+(?!["']?get\b)""")


class Markup:
    """Few pages have anything to find, and a look at the bytes spares the rest a second parse."""

    def __init__(self, document: Document) -> None:
        self._document, self._data = document, document.original() or b""
        self._lowered = self._data.lower()
        self._wide = document.record.charset.startswith("utf-16")

    def links_in_styles(self) -> list[Link]:
        if not (self._wide or any(mark in self._lowered for mark in (b"url(", b"@import", b"image-set("))):
            return []
        return [link for style in self._select("//style/text() | //@style") for link in links_in_css(str(style))]

    @cached_property
    def posted_to(self) -> set[str]:
        """The actions of forms that send no GET, which a GET may therefore not reach or may set off."""
        if not (self._wide or _OTHER_METHOD.search(self._lowered)):
            return set()
        forms = self._select("//form[@action][@method]")
        return {form.get("action").strip() for form in forms if form.get("method").strip().lower() not in ("get", "")}

    def _select(self, path: str) -> Any:
        return [] if self._root is None else self._root.xpath(path)

    @cached_property
    def _root(self) -> Any:
        from lxml import etree

        text = decoded(self._document, self._data)
        return etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
