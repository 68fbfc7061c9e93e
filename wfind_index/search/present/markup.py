"""The text that a reader sees in a file whose stored text is its source, such as Markdown.

A snippet needs a few lines, and the format's own reader would parse the whole file for them. So patterns stand in for
it. Of a match, only a group named `text...` (itself looked through again) or `code...` is kept; `gap` leaves a space.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from wfind_index.text.folding import LINE_HYPHEN

Piece = tuple[int, str]  # an offset in the text, and what is seen there

_BLOCK = 1000  # characters to each side, in which the rest of some markup is sought
_REST_OF_DATA = re.compile(r"[A-Za-z0-9+/]*")
_LINE_START = r"^[ \t]*+"
_TAGS = "a|b|br|code|dd|details|div|dl|dt|em|h[1-6]|hr|i|kbd|li|ol|p|pre|span|strong|sub|summary|sup|t[abdhr]\\w*|ul"

_DATA = r"(?P<data>(?:data:[\w/+.-]+;base64,)?(?<![A-Za-z0-9+/])(?=[^\s\d]{0,60}\d)[A-Za-z0-9+/]{120,}+=*)"
_STRESS = r"(?<![\w*])(?P<stress>\*{1,3}|__?|~~)(?=[^\s*])(?P<text_in>(?s:.){1,300}?)(?<=\S)(?P=stress)(?![\w*])"
_CODE_SPAN = r"(?P<ticks>`+)(?P<code>[^`](?s:.){0,500}?)(?P=ticks)(?!`)"
_MARKDOWN = (
    r"\A---\n(?s:.){0,5000}?\n---$",
    rf"{_LINE_START}(?P<fence>```+|~~~+)[^`\n]*\n(?P<code_block>(?s:.)*?)(?:{_LINE_START}(?P=fence)[ \t]*$|\Z)",
    rf"{_LINE_START}(?:> ?)*(?:```|~~~)[^`\n]*$",
    rf"{_LINE_START}(?:[-=*_:|+ \t]{{3,}}|\[[^\]\n^]+\]: \S.*|(?:import .* from ['\"]|export (?:const|default) ).*)$",
    rf"{_LINE_START}(?: *(?:>|#{{1,6}} |[-+*] (?:\[[ x]\] )?|\[!\w+\]|:::+\w*|(?:!!!|\?\?\?\+?) \w+))+",
    r" #+$|[ \t]*\\?\{(?:/\*|:)? ?[#.][^{}\n]*\}$|\{/\*(?s:.){0,2000}?\*/\}|<!--(?s:.)*?-->",
    _CODE_SPAN,
    r"\\(?P<code_escaped>[!-/:-@\[-`{-~])|<(?P<code_address>https?://[^\s<>]+)>",
    r"!?\[(?P<text_linked>(?:[^\[\]]|\[[^\[\]]*\]){0,400})\](?:\((?:[^()\n]|\([^()\n]*\))*+\)|\[[^\[\]\d\n]*\])",
    r"\[(?P<text_named>`[^`\n]+`)\]",
    rf"(?P<gap>\||<br ?/?>|</t[dh]>)|</[A-Za-z][\w.]*>|<(?:{_TAGS})>|(?<!\w)<[A-Z][a-z]\w+>$",
    r"<[A-Za-z][\w.]*(?:\s[^<>=]{0,200}=[^<>]*|\s*/)>",
    r"(?P<entity>&(?:[a-z]{2,8}|#\d{1,6});)",
    _STRESS,
)
_RESTRUCTURED = (
    rf"{_LINE_START}[-=~^\"'`*+#:._]{{3}}[-=~^\"'`*+#:._ ]*$",
    rf"{_LINE_START}\.\. (?:_|(?:code|image|figure|index|highlight|toctree)\S*::).*",
    rf"{_LINE_START}(?:\.\. (?:\|.*?\| )?[\w:-]+::|:[\w-]+:(?=\s)|[-+*] )|(?<=:):$|(?P<gap>(?<!\S)\|(?!\S))",
    r"``(?P<code>(?s:.){1,500}?)``(?!`)",
    r"(?::[\w:.-]+:)?`[~!]?(?P<code_role>[^`]{1,300}?)(?:\s+<[^<>`]+>)?`_{0,2}",
    r"(?<![\w*])(?P<stress>\*{1,2})(?=[^\s*])(?P<text_stressed>[^*]{1,300})(?<=\S)(?P=stress)(?![\w*])",
)
_ASCIIDOC = (
    r"^(?P<fence>-{4,}|\.{4,})\n(?P<code_block>(?s:.)*?)(?:^(?P=fence)$|\Z)",
    r"^(?:[-=*_+~^/]{2,}|\+|\|===|\[.*\]|//.*|:!?[\w-]+!?:.*|\w+::\S*\[.*\])$",
    rf"^(?:=+ |\.(?=\w))|{_LINE_START}[-*.]+ |(?:::+|;;)$|(?P<gap>\|)|\[\[[^\]\n]+\]\]",
    _CODE_SPAN,
    r"(?:https?|link|xref|image|mailto|footnote):[^\s\[]*\[(?P<text_linked>[^\]]{0,400})\]",
    r"<<(?:[^,<>]+, ?)?(?P<text_named>[^<>]+)>>",
    _STRESS,
)
# Nothing tells a notebook's prose from its code, so only what code never has.
_NOTEBOOK = (r"^#{2,6} |(?<!\w)!?\[(?P<text>[^\[\]]*)\]\([^()\s]*[/#:][^()\s]*\)", _CODE_SPAN)
_MARKUP = {
    "text/markdown": _MARKDOWN,
    "text/x-rst": _RESTRUCTURED,
    "text/asciidoc": _ASCIIDOC,
    "application/x-ipynb+json": _NOTEBOOK,
}
_FENCE_LINES = {"text/markdown": r"\n[ \t]*(?:```|~~~)[^`\n]*(?=\n)", "text/asciidoc": r"\n(?:-{4,}|\.{4,})(?=\n)"}


def seen(text: str, mime_type: str, start: int, end: int) -> Iterator[Piece]:
    """In order. Markup that an end of the stretch cuts through is still known as such."""
    first, last = start, end
    if mime_type in _MARKUP:
        first = _block_start(text, mime_type, start)
        last = (found.end() if (found := _REST_OF_DATA.match(text, end)) else end) + _BLOCK
    for at, piece in _pieces(text, _pattern(mime_type), first, last, end):
        if at + len(piece) > start and at < end:
            yield max(at, start), piece[max(start - at, 0) : end - at]


def label(text: str, mime_type: str, start: int, end: int) -> str:
    """A heading or a term, on one line. Nothing around it counts."""
    own = text[start:end]
    return " ".join("".join(piece for _, piece in _pieces(own, _pattern(mime_type), 0, len(own), len(own))).split())


@cache
def _pattern(mime_type: str) -> re.Pattern[str]:
    return re.compile("|".join([*_MARKUP.get(mime_type, ()), _DATA, f"[¶{LINE_HYPHEN}]"]), re.MULTILINE)


def _block_start(text: str, mime_type: str, at: int) -> int:
    """Of its paragraph, or of its code block, in which nothing is markup."""
    if mime_type in _FENCE_LINES:
        fences = [found.start() for found in re.finditer(_FENCE_LINES[mime_type], f"\n{text[: at + 100]}")]
        if (count := bisect_left(fences, at)) % 2:
            return fences[count - 1]
    return max(text.rfind("\n\n", 0, at) + 1, at - _BLOCK, 0)


def _pieces(text: str, pattern: re.Pattern[str], start: int, end: int, wanted: int) -> Iterator[Piece]:
    """As far as `wanted`."""
    for found in pattern.finditer(text, start, end):
        yield start, text[start : found.start()]
        if found.start() >= wanted:
            return
        start = found.end()
        for name, part in found.groupdict().items():
            if part is None:
                continue
            if name.startswith("text"):
                yield from _pieces(text, pattern, *found.span(name), wanted)
            elif name.startswith("code"):
                yield found.start(name), part
            elif name == "entity":
                from html import unescape

                yield found.start(), unescape(part)
            elif name in ("gap", "data"):
                yield found.start(), " " if name == "gap" else "…"
    yield start, text[start:end]
