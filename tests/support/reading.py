"""Short ways to read a generated document and look at the result."""

from wfind_index.extract.document import extract
from wfind_index.extract.source import Source


def read(content, path="", name=""):
    data = content.encode() if isinstance(content, str) else content
    return extract(Source(data, path=str(path), url=f"file:///{name}"))


def blocks(document):
    assert document.readable, document.problem
    return document.text.removesuffix("\n\n").split("\n\n")


def headings(document):
    return [(level, document.text[start:end]) for level, start, end in document.headings]


def links(document):
    return [(link.href, link.text) for link in document.links]
