"""HTML and XHTML."""

from lxml import etree

from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source, decode


def read(source: Source) -> Extracted:
    charset, markup = decode(source, markup=True)
    root = etree.fromstring(markup.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    links = [Link(a.get("href"), "a.href", "".join(a.itertext())) for a in root.iterfind(".//a[@href]")]
    etree.strip_elements(root, "script", "style", with_tail=False)
    return Extracted("text/html", 0, " ".join(root.itertext()), root.findtext(".//title") or "", charset, links=links)
