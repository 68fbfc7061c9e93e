"""Words that make a question of a search without saying what it is about. They are folded."""

import re
from collections.abc import Sequence

from wfind_index.text.words import words

_BY_LANGUAGE = {
    "en": """a about am an and any anybody anyone are as at be because been being but by can cannot could did do does
        doing for from had has have having he her here his how i if in into is it its just may me might must my of on
        or our please shall she should so some somebody someone something such than that the their them then there
        these they this those to us very was we were what when where whether which who whom whose why will with would
        you your""",
    "de": """aber auf bei das dass dem den der des ein eine einem einen einer fur ich ist kann konnen mein meine meinen
        mit oder sich sind und von warum welche welcher wenn werden wie wird wo zu zum zur""",
    "fr": """avec ce dans du en est et il je la le les mes mon ou peut pour pourquoi puis que quel quelle qui sur
        une""",
    "es": "como con cual donde el es las los mi para por puedo se una",
    "it": "che cosa della di dove perche posso",
    "pt": "meu onde qual um uma",
    "nl": "een het hoe ik mijn waarom wat",
    "ru": "в где для и из как какои ли мне можно на почему с что это я",
    "ko": "어떻게 무엇 무엇인가요 왜 어디 하나요 있나요 수",
    "ar": "كيف ما ماذا هل في من على لماذا",
    "he": "איך מה למה של את על",
}
_WORDS = {language: frozenset(some.split()) for language, some in _BY_LANGUAGE.items()}
_OF_OTHER_SCRIPTS = frozenset(word for some in _WORDS.values() for word in some if not word.isascii())
_CONTRACTION = re.compile(r"\b[a-z]+n't\b|(?<=[a-z])'(?:s|d|m|ll|re|ve)\b|\b(?:[cdjlmn]|qu)'(?=[a-z])", re.IGNORECASE)
_ARTICLES = ("a", "an", "the")
_COMMANDS = ("at", "which", "who")

# These may be the subject, but more often belong to the asking. They count for little, and find nothing by themselves.
VAGUE_WORDS = frozenset(
    """able also another best certain correct easiest easy get gets getting given good got help know like make making
    need no not one only other particular possible proper really right specific specified still thing things try trying
    use used using want way ways without work works""".split()  # noqa: SIM905
)


def without_contractions(folded: str) -> str:
    return _CONTRACTION.sub("", folded)


def function_words_in(pieces: Sequence[str]) -> list[frozenset[str]]:
    """For each piece of a text, the words that would only belong to the asking there.

    They are those of the text's own language, since `du` and `mit` are names in English; it takes two to show another
    language. There are none in a piece in capitals (DER, IN), after an article ("a for loop") or in "which -a".
    """
    has_small_letters = any(piece != piece.upper() for piece in pieces)
    named = [
        (has_small_letters and piece.isupper() and len(piece.strip("(,")) > 1)
        or (before in _ARTICLES and piece != "very")
        or (piece in _COMMANDS and after.startswith("-"))
        for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False)
    ]
    own = set(words(" ".join(piece for piece, is_name in zip(pieces, named, strict=True) if not is_name)))
    counts = {language: max(len(own & some), language == "en") for language, some in _WORDS.items()}
    found = _WORDS[max(counts, key=counts.__getitem__)] | _OF_OTHER_SCRIPTS
    return [frozenset() if is_name else found for is_name in named]


def asking(pieces: Sequence[str]) -> list[bool]:
    """For each piece of a text, whether it is a function word."""
    return [piece.lower() in some for piece, some in zip(pieces, function_words_in(pieces), strict=True)]
