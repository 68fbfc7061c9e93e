"""What stands within a paragraph: styles, macros, references and attributes."""

import re
from collections.abc import Sequence

from wfind_index.extract.text.lines import Line, Words
from wfind_index.extract.text.page import SourcePage
from wfind_index.structure import nodes

_INLINE = re.compile(
    r"""\\(?P<escaped>[*_`+\#^~{<|\[])
    |(?:\[(?P<role>\.?[\w.-]{1,60})\])?(?P<double>\*\*|__|``|\#\#|\+\+\+?)(?P<within>.{1,2000}?)(?P=double)
    |(?:\[(?P<role1>\.?[\w.-]{1,60})\]|(?<![\w;:}]))(?P<single>[*_`\#+])(?P<inside>\S|\S.{0,2000}?\S)(?P=single)(?!\w)
    |(?P<script>[\^~])(?P<raised>[^\s^~]{1,200})(?P=script)
    |<<(?P<reference>[\w\#/.:-][^,<>]{0,200})(?:,\s*(?P<label>[^<>]{1,500}))?>>
    |\[\[(?P<anchor>[\w:.-]+)(?:,[^\]\n]{0,200})?\]\]
    |\b(?P<macro>link|xref|image|icon|mailto|footnote|kbd|btn|menu|pass|stem|latexmath|asciimath|https?|ftp)
        :(?P<target>[^\s\[\]]{0,2000})\[(?P<text>(?:[^\]\\]|\\.){0,2000})\]
    |(?P<condition>\b(?:ifn?def|ifeval|endif)::[^\s\[]{0,200}\[[^\n]{0,2000}\])
    |(?P<url>\bhttps?://[^\s\[\]<>]*[\w/=])
    |\{(?P<attribute>\w[\w-]*)\}(?:(?P<path>[^\s\[\]]{0,500})\[(?P<caption>[^\]]{1,500})\])?
    |(?P<hard_break>\ \+\n)""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"\{(\w[\w-]*)\}")
_STYLES: dict[str, type[nodes.Inline]] = {
    "*": nodes.Strong,
    "_": nodes.Emphasis,
    "#": nodes.Emphasis,
    "`": nodes.Code,
    "^": nodes.Superscript,
    "~": nodes.Subscript,
    "kbd": nodes.Code,
    "btn": nodes.Strong,
}
_BUILT_IN = {
    "nbsp": "\xa0", "sp": " ", "empty": "", "zwsp": "", "plus": "+", "asterisk": "*", "caret": "^", "tilde": "~",
    "vbar": "|", "startsb": "[", "endsb": "]", "backslash": "\\", "backtick": "`", "lt": "<", "gt": ">", "amp": "&",
    "cpp": "C++",
}  # fmt: skip
_LONGEST_VALUE = 2000  # of an attribute, which could else double with each line
_CODE_LITERAL = re.compile(r"\+(.+)\+", re.DOTALL)


class Inlines:
    def __init__(self, page: SourcePage) -> None:
        self.attributes = dict(_BUILT_IN)
        self._page = page

    def expanded(self, text: str) -> str:
        return _ATTRIBUTE.sub(lambda found: self.attributes.get(found[1], found[0]), text)[:_LONGEST_VALUE]

    def write(self, lines: Sequence[Line]) -> None:
        if lines:
            words = Words(lines)
            self._between(words, 0, len(words.text))

    def _between(self, words: Words, first: int, last: int) -> None:
        for found in _INLINE.finditer(words.text, first, last):
            self._page.show(words, first, found.start())
            self._markup(words, found)
            first = found.end()
        self._page.show(words, first, last)

    def _markup(self, words: Words, found: re.Match[str]) -> None:
        page, start = self._page, words.offset(found.start())
        if mark := found["double"] or found["single"] or found["script"]:
            self._styled(words, found, mark[0])
        elif found["macro"]:
            self._macro(words, found)
        elif found["reference"]:
            self._link(_cross_reference(found["reference"]), words, found, "label" if found["label"] else "reference")
        elif found["url"]:
            self._link(found["url"], words, found, "url")
        elif found["condition"]:
            page.styled(nodes.Code(0, 0), words, *found.span())
        elif found["anchor"]:
            page.name(found["anchor"], start)
        elif found["escaped"]:
            page.show(words, *found.span("escaped"))
        elif found["hard_break"]:
            page.say("\n")
        elif found["caption"] and "://" in self.attributes.get(found["attribute"], ""):
            self._link(self.attributes[found["attribute"]] + found["path"], words, found, "caption")
        elif found["attribute"] in self.attributes:
            page.say(self.attributes[found["attribute"]])
            page.show(words, found.end("attribute") + 1, found.end())
        else:
            page.show(words, *found.span())

    def _styled(self, words: Words, found: re.Match[str], mark: str) -> None:
        first, last = found.span(found.lastgroup or 0)
        if mark == "+":
            self._page.show(words, first, last)
        elif mark == "`":
            literal = _CODE_LITERAL.fullmatch(words.text, first, last)
            self._page.styled(nodes.Code(0, 0), words, *literal.span(1) if literal else (first, last))
        else:
            is_struck = "line-through" in (found["role"] or found["role1"] or "")
            with self._page.node((nodes.Struck if is_struck else _STYLES[mark])(0, 0), words.offset(first)):
                self._between(words, first, last)

    def _link(self, href: str, words: Words, found: re.Match[str], group: str) -> None:
        label = re.sub(r"\^\Z|,\s*\w+=.*", "", found[group])  # these say how it opens
        first = found.start(group)
        with self._page.link(self.expanded(href), label, words.offset(first)):
            if group in ("url", "target"):
                self._page.show(words, first, first + len(label))
            else:
                self._between(words, first, first + len(label))

    def _macro(self, words: Words, found: re.Match[str]) -> None:
        page, name, target, start = self._page, found["macro"], found["target"], words.offset(found.start())
        if name in ("stem", "latexmath", "asciimath"):
            page.put(nodes.Formula(0, 0, tex=found["text"].replace("\\]", "]")), start, words.offset(found.end()))
        elif name == "image":
            self.image(target, found["text"], start)
        elif name in _STYLES:
            page.styled(_STYLES[name](0, 0), words, *found.span("text"))
        elif name == "icon":
            titled = re.search(r'(?:title|alt)="?([^",]+)', found["text"])
            page.say(titled[1] if titled else f"[{target}]")
        elif name == "pass":
            page.show(words, *found.span("text"))
        elif name == "menu":
            page.show(words, *found.span("target"))
            page.say(" > ")
            page.show(words, *found.span("text"))
        elif name == "footnote":
            page.say(" (")
            self._between(words, *found.span("text"))
            page.say(")")
        else:
            href = {"link": target, "xref": _cross_reference(target)}.get(name, f"{name}:{target}")
            self._link(href, words, found, "text" if found["text"] else "target")

    def image(self, target: str, attributes: str, start: int) -> None:
        source, folder = self.expanded(target), self.attributes.get("imagesdir", "")
        alt = attributes.partition(",")[0].removeprefix("alt=").strip('" ')
        is_relative = folder and "://" not in source and not source.startswith("/")
        self._page.image(f"{folder.rstrip('/')}/{source}" if is_relative else source, "" if "=" in alt else alt, start)


def _cross_reference(target: str) -> str:
    return target if "#" in target or target.endswith(".adoc") else "#" + target
