"""What stands within a paragraph: styles, roles, references and substitutions."""

import re
from collections.abc import Sequence

from wfind_index.extract.text.lines import Line, Words
from wfind_index.extract.text.page import SourcePage
from wfind_index.structure import nodes

_INLINE = re.compile(
    r"""\\(?P<escaped>.)
    |(?<![^\s\-:/'"<(\[{\u2010-\u201f\u3000-\u303f\uff00-\uff0f])(?:
        ``(?P<literal>\S.{0,2000}?)(?<!\s)``
        |\*\*(?P<strong>[^\s*].{0,2000}?)(?<![\s\\])\*\*
        |\*(?P<emphasis>[^\s*'")\]].{0,2000}?)(?<![\s\\])\*
        |(?::(?P<role>[\w.+-]{1,40}(?::[\w.+-]{1,40}){0,3}):|(?P<target>_))?`(?P<quoted>[^\s`][^`]{0,2000})`(?P<refers>__?)?
        |\|(?P<substitution>[^\s|][^|\n]{0,100})\|_{0,2}
        |\[(?P<note>\d+|\#[\w-]*|\*|[A-Za-z][\w.-]*)\]_
        |(?P<url>https?://[^\s<>]*[\w/=])
        |(?P<word>[^\W_]++(?:[-._+][^\W_]++){0,8})__?
    )(?![^\s\-.,:;!?\\/'")\]}>\u2010-\u2026\u3000-\u303f\uff00-\uff1f])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:\W|$)")
_MAY_LINK = re.compile(r"_(?!\w)|://|\||:ref:|_`")
_LABELLED = re.compile(r"(.*?)\s*(?<![^\s])<([^<>]+)>\Z", re.DOTALL)
_TARGET = re.compile(r"^[ \t]*\.\. _`?([^\n`]+?)`?:(?:[ \t]+|\n[ \t]+(?=\w+://))(\S+)[ \t]*$", re.MULTILINE)
_ANONYMOUS = re.compile(r"^[ \t]*(?:\.\. __:|__)\s+(\S+)[ \t]*$", re.MULTILINE)
_SUBSTITUTION = re.compile(
    r"^[ \t]*\.\. \|([^|\n]+)\|[ \t]+(replace|image|unicode)::\s+(.+)((?:\n[ \t]+[^\s.].*)*)", re.MULTILINE
)
_OPTION = re.compile(r":(alt|target):[ \t]*(.*)")
_CODE_POINT = re.compile(r"(?:U\+|0x|\\u|&#x)([0-9a-f]{2,5})", re.IGNORECASE)
_STYLES: dict[str, type[nodes.Inline]] = {
    **dict.fromkeys(("strong", "command", "program", "guilabel", "menuselection"), nodes.Strong),
    **dict.fromkeys(("emphasis", "", "dfn", "title", "term", "doc", "ref", "abbr"), nodes.Emphasis),
    **dict.fromkeys(("sup", "superscript"), nodes.Superscript),
    **dict.fromkeys(("sub", "subscript"), nodes.Subscript),
    **dict.fromkeys(("del", "strike"), nodes.Struck),
}  # any other role names something in a program
# In other roles, a <target> or a leading ~ or ! says how to refer to something.
_VERBATIM = ("code", "literal", "samp", "file", "kbd", "regexp", "command", "strong", "emphasis", "sub", "sup")
_NUMBERED = {"pep": "PEP ", "rfc": "RFC ", "cve": "CVE-"}


def identifier(name: str) -> str:
    """The anchor that Docutils makes of a title or a label, but for names that it would leave empty."""
    words = re.sub(r"[\W_]+", "-", name.lower()).strip("-")
    return words.lstrip("-0123456789") or words


def _key(name: str) -> str:
    return " ".join(name.lower().split())


class Inlines:
    def __init__(self, page: SourcePage, text: str) -> None:
        self._page = page
        self._targets: dict[str, str] = {_key(name): address for name, address in _TARGET.findall(text)}
        self._anonymous = iter(_ANONYMOUS.findall(text))
        self._labels = {identifier(name) for name in re.findall(r"\.\. _(.+):[ \t]*\n", text)}
        self._substitutions = {_key(name): rest for name, *rest in _SUBSTITUTION.findall(text)}

    def write(self, lines: Sequence[Line], line_break: str = " ") -> None:
        if not self._page.drawing and not any(_MAY_LINK.search(line.text) for line in lines) or not lines:
            return
        words, done = Words(lines), 0
        for found in _INLINE.finditer(words.text):
            self._page.show(words, done, found.start(), line_break)
            self._markup(words, found)
            done = found.end()
        self._page.show(words, done, None, line_break)

    def _markup(self, words: Words, found: re.Match[str]) -> None:
        page, start = self._page, words.offset(found.start())
        kind = "quoted" if found["quoted"] else found.lastgroup or ""
        span = found.span(kind)
        if kind == "literal":
            page.styled(nodes.Code(0, 0), words, *span)
        elif kind in _STYLES:
            self.unescaped(_STYLES[kind](0, 0), words, *span)
        elif kind == "escaped":
            if not found[kind].isspace():
                page.show(words, *span)
        elif kind == "note":
            page.styled(nodes.Superscript(0, 0), words, *span)
        elif kind == "substitution":
            self._substitute(words, found)
        elif kind == "url":
            with page.link(found[0], found[0], start):
                page.show(words, *span)
        elif kind == "word":  # with no target it is a name such as from_
            href = self._address(found[kind], found[0].endswith("__"))
            with page.link(href, found[kind], start):
                page.show(words, *(span if href else found.span()))
        elif found["target"]:
            page.name(identifier(found[kind]), start)
            page.show(words, *span)
        elif found["role"] == "math":
            page.put(nodes.Formula(0, 0, tex=found[kind]), start, words.offset(found.end()))
        else:
            self._quoted(words, found)

    def unescaped(self, node: nodes.Inline, words: Words, first: int, last: int) -> None:
        with self._page.node(node, words.offset(first)):
            for escape in _ESCAPE.finditer(words.text, first, last):
                self._page.show(words, first, escape.start())
                first = escape.start() + 1
            self._page.show(words, first, last)

    def _quoted(self, words: Words, found: re.Match[str]) -> None:
        page, role, (first, last) = self._page, (found["role"] or "").lower(), found.span("quoted")
        labelled = _LABELLED.match(found["quoted"]) if role not in _VERBATIM else None
        target = labelled[2] if labelled else found["quoted"]
        if labelled and (role or found["refers"]):
            first, last = (first + place for place in labelled.span(1 if labelled[1] else 2))
        elif role and role not in _VERBATIM and words.text[first] in "~!":
            first = max(first, words.text.rfind(".", first, last) if words.text[first] == "~" else 0) + 1
        if found["refers"] and labelled:
            href = self._address(target[:-1]) if target.endswith("_") else "".join(target.split())
            self._targets.setdefault(_key(labelled[1]), href)
        elif found["refers"]:
            href = self._address(target, found["refers"] == "__") or "#" + identifier(target)
        else:
            href = "#" + identifier(target) if role == "ref" and identifier(target) in self._labels else ""
        with page.link(href, words.text[first:last], words.offset(first)):
            if href or role in _NUMBERED:
                page.say("" if labelled else _NUMBERED.get(role, ""))
                page.show(words, first, last)
            else:
                page.styled(_STYLES.get(role, nodes.Code)(0, 0), words, first, last)

    def _address(self, name: str, anonymous: bool = False) -> str:
        address: str = next(self._anonymous, "") if anonymous else self._targets.get(_key(name), "")
        if address.endswith("_") and "/" not in address:  # another target
            return self._targets.get(_key(address.strip("`_")), "")
        return address or ("#" + identifier(name) if identifier(name) in self._labels else "")

    def _substitute(self, words: Words, found: re.Match[str]) -> None:
        page, name, start = self._page, found["substitution"], words.offset(found.start())
        kind, value, more = self._substitutions.get(_key(name), ("", "", ""))
        options: dict[str, str] = dict(_OPTION.findall(more))
        with page.link(options.get("target") or self._address(name) * found[0].endswith("_"), name, start):
            if kind == "image":
                page.image(value.strip(), options.get("alt") or name, start)
            elif kind == "unicode":
                page.say("".join(chr(int(code, 16)) for code in _CODE_POINT.findall(value)))
            elif kind:
                page.say(" ".join(_INLINE.sub(_bare, value + more).split()))
            else:
                page.show(words, *found.span())


def _bare(found: re.Match[str]) -> str:
    return found["quoted"] or found[found.lastgroup or 0]
