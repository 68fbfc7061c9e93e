"""EPUB: the chapters in reading order."""

import posixpath
from collections.abc import Iterator, Sequence
from urllib.parse import unquote, urlsplit

from wfind_index.extract.container import Container, Element, local_name, resolve, text_of
from wfind_index.extract.html import reader as html
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source, Unreadable
from wfind_index.structure.nodes import Hyperlink, Image, Node

_CHAPTER_TYPES = ("application/xhtml+xml", "text/html")

_Places = dict[str, dict[str, str]]  # by chapter and id, the anchor in the book; the id "" is a chapter's start


def read(source: Source) -> Extracted:
    container = Container(source.data)
    rootfile = container.xml("META-INF/container.xml").find(".//{*}rootfile")
    if rootfile is None:
        raise Unreadable("damaged: it names no package document")
    package_name = rootfile.get("full-path", "")
    package = container.xml(package_name)
    locked = _encrypted_parts(container)
    prose = Prose(source.structured)
    places: _Places = {}
    trees: list[tuple[str, Sequence[Node]]] = []
    for href in _chapters(package):
        part = resolve(package_name, href)
        if part in locked:
            raise Unreadable("encrypted: its chapters are locked by DRM")
        if part not in container:
            prose.problems.append(f"damaged: its part {part} is missing")
            continue
        chapter = html.read(Source(container.read(part), structured=source.structured))
        start = prose.mark()
        names = prose.embed(chapter)
        opening = prose.anchors.add(posixpath.basename(unquote(part)), prose.start_of(start))
        places[unquote(part)] = {**names, "": opening}
        trees.append((part, chapter.blocks))
        prose.language = prose.language or chapter.language
        prose.direction = prose.direction or chapter.direction
        # A relative link leads to another part of the book, which has no address of its own.
        prose.links += [link for link in chapter.links if _leaves_book(link.href)]
    for part, blocks in trees:
        _point_into_book(blocks, part, places)
    return prose.finish("application/epub+zip", _properties(package))


def _point_into_book(blocks: Sequence[Node], part: str, places: _Places) -> None:
    """A link to a chapter becomes a link to an anchor. The book's own images have no address."""
    waiting = list(blocks)
    while waiting:
        node = waiting.pop()
        waiting += node.children
        if isinstance(node, Hyperlink) and not _leaves_book(node.href):
            path, _, name = node.href.partition("#")
            anchors = places.get(unquote(resolve(part, path) if path else part), {})
            node.href = "#" + anchors.get(unquote(name), anchors.get("", ""))
        elif isinstance(node, Image) and not _leaves_book(node.source):
            node.source = ""


def _chapters(package: Element) -> list[str]:
    """The spine, then the pages that it leaves out, such as notes."""
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine = [items[key] for entry in package.iterfind("{*}spine/{*}itemref") if (key := entry.get("idref")) in items]
    pages = [item for item in spine if "ml" in item.get("media-type", "xml")]
    pages += [item for item in items.values() if item.get("media-type") in _CHAPTER_TYPES]
    return list(dict.fromkeys(item.get("href", "") for item in pages))


def _encrypted_parts(container: Container) -> set[str]:
    """Books without DRM list their obfuscated fonts here too."""
    listing = "META-INF/encryption.xml"
    if listing not in container:
        return set()
    return {resolve("", entry.get("URI", "")) for entry in container.xml(listing).iterfind(".//{*}CipherReference")}


def _leaves_book(href: str) -> bool:
    return bool(urlsplit(href.strip().partition("/")[0]).scheme)


def _properties(package: Element) -> Iterator[tuple[str, str]]:
    for entry in package.iterfind("{*}metadata//*"):
        if local_name(entry) == "meta":
            name = entry.get("name") or entry.get("property") or ""
            yield name.rpartition(":")[2], entry.get("content") or text_of(entry)
        elif not len(entry):
            yield local_name(entry), text_of(entry)
