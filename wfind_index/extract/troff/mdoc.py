"""The mdoc macros. Most of them take other macros as arguments, so a line is read word by word."""

from collections import deque

from wfind_index.extract.layout.flow import BLOCK, CELL, LINE, SPACE
from wfind_index.extract.troff import mdoc_phrases as phrases
from wfind_index.extract.troff.escapes import arguments, ends_with_escape
from wfind_index.extract.troff.page import Page
from wfind_index.extract.troff.table import Grid

_PAIRS = {"A": "⟨⟩", "B": "[]", "Br": "{}", "D": "“”", "P": "()", "Q": '""', "S": "‘’"}
_ENCLOSING = {key + "q": pair for key, pair in _PAIRS.items()} | {"Op": "[]", "Ql": "‘’"}
_OPENING = {key + "o": pair[0] for key, pair in _PAIRS.items()} | {"Oo": "["}
_CLOSING = {key + "c": pair[1] for key, pair in _PAIRS.items()} | {"Oc": "]"}
_STYLES = {"Ad", "An", "Cd", "Cm", "Dv", "Ec", "Em", "Eo", "Er", "Ev", "Fr", "Ft", "Ic", "Li", "Ms", "No", "Ot", "Sx"}
_STYLES |= {"Sy", "Tn", "Va", "Vt"}
_OTHERS = {"Ap", "Ar", "At", "Bx", "Fa", "Fc", "Fl", "Fn", "Fo", "In", "Lb", "Lk", "Mt", "Nm", "Ns", "Pa", "Pf", "St"}
_OTHERS |= {"Ta", "Xc", "Xo", "Xr"}
_CALLABLE = frozenset({*_ENCLOSING, *_OPENING, *_CLOSING, *_STYLES, *_OTHERS, *phrases.SYSTEMS})
_BEFORE, _AFTER = frozenset("(["), frozenset(".,:;)]?!")
_NOT_OPERANDS = _CALLABLE | _BEFORE | _AFTER | {"|"}
_TAGGED_LISTS = ("-tag", "-hang", "-ohang", "-inset", "-diag")
_LIST_TYPES = (*_TAGGED_LISTS, "-column", "-enum", "-bullet", "-dash", "-hyphen")
_DEFAULTS = {"Ar": "file ...", "Pa": "~"}
_WORDINGS = {"St": phrases.standard, "Lb": phrases.library, "At": phrases.att_unix}


