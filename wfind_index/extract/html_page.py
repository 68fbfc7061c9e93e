"""The one walk over a page's elements, which collects its text, links and structure.

Places are kept as the numbers of marks in the flow, which the layout turns into offsets. `_walk` runs for every node,
and is the hottest code of a crawl.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from selectolax.lexbor import LexborNode

from wfind_index.extract import html_roles as roles
from wfind_index.extract.html_layout import BLOCK, BLOCK_IN_CELL, CELL, LINE, MARK, NEW_LINE, one_line, preformatted
from wfind_index.extract.html_links import Attributes, refresh_target, relation, targets
from wfind_index.extract.html_outline import Outline
from wfind_index.extract.html_parsing import parse
from wfind_index.extract.html_tables import OpenTable
from wfind_index.extract.superscripts import separator as raised_separator
from wfind_index.language.linktags import LINK_ATTRIBUTES

if TYPE_CHECKING:
    from wfind_index.extract.html_tree import TreeBuilder

Closer = Callable[[], object] | str | None  # what to do at an element's end, or the separator to add there
Opener = Callable[["Page", LexborNode, Attributes], Closer]
Treatment = tuple[str, Any, str]  # the tag that an element is read as, what opens that, and the element's aspect

_TEXT = 2  # lexbor's number for a text node
_FIRST_CUSTOM_TAG = 256  # from here on, a tag's number holds only within its page
_LINK = "link"
# Outside code and within it, by a tag's number and then by class.
_TREATMENTS: tuple[dict[int, dict[str | None, Treatment]], ...] = ({}, {})
_REMEMBERED_CLASSES = 4096

_BLOCKS = """address blockquote caption center details dialog dir div fieldset figcaption figure form frame hgroup hr
    legend li menu ol p search summary ul""".split()  # noqa: SIM905
# Boxes within a line, SVG's labels and MathML's tokens.
_BOXES = """audio button canvas desc embed img input label meter object progress select text video math mi mn mo ms
    mtext""".split()  # noqa: SIM905
_UNSEEN = ("rt", "rp", "annotation", "annotation-xml", "mphantom")
_MATH_SIGNS = {"msup": "^", "msub": "_", "msubsup": "_^", "mfrac": "/"}
_PERMALINK_SIGNS = frozenset(("¶", "#", "§", "🔗", "◆", "⚓", "⚓︎", "∞", "\u200b", "\uf0c1", "\ue157"))
_LOOK_BACK = 100  # pieces of the flow, most of which may be marks
_LONGEST_LABEL = 3000
_MAX_EMBEDDING = 3  # markup within the text of markup
_label = lru_cache(maxsize=4096)(one_line)  # a site's links repeat their text


class Page:
    def __init__(self, markup: str, tree: "TreeBuilder | None" = None) -> None:
        self.flow = [""]  # the first piece is kept for the title
        self.marks = 0
        self.title: str | None = None
        self.base: str | None = None
        self.language = ""
        self.direction = ""
        self.headers: list[tuple[str, str]] = []
        self.links: dict[tuple[str, str, str, str], None] = {}  # in order, without repeats
        self.linked = 0  # characters of link text, repeats included
        self.outline = Outline()
        self.regions: list[tuple[str, int, int, int, str]] = []  # aspect, start, end, link text, tag
        self.has_script = False
        self.noscript: list[str] = []

        self._tree = tree
        self._block = BLOCK  # what separates blocks here: less within a cell, a heading or code
        self._treatments = _TREATMENTS[False]
        self._tables: list[OpenTable] = []
        self._sections = 0  # open <main>, <article> and the like
        self._drawings = 0
        self._embedding = 0
        self._link_alt = ""  # of the last image since a link opened
        self._walk(parse(markup))

    def _walk(self, node: LexborNode | None) -> None:
        flow, tree, links = self.flow, self._tree, self.links
        append = flow.append
        # What follows each open element, and its closer. One with several closers has None before all but the last.
        stack: list[tuple[LexborNode | None, Any]] = []
        push, pop = stack.append, stack.pop
        closer: Any
        while True:
            while node is None:
                if not stack:
                    return
                node, closer = pop()
                if closer is None:
                    pass
                elif closer.__class__ is str:
                    append(closer)
                else:
                    closer()
            tag = node.tag_id
            if tag == _TEXT:
                append(node.text_content)  # type: ignore[arg-type]
                node = node.next
                continue
            attributes, following, child = node.attributes, node.next, node.first_child
            classes = attributes.get("class")
            try:
                kind, opener, aspect = self._treatments[tag][classes]
            except KeyError:
                kind, opener, aspect = self._learn_treatment(node, classes)
            if "role" in attributes:
                kind, opener, aspect = _treatment(node.tag, classes, attributes["role"], self._block is NEW_LINE)
            if "id" in attributes and (name := attributes["id"]):
                self._anchor(name)
                aspect = aspect or roles.aspect_of_id(kind, name)
            if aspect:
                if aspect is roles.TRAILING and _moved_after_heading(node):
                    node = node.next
                    continue
                push((following, _ASPECTS[aspect](self, node, aspect)))
                following = None
            if tree and tree.open(kind, node, attributes, self._mark):
                push((following, partial(tree.close, self._mark)))
                following = None

            if opener is None:
                closer = None
            elif opener is BLOCK:
                append(closer := self._block)
            elif opener is not _LINK:
                closer = opener(self, node, attributes)
            elif (
                # Most links are only a few words, and most of a large site's elements are such links.
                child is not None
                and (written := child.text_content)
                and child.next is None
                and (href := attributes.get("href"))
                and not ("rel" in attributes or "rev" in attributes or "name" in attributes)
                and (text := _label(written)) not in _PERMALINK_SIGNS
                and not (tree or aspect)
                and (following is None or following.tag_id != tag)
            ):
                append(written)
                self.linked += len(text)
                links[href, "a.href", text, ""] = None
                node = following
                continue
            else:
                closer = self._link(node, attributes)

            if child is not None and (written := child.text_content) is not None:
                append(written)
                child = child.next
            if child is None and closer is None:
                node = following
            else:
                push((following, closer))
                node = child

    def _learn_treatment(self, node: LexborNode, classes: str | None) -> Treatment:
        found = _treatment(node.tag, classes, None, self._block is NEW_LINE)
        if node.tag_id < _FIRST_CUSTOM_TAG:
            known = self._treatments.setdefault(node.tag_id, {})
            if len(known) > _REMEMBERED_CLASSES:
                known.clear()
            known[classes] = found
        return found

    def _mark(self) -> int:
        self.flow.append(MARK)
        self.marks += 1
        return self.marks - 1

    def _anchor(self, name: str) -> None:
        outline = self.outline
        if name not in outline.anchors:
            outline.anchors[name] = self._mark() if outline.open_label is None else outline.open_label

    def _take(self, start: int) -> str:
        """Remove the text since `start` from the flow. Its marks stay."""
        taken = "".join(self.flow[start:])
        self.flow[start:] = [MARK * taken.count(MARK)]
        return taken.replace(MARK, "")

    def _within(self, separator: str) -> Callable[[], None]:
        """Start a block in which blocks are separated by less, and give what ends it."""
        outer = self._block
        self.flow.append(outer)
        if outer is not NEW_LINE:
            self._block, self._treatments = separator, _TREATMENTS[separator is NEW_LINE]
        return partial(self._end_within, outer)

    def _end_within(self, outer: str) -> None:
        self._block, self._treatments = outer, _TREATMENTS[outer is NEW_LINE]
        self.flow.append(outer)

    # Links and images

    def _link(self, node: LexborNode, attributes: Attributes) -> Closer:
        if "name" in attributes and (name := attributes["name"]):
            self._anchor(name)
        if "href" not in attributes:
            return None
        self._link_alt = ""
        return partial(self._end_link, node, attributes, len(self.flow))

    def _end_link(self, node: LexborNode, attributes: Attributes, start: int) -> None:
        flow, href = self.flow, attributes["href"] or ""
        text = _label("".join(flow[start:]))
        if text in _PERMALINK_SIGNS and "#" in href and self._block is not NEW_LINE:
            self._take(start)
            self.outline.permalinks.add(href.partition("#")[2])
        else:
            self.linked += len(text)
            after = node.next  # two links that touch, as in a menu, are two words
            if (
                after is not None
                and after.tag == "a"
                and (text[-1:] + after.text()[:1]).isalnum()
                and self._block is not NEW_LINE
            ):
                flow.append(" ")
        rel = relation(attributes) if "rel" in attributes or "rev" in attributes else ""
        self.links[href, "a.href", text or _label(self._link_alt), rel] = None

    def _add_links(self, node: LexborNode, attributes: Attributes) -> None:
        if attributes and (tag := node.tag) in LINK_ATTRIBUTES:
            for url, name in targets(tag, attributes):
                self.links[url, name, _label(attributes.get("alt") or ""), relation(attributes)] = None

    def _linking_block(self, node: LexborNode, attributes: Attributes) -> str:
        self._add_links(node, attributes)
        self.flow.append(self._block)
        return self._block

    def _box(self, node: LexborNode, attributes: Attributes) -> Closer:
        self._add_links(node, attributes)
        self._link_alt = attributes.get("alt") or self._link_alt
        if self._block is NEW_LINE:
            return None
        self.flow.append(" ")
        return " "

    # Text

    def _break(self, node: LexborNode, attributes: Attributes) -> Closer:
        self.flow.append(" " if self.outline.in_heading else LINE)
        return None

    def _raised(self, node: LexborNode, _: object) -> Closer:
        """An exponent or a footnote mark is a word of its own, and ^ tells that it is raised. 1st stays one word."""
        raised = node.text().strip()
        before = "".join(piece[-_LOOK_BACK:] for piece in self.flow[-_LOOK_BACK:]).replace(MARK, "")
        if before[-1:] > " " and (sign := raised_separator(before, raised, False, True)):
            start = self._mark()
            self.flow.append(sign)
            if self._tree:
                self._tree.add_sign(start, self._mark())
        after = node.next
        return raised_separator(raised, "" if after is None else after.text(), True, False)

    def _formula(self, node: LexborNode, attributes: Attributes) -> Closer:
        for sign, operand in zip(_MATH_SIGNS[node.tag or ""], list(node.iter())[1:], strict=False):
            operand.insert_before(sign)
        return None

    def _preformatted(self, node: LexborNode, attributes: Attributes) -> Closer:
        self._add_links(node, attributes)
        nested, end = self._block is NEW_LINE, self._within(NEW_LINE)
        return end if nested else partial(self._end_preformatted, len(self.flow), node.tag == "div", end)

    def _end_preformatted(self, start: int, only_lines: bool, end: Callable[[], None]) -> None:
        self.flow[start:] = [preformatted("".join(self.flow[start:]), only_lines)]
        if self._tables and self._tables[-1].in_row:  # code has its own lines, even in a cell
            self.flow[start] = f"{BLOCK_IN_CELL}{self.flow[start]}{BLOCK_IN_CELL}"
        end()

    def _unseen(self, node: LexborNode, _: object) -> Closer:
        if self._tree:
            self._tree.unseen += 1
        return partial(self._end_unseen, len(self.flow), self.linked)

    def _end_unseen(self, start: int, linked: int) -> None:
        self._take(start)
        self.linked = linked
        if self._tree:
            self._tree.unseen -= 1

    def _apart(self, node: LexborNode, aspect: str) -> Closer:
        self.flow.append(" ")
        return " "

    def _code_line(self, node: LexborNode, aspect: str) -> Closer:
        self.flow.append(NEW_LINE)
        return None

    # Headings and terms

    def _heading(self, node: LexborNode, attributes: Attributes) -> Closer:
        if not self._is_label(node):
            return self._linking_block(node, attributes)
        end = self._within(" ")
        return partial(self._end_label, self.outline.start_heading(node, attributes, self._mark()), end)

    def _term(self, node: LexborNode, attributes: Attributes) -> Closer:
        if not self._is_label(node):
            return self._linking_block(node, attributes)
        end = self._within(" ")
        return partial(self._end_label, self.outline.start_term(node, attributes, self._mark()), end)

    def _is_label(self, node: LexborNode) -> bool:
        """A heading whose end tag is missing holds the rest of the page."""
        if self.outline.open_label is None and self._block is not NEW_LINE and len(node.text()) < _LONGEST_LABEL:
            return True
        if self._tree:
            self._tree.only_lay_out()
        return False

    def _end_label(self, end_label: Callable[[int], None], end_block: Callable[[], None]) -> None:
        end_block()
        end_label(self._mark())

    def _description(self, node: LexborNode, attributes: Attributes) -> Closer:
        self.flow.append(self._block)
        terms = self.outline.start_description(node)
        return partial(self._end_description, terms) if terms else self._block

    def _end_description(self, terms: list[int]) -> None:
        self.flow.append(self._block)
        self.outline.end_description(terms, self._mark())

    # Tables

    def _table(self, node: LexborNode, attributes: Attributes) -> Closer:
        self._tables.append(OpenTable(node, attributes))
        return partial(self._end_table, self._linking_block(node, attributes))

    def _end_table(self, separator: str) -> None:
        self._tables.pop()
        self.flow.append(separator)

    def _row_group(self, node: LexborNode, attributes: Attributes) -> Closer:
        if self._tables:
            self._tables[-1].start_group()
        return None

    def _row(self, node: LexborNode, attributes: Attributes) -> Closer:
        separator = self._linking_block(node, attributes)
        if not self._tables:
            return separator
        table = self._tables[-1]
        table.in_row = self._block is BLOCK and table.holds_data(node)
        table.start_row()
        table.has_one_cell = sum(child.is_element_node for child in node.iter()) == 1
        if self._tree and not table.in_row:
            self._tree.only_lay_out()
        return separator

    def _grid_cell(self, node: LexborNode, aspect: str) -> Closer:
        """A table that CSS makes of a run of cells has no rows in its markup."""
        if not self._tables:
            return None
        table = self._tables[-1]
        if not table.in_row:
            self.flow.append(self._block)
            table.in_row = self._block is BLOCK
            table.start_row()
        if aspect is roles.LAST_GRID_CELL:
            return partial(self._end_grid_row, table)
        return None

    def _end_grid_row(self, table: OpenTable) -> None:
        table.in_row = False
        self.flow.append(self._block)
        if self._tree:
            self._tree.end_row()

    def _cell(self, node: LexborNode, attributes: Attributes) -> Closer:
        table = self._tables[-1] if self._tables else None
        if table is None or not table.in_row:
            return (
                self._box(node, attributes) if table and table.is_signature else self._linking_block(node, attributes)
            )
        if "background" in attributes:
            self._add_links(node, attributes)
        self.flow.append(CELL * table.place(attributes))
        # A row stays one line, so that its columns can be counted, unless it has only one.
        outer, self._block = self._block, BLOCK_IN_CELL if table.has_one_cell else " "
        return partial(self._end_cell, outer, len(self.outline.terms))

    def _end_cell(self, outer: str, terms: int) -> None:
        self._block = outer
        if len(self.outline.terms) > terms:
            self.outline.end_cell(terms, self._mark())

    # Regions

    def _region(self, node: LexborNode, aspect: str) -> Closer:
        self._sections += aspect is roles.MAIN
        return partial(self._end_region, aspect, self._mark(), self.linked, node.tag or "")

    def _end_region(self, aspect: str, start: int, linked: int, tag: str) -> None:
        self._sections -= aspect is roles.MAIN
        self.regions.append((aspect, start, self._mark(), self.linked - linked, tag))

    def _landmark(self, node: LexborNode, aspect: str) -> Closer:
        """A header, a footer or an aside is a menu only if it is the whole page's."""
        return self._region(node, roles.LIKELY_MENU if self._sections or node.tag == "aside" else roles.MENU)

    def _section(self, node: LexborNode, attributes: Attributes) -> Closer:
        self.flow.append(self._block)
        self._sections += 1
        return self._end_section

    def _end_section(self) -> None:
        self.flow.append(self._block)
        self._sections -= 1

    # What is not the body's text

    def _script(self, node: LexborNode, attributes: Attributes) -> Closer:
        if node.tag == "script":
            self.has_script = self.has_script or "json" not in (attributes.get("type") or "")
            self._add_links(node, attributes)
        return partial(self._take, len(self.flow))

    def _noscript(self, node: LexborNode, attributes: Attributes) -> Closer:
        self.noscript.append(one_line(node.text()))
        return self._linking_block(node, attributes)

    def _embedded(self, node: LexborNode, attributes: Attributes) -> Closer:
        """A template, or what stands in for a frame. The parser hands these over as markup."""
        separator = self._linking_block(node, attributes)
        markup = (node.html or "").partition(">")[2] if node.tag == "template" else node.text()
        if self._embedding >= _MAX_EMBEDDING:
            return separator
        self._embedding += 1
        self._walk(parse(markup))
        self._embedding -= 1
        self.flow.append(self._block)
        return partial(self._take, len(self.flow))

    def _drawing(self, node: LexborNode, attributes: Attributes) -> Closer:
        self._drawings += 1
        self.flow.append(" ")
        return self._end_drawing

    def _end_drawing(self) -> None:
        self._drawings -= 1
        self.flow.append(" ")

    def _title(self, node: LexborNode, attributes: Attributes) -> Closer:
        if self.title is not None or self._drawings:
            return self._box(node, attributes)
        self.title = one_line(node.text())
        self.flow[0] = self.title + BLOCK
        return partial(self._take, len(self.flow))

    def _root(self, node: LexborNode, attributes: Attributes) -> Closer:
        self._add_links(node, attributes)
        if not self.language and (language := attributes.get("lang") or attributes.get("xml:lang")):
            self.language = language.strip()
            self.headers.append(("lang", language))
        if (direction := (attributes.get("dir") or "").lower()) in ("ltr", "rtl"):
            self.direction = direction
        return None

    def _base(self, node: LexborNode, attributes: Attributes) -> Closer:
        if self.base is None:
            self.base = attributes.get("href")
        self._add_links(node, attributes)
        return None

    def _meta(self, node: LexborNode, attributes: Attributes) -> Closer:
        if "content" in attributes:
            content = attributes["content"] or ""
            for attribute in ("name", "property", "http-equiv"):
                if attribute in attributes and (key := (attributes[attribute] or "").strip().lower()):
                    self.headers.append((key, _label(content)))
                    if key == "refresh" and attribute == "http-equiv" and (url := refresh_target(content)):
                        self.links[url, "meta.content", "", ""] = None
        return None


