"""MathML as TeX. Letters and signs stay the characters that they are, which every renderer of formulas takes."""

import re
from collections.abc import Callable
from html import escape
from unicodedata import normalize

from selectolax.lexbor import LexborNode

from wfind_index.extract.html.dom import words_of

_DEEPEST = 60
_TOKENS = ("mi", "mn", "mo", "mtext", "ms")
_ESCAPES = str.maketrans({
    **{sign: f"\\{sign}" for sign in "{}%#&_$"}, "\\": "\\backslash ", "^": "\\hat{}", "~": "\\sim ",
    **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),
})  # fmt: skip
_FUNCTIONS = frozenset(
    """arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd inf ker lg lim ln log max min sec sin sinh sup
    tan tanh""".split()  # noqa: SIM905
)
_FONTS = {
    "bold": "mathbf", "bold-italic": "boldsymbol", "double-struck": "mathbb", "script": "mathcal",
    "fraktur": "mathfrak", "sans-serif": "mathsf", "monospace": "mathtt",
}  # fmt: skip
_OVER = {
    **dict.fromkeys("^ˆ\u0302", "hat"), **dict.fromkeys("~˜\u0303", "tilde"), **dict.fromkeys("→\u20d7", "vec"),
    **dict.fromkeys("¯‾―_\u0304\u0305", "overline"), **dict.fromkeys("˙.\u0307", "dot"), "¨": "ddot", "⏞": "overbrace",
}  # fmt: skip
_UNDER = {**dict.fromkeys("_¯‾―\u0332", "underline"), "⏟": "underbrace"}
_TAKES_LIMITS = re.compile(r"[∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂]|\\(?:lim|max|min|sup|inf) |\\(?:over|under)brace.*")
_ATOM = re.compile(r".|\\[a-zA-Z]+ ?|[\d.]+|\\[a-zA-Z]+\{[^{}]*\}")
_LOOKS_LIKE_TEX = re.compile(r"[\\^_{]")
_ITALIC = re.compile("[\U0001d434-\U0001d467\U0001d6e2-\U0001d714ℎ]")  # as TeX sets every letter anyway
_NO_RULE = re.compile(r"0(?:\.0*)?[a-z]*")
_INFIX = {"plus": "+", "minus": "-", "times": "⋅", "divide": "/", "power": "^", "eq": "=", "lt": "<", "gt": ">"}


def tex_of(math: LexborNode) -> str:
    """The author's own TeX, where the <math> has it."""
    for annotation in math.css("annotation"):
        if "tex" in (annotation.attrs.get("encoding") or "").lower().replace("text", "") and annotation.text().strip():
            return annotation.text()
    alternative = math.attrs.get("alttext") or ""  # which may also be a description in words
    return alternative if _LOOKS_LIKE_TEX.search(alternative) else _written(math, 0).strip() or alternative


def _written(element: LexborNode, depth: int) -> str:
    tag = element.tag or ""
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    children = [child for child in element.iter() if child.is_element_node]
    if tag in _TOKENS or not children or depth > _DEEPEST:
        return _token(element)
    if tag in ("semantics", "maction"):  # the others are alternatives
        return _written(children[0], depth + 1)
    parts = [_written(child, depth + 1) for child in children]
    if tag in _SCRIPTED and len(parts) == 1 + len(_SCRIPTED[tag]):
        return _scripted(tag, parts, words_of(children[1]))
    return _SHAPES[tag](element, parts) if tag in _SHAPES else "".join(parts)


def _token(element: LexborNode) -> str:
    text = _ITALIC.sub(lambda letter: normalize("NFKC", letter[0]), words_of(element)).translate(_ESCAPES)
    if element.tag == "mspace":
        return "\\\\ " if element.attrs.get("linebreak") == "newline" else "\\,"
    if text and element.tag in ("mtext", "ms"):
        spaced = re.sub(r"\s+", " ", element.text()).translate(_ESCAPES)
        return f"\\text{{{spaced}}}"
    if text in _FUNCTIONS:
        return f"\\{text} "
    font = _FONTS.get(element.attrs.get("mathvariant") or "", "mathrm" if len(text) > 1 and text.isalpha() else "")
    return f"\\{font}{{{text}}}" if font and text else text


def _scripted(tag: str, parts: list[str], script: str) -> str:
    base, *scripts = parts
    if accent := {"mover": _OVER, "munder": _UNDER}.get(tag, {}).get(script):
        return f"\\{accent}{{{base}}}"
    if tag.startswith("msu") or _TAKES_LIMITS.fullmatch(base):
        return _grouped(base) + "".join(f"{sign}{{{one}}}" for sign, one in zip(_SCRIPTED[tag], scripts, strict=True))
    for sign, one in zip(_SCRIPTED[tag], scripts, strict=True):
        base = f"\\{'underset' if sign == '_' else 'overset'}{{{one}}}{{{base}}}"
    return base


