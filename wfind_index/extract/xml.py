"""XML, SVG included: the text of its elements. Nothing outside the document is ever loaded."""

import re
from typing import Any

from lxml import etree

from wfind_index.extract import sniff
from wfind_index.extract.html.layout import BLOCK, lay_out, one_line
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source, decode

_SVG = "{http://www.w3.org/2000/svg}"
_SVG_CODE = (_SVG + "script", _SVG + "style")
_HREF = ("href", "{http://www.w3.org/1999/xlink}href")
_URL = re.compile(r"(?:https?|ftp)://\S+")
# Among running text an element is inline, unless the common vocabularies use its name for a break or an aside.
_BREAKS = frozenset(
    "br lb sbr break div p para simpara li item listitem dt dd td th entry title note footnote indexterm".split()  # noqa: SIM905
)


def read(source: Source) -> Extracted:
    kind = sniff.xml(source.data) or "application/xml"
    charset, markup = decode(source, markup=True)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(markup.lstrip().encode(), parser)
    except etree.XMLSyntaxError:
        # Recovering would drop text in silence, and the source holds every word.
        return Extracted(kind, 0, markup.replace("\r\n", "\n").replace("\r", "\n"), charset=charset)
    etree.strip_elements(root, *_SVG_CODE, with_tail=False)
    title = next((_text_of(element) for element in root.iter("{*}title")), "")
    return Extracted(
        kind,
        0,
        lay_out(_flow(root))[0],
        title,
        charset,
        headers=[("title", title)] if title else [],
        links=list(dict.fromkeys(link for element in root.iter("*") if (link := _link(element)))),
    )


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _text_of(element: Any) -> str:
    return one_line("".join(element.itertext()))


def _flow(root: Any) -> str:
    flow = []
    # For each open element: its separator, and whether its children stand in running text.
    open_elements = [("", False)]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            flow += [open_elements.pop()[0], element.tail or ""]
            continue
        inline = open_elements[-1][1] and _name(element) not in _BREAKS
        placed = element.get("x") or element.get("y") or element.get("dy")  # SVG starts a new line so
        separator = " " if placed else "" if inline else BLOCK
        running = (element.text or "").strip() or any((child.tail or "").strip() for child in element)
        open_elements.append((separator, bool(running)))
        flow += [separator, element.text or ""]
    return "".join(flow)


def _link(element: Any) -> Link | None:
    href = element.get(_HREF[0]) or element.get(_HREF[1])
    name = _name(element)
    if href and name == "image":
        return Link(href, "img.src")
    if href and (name == "a" or not element.tag.startswith(_SVG)):
        return Link(href, "a.href", _text_of(element), element.get("rel", ""))
    if name in ("link", "loc") and _URL.fullmatch(url := (element.text or "").strip()):  # RSS and sitemaps
        return Link(url, "a.href")
    return None
