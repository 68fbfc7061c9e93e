"""The URLs in HTML, changed in place. A parser's output would differ from the page in much more than its links."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from wfind_index.extract.html.links import refresh_target
from wfind_index.language.linktags import LINK_ATTRIBUTES
from wfind_index.tools.mirror.css import Relink, rewrite_css

# These hold names, or URLs relative to something other than the page.
_NOT_FILES = frozenset({"archive", "classid", "code", "codebase", "for", "profile", "usemap"})
_LINKS = {tag: set(names) - _NOT_FILES for tag, names in LINK_ATTRIBUTES.items()}
_LINKS |= {tag: {"href", "xlink:href"} for tag in ("a", "use", "image", "feimage")}
_LINKS["link"].add("imagesrcset")
_LINKS["meta"] = set()

# The tokenizer of the HTML standard, as far as it decides where tags and attributes begin and end.
_S = r"\t\n\f\r "
_VALUE = rf""" "[^"]*+"? | '[^']*+'? | [^{_S}>]*+ """
_NAME = rf"[^{_S}/>][^{_S}/>=]*+"
_ATTRIBUTE = re.compile(rf"({_NAME}) (?: [{_S}]*+ = [{_S}]*+ ({_VALUE}) )?", re.VERBOSE)
_TOKEN = re.compile(
    rf"""<(?: ([a-zA-Z][^{_S}/>]*+) ( (?: [{_S}/]++ | {_NAME} (?: [{_S}]*+ = [{_S}]*+ (?:{_VALUE}) )?+ )*+ ) >?
            | !-- (?: -?> | .*? (?: --!?> | \Z ) )
            | [!?] [^>]*+ )""",
    re.VERBOSE | re.DOTALL,
)
_TEXT_ENDS = {
    tag: re.compile(rf"</{tag}[{_S}/>]|\Z", re.IGNORECASE) for tag in ("script", "style", "textarea", "title", "xmp")
}
_ENTITY = re.compile(r"&(?:#[xX][0-9a-fA-F]{1,8};?|#[0-9]{1,8};?|([a-zA-Z0-9]+)(;?)(?P<equals>=?))")
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(,|[^,]*)")
_BASE = re.compile("<base", re.IGNORECASE)
_NOT_ASCII = re.compile("[\x80-\ud7ff\ue000-\U0010ffff]")

Attributes = dict[str, re.Match[str]]
Change = tuple[int, int, str]


def base_href(markup: str) -> str | None:
    for tag, token, _ in _elements(markup) if _BASE.search(markup) else ():
        if tag == "base" and "href" in (attributes := _attributes(token)):
            return _value(attributes, "href")
    return None


def rewrite_html(markup: str, relink: Relink) -> str:
    """The links that `relink` gives no longer depend on <base>, so that loses its href."""
    changes: list[Change] = []
    for tag, token, text_end in _elements(markup):
        if tag in _LINKS or "style" in token[2].lower():
            changes += sorted(_changes(tag, _attributes(token), relink))
        if tag == "style":
            changes.append((token.end(), text_end, rewrite_css(markup[token.end() : text_end], relink)))
    pieces, done = [], 0
    for start, end, text in changes:
        pieces += [markup[done:start], text]
        done = end
    return "".join(pieces) + markup[done:]


def head_start(markup: str) -> int:
    """Where an element can go to be the first in the head."""
    place = 0
    for token in _TOKEN.finditer(markup):
        tag = (token[1] or "").lower()
        if tag not in ("", "html", "head") or markup[place : token.start()].strip():
            break
        place = token.end() + (not tag and not token[0].startswith("<!--"))
        if tag == "head":
            break
    return place


def _elements(markup: str) -> Iterator[tuple[str, re.Match[str], int]]:
    """Each start tag, with the end of the text that follows it if that text is not markup."""
    place = 0
    while token := _TOKEN.search(markup, place):
        place = token.end()
        if token[1]:
            tag = token[1].lower()
            # In XHTML and SVG <script/> is a whole element.
            if tag in _TEXT_ENDS and (end := _TEXT_ENDS[tag].search(markup, place)) and not token[2].endswith("/"):
                place = end.start()
            yield tag, token, place


def _attributes(token: re.Match[str]) -> Attributes:
    """Of two with one name, the first counts."""
    return {found[1].lower(): found for found in reversed(list(_ATTRIBUTE.finditer(token.string, *token.span(2))))}


def _changes(tag: str, attributes: Attributes, relink: Relink) -> Iterator[Change]:
    relinked = False
    for name, found in attributes.items():
        if name == "style":
            new: str | None = rewrite_css(_value(attributes, name), relink)
        elif tag == "meta" and name == "content" and _value(attributes, "http-equiv").strip().lower() == "refresh":
            new = _refresh(_value(attributes, name), relink)
        elif name not in _LINKS.get(tag, ()):
            continue
        elif tag == "base":
            yield *found.span(), ""
            continue
        else:
            rel = _value(attributes, "rel").lower()
            link_tag = f"{tag}.{name.removeprefix('xlink:')}"
            if name.endswith("srcset"):
                new = _srcset(_value(attributes, name), link_tag, relink)
            else:
                new = relink(_value(attributes, name), link_tag, rel)
            written = _value(attributes, name)
            relinked |= new not in (None, f"http:{written}", f"https:{written}")  # //host/x stays the same resource
        if new is not None and new != _value(attributes, name):
            yield _assignment(found, new)
    # A file: URL cannot pass the CORS check that these two ask for, and a rewritten stylesheet has another digest.
    for name in ("integrity", "crossorigin") if relinked else ():
        if name in attributes:
            yield *attributes[name].span(), ""


def _srcset(value: str, tag: str, relink: Relink) -> str | None:
    answers = {url: relink(url, tag, "") for url, _ in _CANDIDATE.findall(value)}
    if not any(answers.values()):
        return None
    return _CANDIDATE.sub(lambda found: (answers[found[1]] or found[1]) + found[2], value)


def _refresh(content: str, relink: Relink) -> str | None:
    href = refresh_target(content)
    if not href or (new := relink(href, "meta.content", "")) is None:
        return None
    before, _, after = content.rpartition(href)
    return before + new + after


def _value(attributes: Attributes, name: str) -> str:
    value = (attributes[name][2] or "") if name in attributes else ""
    if value.startswith(('"', "'")):
        value = value[1:].removesuffix(value[0])
    return _ENTITY.sub(_character, value) if "&" in value else value


def _character(entity: re.Match[str]) -> str:
    """Unlike in text, "&copy=1" in an attribute is no entity."""
    name, semicolon, equals = entity.groups()
    if name is None:
        return html.unescape(entity[0])
    known = name + semicolon in html5 and (semicolon or not equals)
    return html5[name + semicolon] + equals if known else entity[0]


def _assignment(attribute: re.Match[str], value: str) -> Change:
    written = attribute[2] or ""
    quote = "'" if written.startswith("'") else '"'
    value = value.replace("&", "&amp;").replace("<", "&lt;").replace(quote, f"&#{ord(quote)};")
    if "&" in written:  # it may have held characters that the page's charset lacks
        value = _NOT_ASCII.sub(lambda found: f"&#{ord(found[0])};", value)
    if attribute[2] is None:
        return attribute.end(), attribute.end(), f"={quote}{value}{quote}"
    return *attribute.span(2), f"{quote}{value}{quote}"
