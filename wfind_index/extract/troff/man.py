"""The man macros, and the troff requests that lay out text."""

from wfind_index.extract.prose import BLOCK, LINE, SPACE
from wfind_index.extract.troff.escapes import arguments
from wfind_index.extract.troff.page import Page

_ONE_FONT = frozenset({"B", "I", "R", "SM", "SB", "CW"})
_TWO_FONTS = frozenset({"BI", "BR", "IB", "IR", "RB", "RI"})
_BLOCKS = {"PP", "LP", "P", "HP", "RS", "RE", "YS", "sp", "bp"}
_BLOCKS |= {"TL", "AU", "AI", "AB", "AE", "NH", "QP", "DS", "DE", "pp", "lp"}  # of the ms and me packages
_BREAKS = frozenset({"br", "in", "ti", "ce"})
_FILLING = {"nf": False, "EX": False, "fi": True, "EE": True}


class Man:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._link = ("", 0)  # the address that .UR or .MT gave, and where its text starts

    def call(self, name: str, rest: str) -> None:
        """An unknown macro prints nothing, as in troff."""
        page, prose = self._page, self._page.prose
        words = arguments(rest)
        first, second, third, *_ = *words, "", "", ""
        if name in _TWO_FONTS:
            page.line("".join(words))
        elif name in _ONE_FONT:
            if words:
                page.line(" ".join(words))
        elif name in _BLOCKS:
            prose.gap(BLOCK)
        elif name in _BREAKS:
            prose.gap(LINE)
        elif name in _FILLING:
            page.filling = _FILLING[name]
            prose.gap(LINE)
        elif name in ("SH", "SS"):
            prose.gap(BLOCK)
            page.filling, page.heading_level = True, 1 if name == "SH" else 2
            if words:
                page.line(" ".join(words))
        elif name in ("TP", "TQ"):
            prose.gap(BLOCK if name == "TP" else LINE)
            page.after_line = LINE
        elif name in ("IP", "SY"):
            prose.gap(BLOCK)
            prose.write(page.plain(first))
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

    def _end_link(self, punctuation: str) -> None:
        (address, start), prose = self._link, self._page.prose
        if address:
            shown = f"<{address.removeprefix('mailto:')}>"
            labelled = prose.mark() > start
            if not labelled:
                prose.write(shown)
            prose.link(address, start)
            if labelled:
                prose.write(shown)
        self._link = ("", 0)
        self._page.line(punctuation)
