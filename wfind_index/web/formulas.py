"""TeX as MathML, which a browser draws with no script and no download."""

import re
from itertools import accumulate

import nh3
from math_core import LatexError, LatexToMathML

# The converter recurses in native code, so a formula may be neither deep nor expand itself.
LONGEST_FORMULA = 2000  # characters
DEEPEST_FORMULA = 50  # braces within each other

_DEFINES = re.compile(r"\\(?:[gex]?def\b|(?:future)?let\b|(?:re)?new[ce]|provide|Declare)")
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
# What MathJax and KaTeX take, in the converter's words. Numbers go, since each formula would count from 1.
_SYNONYMS = [
    (re.compile(r"\\(begin|end)\{(?:split|eqnarray\*?|align\*?)\}"), r"\\\1{aligned}"),
    (re.compile(r"\\(begin|end)\{gather\*?\}"), r"\\\1{gathered}"),
    (re.compile(r"\\(?:begin|end)\{(?:equation\*?|displaymath)\}|\\(?:nonumber|notag)\b|\\label\{[^{}]*\}"), ""),
    (re.compile(r"\\tag\{([^{}]*)\}"), r"\\qquad\\text{(\1)}"),
    (re.compile(r"\{smallmatrix\}"), "{matrix}"),
    (re.compile(r"\\hdots\b"), r"\\ldots"),
    (re.compile(r"\\[mh]box\b"), r"\\text"),
]
_TAGS = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms mspace
    msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_ATTRIBUTES = """accent accentunder columnspan depth display displaystyle form height largeop linethickness lspace
    mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy symmetric width"""
_CLEANER = nh3.Cleaner(
    tags=set(_TAGS.split()), attributes={"*": set(_ATTRIBUTES.split())}, allowed_classes={"mtd": {"left", "right"}}
)
_ALIGNED = re.compile(r'<mtd style="[^"]*?text-align: (left|right)')  # the page's policy allows no style attribute


def drawn(tex: str, displayed: bool) -> str | None:
    """None for one that cannot be drawn faithfully, such as one that uses its site's own macros."""
    depths = accumulate((sign == "{") - (sign == "}") for sign in tex)
    if len(tex) > LONGEST_FORMULA or max(depths, default=0) > DEEPEST_FORMULA or _DEFINES.search(tex):
        return None
    for pattern, synonym in _SYNONYMS:
        tex = pattern.sub(synonym, tex)
    if "\\\\" in tex and "\\begin" not in tex:
        tex = f"\\begin{{aligned}}{tex}\\end{{aligned}}"
    try:
        mathml = _CONVERTER.convert_with_local_state(tex, displaystyle=displayed)
    except LatexError:
        return None
    return _CLEANER.clean(_ALIGNED.sub(r'<mtd class="\1" style="', mathml))
