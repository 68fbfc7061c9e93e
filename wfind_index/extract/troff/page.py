"""The page being set: filling, joining and translating text. Both macro packages and tables write to it."""

from wfind_index.extract.layout.flow import BLOCK, LINE, SPACE
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.troff.escapes import ends_with_escape, render
from wfind_index.extract.troff.lists import Lists

_VOLUMES = {
    "1": "General Commands Manual", "2": "System Calls Manual", "3": "Library Functions Manual",
    "4": "Device Drivers Manual", "5": "File Formats Manual", "6": "Games Manual",
    "7": "Miscellaneous Information Manual", "8": "System Manager's Manual", "9": "Kernel Developer's Manual",
}  # fmt: skip


class Page:
    def __init__(self, structured: bool) -> None:
        self.prose = Prose(structured)
        self.lists = Lists(self.prose)
        self.properties: dict[str, str] = {}
        self.filling = True
        self.after_line = ""  # a separator owed to the next line of text, such as the tag of a list item
        self.heading_level = 0  # owed likewise
        self._translation: dict[int, str] = {}

    def plain(self, text: str) -> str:
        return render(text).translate(self._translation) if self._translation else render(text)

    def translate(self, pairs: str) -> None:
        characters = render(pairs)
        self._translation |= dict(zip(map(ord, characters[::2]), characters[1::2] + " ", strict=False))

    def fill(self, filling: bool) -> None:
        self.filling = filling
        if filling:
            self.lists.end_display()

    def write(self, text: str) -> None:
        if not self.filling:
            self.lists.in_display()
        self.prose.write(self.plain(text))

    def line(self, text: str) -> None:
        """One line of input text. After \\c, the next one goes on in the same word."""
        start = self.prose.mark()
        self.write(text)
        if not ends_with_escape(text.rstrip(), "c"):
            self.end_line()
            if self.heading_level:
                self.prose.heading(self.heading_level, start)
                self.prose.gap(BLOCK)
                self.heading_level = 0

    def end_line(self) -> None:
        self.prose.gap(self.after_line or (SPACE if self.filling else LINE))
        if self.after_line:
            self.lists.end_tag()
        self.after_line = ""

    def title(self, name: str, section: str, manual: str = "") -> None:
        title = f"{name}({section})" if section else name
        for key, value in {"title": title, "section": section, "manual": manual}.items():
            self.properties.setdefault(key, value)
        self.prose.gap(BLOCK)
        self.prose.write(f"{title}\t{manual or _VOLUMES.get(section, '')}")
        self.prose.gap(BLOCK)

    def footer(self) -> None:
        self.lists.end_all()
        self.prose.block("\t".join(filter(None, map(self.properties.get, ("source", "date")))))
