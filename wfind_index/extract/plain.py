"""Plain text, Markdown and source files: the file's own lines and characters, so that line numbers equal grep's."""

import re

from wfind_index.extract import sniff
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source, decode

_COLOUR = re.compile(r"\x1b\[[\d;:]*[mK]")  # in a log; its last letter would stick to the next word
_FRONT_MATTER = re.compile(r"---\n(.*?)\n(?:---|\.\.\.)$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"""^([A-Za-z][\w-]*):[ \t]+["']?(.*[^"'\s])""", re.MULTILINE)
_CODE = re.compile(
    r"^ {0,3}(```+(?=[^`\n]*$)|~~~+)(?s:.*?)(?:^ {0,3}\1|\Z)|(?<!`)(``?)[^`\n]{1,500}\2",
    re.MULTILINE,
)
_HEADING = re.compile(r"^(#{1,6})[ \t]+(\S.*)|(?:\A|(?<=\n\n))(\S.*)\n(?:(=)=+|--+)[ \t]*$", re.MULTILINE)
_LABEL = r"((?:[^\[\]]|\[[^\[\]]{0,500}\]){0,500}+)"
_DESTINATION = r"(?:<([^<>\n]{1,2000})>|((?:[^\s()]|\([^\s()]{0,200}\)){1,2000}+))"
_INLINE = re.compile(rf"""\[{_LABEL}\]\(\s*{_DESTINATION}(?:\s+["'][^\n]{{0,500}}?["'])?\s*\)""")
_DEFINITION = re.compile(rf"^ {{0,3}}\[([^\]^][^\]]{{0,500}})\]:[ \t]*{_DESTINATION}", re.MULTILINE)
_AUTOLINK = re.compile(r"(?<!\]\()<((?:https?|ftp|mailto):[^\s<>]{1,2000})>")
_HTML_LINK = re.compile(r"""<(a|img)\s[^<>]{0,500}?\b(href|src)=["']([^"'<>]+)""")


def read(source: Source) -> Extracted:
    charset, text = decode(source)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    plain = Extracted("text/plain", 0, text, charset=charset)
    return _markdown(plain) if sniff.is_markdown(text) else plain


def _markdown(plain: Extracted) -> Extracted:
    text = plain.text
    front = _FRONT_MATTER.match(text)
    headers = [(key.lower(), value) for key, value in _FIELD.findall(front[1])] if front else []
    body = front.end() if front and headers else 0
    # Code and front matter are masked, at the same length, so that nothing in them counts as markup.
    prose = "\n" * body + _CODE.sub(lambda code: "x" * len(code[0]), text[body:])
    headings = []
    for found in _HEADING.finditer(prose):
        level = len(found[1]) if found[1] else 1 if found[4] else 2
        start, end = found.span(2 if found[1] else 3)
        words = text[start:end].rstrip()
        unclosed = words.rstrip("#")
        headings.append((level, start, start + len(unclosed.rstrip() if unclosed.endswith(" ") else words)))
    title = dict(headers).get("title", "")
    if not title and headings:
        title = _without_links(text[headings[0][1] : headings[0][2]]).replace("`", "")
        headers.append(("title", title))
    links = list(dict.fromkeys(_links(text, prose)))
    return plain._replace(type="text/markdown", title=title, headers=headers, headings=headings, links=links)


def _without_links(label: str) -> str:
    return " ".join(_INLINE.sub(lambda found: found[1], label.replace("![", "[")).split())


def _links(text: str, prose: str) -> list[Link]:
    links = []
    for outer in _INLINE.finditer(prose):
        for found in (outer, *_INLINE.finditer(prose, *outer.span(1))):  # a badge is an image inside a link
            tag = "img.src" if prose[found.start() - 1 : found.start()] == "!" else "a.href"
            links.append(Link(found[2] or found[3], tag, _without_links(text[found.start(1) : found.end(1)])))
    links += [Link(found[2] or found[3], "a.href", found[1]) for found in _DEFINITION.finditer(prose)]
    links += [Link(url, "a.href", url) for url in _AUTOLINK.findall(prose)]
    return links + [Link(url, f"{tag}.{attribute}") for tag, attribute, url in _HTML_LINK.findall(prose)]
