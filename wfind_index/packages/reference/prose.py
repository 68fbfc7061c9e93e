"""A docstring or a comment as HTML.

They are written in Markdown, reStructuredText, Google's style or JSDoc, often mixed and seldom valid. So the few marks
that Markdown would misread are rewritten, line by line, and all else stays as it was written.
"""

import re
from collections.abc import Iterator
from html import escape
from textwrap import dedent

import pyromark

# Markdown would drop a <tag>, a backslash, the underscores of __init__, a "[label]: line" and the words of a picture.
_STAND_INS = {"<": "\ue000", "\\": "\ue001", "__": "\ue002", "]:": "\ue003", "![": "\ue004"}
_RESTORED = {ord(stand_in): escape(mark) for mark, stand_in in _STAND_INS.items()}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r":[\w:]+:`([^`<]+?)\s+<[^`>]*>`", r"\1"),  # Sphinx's :ref:`text <target>`
        (r":[\w:]+:`[~!]?(?:_[a-z]+\.|\.)?([^`]+)`", r"`\1`"),
        (r"\[(`[^`]+`)\]\[[\w.]*\]", r"\1"),  # mkdocstrings's [`text`][target]
        (r"\{@link\w* +([^{}]+)\}", r"\1"),
    )
]
_FENCE = re.compile(r"\s*(```+|~~~+)[^`~]*$")
_FIELD = re.compile(r":(\w[^:`]*):(?!\S)(.*)|(@\w+)(.*)")
_DIRECTIVE = re.compile(r"\.\. +([\w:-]+)::(.*)|(?:!!!|\?\?\?\+?) +(\w+)(.*)")
_CODE_DIRECTIVES = ("code", "code-block", "sourcecode", "doctest", "testcode", "math")
_LABEL = re.compile(r"[A-Z][\w ]{1,24}:")  # Google's "Args:"
_ITEM = re.compile(r"\*{0,2}[\w.]+(?: \(.*\))? ?:(?:\s|$)")
_UNDERLINE = re.compile(r"([-=~^])\1{2,}")
_COLUMNS = re.compile(r"[^\s|].*?[^\s.:] {3,}\S")
_HEADING = re.compile(r"<(/?)h\d>")


def as_html(doc: str) -> str:
    text = "\n".join(_blocks(doc.expandtabs(4).split("\n")))
    for mark, stand_in in _STAND_INS.items():
        text = text.replace(mark, stand_in)
    html = pyromark.html(text, options=pyromark.Options.ENABLE_TABLES).translate(_RESTORED)
    # Its headings must not end the section that it stands in.
    return _HEADING.sub(lambda tag: "</strong></p>" if tag[1] else "<p><strong>", html)


def _blocks(lines: list[str], items: bool = False) -> Iterator[str]:
    """With `items`, a line such as "name: text" begins a list's item."""
    at = 0
    while at < len(lines):
        line, end = lines[at], _end_of_indented(lines, at)
        under, bare = _dedented(lines[at + 1 : end]), line.strip()
        if fence := _FENCE.match(line):
            closing = (one for one in range(at + 1, len(lines)) if lines[one].strip().startswith(fence[1]))
            end = next(closing, len(lines)) + 1
            yield from (*_dedented(lines[at : end - 1]), fence[1])
        elif bare.startswith(">>>"):
            end = _end_of_paragraph(lines, at)
            yield from _fenced(_dedented(lines[at:end]))
        elif bare.startswith("@example") and not any(map(_FENCE.match, lines[at : _next_tag(lines, at)])):
            end = _next_tag(lines, at)
            yield from ("", "@example", *_fenced([bare.removeprefix("@example"), *lines[at + 1 : end]]))
        elif directive := _DIRECTIVE.match(bare):
            kind, argument = filter(lambda part: part is not None, directive.groups())
            is_code = kind in _CODE_DIRECTIVES
            yield from _fenced(under) if is_code else ("", f"**{kind}:**{_inline(argument)}", *_blocks(under), "")
        elif bare.endswith("::") and under and not _FIELD.match(bare):
            yield from (_inline(line.rstrip()[:-1]), *_fenced(under))
        elif named := _FIELD.match(bare):
            name, text = filter(lambda part: part is not None, named.groups())
            yield from _item(f"{name}{':' if bare[0] == ':' else ''}{text}", under)
        elif items and _ITEM.match(line):
            yield from _item(line, under)
        elif _LABEL.fullmatch(bare) and under and lines[at + 1].strip():
            yield from ("", f"**{bare}**", "", *_blocks(under, items=True), "")
        elif _UNDERLINE.fullmatch(bare):
            end, items = at + 1, True  # NumPy's style
            yield "---"
        elif _COLUMNS.match(line) and not (at and lines[at - 1].strip()):  # laid out by hand, like code
            end = _end_of_paragraph(lines, at)
            yield from _fenced(lines[at:end])
        else:
            end = at + 1
            yield _inline(line)
        at = end


def _end_of_indented(lines: list[str], at: int) -> int:
    """Where the lines end that are indented further than this one."""
    indent, end = _indent(lines[at]), at + 1
    for number in range(at + 1, len(lines) if lines[at].strip() else 0):
        if lines[number].strip():
            if _indent(lines[number]) <= indent:
                break
            end = number + 1
    return end


def _end_of_paragraph(lines: list[str], at: int) -> int:
    return next((one for one in range(at, len(lines)) if not lines[one].strip()), len(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _next_tag(lines: list[str], at: int) -> int:
    return next((one for one in range(at + 1, len(lines)) if re.match(r"@[a-z]+(?:\s|$)", lines[one])), len(lines))


def _dedented(lines: list[str]) -> list[str]:
    return dedent("\n".join(lines)).split("\n") if lines else []


def _fenced(lines: list[str]) -> list[str]:
    return ["", "`````", "\n".join(lines).strip("\n"), "`````", ""]


def _item(first: str, rest: list[str]) -> Iterator[str]:
    lines = "\n".join(_blocks(["\u200b" + first, *rest])).replace("\u200b", "", 1).split("\n")
    yield f"- {lines[0]}"
    yield from (f"  {line}" for line in lines[1:])


def _inline(line: str) -> str:
    for pattern, replacement in _REWRITES if "`" in line or "{@" in line else ():
        line = pattern.sub(replacement, line)
    return line