def _moved_after_heading(node: LexborNode) -> bool:
    parent = node.parent
    last = parent.last_child if parent is not None else None
    if parent is None or last is None or last.tag not in _HEADINGS:
        return False
    parent.insert_child(node)  # a copy
    return True


@lru_cache(maxsize=1024)
def _treatment(tag: str | None, classes: str | None, role: str | None, in_code: bool) -> Treatment:
    kind, aspect = roles.kind_and_aspect(tag or "", classes or "", role or "", in_code)
    if aspect is roles.LIKELY_MENU and tag in _ASPECT_OF_TAG:
        aspect = ""
    return kind, _OPENERS.get(kind), aspect or _ASPECT_OF_TAG.get(kind, "")


_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LANDMARK = "landmark"
_ASPECT_OF_TAG = {
    **dict.fromkeys(_UNSEEN, roles.UNSEEN),
    **dict.fromkeys(("header", "footer", "aside"), _LANDMARK),
    "nav": roles.MENU,
    "main": roles.MAIN,
    "sup": roles.RAISED,
}
_ASPECTS: dict[str, Callable[[Page, LexborNode, str], Closer]] = {
    **dict.fromkeys((roles.MAIN, roles.CONTENT, roles.MENU, roles.LIKELY_MENU), Page._region),
    **dict.fromkeys((roles.GRID_CELL, roles.LAST_GRID_CELL), Page._grid_cell),
    **dict.fromkeys((roles.APART, roles.TRAILING), Page._apart),
    _LANDMARK: Page._landmark,
    roles.UNSEEN: Page._unseen,
    roles.RAISED: Page._raised,
    roles.CODE_LINE: Page._code_line,
}
# What to do at an element's start: nothing for inline markup, a separator for a plain block, or a method.
_OPENERS: dict[str, Opener | str] = {
    **dict.fromkeys(LINK_ATTRIBUTES, Page._add_links),
    **dict.fromkeys((*_BLOCKS, "dl", "nav", "header", "footer", "main", "aside"), BLOCK),
    **dict.fromkeys(("blockquote", "form", "frame"), Page._linking_block),
    **dict.fromkeys(_BOXES, Page._box),
    **dict.fromkeys(("br", "option", "optgroup"), Page._break),
    **dict.fromkeys(_MATH_SIGNS, Page._formula),
    **dict.fromkeys(_HEADINGS, Page._heading),
    **dict.fromkeys(("dt", "signature"), Page._term),
    **dict.fromkeys(("article", "section"), Page._section),
    **dict.fromkeys(("pre", "listing", "plaintext", "textarea", "xmp", "code lines"), Page._preformatted),
    **dict.fromkeys(("script", "style"), Page._script),
    **dict.fromkeys(("iframe", "noembed", "noframes", "template"), Page._embedded),
    **dict.fromkeys(("html", "body"), Page._root),
    **dict.fromkeys(("thead", "tbody", "tfoot"), Page._row_group),
    **dict.fromkeys(("td", "th"), Page._cell),
    "a": _LINK,
    "base": Page._base,
    "dd": Page._description,
    "meta": Page._meta,
    "noscript": Page._noscript,
    "svg": Page._drawing,
    "table": Page._table,
    "title": Page._title,
    "tr": Page._row,
}
