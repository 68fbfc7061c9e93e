"""The syntax tree. NamedTuples rather than dataclasses, whose import would double a query's start-up."""

from typing import TYPE_CHECKING, Literal, NamedTuple


class Term(NamedTuple):
    """One word of a phrase. `text` is folded, and in lower case unless the phrase is `cased`."""

    kind: Literal["word", "glob", "any", "soundex", "similar"]
    text: str = ""  # glob: holds * or ?; soundex: the code, such as "R163"
    distance: float = 0  # similar: the most edits allowed, or a percentage
    percent: bool = False
    swaps: bool = False  # similar: exchanging neighbours is one edit


class Phrase(NamedTuple):
    terms: tuple[Term, ...]
    cased: bool = False


class Regex(NamedTuple):
    """A regular expression, or a verbatim test compiled to one."""

    pattern: str  # in the syntax of the `regex` package; already folded if `folded`
    cased: bool = False
    folded: bool = True  # whether it is matched against folded text
    source: str = ""  # as the user typed it, for messages


Pattern = Phrase | Regex


class Constant(NamedTuple):
    value: bool


class Property(NamedTuple):
    """A pattern applied to something other than the text."""

    name: Literal["url", "name", "type", "rtype", "linksto"]
    pattern: Pattern


class Field(NamedTuple):
    """True if a field whose key matches has a value that matches; undecided if no key does."""

    name: Literal["header", "httpheader", "exif"]
    key: Pattern
    value: Pattern


class Size(NamedTuple):
    name: Literal["size", "rsize"]
    sign: Literal["+", "-", ""]
    bytes: int


class Modified(NamedTuple):
    """`+`: older than `when`; `-`: newer; no sign: between `when` and `when + span`."""

    sign: Literal["+", "-", ""]
    when: float  # seconds since the epoch
    span: float  # the precision the user gave: a day, a minute, a second


class InGroup(NamedTuple):
    name: Literal["urlgroup"]
    group: str


if not TYPE_CHECKING:
    Expression = object  # until it is defined below: NamedTuple would start Python's compiler for a name in quotes


class Not(NamedTuple):
    operand: Expression


class Group(NamedTuple):
    """At least `need` operands hold: all for -and, one for -or, any number for -require."""

    operands: tuple["Expression", ...]
    need: int
    wordnear: int | None = None
    charnear: int | None = None
    paragraph: bool = False

    @property
    def near(self) -> bool:
        return self.wordnear is not None or self.charnear is not None or self.paragraph


Expression = Phrase | Regex | Constant | Property | Field | Size | Modified | InGroup | Not | Group
