"""The URLs in CSS. Only those that change are written anew; every other character stays."""

import re
from collections.abc import Callable, Iterator
from typing import Any

# Given a link as written, its tag and its rel: what to write instead, or None to leave it.
Relink = Callable[[str, str, str], str | None]

URL, IMPORT = "css.url", "css.import"  # in place of a tag

_MAY_LINK = re.compile(r"url\(|src\(|@import|image-set\(|\\", re.IGNORECASE)
_TAKE_STRINGS = frozenset({"url", "src", "image-set", "-webkit-image-set"})
_NAME_NO_FILE = frozenset({"namespace", "document", "-moz-document", "supports"})
_LINE_END = re.compile(r"\r\n|[\r\n\f]")
# The tokenizer tells where a token begins, but not where it ends.
_EXTENT = re.compile(r""" "(?:[^"\\]|\\.)*+"? | '(?:[^'\\]|\\.)*+'? | (?:[^)\\]|\\.)*+\)? """, re.VERBOSE | re.DOTALL)
_UNSAFE = re.compile(r"""[\x00-\x20"'()\\<>\x7f]""")


def rewrite_css(css: str, relink: Relink) -> str:
    if not _MAY_LINK.search(css):
        return css
    line_starts = [0, *(end.end() for end in _LINE_END.finditer(css))]
    changes = []
    for token, tag in _links(css):
        href = token.value.strip()
        if href and not href.startswith("#") and (new := relink(href, tag, "")) not in (None, href):
            changes.append((line_starts[token.source_line - 1] + token.source_column - 1, new or ""))
    pieces, done = [], 0
    for start, new in sorted(changes):
        escaped = _UNSAFE.sub(lambda found: f"\\{ord(found[0]):06x}", new)
        quote = css[start]
        pieces += [css[done:start], f"{quote}{escaped}{quote}" if quote in "\"'" else f"url({escaped})"]
        extent = _EXTENT.match(css, start)
        assert extent
        done = extent.end()
    return "".join(pieces) + css[done:]


def _links(css: str) -> Iterator[tuple[Any, str]]:
    import tinycss2

    # Each list of tokens, with the tag of the strings in it. No recursion, since blocks nest as deep as they like.
    lists: list[tuple[list[Any], str]] = [(tinycss2.parse_component_value_list(css, skip_comments=True), "")]
    while lists:
        tokens, string_tag = lists.pop()
        rule = ""
        for token in tokens:
            tag = IMPORT if rule == "import" else string_tag
            if token.type == "at-keyword":
                rule = token.lower_value
            elif token.type == "{} block":
                lists.append((token.content, ""))
                rule = ""
            elif token == ";":
                rule = ""
            elif rule in _NAME_NO_FILE:
                continue
            elif token.type == "url" or (token.type == "string" and tag):
                yield token, tag or URL
            elif token.type == "function":
                lists.append((token.arguments, (tag or URL) if token.lower_name in _TAKE_STRINGS else ""))
            elif token.type in ("() block", "[] block"):
                lists.append((token.content, ""))