class Mdoc:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._prose = page.prose
        self._words: deque[str] = deque()
        self._name = ""  # of the first .Nm
        self._section = ""
        self._spacing = True
        self._joined = False  # the next word follows without a space
        self._owed = ""  # the separator after the last word, unless the next one clings to it
        self._extended = False  # within .Xo and .Xc
        self._parameters: int | None = None  # counted within .Fo and .Fc
        self._lists: list[tuple[str, int]] = []  # the type of each open one, and its items so far
        self._columns: Grid | None = None

    def text(self, text: str) -> None:
        self.settle()
        self._page.line(text)

    def settle(self) -> None:
        if not self._joined:
            self._prose.gap(self._owed)
        self._owed, self._joined = "", False

    def call(self, name: str, rest: str) -> bool:
        """False if it is no macro of mdoc's."""
        words = arguments(rest)
        if name in _CALLABLE or name in ("It", "Nd", "D1", "Dl", "Fd", "Sh", "Ss") or name.startswith("%"):
            self._words = deque(self._split(rest, words))
            self._text_macro(name)
            return True
        return self._layout_macro(name, words) or self._prologue(name, [self._page.plain(word) for word in words])

    @staticmethod
    def _split(rest: str, words: list[str]) -> list[str]:
        """A quoted word is never a macro, and a tab ends a cell."""
        if "\t" in rest:
            words = arguments(rest.replace("\t", " Ta ")) if '"' not in rest else words
        return ["\\&" + word if word in _NOT_OPERANDS and f'"{word}"' in rest else word for word in words]

    def _prologue(self, name: str, words: list[str]) -> bool:
        if name == "Dd":
            self._page.properties["date"] = " ".join(word for word in words if not word.startswith("$"))
        elif name == "Dt":
            self._page.title(*[*words, "", ""][:2])
        elif name == "Os":
            self._page.properties["source"] = " ".join(words)
        return name in ("Dd", "Dt", "Os")

    def _layout_macro(self, name: str, words: list[str]) -> bool:
        if name in ("Pp", "Lp", "Bl", "El", "Bd", "Ed", "Rs", "Re"):
            self._prose.gap(BLOCK)
            if name in ("Bd", "Ed"):
                self._page.fill("-literal" not in words and "-unfilled" not in words)
            elif name == "Bl":
                self._begin_list(next((word for word in words if word in _LIST_TYPES), "-item"))
            elif name == "El" and self._lists:
                if self._lists.pop()[0] == "-column":
                    self.end_columns()
                self._page.lists.outdent()
        elif name == "Sm":
            self._spacing = words[0] == "on" if words else not self._spacing
            self.settle()
            self._owed = SPACE if self._spacing else ""
        elif name in ("Ex", "Rv"):
            names = [word for word in words if word != "-std"] or [self._name]
            self.text(phrases.exit_status(names) if name == "Ex" else phrases.return_value(names))
        elif name in phrases.SENTENCES:
            self.text(phrases.SENTENCES[name])
        else:
            return False
        return True

    def _begin_list(self, kind: str) -> None:
        self._page.lists.indent()
        if kind == "-column" and self._page.lists.in_table:
            kind = "-item"
        elif kind == "-column":
            self._columns = Grid(self._page)
        self._lists.append((kind, 0))

    def end_columns(self) -> None:
        if self._columns:
            self._columns.end()
            self._columns = None

    def _begin_item(self) -> None:
        kind, count = self._lists.pop() if self._lists else ("-item", 0)
        self._lists.append((kind, count + 1))
        self._owed = ""
        if kind == "-column" and self._columns:
            self._columns.end_row()
            self._columns.begin_row()
            return
        self._prose.gap(BLOCK)
        if kind in _TAGGED_LISTS:
            self._page.lists.begin_tag()
        else:
            self._page.lists.begin_item(count + 1 if kind == "-enum" else None)

    def _text_macro(self, name: str) -> None:
        prose, lists = self._prose, self._page.lists
        if name == "It":
            self._begin_item()
        elif name in ("Sh", "Ss"):
            self.end_columns()
            self._lists.clear()
            lists.end_all()
            prose.gap(BLOCK)
            self._section = " ".join(self._words) if name == "Sh" else self._section
        elif name in ("D1", "Dl", "Fd") or (self._section == "SYNOPSIS" and name in ("Nm", "In", "Ft")):
            prose.gap(LINE)
        elif name == "Nd":
            self._put("–")
        elif name == "%U" and self._words:
            self._words.appendleft("Lk")
        if name in _CALLABLE:
            self._words.appendleft(name)
        if name == "Dl":
            lists.in_display()
        start = prose.mark()
        self._run()
        if name == "Dl" and self._page.filling:
            lists.end_display()
        if name in ("Sh", "Ss"):
            prose.heading(1 if name == "Sh" else 2, start)
            prose.gap(BLOCK)
        elif name in ("It", "D1", "Dl", "Fd") and not self._extended:
            prose.gap(LINE)
            lists.end_tag()
        elif not self._page.filling and self._spacing:
            self._owed = LINE

    def _run(self) -> None:
        words = self._words
        closers: list[str] = []
        while words:
            word = words.popleft()
            if word in _ENCLOSING:
                self._open(_ENCLOSING[word][0])
                closers.append(_ENCLOSING[word][1])
            elif word in _CALLABLE:
                self._macro(word)
            elif word in _AFTER:
                if closers and _AFTER.issuperset(words):  # final punctuation stays outside the quotes
                    self._close("".join(reversed(closers)))
                    closers.clear()
                self._close(word)
            elif word in _BEFORE:
                self._open(word)
            else:
                self._put(word)
        if closers:
            self._close("".join(reversed(closers)))

    def _macro(self, name: str) -> None:
        if name in _OPENING:
            self._open(_OPENING[name])
        elif name in _CLOSING:
            self._close(_CLOSING[name])
        elif name == "Ns":
            self._joined = True
        elif name == "Ap":
            self._close("'")
            self._joined = True
        elif name == "Pf" and self._words:
            self._open(self._words.popleft())
        elif name == "Ta" and self._columns:
            self._columns.next_cell()
        elif name == "Ta":
            self._prose.gap(CELL)
        elif name in ("Xo", "Xc"):
            self._extended = name == "Xo"
            self._prose.gap("" if self._extended else LINE)
            if not self._extended:
                self._page.lists.end_tag()
        elif name == "Fl":
            self._flags()
        elif name in ("Fn", "Fo", "Fa", "Fc"):
            self._function(name)
        elif name in ("Lk", "Mt"):
            self._link(name)
        elif name == "An" and self._words and self._words[0] in ("-split", "-nosplit"):
            self._words.popleft()
        elif name not in _STYLES:
            self._phrase(name)

    def _phrase(self, name: str) -> None:
        operand = self._operand() if name != "Ux" else ""
        if name == "Nm":
            self._name = self._name or operand
            self._put(operand or self._name)
        elif name == "Xr":
            section = self._operand()
            self._put(f"{operand}({section})" if section else operand)
        elif name == "In":
            self._put(f"#include <{operand}>" if self._section == "SYNOPSIS" else f"<{operand}>")
        elif name == "Bx":
            variant = self._operand()
            self._put(f"{operand}BSD{variant and '-' + variant.capitalize()}")
        elif name in phrases.SYSTEMS:
            self._put(f"{phrases.SYSTEMS[name]} {operand}".strip())
        elif name in ("Ar", "Pa"):
            self._put(operand or ("" if self._words and self._words[0] in _BEFORE else _DEFAULTS[name]))
        elif name in _WORDINGS:
            self._put(_WORDINGS[name](operand))

    def _flags(self) -> None:
        flags = self._operands()
        for flag in flags:
            self._put("-" + flag)
        if not flags:
            self._put("-")
            self._joined = bool(self._words) and self._words[0] in _CALLABLE

    def _function(self, name: str) -> None:
        operands = self._operands()
        if name == "Fn" and operands:
            self._put(f"{operands[0]}({', '.join(operands[1:])})")
        elif name == "Fo":
            self._open("".join(operands[:1]) + "(")
            self._parameters = 0
        elif name == "Fc":
            self._close(")")
            self._parameters, self._words = None, deque([*operands, *self._words])
        else:
            for operand in operands:
                if self._parameters is not None:
                    self._close("," if self._parameters else "")
                    self._parameters += 1
                self._put(operand)

    def _link(self, name: str) -> None:
        address, start = self._operand(), self._prose.mark()
        label = " ".join(self._operands()) if name == "Lk" else ""
        self._put(label or address)
        if address:
            self._prose.link(("mailto:" if name == "Mt" else "") + self._page.plain(address), start)
        if label:
            self._close(":")
            self._put(address)

    def _operand(self) -> str:
        return self._words.popleft() if self._words and self._words[0] not in _NOT_OPERANDS else ""

    def _operands(self) -> list[str]:
        return list(iter(self._operand, ""))

    def _put(self, word: str) -> None:
        if word:
            self.settle()
            self._page.write(word)
            self._owed = SPACE if self._spacing else ""
            self._joined = ends_with_escape(word, "c")

    def _open(self, text: str) -> None:
        self._put(text)
        self._joined = True

    def _close(self, text: str) -> None:
        self._joined = True
        self._put(text)
