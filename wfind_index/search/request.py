"""What a search asks for, whichever syntax it was written in."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from wfind_index.language.tree import Expression, Group, Phrase, Regex, Term
from wfind_index.text.words import words

# Keys of the Field tests that the index of labels answers. They are told from a user's -header tests by identity.
TITLE = Phrase((Term("word", "title"),))
ANCHOR = Phrase((Term("word", "id"),))
RELATED = Phrase((Term("word", "related"),))  # another form, a part of a name, or a word of the file's name


class Sought(NamedTuple):
    """One word or phrase that a good page has much of."""

    phrase: Phrase
    loose: bool = False  # what is RELATED counts too


class Asked(NamedTuple):
    """One word or name of a question."""

    text: str
    words: tuple[str, ...]
    weight: float
    telling: bool = True  # a page can be found by it alone
    required: bool = True  # by -every; a page that lacks it is said to


class Question(NamedTuple):
    asked: tuple[Asked, ...]
    gist: str  # without the frames of a traceback


class Needle(NamedTuple):
    """Folded text that a page may hold exactly, punctuation included."""

    text: str
    cased: bool = False


class Request(NamedTuple):
    expression: Expression
    sought: list[Sought]  # in the order typed
    text: str = ""  # folded; compared with titles, headings and ids
    exact: Needle | None = None  # pages with this come first, and are results whatever the expression says
    names: tuple[Needle, ...] = ()  # pieces of the text that have punctuation of their own
    only_exact: bool = False  # this reading is right only if some page has the exact text: IS NOT NULL
    evaluated: bool = False  # only the evaluator can tell where it matches
    question: Question | None = None  # in place of the expression
    definitions: Mapping[int, int] = {}  # of the option in a command line: the offset in each content that comes first
    ignores_operators: bool = False  # a question that is tried after they found nothing
    corrections: Mapping[str, str] = {}  # the likely spelling that stands for each misspelt word

    @property
    def name(self) -> str:
        """The text as an id would have it, without the parameters of a call; empty if it is several words."""
        name = self.text.partition("(")[0].rstrip(",.;:!?")
        return "" if " " in name else name

    @property
    def symbol(self) -> str:
        """The name, if it is one word that punctuation makes another thing of, such as __all__ or --force."""
        name = self.name
        return name if self.names and len(words(name)) == 1 and not name.isalnum() else ""


def phrase_of(text: str) -> Phrase:
    return phrase_from(words(text))


def phrase_from(run: Iterable[str]) -> Phrase:
    return Phrase(tuple(Term("word", word) for word in run))


def combined(operands: list[Expression], any_of: bool = False) -> Expression:
    return operands[0] if len(operands) == 1 else Group(tuple(operands), 1 if any_of else len(operands))


def request_for(expression: Expression) -> Request:
    """For an expression in wfind's language."""
    phrases = list(_wanted_phrases(expression))
    text = " ".join(term.text for phrase in phrases for term in phrase.terms if term.kind == "word")
    return Request(expression, [Sought(phrase) for phrase in phrases], text, evaluated=True)


def _wanted_phrases(node: Expression | None) -> Iterator[Phrase]:
    if isinstance(node, Phrase):
        yield node
    elif isinstance(node, Group):
        for operand in node.operands:
            yield from _wanted_phrases(operand)
    elif isinstance(node, Regex):
        from wfind_index.query.regex_words import required_words

        yield from _wanted_phrases(required_words(node))
