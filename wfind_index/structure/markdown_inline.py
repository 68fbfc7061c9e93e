"""A line's worth of nodes as Markdown, in which nothing of the document's own text is taken for markup."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby

from wfind_index.structure.excerpt import Run
from wfind_index.structure.notation import STRUCK
from wfind_index.text.folding import LINE_HYPHEN

_MARKUP = re.compile(r"[\\`*\[\]~]|<(?!\s)|&(?=#?\w+;)|(?<!\w)_+|(?<!_)_++(?!\w)")
_LINE_MARKUP = re.compile(r"^(?:(\d{1,9})(?=[.)](?:\s|$))|(?=#+(?:\s|$)|[>|]|\+(?:\s|$)|-\s|[-=:][-=:| ]*$))", re.M)
_LINE_EDGES = re.compile(r"(?<![ \t])[ \t]*+[\n\r\f]\s*")
# A renderer that knows no formulas would take these for a tag or a link. To TeX a space means nothing.
_MARKUP_IN_TEX = re.compile(r"<(?=\S)|\](?=[(:])")
_BACKTICKS = re.compile("`+")


def inline(runs: Sequence[Run], line_break: str) -> str:
    """`line_break` is what a line feed becomes."""
    lines = _LINE_EDGES.sub("\n", _styled(runs, 1).strip())
    if "\n" in line_break:
        lines = _LINE_MARKUP.sub(r"\1\\", lines)
    return lines.replace("\n", line_break)


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + "\\".join(found[0]), text.replace(LINE_HYPHEN, ""))


def destination(url: str) -> str:
    url = re.sub(r"[\s<>\\|`]|&(?=#?\w+;)", lambda found: "\\&" if found[0] == "&" else _percent(found[0]), url)
    balanced = re.fullmatch(r"[^()]*+(?:\([^()]*+\)[^()]*+)*+", url)
    return url if balanced else url.replace("(", "%28").replace(")", "%29")


def _percent(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode())


def backticks(code: str, fewest: int) -> str:
    """More than any run of them in the code."""
    return "`" * max([fewest, *(len(run) + 1 for run in _BACKTICKS.findall(code))])


def code_span(code: str) -> str:
    ticks = backticks(code, 1)
    padding = " " if "`" in code[0] + code[-1] or code[0] == code[-1] == " " else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def _styled(runs: Sequence[Run], field: int) -> str:
    """Neighbours that share a style share its markup, since two spans that touch would read as something else."""
    name = Run._fields[field]
    groups = [(style, list(group)) for style, group in groupby(runs, lambda run: run[field])]
    if name == "code":
        return "".join(_code(group) if style else _plain(group) for style, group in groups)
    pieces = [_styled(group, field + 1) for _, group in groups]
    for number, (style, group) in enumerate(groups):
        if not style:
            continue
        before, piece = pieces[number - 1] if number else "", pieces[number]
        after = pieces[number + 1] if number + 1 < len(pieces) else ""
        if name == "link":
            pieces[number] = _linked(piece, str(style))
            if before.endswith("!") and pieces[number].startswith("["):
                pieces[number - 1] = before[:-1] + "\\!"
        elif name == "script":
            pieces[number] = _wrapped(piece, f"<{style}>", f"</{style}>")
        elif name == "direction" and (direction := group[0].direction):
            pieces[number] = _directed(piece, *direction)
        elif name == "struck":
            fits = _can_stress(before[-1:], piece, after[:1]) and "~" not in before[-1:] + piece
            pieces[number] = _wrapped(piece, *(STRUCK, STRUCK) if fits else ("<del>", "</del>"))
        elif _can_stress(before[-1:], piece, after[:1]):
            pieces[number] = _wrapped(piece, *["*" * group[0].stress] * 2)
    return "".join(pieces)


def _directed(piece: str, direction: str, forced: bool) -> str:
    tag = "bdo" if forced else "span"
    way = direction if direction in ("ltr", "rtl") else "auto"
    return _wrapped(piece, f'<{tag} dir="{way}">', f"</{tag}>")


def _linked(piece: str, url: str) -> str:
    address = destination(url)
    is_own_label = piece in (escaped(url), escaped(url.removesuffix("/"))) and "\\" not in address
    return f"<{address}>" if is_own_label else _wrapped(piece, "[", f"]({address})")


def _can_stress(before: str, piece: str, after: str) -> bool:
    """Stars between a letter and a sign are shown as stars, and so are those that touch other stars."""
    if not piece.strip() or "*" in (before, after):
        return False
    return not any(
        outside and not outside.isspace() and not _is_sign(outside) and _is_sign(inside)
        for outside, inside in ((before, piece[0]), (after, piece[-1]))
    )


def _is_sign(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def _wrapped(piece: str, opening: str, closing: str) -> str:
    return _within_spaces(piece, lambda core: opening + core + closing)


def _within_spaces(piece: str, write: Callable[[str], str]) -> str:
    core = piece.strip()
    return piece.replace(core, write(core), 1) if core else piece


def _code(runs: Sequence[Run]) -> str:
    return "\n".join(_within_spaces(line, code_span) for line in "".join(run.text for run in runs).split("\n"))


def _plain(runs: Sequence[Run]) -> str:
    pieces = []
    for is_text, group in groupby(runs, lambda run: run.image is None and not run.notation):
        if is_text:
            pieces.append(escaped("".join(run.text for run in group)))
        else:
            pieces += map(_image_or_notation, group)
    return "".join(pieces)


def _image_or_notation(run: Run) -> str:
    if run.notation:
        return _MARKUP_IN_TEX.sub(r"\g<0> ", run.text).replace("`", "‘")
    return f"![{escaped(run.text)}]({destination(run.image or '')})"
