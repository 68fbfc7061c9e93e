"""How a note or a component of MDX is shown: its title, and the words and data in its attributes. Nothing is run."""

import re
from collections.abc import Iterator
from html import unescape
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.extract.markdown.containers import Mark
from wfind_index.extract.text.tree import SourceTree
from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node

if TYPE_CHECKING:
    import tree_sitter

_NOTES = re.compile(r"note|tip|hint|info|important|attention|caution|warning|danger|error|check|success", re.IGNORECASE)
_TYPED_NOTES = ("callout", "aside", "admonition", "alert", "note")  # whose `type` says which note they are
_KINDS = {
    **dict.fromkeys(("tab", "tabitem", "tabs.tab", "tab-item"), "tab"),
    **dict.fromkeys(("accordion", "expandable", "details", "dropdown", "collapsible"), "fold"),
}
_CODE_GROUPS = ("codegroup", "code-group", "requestexample", "responseexample")
_TITLES = ("title", "label", "name", "summary", "header", "heading", "path", "query", "body", "param", "value")
_CODE = ("code", "command")
_PROSE = ("description", "text", "caption")
_FLAGS = ("required", "optional", "deprecated")
_LOOKS = frozenset(
    "class classname style icon icontype color width height size cols variant key id groupid synckey storagekey"  # noqa: SIM905
    " defaultvalue defaultindex target rel align logo".split()
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class _Value(NamedTuple):
    """A string, a number, or a truth; or else the named or unnamed parts of an object or an array."""

    start: int
    end: int
    text: str = ""
    parts: "list[tuple[str, _Value]]" = []


def _attributes(text: str, mark: Mark) -> dict[str, _Value]:
    from wfind_index.extract.code.definitions import syntax_tree
    from wfind_index.extract.code.languages import BY_SUFFIX

    tag = text[mark.start : mark.end].removesuffix(">").removesuffix("/")
    if " " not in tag and "\n" not in tag:
        return {}
    root, offset = syntax_tree(tag + " />", BY_SUFFIX[".tsx"])  # the grammar of .jsx fails on `<A default />`

    def value_of(node: "tree_sitter.Node") -> _Value:
        start, end = (mark.start + offset(place) for place in node.byte_range)
        if node.type in ("jsx_expression", "parenthesized_expression") and node.named_children:
            return value_of(node.named_children[-1])
        if node.type in ("object", "array", "jsx_self_closing_element") and (parts := list(named_parts(node))):
            return _Value(start, end, parts=parts)
        if node.type in ("string", "template_string"):
            written = text[start + 1 : end - 1]
            is_html = node.parent and node.parent.type == "jsx_attribute"
            return _Value(start, end, unescape(written) if is_html else _ESCAPE.sub(_unescaped, written))
        if node.type == "binary_expression":
            return _Value(start, end, "".join(value_of(part).text for part in node.named_children))
        if node.type == "jsx_element":
            return _Value(
                start, end, " ".join(" ".join(_words(value_of(part)) for part in node.named_children[1:-1]).split())
            )
        return _Value(start, end, "" if node.type in ("object", "array", "comment") else text[start:end])

    def named_parts(node: "tree_sitter.Node") -> Iterator[tuple[str, _Value]]:
        for part in node.named_children:
            if part.type in ("pair", "jsx_attribute"):
                name, *given = map(value_of, part.named_children)
                if name.text.lower() not in _LOOKS or node.type == "object" and name.text not in ("logo", "icon"):
                    yield name.text, given[-1] if given else name._replace(text="true")
            elif node.type == "array":
                yield "", value_of(part)

    element = root.named_descendant_for_byte_range(0, 2)
    return dict(value_of(element).parts) if element else {}


def _unescaped(found: re.Match[str]) -> str:
    return {"n": "\n", "t": "\t"}.get(found[1], found[1])


def _words(value: _Value) -> str:
    return value.text or " ".join(_words(part) for _, part in value.parts)


class _Open(NamedTuple):
    panel: Node | None
    labels: dict[str, str] = {}  # for its tabs, by their values and in their order
    groups_code: bool = False  # each block of code in it is a tab


def _labels(tabs: _Value) -> dict[str, str]:
    labels = {}
    for _, tab in tabs.parts:
        fields = {name: _words(part) for name, part in tab.parts}
        labels[fields.get("value") or _words(tab)] = fields.get("label") or _words(tab)
    return labels


class Components:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._open: list[_Open] = []

    @property
    def groups_code(self) -> bool:
        return bool(self._open) and self._open[-1].groups_code

    def take(self, mark: Mark) -> None:
        self._tree.end_unmarked()
        if mark.opens and mark.name.lower() in _CODE_GROUPS:
            self._open.append(_Open(None, groups_code=True))
        elif mark.opens:
            self._open.append(self._note(mark) if mark.title is not None else self._component(mark))
        if mark.closes and self._open and (panel := self._open.pop().panel):
            self._tree.end(panel)

    def _panel(self, mark: Mark, label: str, title: _Value) -> Node:
        tree = self._tree
        panel = tree.begin(nodes.Panel(0, 0, kind=_KINDS.get(mark.name.lower(), "note")), mark.start)
        line = tree.begin(nodes.Title(0, 0), mark.start)
        tree.say(label + ": " * bool(label and title.text))
        tree.show(title.text, title.start, title.end)
        tree.end(line)
        return panel

    def _note(self, mark: Mark) -> _Open:
        title = mark.title or ""
        is_named = _NOTES.fullmatch(mark.name) or not title
        label = mark.name.capitalize() if is_named and title.lower() != mark.name.lower() else ""
        return _Open(self._panel(mark, label, _Value(mark.start, mark.end, title)))

    def _component(self, mark: Mark) -> _Open:
        name = mark.name.lower()
        given = {} if mark.name.islower() else _attributes(self._tree.text, mark)
        label = mark.name if _NOTES.fullmatch(name) else ""
        if name in _TYPED_NOTES:
            label = given.pop("type").text.capitalize() if "type" in given else "Note"
        tabs = (given.pop("values", None) or given.pop("items", None)) if "tab" in name else None
        title = _take_title(given) or _Value(mark.start, mark.start)
        if _KINDS.get(name) == "tab":
            labels = self._open[-1].labels if self._open else {}
            title = title._replace(text=labels.pop(title.text or next(iter(labels), ""), title.text))
            given = {}
        panel = self._panel(mark, label, title) if label or title.text else None
        self._details(given, is_code="snippet" in name)
        return _Open(panel, _labels(tabs) if tabs else {})

    def _details(self, given: dict[str, _Value], is_code: bool = False) -> None:
        """Facts share a line, until words or data come between them."""
        tree = self._tree
        for key, value in given.items():
            flag = key.lower().removeprefix("is")
            if value.parts:
                self._data(value)
            elif key in _CODE or (is_code and key == "text"):
                tree.wrap(nodes.CodeBlock(0, 0), value.text.strip("\n"), value.start, value.end)
            elif key in _PROSE:
                tree.wrap(nodes.Paragraph(0, 0), " ".join(value.text.split()), value.start, value.end)
            elif key == "src":
                tree.put(nodes.Image(0, 0, source=value.text), value.start, value.start)
            elif value.text and (value.text not in ("true", "false") or flag in _FLAGS or key == "default"):
                tree.say(", " if tree.unmarked else "")
                is_flag = flag in _FLAGS and value.text == "true"
                tree.say(flag if is_flag else f"{key}: ")
                node = nodes.Hyperlink(0, 0, href=value.text) if key in ("href", "link") else nodes.Code(0, 0)
                if not is_flag:
                    tree.wrap(node, value.text, value.start, value.end)
        tree.end_unmarked()

    def _data(self, value: _Value) -> None:
        """An array, or an object of objects, is a list; each object in it goes by its name."""
        tree = self._tree
        if any(name and not part.parts for name, part in value.parts):
            self._details(dict(value.parts))
            return
        items = tree.begin(nodes.ItemList(0, 0), value.start)
        for name, part in value.parts:
            item, given = tree.begin(nodes.Item(0, 0), part.start), dict(part.parts)
            title = _Value(tree.place, part.start, name) if name else _take_title(given)
            if title:
                tree.wrap(nodes.Strong(0, 0), title.text, title.start, title.end)
            if "" in given:
                self._data(part)
            else:
                self._details(given or {"text": part} if part.text else given)
            tree.end(item)
        tree.end(items)


def _take_title(given: dict[str, _Value]) -> _Value | None:
    return next((given.pop(key) for key in _TITLES if key in given and given[key].text), None)