def _grouped(tex: str) -> str:
    return tex if _ATOM.fullmatch(tex) else f"{{{tex}}}"


def _fraction(element: LexborNode, parts: list[str]) -> str:
    has_rule = not _NO_RULE.fullmatch(element.attrs.get("linethickness") or "")
    above, below = parts[0], "".join(parts[1:])
    return f"\\frac{{{above}}}{{{below}}}" if has_rule else f"{{{above}\\atop {below}}}"


def _fenced(element: LexborNode, parts: list[str]) -> str:
    attributes = element.attributes
    opening, closing, between = (
        (attributes.get(name, default) or "") for name, default in (("open", "("), ("close", ")"), ("separators", ","))
    )
    return opening.translate(_ESCAPES) + between[:1].translate(_ESCAPES).join(parts) + closing.translate(_ESCAPES)


def _enclosed(element: LexborNode, parts: list[str]) -> str:
    notation = element.attrs.get("notation") or ""
    command = "cancel" if "strike" in notation else "sqrt" if "radical" in notation else "boxed"
    return f"\\{ {'top': 'overline', 'bottom': 'underline'}.get(notation, command) }{{{''.join(parts)}}}"


def _multiscripts(element: LexborNode, parts: list[str]) -> str:
    tags = [child.tag for child in element.iter() if child.is_element_node]
    split = tags.index("mprescripts") if "mprescripts" in tags else len(tags)

    def scripts(pairs: list[str]) -> str:
        return "".join(
            f"{sign}{{{one}}}" for sign, start in zip("_^", (0, 1), strict=True) if (one := "".join(pairs[start::2]))
        )

    before = scripts(parts[split + 1 :])
    return f"{'{}' if before else ''}{before}{_grouped(parts[0])}{scripts(parts[1:split])}"


def _applied(element: LexborNode, parts: list[str]) -> str:
    """Content MathML, which browsers do not draw: an operator, then its operands."""
    operator = next(child.tag or "" for child in element.iter() if child.is_element_node)
    if operator in _INFIX and len(parts) > 2:
        return f"{{({_INFIX[operator].join(map(_grouped, parts[1:]))})}}"
    name = parts[0] or f"\\operatorname{{{operator.translate(_ESCAPES)}}}"
    return f"{name}({','.join(parts[1:])})"


_SCRIPTED = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "mover": "^", "munderover": "_^"}
_SHAPES: dict[str, Callable[[LexborNode, list[str]], str]] = {
    "mfrac": _fraction,
    "msqrt": lambda _, parts: f"\\sqrt{{{''.join(parts)}}}",
    "mroot": lambda _, parts: f"\\sqrt[{''.join(parts[1:])}]{{{parts[0]}}}",
    "mfenced": _fenced,
    "menclose": _enclosed,
    "mmultiscripts": _multiscripts,
    "mtable": lambda _, rows: "\\begin{matrix}" + " \\\\ ".join(rows) + "\\end{matrix}",
    "mtr": lambda _, cells: " & ".join(cells),
    "mlabeledtr": lambda _, cells: " & ".join([*cells[1:], cells[0]]),
    "apply": _applied,
}


def from_drawing(group: LexborNode, depth: int = 0) -> str:
    """The MathML behind one of MathJax's SVG drawings, which names each group's element and each glyph's character."""
    tag = group.attrs.get("data-mml-node") or ""
    if tag in _TOKENS or depth > _DEEPEST:
        codes = [glyph.attrs.get("data-c") or "" for glyph in group.css("[data-c]")]
        text = "".join(f"&#x{code};" for code in codes if code.isalnum()) + escape(group.text())
        return f"<{tag}>{text}</{tag}>" if tag in _TOKENS else text
    children = [child for child in group.iter() if child.tag == "g"]
    if tag in ("msqrt", "mroot"):  # the last is the root's sign
        children = children[:-1]
    elif tag in _SCRIPTED:  # either script may be drawn first
        children[1:] = sorted(children[1:], key=_is_raised)
    parts = [from_drawing(child, depth + 1) for child in children]
    if tag == "mfrac" and not any(child.tag == "rect" for child in group.iter()):
        return f"<mfrac linethickness=0>{''.join(parts)}</mfrac>"
    name = tag if tag in _SHAPES or tag in _SCRIPTED or tag in ("mtd", "mphantom") else "mrow"
    return f"<{name}>{''.join(parts)}</{name}>"


def _is_raised(group: LexborNode) -> bool:
    return ",-" not in (group.attrs.get("transform") or "").partition(")")[0]
