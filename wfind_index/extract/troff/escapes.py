"""The syntax within a line: arguments, and the escapes that print something or only style it."""

import re

from wfind_index.extract.troff.characters import character

NAME = r"(?:\(..|\[[^\]]{0,256}\]|.)"
_ESCAPE = re.compile(
    rf"""\\(?:
        (?P<named>\(..|\[[^\]]{{0,256}}\])
      | [fFgkmMOVY]{NAME}
      | s[-+]?(?:\([-+]?\d\d|\[[^\]]{{0,32}}\]|'[^']{{0,32}}'|(?<=s)[123]\d|\d)
      | (?P<function>[AbBCDhHlLNoRSvwxXZ])(?P<quote>.)
        (?P<argument>(?:\\w'[^']{{0,256}}'|\\.|(?!(?P=quote)).){{0,1024}}+)(?P=quote)
      | (?P<single>.?)
    )""",
    re.VERBOSE,
)
_SINGLE = {
    **dict.fromkeys("&)|^%:/,acdpruz{}!?", ""),
    **dict.fromkeys(" ~0", " "),
    **dict.fromkeys("eE", "\\"),
    "t": "\t",
    "'": "´",
}
_ARGUMENT = re.compile(r'"((?:[^"\\]|\\.?|"")*+)"?|((?:[^ \\]|\\.?)++)')
_FORWARD = re.compile(r"\+?(?:\\w|\d*[1-9]\d*(?:\.\d*)?(?![\d.]*[pu])|0?\.\d+[icm])")


def render(text: str) -> str:
    """What a reader sees of text whose strings and registers are already filled in."""
    return _ESCAPE.sub(_printed, text) if "\\" in text else text


def _printed(escape: re.Match[str]) -> str:
    named, function, _, argument, single = escape.groups()
    if single is not None:
        return _SINGLE.get(single, single)
    if named:
        return character(bare(named))
    if function == "h":  # a move back or by a hair, as in C++, leaves the word whole
        return " " if _FORWARD.match(argument) else ""
    if function == "C":
        return character(argument)
    if function == "N":
        return character("char" + argument)
    if function == "o":  # overstruck: a letter and its accent
        return max(render(argument), key=str.isalnum, default="")
    return render(argument) if function == "Z" else ""


def bare(name: str) -> str:
    """The name in x, (xx or [xxx]."""
    return name if len(name) == 1 else name[1:] if name[0] == "(" else name[1:-1]


def arguments(rest: str) -> list[str]:
    return [plain or quoted.replace('""', '"') for quoted, plain in _ARGUMENT.findall(rest)]


def ends_with_escape(text: str, letter: str = "") -> bool:
    """Whether the text ends in a backslash and `letter`, and that backslash is not itself escaped."""
    if not text.endswith("\\" + letter):
        return False
    stem = text[: len(text) - len(letter)]
    return (len(stem) - len(stem.rstrip("\\"))) % 2 == 1
