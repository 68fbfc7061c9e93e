"""Fonts that draw other signs in the places of letters. Read as letters, 10 μg would be 10 mg."""

# Adobe's Symbol encoding, from the space and from 0xA0. Pieces of tall brackets are left out.
_SYMBOL = dict(enumerate(
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x20
)) | dict(enumerate(
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA0
)) | {0xF1: "⟩", 0xF2: "∫"}  # fmt: skip
del _SYMBOL[0xA0]  # writers put a no-break space in any font
# Of the others, the ticks, boxes and arrows.
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": dict(zip(b"\xfb\xfc\xfd\xfe\x78\x6f\x71\xa8\xdf\xe0\xe1\xe2\xe8", "✗✓☒☑☒☐☐☐←→↑↓→", strict=True)),
    "wingdings 2": dict(zip(b"\x4f\x50\x52\x53\x54\xa3", "✗✓☑☒☒☐", strict=True)),
}
_PRIVATE = 0xF000  # Windows also has each sign this much higher
_TABLES = {font: signs | {_PRIVATE + code: sign for code, sign in signs.items()} for font, signs in _FONTS.items()}


def as_drawn(text: str, font: str) -> str:
    table = _TABLES.get(font.lower())
    return text.translate(table) if table else text


def sign_at(code: int, font: str) -> str:
    """One that is not known still stands between two words."""
    return _TABLES.get(font.lower(), {}).get(code, " " if code < 0x100 or code >= 0xD800 else chr(code))
