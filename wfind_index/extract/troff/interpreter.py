"""troff as a language: strings, registers, conditions, macros and includes. What is left is for a macro package."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wfind_index.extract.source import Unreadable
from wfind_index.extract.troff import includes
from wfind_index.extract.troff.escapes import NAME, arguments, bare, ends_with_escape, render
from wfind_index.extract.troff.numbers import evaluate

MAX_DEPTH = 64  # macros, strings or includes inside one another
# Strings and macros may expand to this many characters, and this many more for each character of the page.
EXPANSION_ALLOWANCE, EXPANSION_FACTOR = 2_000_000, 20
_STEP_COST = 16  # so that empty expansions count too

_COMMENT = re.compile(r'(?:[^\\]++|\\[^"#])*+(?=\\["#])')
_CONTROL = re.compile(r"[.'][ \t]*([^ \t\\]*)[ \t]*(.*)")
_NESTED_NAME = rf"(?:\[(?:[^][]|\[[^][]{{0,256}}\]){{0,256}}+\]|{NAME})"
_REFERENCE = re.compile(rf"\\(?:\\|E?(?P<kind>[*$]|n[-+]?)(?P<name>{_NESTED_NAME}))")
_BRACE = re.compile(r"\\([\\{}])")
_DEFINITION = re.compile(r'([^ \t]*)[ \t]*"?(.*)')
_TEST_OF_NAME = re.compile(r"([cdrmFS])[ \t]*(\\\(..|\\\[[^]]*\]|[^ \t\\]+)(.*)")
_COMPARISON = re.compile(r"([^-+(|\d.\\ ])(.*?)\1(.*?)\1(.*)")
_STRINGS = {
    "R": "®", "Tm": "™", "lq": "“", "rq": "”", "Lq": "“", "Rq": "”", "q": '"', "Ba": "|", "Am": "&", "Lt": "<",
    "Gt": ">", "Le": "≤", "Ge": "≥", "Ne": "≠", "Pm": "±", "If": "infinity", "Pi": "pi", "Na": "NaN", "Px": "POSIX",
    "Ai": "ANSI", "la": "⟨", "ra": "⟩", ".T": "utf8",
}  # fmt: skip
_REGISTERS = {".g": 1, ".H": 24, ".V": 40, ".l": 78 * 24, ".T": 1, ".x": 1, ".y": 23}
# Pages define these for formatters that lack them. Our own versions know about headings and links.
_RESERVED = frozenset({"TH", "SH", "SS", "TS", "TE", "UR", "UE", "MT", "ME", "URL", "MTO"})


class Line(NamedTuple):
    name: str | None  # of the request or macro; None for a line of text
    rest: str


class _Input(NamedTuple):
    lines: Iterator[str]
    arguments: list[str]  # $0 first
    path: str = ""


class Interpreter:
    def __init__(self, text: str, path: str) -> None:
        self.problems: list[str] = []
        self._tree = includes.ManualTree(path)
        self._inputs = [_Input(_logical_lines(text), [], self._tree.page)]
        self._included: dict[str, str] = {}
        self._definitions = dict(_STRINGS)  # strings and macros share their names
        self._registers = dict(_REGISTERS)
        self._steps: dict[str, int] = {}
        self._else: list[bool] = []
        self._allowance = EXPANSION_ALLOWANCE + EXPANSION_FACTOR * len(text)

    def lines(self) -> Iterator[Line]:
        while self._inputs:
            raw = next(self._inputs[-1].lines, None)
            if raw is None:
                self._inputs.pop()
            elif line := self._execute(raw):
                yield line

    def _execute(self, raw: str) -> Line | None:
        while control := _CONTROL.match(raw):
            name, rest = control.groups()
            if name == "do":
                raw = "." + rest
            elif name in ("if", "ie", "el", "while", "nop"):
                if not (raw := self._branch(name, rest)):
                    return None
            elif not name and rest.startswith(("\\*", "\\$")):
                raw = "." + self._fill(rest)
                self._spend(len(raw))
                if raw[1:] == rest:
                    return None
            else:
                return self._request(name, _without_braces(rest))
        text = _without_braces(raw)
        return Line(None, self._fill(text)) if text or not raw else None

    def _request(self, name: str, rest: str) -> Line | None:
        if name in self._definitions and name not in _RESERVED:
            body = self._definitions[name]
            self._spend(len(body) + _STEP_COST * body.count("\n"))
            if body:
                lines = iter(body.removesuffix("\n").split("\n"))
                self._push(_Input(lines, [name, *arguments(self._fill(rest, copying=True))]))
        elif name in ("ds", "ds1", "as", "as1"):
            if definition := _DEFINITION.match(self._fill(rest, copying=True)):
                before = self._definitions.get(definition[1], "") if name[0] == "a" else ""
                self._spend(len(before))
                self._definitions[definition[1]] = before + definition[2]
        elif name in ("de", "de1", "am", "am1", "ig"):
            self._define(name, self._fill(rest).split())
        elif name in ("nr", "rr", "rm", "rn", "als", "shift", "return"):
            self._assign(name, self._fill(rest).split())
        elif name == "so":
            self._include(render(self._fill(rest)).strip().strip('"'))
        else:
            return Line(name, self._fill(rest))
        return None

    def _define(self, request: str, words: list[str]) -> None:
        name, end, *_ = ["", *words, "."] if request == "ig" else [*(words or [""]), "."]
        body = []
        for raw in self._inputs[-1].lines:
            if (control := _CONTROL.match(raw)) and control[1] == end:
                break
            if name:
                body.append(self._fill(raw, copying=True) + "\n")
        if name and request.startswith("de"):
            self._definitions[name] = "".join(body)
        elif name in self._definitions:  # appending to a macro of the package must not replace it
            self._spend(len(self._definitions[name]))
            self._definitions[name] += "".join(body)

    def _assign(self, request: str, words: list[str]) -> None:
        first, second, third, *_ = *words, "", "", ""
        if request == "nr":
            relative = self._registers.get(first, 0) if second.startswith(("+", "-")) else 0
            self._registers[first] = relative + evaluate(second)[0]
            if third:
                self._steps[first] = evaluate(third)[0]
        elif request in ("rr", "rm"):
            for name in words:
                (self._registers if request == "rr" else self._definitions).pop(name, None)
        elif request == "rn" and first in self._definitions:
            self._definitions[second] = self._definitions.pop(first)
        elif request == "als" and first:
            self._definitions[first] = self._definitions.get(second, f".{second} \\$@\n")
        elif request == "shift":
            del self._inputs[-1].arguments[1 : 1 + max(evaluate(first or "1")[0], 0)]
        elif request == "return" and self._inputs[-1].arguments:
            self._inputs.pop()

    def _branch(self, request: str, rest: str) -> str:
        """The line to go on with, if the condition holds. A loop's body is read once at most."""
        if request == "nop":
            return rest
        if request == "el":
            holds, body = bool(self._else and self._else.pop()), rest
        else:
            holds, body = self._condition(self._fill(rest))
            if request == "ie":
                self._else.append(not holds)
        self._spend(len(body))
        if holds:
            return body.lstrip(" \t").removeprefix("\\{").lstrip(" \t")
        depth = _brace_balance(body)
        while depth > 0 and (raw := next(self._inputs[-1].lines, None)) is not None:
            depth += _brace_balance(raw)
        return ""

    def _condition(self, text: str) -> tuple[bool, str]:
        negated = text.startswith("!")
        text = text[negated:]
        if text[:1] in ("n", "o", "t", "e", "v"):  # a terminal, on an odd page
            holds, rest = text[0] in "no", text[1:]
        elif test := _TEST_OF_NAME.match(text):
            kind, name, rest = test.groups()
            holds = name in (self._definitions if kind == "d" else self._registers) if kind in "dr" else kind == "c"
        elif comparison := _COMPARISON.match(text):
            holds, rest = render(comparison[2]) == render(comparison[3]), comparison[4]
        else:
            value, rest = evaluate(text)
            holds = value > 0
        return holds != negated, rest

    def _include(self, name: str) -> None:
        try:
            path = self._tree.find(name)
            if any(path == outer.path for outer in self._inputs):
                raise includes.NotIncluded("it includes itself")
            if path in self._included:
                self._spend(len(self._included[path]) + _STEP_COST * self._included[path].count("\n"))
            else:
                self._included[path] = includes.load(path)
                self._allowance += EXPANSION_FACTOR * len(self._included[path])
        except includes.NotIncluded as reason:
            self.problems.append(f"{name} is not included: {reason}")
        else:
            self._push(_Input(_logical_lines(self._included[path]), [], path))

    def _fill(self, text: str, copying: bool = False, depth: int = 0) -> str:
        """Put in strings, registers and arguments. Text being copied into a definition loses one level of escapes."""
        if "\\" not in text:
            return text
        _check_depth(depth)

        def value(reference: re.Match[str]) -> str:
            if not reference["kind"]:
                return "\\" if copying else "\\\\"
            if copying and reference[0][1] == "E":
                return reference[0]
            found = self._look_up(reference["kind"], self._fill(bare(reference["name"]), False, depth + 1))
            self._spend(len(found))
            return self._fill(found, copying, depth + 1)

        return _REFERENCE.sub(value, text)

    def _look_up(self, kind: str, name: str) -> str:
        given = self._inputs[-1].arguments if self._inputs else []
        if kind == "*":
            return self._definitions.get(name.partition(" ")[0], "").replace("\n", " ")
        if kind == "$":
            if name in ("*", "@"):
                return " ".join(given[1:] if name == "*" else ('"' + a.replace('"', '""') + '"' for a in given[1:]))
            return given[int(name)] if name.isdecimal() and int(name) < len(given) else ""
        if name == ".$":
            return str(len(given[1:]))
        if kind != "n":
            step = self._steps.get(name, 0)
            self._registers[name] = self._registers.get(name, 0) + (step if kind == "n+" else -step)
        return str(self._registers.get(name, 0))

    def _push(self, source: _Input) -> None:
        _check_depth(len(self._inputs))
        self._inputs.append(source)

    def _spend(self, characters: int) -> None:
        self._allowance -= characters + _STEP_COST
        if self._allowance < 0:
            raise Unreadable("past the limit on how far troff strings, macros and includes may expand")


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(f"past the limit of {MAX_DEPTH} troff strings, macros or includes inside one another")


def _logical_lines(text: str) -> Iterator[str]:
    """Without comments, and with continued lines joined."""
    held: list[str] = []
    for line in text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n"):
        if "\\" in line:
            if code := _COMMENT.match(line):
                if line[code.end() + 1] == "#":
                    held.append(code[0])
                    continue
                line = code[0]
            elif ends_with_escape(line):
                held.append(line[:-1])
                continue
        yield "".join(held) + line
        held.clear()
    if held:
        yield "".join(held)


def _brace_balance(text: str) -> int:
    braces = _BRACE.findall(text)
    return braces.count("{") - braces.count("}")


def _without_braces(text: str) -> str:
    return _BRACE.sub(lambda found: found[0] if found[1] == "\\" else "", text) if "\\}" in text else text
