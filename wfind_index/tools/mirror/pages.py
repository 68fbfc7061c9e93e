"""A stored page or stylesheet as text that turns back into the very same bytes."""

import codecs
import re

from wfind_index.crawl.settings import charset_of
from wfind_index.extract.source import Source, decode
from wfind_index.store.records.documents import Document
from wfind_index.tools.mirror.css import Relink, rewrite_css
from wfind_index.tools.mirror.markup import base_href, head_start, rewrite_html

HTML, XHTML, CSS = "text/html", "application/xhtml+xml", "text/css"
REWRITTEN_TYPES = (HTML, XHTML, CSS)

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CSS_CHARSET = re.compile(r'@charset "([^"]*)";')
_XML_DECLARATION = re.compile(r"<\?xml\s[^>]*>")


def served_type(document: Document) -> str:
    """The type that a browser would go by."""
    sent = [value for name, value in document.http_headers if name.lower() == "content-type"]
    mime_type = sent[-1].partition(";")[0].strip().lower() if sent else ""
    vague = mime_type in ("", "text/plain", "application/octet-stream")
    path = document.url.partition("?")[0].lower()
    if path.endswith((".gz", ".svgz")) and mime_type in REWRITTEN_TYPES:
        return "application/gzip" if (document.original() or b"").startswith(b"\x1f\x8b") else mime_type
    if vague and path.endswith(".css"):
        return CSS
    # The type in the record is that of the unpacked content.
    return mime_type or ("" if path.endswith((".gz", ".bz2", ".xz", ".zst", ".z")) else document.record.type)


class Page:
    def __init__(self, document: Document, data: bytes) -> None:
        import webencodings

        self._type, self._data = served_type(document), data
        # The header's charset, if a browser would have obeyed it.
        self._sent = None if data.startswith(_BOMS) else webencodings.lookup(charset_of(document.http_headers))
        label = self._sent.name if self._sent else ""
        if self._type == CSS and not label and (declared := _CSS_CHARSET.match(data[:100].decode("latin-1"))):
            label = declared[1]
        self._charset = decode(Source(data, label), markup=self._type != CSS)[0]
        self._codec, self._errors, self.text = self._reversible_text()
        self.base = None if self._type == CSS else base_href(self.text)

    def _reversible_text(self) -> tuple[str, str, str]:
        errors = "surrogatepass" if self._charset.startswith("utf-16") else "surrogateescape"
        try:
            text = self._data.decode(self._charset, errors)
            if text.encode(self._charset, errors) == self._data:
                return self._charset, errors, text
        except (UnicodeError, LookupError):
            pass
        # Some charsets have two spellings of a character. Markup is ASCII, so the other bytes can stay undecoded.
        return "ascii", "surrogateescape", self._data.decode("ascii", "surrogateescape")

    def visit_links(self, relink: Relink) -> str:
        """The text, with the links that `relink` gives."""

        def decoded(href: str, tag: str, rel: str) -> str | None:
            if self._codec == "ascii" and not href.isascii():
                href = re.sub("[\udc80-\udcff][\x00-\x7f\udc80-\udcff]*", self._decoded, href)
            return relink(href, tag, rel)

        if self._type != CSS:
            return rewrite_html(self.text, decoded)
        bom = "\ufeff" * self.text.startswith("\ufeff")  # to the tokenizer it would be a letter
        return bom + rewrite_css(self.text[len(bom) :], decoded)

    def _decoded(self, undecoded: re.Match[str]) -> str:
        return decode(Source(undecoded[0].encode("ascii", "surrogateescape"), self._charset))[1]

    def rewritten(self, relink: Relink) -> bytes:
        return self._with_charset(self.visit_links(relink)).encode(self._codec, self._errors)

    def _with_charset(self, text: str) -> str:
        """A file has no HTTP header, so it must name its charset itself."""
        import webencodings
        from w3lib.encoding import html_body_declared_encoding

        if self._sent is None:
            return text
        name = self._sent.name
        if name.startswith("utf-16"):
            return "\ufeff" * (self._codec != "ascii") + text
        if self._type == CSS:
            declared = _CSS_CHARSET.match(text)
            if text.isascii() or (declared and webencodings.lookup(declared[1]) == self._sent):
                return text
            return f'@charset "{name}";{text[declared.end() if declared else 0 :]}'
        declared = _XML_DECLARATION.match(text)
        if self._type == XHTML:
            if html_body_declared_encoding(declared[0].encode(errors="replace") if declared else b"") == self._charset:
                return text
            return f'<?xml version="1.0" encoding="{name}"?>{text[declared.end() if declared else 0 :]}'
        if html_body_declared_encoding(self._data[:1024] + b" >") == self._charset:
            return text
        place = head_start(text)
        return f'{text[:place]}<meta charset="{name}">{text[place:]}'
