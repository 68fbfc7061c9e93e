"""Stems of folded words, by the language of the page and the script of the word."""

import re
import unicodedata
from collections.abc import Sequence

# The languages that have a stemmer, by script. The first stands in where a page declares none of them.
_LANGUAGES = {
    "LATIN": ("en", "ca", "da", "de", "es", "eu", "fi", "fr", "ga", "hu", "id", "it", "lt", "nl", "no", "pt", "ro",
              "sv", "tr"),
    "CYRILLIC": ("ru", "sr"),
    "GREEK": ("el",),
    "ARABIC": ("ar",),
    "ARMENIAN": ("hy",),
    "DEVANAGARI": ("hi", "ne"),
    "TAMIL": ("ta",),
    "HANGUL": ("ko",),
}  # fmt: skip
_ALIASES = {"nb": "no", "nn": "no"}

_KOREAN_PARTICLE = "에서|에게|으로|부터|까지|처럼|보다|이나|이란|[이가은는을를에의와과도만로나란]"
_KOREAN_VERB_ENDING = "[하해했할한합함되돼됐될된됩됨][가-힣]{0,4}|입니다|이다"
# Many nouns of two syllables end like a particle, so only the unmistakable ones may leave a stem of one.
_KOREAN_ENDING = (
    f"(?:(?<=..)(?:{_KOREAN_VERB_ENDING}|들?(?:{_KOREAN_PARTICLE}){{1,2}}|들)|(?<=.)(?:[을를은는에이]|에서|으로))$"
)
_FOLDED_SHORT_I = "(?<=[аеиоуыэюя])и$"


def primary_language(tag: str) -> str:
    """Of a tag such as pt-BR."""
    language = tag.lower().replace("_", "-").partition("-")[0].strip()
    return _ALIASES.get(language, language)


def languages_of(word: str) -> Sequence[str]:
    """The languages in which it can be stemmed; the default one first."""
    return _LANGUAGES.get(unicodedata.name(word[0], "").partition(" ")[0], ())


def stems(language: str, words: Sequence[str]) -> list[str]:
    if language == "ko":
        return [re.sub(_KOREAN_ENDING, "", word) for word in words]
    if language == "ru":  # folding took the breve off the й of an ending
        words = [re.sub(_FOLDED_SHORT_I, "й", word) for word in words]
    from Stemmer import Stemmer

    return list(Stemmer(language, 0).stemWords(words))
