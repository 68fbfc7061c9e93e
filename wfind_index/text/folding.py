"""Folding: accents, ligatures and typographic punctuation become their plain forms. Case is kept."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

FOLDING_VERSION = 2
UNICODE_VERSION = unicodedata.unidata_version

# A hyphen at the end of a typeset line, which may or may not belong to the word. It is a noncharacter, so no real text
# holds it. The rest of the word follows it directly.
LINE_HYPHEN = "\ufffe"

_NON_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # spelt so, re finds it three times as fast as with a plus
_ASCII = bytes(range(128))
_FEW_SIGNS = 16

# Hebrew points and accents; Arabic vowel marks and the stroke that stretches a word. A hamza is part of its letter.
OPTIONAL_MARKS = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]"

_PLAIN_FORMS = {
    **dict(zip("øØłŁđĐı", "oOlLdDi", strict=True)),
    **dict(zip("æÆœŒßẞ", ("ae", "AE", "oe", "OE", "ss", "SS"), strict=True)),
    **dict.fromkeys("\u00ad\u200c\u200d\u2060\ufeff\u200e\u200f" + LINE_HYPHEN, ""),
    **dict.fromkeys("‐‑‒–—―−⁃⸺⸻﹘﹣", "-"),
    **dict.fromkeys("‘’‚‛′‹›ʼ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    "\u200b": " ",
    "⁄": "/",
}
# Ligatures, dotted leaders and width variants. Superscripts and the like stay: x² is not the word x2.
_COMPATIBLE = "[ĲĳĿŀǄ-ǌǱ-ǳſ․‥…‼⁇⁈⁉\ufb00-\ufb06\uff01-\uffdc]"
_ACCENTED_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")
_MANY_WORDS = 1000  # characters
_ASCII_SPACES = bytes.maketrans(b"\t\n\v\f\r\x1c\x1d\x1e\x1f", b" " * 9)
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


def fold(text: str) -> str:
    """Only runs of non-ASCII characters are looked at, which makes English text nearly free."""
    return text if text.isascii() else convert_non_ascii(text, fold_run)


def convert_non_ascii(text: str, convert: Callable[[str], str]) -> str:
    """Each run of them. English has only a few signs, such as © and dashes, which are quicker replaced one by one."""
    if len(text) >= _MANY_WORDS:
        foreign = text.encode(errors="surrogatepass").translate(None, _ASCII).decode(errors="surrogatepass")
        signs = set(foreign) if len(foreign) < len(text) // 10 else None
        if signs and len(signs) <= _FEW_SIGNS and all(unicodedata.category(sign)[0] in "PSZ" for sign in signs):
            for sign in signs:
                text = text.replace(sign, convert(sign))
            return text
    return _NON_ASCII.sub(lambda run: convert(run[0]), text)


@lru_cache(maxsize=8192)
def fold_run(run: str) -> str:
    """Fold a run of non-ASCII characters. A mark at its start sits on the ASCII character before it."""
    if all(character < "À" or character in _PLAIN_FORMS for character in run):  # spares a search two slow patterns
        return "".join(_classify(character)[0] for character in run)
    run = re.sub(_COMPATIBLE, lambda found: unicodedata.normalize("NFKC", found[0]), run)
    kept = []
    drop_marks = True
    for character in re.sub(OPTIONAL_MARKS, "", unicodedata.normalize("NFD", run)):
        plain, is_mark, sheds_marks = _classify(character)
        if not is_mark:
            kept.append(plain)
            drop_marks = sheds_marks if plain else drop_marks
        elif not drop_marks:
            kept.append(plain)
    return unicodedata.normalize("NFC", "".join(kept))


@lru_cache(maxsize=65536)
def _classify(character: str) -> tuple[str, bool, bool]:
    """The plain form, whether it is a mark, and whether marks on it are mere accents."""
    name = unicodedata.name(character, "")
    if name.startswith("VARIATION SELECTOR"):
        return "", True, False
    plain = " " if character.isspace() else _PLAIN_FORMS.get(character, character)
    if plain.islower() and plain != "ς" and len(plain.upper()) == 1:
        plain = plain.upper().lower()  # ϑ and θ, µ and μ: a regex that ignores case takes them for one letter
    sheds_marks = plain.isascii() or name.startswith(_ACCENTED_SCRIPTS)
    return plain, unicodedata.category(character)[0] == "M", sheds_marks


def lower(folded: str) -> str:
    """Lower case of the same length, with one form of sigma."""
    return folded.lower() if folded.isascii() else folded.lower().replace("ς", "σ")


def collapse(text: str) -> str:
    """Each run of white space as one space, and none at the ends."""
    if len(text) < _MANY_WORDS:
        return " ".join(text.split())
    # Splitting would make an object of each word, which takes twice the time and ten times the text's size.
    if not text.isascii():
        for space in _WIDE_SPACES:
            text = text.replace(space, " ")
    spaced = text.encode(errors="surrogatepass").translate(_ASCII_SPACES)
    return re.sub(b"   *", b" ", spaced).strip(b" ").decode(errors="surrogatepass")


def flatten(text: str) -> str:
    """The text that word tests and regular expressions see."""
    return collapse(fold(text))
