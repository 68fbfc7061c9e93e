"""The directives of Docutils and Sphinx. Any other, such as `include`, is shown with its name and not carried out."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from typing import NamedTuple

from wfind_index.extract.rst import tables
from wfind_index.extract.rst.inline import Inlines, identifier
from wfind_index.extract.text.lines import Line, Words, paragraph_end, trimmed
from wfind_index.extract.text.page import SourcePage
from wfind_index.structure import nodes

FIELD = re.compile(r":([^\s:`][^:`]*):(?:\s+|$)")

_NOTES = {
    **{
        name: name.capitalize()
        for name in ["attention", "caution", "danger", "error", "hint", "important", "note", "tip", "todo", "warning"]
    },
    "seealso": "See also",
}
_VERSIONS = {
    "versionadded": "Added in version ",
    "versionchanged": "Changed in version ",
    "deprecated": "Deprecated since version ",
    "versionremoved": "Removed in version ",
}
_PANELS = {"dropdown": "fold", "collapse": "fold"} | dict.fromkeys(("tab", "tab-item", "group-tab", "code-tab"), "tab")
_SHOWN_OPTIONS = ("type", "value", "default", "async", "abstractmethod", "classmethod", "staticmethod", "final")
_HTML = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
# Of Sphinx's domains, less a prefix such as c: or js:. Projects add their own, such as coroutinefunction.
_OBJECT = re.compile(
    r"(?!auto)\w*(?:function|method)|class|exception|data|attribute|property|decorator|type|struct|union|enum"
    r"|enumerator|member|macro|var|option|cmdoption|envvar|confval|describe|object|opcode"
)
_NAME = re.compile(r"([\w.:]{1,200})\s*(?:\(|\[|=|:\s|$)")
_FUNCTION_POINTER = re.compile(r"\(\*(\w+)\)")
_OPTION_NAME = re.compile(r"(?<![\w-])--?[\w?][\w-]*")


class Directive(NamedTuple):
    name: str
    start: int
    arguments: Sequence[Line]  # all before its options or its first blank line
    options: dict[str, Line]
    content: Sequence[Line]
    facts: Sequence[Line]  # the lines of those options that a reader is shown

    def option(self, name: str) -> str:
        return self.options[name].text if name in self.options else ""

    @property
    def caption(self) -> list[Line]:
        return [self.options["caption"]] if "caption" in self.options else []

    @property
    def argument(self) -> str:
        return " ".join(line.text for line in self.arguments)

    @property
    def body(self) -> list[Line]:
        """Of one that takes no arguments, so that its content may begin on its first line."""
        return [*self.arguments, Line(0, self.start, ""), *self.content] if self.arguments else [*self.content]


def _parsed(name: str, start: int, lines: Sequence[Line]) -> Directive:
    end = paragraph_end(lines, 1)
    fields = [(at, found) for at in range(end) if (found := FIELD.match(lines[at].text))]
    options = {found[1]: lines[at].part(found.end()) for at, found in fields}
    bounds = pairwise([*(at for at, _ in fields), end])
    facts = [
        line
        for (_, found), span in zip(fields, bounds, strict=True)
        if found[1] in _SHOWN_OPTIONS
        for line in lines[slice(*span)]
    ]
    return Directive(
        name, start, trimmed(lines[: fields[0][0] if fields else end]), options, trimmed(lines[end:]), facts
    )


class Directives:
    def __init__(self, page: SourcePage, inlines: Inlines, write_blocks: tables.WriteBlocks) -> None:
        self.language = ""  # of code that names none
        self._page, self._inlines, self._blocks = page, inlines, write_blocks
        self._module = ""
        self._classes: list[str] = []  # for each open definition, the class whose members stand in it
        writers: dict[str, Callable[[Directive], None]] = {
            "code code-block sourcecode": self._code,
            "doctest testcode testoutput parsed-literal productionlist ipython prompt mermaid graphviz": self._listing,
            " ".join(_NOTES): self._note,
            " ".join(_VERSIONS): self._version,
            "admonition topic sidebar card grid-item-card " + " ".join(_PANELS): self._titled,
            "code-tab": self._code_tab,
            "container rst-class cssclass tabs tab-set tab-set-code grid hlist compound epigraph": self._container,
            "only": self._only,
            "raw": self._raw,
            "index meta contents sectnum tabularcolumns role default-role default-domain program testsetup"
            " testcleanup sectionauthor moduleauthor codeauthor": lambda directive: None,
            "module currentmodule highlight": self._setting,
            "table list-table flat-table csv-table": self._table,
            "image figure": self._figure,
            "math": self._math,
            "rubric centered": self._caption,
            "toctree": self._contents,
            "glossary": self._glossary,
        }
        self._writers = {name: writer for names, writer in writers.items() for name in names.split()}

    def write(self, name: str, start: int, lines: Sequence[Line]) -> None:
        directive, bare = _parsed(name, start, lines), name.rpartition(":")[2]
        if label := directive.option("name") or directive.option("label"):
            self._page.labels.append(identifier(label))
        if bare not in ("index", "module", "currentmodule"):  # these may stand between a label and its title
            self._page.place_labels(start)
        is_object = directive.arguments and (_OBJECT.fullmatch(bare) or name.startswith("http:"))
        self._writers.get(bare, self._object if is_object else self._unknown)(directive)

    @contextmanager
    def _titled_panel(self, directive: Directive, label: str, title: Sequence[Line]) -> Iterator[None]:
        with self._page.node(nodes.Panel(0, 0, kind=_PANELS.get(directive.name, "note")), directive.start):
            with self._page.node(nodes.Title(0, 0), directive.start):
                self._page.say(label)
                self._inlines.write(title)
            yield

    def _panel(self, directive: Directive, label: str, title: Sequence[Line], body: Sequence[Line]) -> None:
        with self._titled_panel(directive, label, title):
            self._blocks(body)

    def _note(self, directive: Directive) -> None:
        self._panel(directive, _NOTES[directive.name.rpartition(":")[2]], [], directive.body)

    def _titled(self, directive: Directive) -> None:
        self._panel(directive, "", directive.arguments, directive.content)

    def _unknown(self, directive: Directive) -> None:
        label = directive.name + ": " * bool(directive.arguments)
        self._panel(
            directive, label, directive.arguments[:1], directive.body[1:] if directive.arguments else directive.body
        )

    def _version(self, directive: Directive) -> None:
        first, *rest = directive.arguments or [Line(0, directive.start, "")]
        cut = len(first.text.partition(" ")[0])
        body = [first.part(cut)._replace(indent=first.indent), *directive._replace(arguments=[first, *rest]).body[1:]]
        self._panel(directive, _VERSIONS[directive.name.rpartition(":")[2]], [first.part(0, cut)], body)

    def _container(self, directive: Directive) -> None:
        self._blocks(directive.body if directive.name in ("epigraph", "compound", "hlist") else directive.content)

    def _only(self, directive: Directive) -> None:
        (self._container if directive.argument in ("html", "not latex") else self._unknown)(directive)

    def _raw(self, directive: Directive) -> None:
        """Of HTML, the words between its tags."""
        if directive.argument != "html" or not directive.content:
            return
        words, done = Words(directive.content), 0
        with self._page.node(nodes.Paragraph(0, 0), directive.start):
            for tag in _HTML.finditer(words.text):
                self._page.show(words, done, tag.start())
                done = tag.end()
            self._page.show(words, done)

    def _caption(self, directive: Directive) -> None:
        self._strong(directive.arguments)

    def _strong(self, lines: Sequence[Line]) -> None:
        if lines:
            start = lines[0].start
            with self._page.node(nodes.Paragraph(0, 0), start), self._page.node(nodes.Strong(0, 0), start):
                self._inlines.write(lines)

    def _code(self, directive: Directive) -> None:
        self._strong(directive.caption)
        language = directive.argument.partition(" ")[0] or self.language
        self._page.code([*directive.arguments[1:], *directive.content], language)

    def _code_tab(self, directive: Directive) -> None:
        language, _, label = directive.argument.partition(" ")
        with self._titled_panel(directive, label or language, []):
            self._code(directive)

    def _listing(self, directive: Directive) -> None:
        has_argument = directive.content and len(directive.arguments) == 1
        self._page.code(directive.content if has_argument else directive.body)

    def _math(self, directive: Directive) -> None:
        for _, lines in groupby(directive.body, lambda line: bool(line.text)):
            self._page.formula(list(lines))

    def _setting(self, directive: Directive) -> None:
        if directive.name == "highlight":
            self.language = directive.argument
            return
        self._module = "" if directive.argument == "None" else directive.argument
        if not directive.name.endswith("currentmodule"):
            self._page.name(f"module-{self._module}", directive.start)
        self._blocks(directive.content)

    def _table(self, directive: Directive) -> None:
        self._strong(directive.arguments)
        rows = directive.option("header-rows")
        headers = int(rows) if rows.isdecimal() and len(rows) < 9 else 0
        if directive.name == "table" or not directive.content:
            self._blocks(directive.content)
        elif directive.name != "csv-table":
            tables.write_listed(self._page, directive.content, headers, self._blocks)
        else:
            head = [directive.options["header"]] if "header" in directive.options else []
            given = directive.option("delim")
            delimiter = {"tab": "\t", "space": " "}.get(given, given[:1] or ",")
            tables.write_csv(self._page, [*head, *directive.content], headers + len(head), delimiter, self._blocks)

    def _figure(self, directive: Directive) -> None:
        page, alt = self._page, directive.option("alt")
        with page.node(nodes.Figure(0, 0), directive.start):
            with page.link(directive.option("target"), alt, directive.start):
                page.image(directive.argument.replace(" ", ""), alt, directive.start)
            self._blocks(directive.content)

    def _contents(self, directive: Directive) -> None:
        self._strong(directive.caption)
        with self._page.node(nodes.ItemList(0, 0), directive.start):
            for line in (line for line in directive.body if line.text):
                with self._page.node(nodes.Item(0, 0), line.start):
                    self._page.show(Words([line]))

    def _glossary(self, directive: Directive) -> None:
        lines, terms = directive.content, list[Line]()
        for is_term, group in groupby(lines, lambda line: bool(line.text) and line.indent <= lines[0].indent):
            if is_term:
                terms = [line for line in group if not line.text.startswith(".. ")]
            elif terms:
                self._define(terms, [["term-" + "-".join(term.text.split())] for term in terms], list(group), "")

    def _object(self, directive: Directive) -> None:
        """A function, a class, an option. Each line is a signature, unless the one before it ends in a backslash."""
        lines = directive.arguments
        begins = [at == 0 or not lines[at - 1].text.endswith("\\") for at in range(len(lines))]
        names = [
            self._anchors(directive.name, line.text) if new else [] for line, new in zip(lines, begins, strict=True)
        ]
        is_class = directive.name.endswith(("class", "exception")) and names[0]
        self._define(lines, names, [*directive.facts, *directive.content], names[0][0] if is_class else "")

    def _anchors(self, kind: str, signature: str) -> list[str]:
        """As Sphinx names them: os.path.join, c.PyList_New, envvar-HOME, cmdoption-v."""
        if kind.endswith("option"):
            return ["cmdoption-" + name.lstrip("-") for name in _OPTION_NAME.findall(signature)]
        if kind in ("envvar", "confval", "opcode"):
            return [f"{kind}-{signature.partition(' ')[0]}"]
        found = _FUNCTION_POINTER.search(signature.partition(")")[0] + ")") or _NAME.search(signature)
        if not found or kind in ("describe", "object") or kind.startswith("http:"):
            return [identifier(signature)]
        if kind.startswith(("c:", "cpp:")):
            return [f"{kind.partition(':')[0]}.{found[1]}"]
        owner = next(filter(None, reversed(self._classes)), self._module)
        name = found[1].removeprefix(owner.rpartition(".")[2] + ".") if owner != self._module else found[1]
        return [f"{owner}.{name}" if owner and not name.startswith(owner + ".") else name]

    def _define(self, terms: Sequence[Line], anchors: list[list[str]], body: Sequence[Line], class_name: str) -> None:
        page = self._page
        with page.node(nodes.Definitions(0, 0), terms[0].start):
            for term, names in zip(terms, anchors, strict=True):
                for name in names:
                    page.name(name, term.start)
                with page.node(nodes.Term(0, 0), term.start):
                    self._inlines.unescaped(nodes.Code(0, 0), Words([term]), 0, len(term.text))
            self._classes.append(class_name)
            with page.node(nodes.Description(0, 0), terms[-1].end):
                self._blocks(body)
            self._classes.pop()
        end = (trimmed(body) or terms)[-1].end
        page.definitions.append((len(self._classes) + 1, terms[0].start, terms[-1].end, end))
