"""The man macros, and the troff requests that lay out text."""

from wfind_index.extract.layout.flow import BLOCK, LINE, SPACE
from wfind_index.extract.troff.escapes import arguments
from wfind_index.extract.troff.page import Page

_ONE_FONT = frozenset({"B", "I", "R", "SM", "SB", "CW"})
_TWO_FONTS = frozenset({"BI", "BR", "IB", "IR", "RB", "RI"})
_BLOCKS = {"PP", "LP", "P", "HP", "YS", "sp", "bp"}
_BLOCKS |= {"TL", "AU", "AI", "AB", "AE", "NH", "QP", "DS", "DE", "pp", "lp"}  # of the ms and me packages
_PARAGRAPHS = frozenset({"PP", "LP", "P", "HP"})
_MAX_TERM = 200  # characters
_BREAKS = frozenset({"br", "in", "ti", "ce"})
_FILLING = {"nf": False, "EX": False, "fi": True, "EE": True}
_ENDS_PLAIN_PARAGRAPH = frozenset({"RE", "SH", "SS", "TP", "TQ", "IP", "SY", *_FILLING})


class Man:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._link = ("", 0)  # the address that .UR or .MT gave, and where its text starts
        self._paragraph: int | None = None  # the mark of one that may turn out to be a term
        self._ends_entry: list[bool] = []  # for each open .RS, whether it is the description of such a term

    def call(self, name: str, rest: str) -> None:
        """An unknown macro prints nothing, as in troff."""
        page, prose = self._page, self._page.prose
        words = arguments(rest)
        first, second, third, *_ = *words, "", "", ""
        if name in _ENDS_PLAIN_PARAGRAPH:
            self._paragraph = None
        if name in _TWO_FONTS:
            page.line("".join(words))
        elif name in _ONE_FONT:
            if words:
                page.line(" ".join(words))
        elif name in _BLOCKS:
            prose.gap(BLOCK)
            if name in _PARAGRAPHS and page.filling:
                page.lists.end_entry()
            self._paragraph = None if page.lists.has_entry() or not page.filling else prose.mark()
        elif name == "RS":
            self._indent()
        elif name == "RE":
            prose.gap(BLOCK)
            page.lists.outdent()
            if self._ends_entry and self._ends_entry.pop():
                page.lists.end_entry()
        elif name in _BREAKS:
            prose.gap(LINE)
        elif name in _FILLING:
            page.fill(_FILLING[name])
            prose.gap(LINE)
        elif name in ("SH", "SS"):
            prose.gap(BLOCK)
            page.lists.end_all()
            self._ends_entry.clear()
            page.filling, page.heading_level = True, 1 if name == "SH" else 2
            if words:
                page.line(" ".join(words))
        elif name in ("TP", "TQ"):
            prose.gap(BLOCK if name == "TP" else LINE)
            page.lists.begin_tag()
            page.after_line = LINE
        elif name in ("IP", "SY"):
            prose.gap(BLOCK)
            if name == "IP" and page.plain(first).strip():
                page.lists.begin_tag()
            prose.write(page.plain(first))
            page.lists.end_tag()
            prose.gap(SPACE)
        elif name == "OP":
            page.line(f"[{' '.join(words)}]")
        elif name == "MR":
            page.line(f"{first}({second}){third}")
        elif name in ("UR", "MT", "URL", "MTO"):
            self._link = (("mailto:" if name[0] == "M" else "") + page.plain(first), prose.mark())
            if name in ("URL", "MTO"):
                page.line(second)
                self._end_link(third)
        elif name in ("UE", "ME"):
            self._end_link(" ".join(words))
        elif name == "TH":
            title, section, date, source, manual, *_ = *map(page.plain, words), *[""] * 5
            page.title(title, section, manual)
            page.properties |= {"date": date, "source": source}
        elif name == "tr":
            page.translate(rest.strip())

    def _indent(self) -> None:
        """DocBook and AsciiDoc write a term as a short paragraph, and its description as an indent."""
        prose, lists = self._page.prose, self._page.lists
        term = "" if self._paragraph is None or lists.in_table else prose.since(self._paragraph)
        is_sentence = term.endswith((":", ".")) and not term.startswith("-") and not term.endswith("...")
        is_term = 0 < len(term) <= _MAX_TERM and BLOCK not in term and not is_sentence
        if is_term:
            lists.begin_tag(self._paragraph)
        lists.indent()
        prose.gap(BLOCK)
        self._ends_entry.append(is_term)
        self._paragraph = None

    def _end_link(self, punctuation: str) -> None:
        (address, start), prose = self._link, self._page.prose
        if address:
            shown = f"<{address.removeprefix('mailto:')}>"
            labelled = bool(prose.since(start))
            if not labelled:
                prose.write(shown)
            prose.link(address, start)
            if labelled:
                prose.write(shown)
        self._link = ("", 0)
        self._page.line(punctuation)
