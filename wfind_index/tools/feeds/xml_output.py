"""Writing RSS 2.0 and Atom. The same entries give the same bytes, so an unchanged file need not be replaced."""

import uuid
from email.utils import format_datetime

from lxml import etree

from wfind_index.tools.feeds.cleaning import headline
from wfind_index.tools.feeds.dates import iso_moment, moment
from wfind_index.tools.feeds.model import Entry, Feed
from wfind_index.urls.normalize import normalize

_ATOM = "http://www.w3.org/2005/Atom"
_EXTENSIONS = {
    "content": "http://purl.org/rss/1.0/modules/content/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "slash": "http://purl.org/rss/1.0/modules/slash/",
}


def rss(feed: Feed) -> bytes:
    root = etree.Element("rss", version="2.0", nsmap=_EXTENSIONS)
    channel = etree.SubElement(root, "channel")
    for name, text in (("title", feed.title), ("link", feed.url), ("description", feed.description or feed.title)):
        etree.SubElement(channel, name).text = text
    for entry in feed.entries:
        item = etree.SubElement(channel, "item")
        _add(item, "title", headline(entry))
        _add(item, "link", entry.url)
        _add(item, "guid", entry.id or _made_id(entry), isPermaLink="false")
        _add(item, "pubDate", "" if entry.date is None else format_datetime(moment(entry.date), usegmt=True))
        _add(item, "description", entry.summary)
        _add(item, "content:encoded", entry.content)
        _add(item, "dc:creator", entry.author)  # RSS's own author is an e-mail address
        for category in entry.category.split(", "):
            _add(item, "category", category)
        for one in entry.enclosures:
            kind = one.type or "application/octet-stream"
            etree.SubElement(item, "enclosure", url=one.url, length=str(one.size or 0), type=kind)
        _add_extensions(item, entry)
    return _serialized(root)


def atom(feed: Feed) -> bytes:
    root = etree.Element(f"{{{_ATOM}}}feed", nsmap={None: _ATOM, **_EXTENSIONS})  # type: ignore[dict-item]
    _child(root, "title").text = feed.title
    _add(root, "subtitle", feed.description)
    _add(root, "id", _iri(feed.id or feed.url or feed.title, ""))
    _add(root, "updated", iso_moment(max(map(_updated, feed.entries), default=0)))
    _add(_child(root, "author"), "name", feed.title or "unknown")  # stands for the entries that name none
    if feed.url:
        _child(root, "link", href=feed.url)
    for entry in feed.entries:
        item = _child(root, "entry")
        _child(item, "title").text = headline(entry)
        _add(item, "id", _iri(entry.id, entry.url) if entry.id else _made_id(entry))
        if entry.url:
            _child(item, "link", href=entry.url)
        _add(item, "published", iso_moment(entry.date))
        _add(item, "updated", iso_moment(_updated(entry)))
        if entry.author:
            _add(_child(item, "author"), "name", entry.author)
        _add(item, "summary", entry.summary, type="html")
        if entry.content or not entry.url:  # an entry must have either
            _child(item, "content", type="html").text = entry.content or entry.summary
        for category in filter(None, entry.category.split(", ")):
            _child(item, "category", term=category)
        for one in entry.enclosures:
            known = {"type": one.type, "length": str(one.size or "")}
            _child(item, "link", rel="enclosure", href=one.url, **{key: known[key] for key in known if known[key]})
        _add_extensions(item, entry)
    return _serialized(root)


def _add_extensions(item: etree._Element, entry: Entry) -> None:
    _add(item, "slash:comments", entry.comments)
    _add(item, "dc:coverage", entry.location)


def _updated(entry: Entry) -> float:
    return entry.updated or entry.date or 0


def _made_id(entry: Entry) -> str:
    return _uuid(f"{entry.url} {headline(entry)} {iso_moment(entry.date)}")


def _iri(name: str, context: str) -> str:
    """Atom's ids are absolute. Others, such as "1", are unique only within their own feed."""
    return name if " " not in name and normalize(name) else _uuid(f"{context} {name}")


def _uuid(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, name).urn


def _child(parent: etree._Element, name: str, /, **attributes: str) -> etree._Element:
    prefix, _, local = name.rpartition(":")
    namespace = _EXTENSIONS[prefix] if prefix else etree.QName(parent).namespace
    return etree.SubElement(parent, f"{{{namespace}}}{local}" if namespace else local, attributes)


def _add(parent: etree._Element, name: str, text: str, /, **attributes: str) -> None:
    if text:
        _child(parent, name, **attributes).text = text


def _serialized(root: etree._Element) -> bytes:
    etree.cleanup_namespaces(root)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)
