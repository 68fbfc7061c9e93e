"""OpenSearch 1.1: a description document gives the template of the search."""

import re
from typing import Any
from urllib.parse import quote

from lxml import etree

from wfind_index.fetch.model import Request
from wfind_index.tools.seek.inquiry import Dialogue, EngineError, Inquiry, asking, text_in
from wfind_index.tools.seek.template import turn_pages
from wfind_index.urls.normalize import host, resolve

_NAMESPACE = "http://a9.com/-/spec/opensearch/1.1/"
_TYPES = ("application/atom+xml", "application/rss+xml", "text/html", "application/xhtml+xml")  # the best first
_PARAMETER = re.compile(r"\{(?:([^{}:]*):)?([^{}?]*)(\??)\}")
_LARGEST_PAGE = 50


def ask(address: str, inquiry: Inquiry) -> Dialogue:
    response = yield asking(address)
    description = _parse(text_in(response, markup=True))
    element = _best_url(description)
    template = _with_parameters(element)
    encodings = [(one.text or "").strip() for one in description.iterfind("{*}InputEncoding")]
    encoding = "UTF-8" if not encodings or "UTF-8" in map(str.upper, encodings) else encodings[0]
    try:
        terms = quote(inquiry.words, safe="", encoding=encoding, errors="surrogateescape")
        first_index, first_page = (int(element.get(name, "1")) for name in ("indexOffset", "pageOffset"))
    except (UnicodeError, LookupError):
        raise EngineError(f"the words cannot be written in {encoding}, the encoding that it takes") from None
    except ValueError:
        raise EngineError("the description's indexOffset or pageOffset is not a number") from None

    def request_for(page: int, offset: int) -> Request:
        known = {
            "searchTerms": terms, "count": inquiry.page_size(_LARGEST_PAGE), "startIndex": first_index + offset,
            "startPage": first_page + page, "language": "*", "inputEncoding": quote(encoding),
            "outputEncoding": "UTF-8",
        }  # fmt: skip
        if "{startIndex" in template and "{startPage?}" in template:
            del known["startPage"]  # given both, an engine may add them up
        url = resolve(response.url, _PARAMETER.sub(lambda found: _value(found, known, element), template))
        if not (url and url.startswith("http")):
            raise EngineError("the description's template is not an http or https URL")
        return Request(url, referrer=response.url, robots=host(url) != host(response.url))

    yield from turn_pages(request_for, inquiry, needs_total=True)


def _parse(markup: str) -> Any:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(markup.lstrip().encode(), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None or etree.QName(root).localname != "OpenSearchDescription":
        raise EngineError('it is not an OpenSearch description; a site names its own in <link rel="search">')
    return root


def _best_url(description: Any) -> Any:
    def kind(element: Any) -> str:
        return str(element.get("type", "")).partition(";")[0].strip().lower()

    def method(element: Any) -> str:
        return next((str(value) for name, value in element.items() if name.endswith("method")), "get").lower()

    offered = [
        element
        for element in description.iterfind("{*}Url[@template]")
        if kind(element) in _TYPES and "results" in (element.get("rel") or "results").split()
    ]
    usable = [element for element in offered if method(element) == "get"]
    if not usable:
        raise EngineError("it can be searched only by POST" if offered else "it offers no Atom, RSS or HTML results")
    return min(usable, key=lambda element: _TYPES.index(kind(element)))


def _with_parameters(element: Any) -> str:
    """Browsers' <Param> and the Parameter extension's elements add to the query string."""
    template: str = element.get("template")
    for child in element.iterchildren("{*}Param", "{*}Parameter"):
        pair = quote(child.get("name", ""), safe="") + "=" + quote(child.get("value", ""), safe="{}?:")
        template += "?&"["?" in _PARAMETER.sub("", template)] + pair
    return template


def _value(found: re.Match[str], known: dict[str, object], element: Any) -> str:
    prefix, name, optional = found.groups()
    is_standard = prefix is None or element.nsmap.get(prefix) == _NAMESPACE
    if is_standard and name in known and not (optional and name == "language"):
        return str(known[name])
    if not optional:
        raise EngineError(f"its template needs {found[0]}, for which there is no value")
    return ""
