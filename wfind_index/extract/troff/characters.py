"""troff's named characters."""

import re
import unicodedata

_PAIRS = r"""
em — en – hy - mi - aq ' dq " lq “ rq ” oq ‘ cq ’ Bq „ bq ‚ Fo « Fc » fo ‹ fc › r! ¡ r? ¿ ga ` aa ´ ha ^ ti ~ a^ ^ a~ ~
rs \ sl / ba | or | br │ bv | ul _ ru _ rn ‾ bb ¦ at @ sh # Do $ lB [ rB ] lC { rC } la ⟨ ra ⟩ bu • ci ○ sq □ lz ◊
dg † dd ‡ ps ¶ sc § co © rg ® tm ™ OK ✓ lh ☜ rh ☞ CR ↵ ct ¢ Eu € eu € Ye ¥ Po £ Cs ¤ Fn ƒ de ° %0 ‰ fm ′ sd ″ mc µ
Of ª Om º pl + eq = +- ± t+- ± -+ ∓ mu × tmu × di ÷ tdi ÷ ** ∗ pc · md ⋅ f/ ⁄ <= ≤ >= ≥ << ≪ >> ≫ != ≠ == ≡ ne ≢ =~ ≅
|= ≃ ap ∼ ~~ ≈ ~= ≈ pt ∝ es ∅ mo ∈ nm ∉ sb ⊂ sp ⊃ ib ⊆ ip ⊇ ca ∩ cu ∪ AN ∧ OR ∨ no ¬ tno ¬ te ∃ fa ∀ if ∞ is ∫ pd ∂
gr ∇ sr √ sqrt √ sum ∑ product ∏ integral ∫ tf ∴ 3d ∴ pp ⊥ /_ ∠ c* ⊗ c+ ⊕ lc ⌈ rc ⌉ lf ⌊ rf ⌋ Ah ℵ Im ℑ Re ℜ -h ℏ
12 ½ 14 ¼ 34 ¾ 18 ⅛ 38 ⅜ 58 ⅝ 78 ⅞ S1 ¹ S2 ² S3 ³ <- ← -> → <> ↔ ua ↑ da ↓ va ↕ lA ⇐ rA ⇒ hA ⇔ uA ⇑ dA ⇓ an ⎯
ff ff fi fi fl fl Fi ffi Fl ffl AE Æ ae æ OE Œ oe œ IJ Ĳ ij ĳ ss ß /L Ł /l ł /O Ø /o ø -D Ð Sd ð TP Þ Tp þ .i ı .j ȷ
a- ¯ a. ˙ ab ˘ ac ¸ ad ¨ ah ˇ ao ˚ a" ˝ ho ˛ ts ς +h ϑ +f φ +p ϖ +e ϵ CL ♣ SP ♠ HE ♥ DI ♦
"""
_GREEK = dict(zip("abgdezyhiklmncoprstufxqw", "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_NAMED: dict[str, str] = {
    **dict(re.findall(r"(\S+)\s(\S+)", _PAIRS)),
    **{"*" + name: letter for name, letter in _GREEK.items()},
    **{"*" + name.upper(): letter.upper() for name, letter in _GREEK.items()},
}
_ACCENTS = dict(zip("'`^~:,ov", "\u0301\u0300\u0302\u0303\u0308\u0327\u030a\u030c", strict=True))
_CODE_POINTS = re.compile(r"u[0-9A-Fa-f]{4,6}(?:_[0-9A-Fa-f]{4,6})*")
_NUMBERED = re.compile(r"char([0-9]{1,7})")


def character(name: str) -> str:
    """An unknown name prints nothing, as in troff."""
    if name in _NAMED:
        return _NAMED[name]
    if len(name) == 2 and name[0] in _ACCENTS and name[1].isalpha():
        return unicodedata.normalize("NFC", name[1] + _ACCENTS[name[0]])
    if _CODE_POINTS.fullmatch(name):
        return unicodedata.normalize("NFC", "".join(_coded(int(code, 16)) for code in name[1:].split("_")))
    if numbered := _NUMBERED.fullmatch(name):
        return _coded(int(numbered[1]))
    return name if len(name) == 1 else ""


def _coded(code: int) -> str:
    return chr(code) if 32 <= code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else ""
