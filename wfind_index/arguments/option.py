"""What an option, a set of option values and a command are. The table itself is in `options`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

T = TypeVar("T")
Scope = Literal["global", "pipe", "local", "test", "operator"]


class Option(Generic[T]):
    """One row of the option table. Without a `metavar` it is a switch, which `-noNAME` turns off."""

    def __init__(
        self,
        name: str,
        help: str,
        *,
        default: T,
        scope: Scope = "global",
        metavar: str = "",
        convert: Callable[[str], T] | None = None,
        revise: Callable[[T, str], T] | None = None,
        show: Callable[[T], str] = str,
        aliases: tuple[str, ...] = (),
        repeatable: bool = False,
        manual: bool = False,
        secret: bool = False,
        spell_test: Callable[[Any], list[str]] | None = None,
    ) -> None:
        self.name = name
        self.help = help
        self.default = default
        self.scope = scope
        self.metavar = metavar  # one word for each argument it takes; choices are written a|b|c
        self.convert = convert  # raises UsageError
        self.revise = revise  # instead of `convert`, for a value that is relative to the one in force
        self.show = show  # the way back from a value to its argument
        self.aliases = aliases
        self.repeatable = repeatable  # the value is a tuple, and `convert` gives a tuple of one: see values.each
        self.manual = manual  # one of wfind's own, which alone may be abbreviated
        self.secret = secret  # never stored or printed
        self.spell_test = spell_test  # for a value that is an expression, the way back to its arguments

    @property
    def is_switch(self) -> bool:
        return not self.metavar

    @property
    def takes_test(self) -> bool:
        return self.spell_test is not None

    def __repr__(self) -> str:
        return f"-{self.name}"


def switch(
    name: str, help: str, *, default: bool = False, scope: Scope = "global", manual: bool = False
) -> Option[bool]:
    return Option(name, help, default=default, scope=scope, manual=manual)


class Settings:
    """Option values, never changed once made. `defaults` are a command's own, which override the table's."""

    __slots__ = ("_defaults", "_given", "_typed")

    def __init__(self, defaults: Mapping[Option[Any], object] | None = None) -> None:
        self._defaults = defaults or {}
        self._given: dict[Option[Any], tuple[object, tuple[str, ...]]] = {}
        self._typed: frozenset[Option[Any]] = frozenset()

    def __getitem__(self, option: Option[T]) -> T:
        if option in self._given:
            return cast(T, self._given[option][0])
        return cast(T, self._defaults.get(option, option.default))

    def given(self, option: Option[Any]) -> bool:
        """Whether it was set on the command line, in wfindrc or by `replace`."""
        return option in self._given

    def typed(self, option: Option[Any]) -> bool:
        """Whether it was given since `with_defaults`: on the command line, rather than in wfindrc."""
        return option in self._typed

    def replace(self, option: Option[T], value: T, written: Iterable[str] = ()) -> "Settings":
        """`written` is how an expression was written, which keeps an age in it relative."""
        changed = Settings(self._defaults)
        changed._given = {**self._given, option: (value, tuple(written))}
        changed._typed = self._typed | {option}
        return changed

    def read(self, option: Option[Any], text: str) -> "Settings":
        """These settings after `-option text`."""
        if option.revise:
            return self.replace(option, option.revise(self[option], text))
        if option.convert is None:
            from wfind_index.arguments.values import boolean

            return self.replace(option, boolean(text))
        value = option.convert(text)
        return self.replace(option, self[option] + value if option.repeatable and self.given(option) else value)

    def with_defaults(self, defaults: Mapping[Option[Any], object]) -> "Settings":
        changed = Settings({**self._defaults, **defaults})
        changed._given = self._given
        return changed

    def overlay(self, other: "Settings", options: Iterable[Option[Any]] | None = None) -> "Settings":
        """These settings, overridden by what was given in `other` (among `options`, if named)."""
        wanted = other._given if options is None else set(options)
        changed = Settings(self._defaults)
        changed._given = self._given | {option: entry for option, entry in other._given.items() if option in wanted}
        changed._typed = self._typed | other._typed.intersection(wanted)
        return changed

    def arguments(self, options: Iterable[Option[Any]]) -> list[str]:
        """A command line that gives the given ones among `options` again. Secrets are left out."""
        argv: list[str] = []
        for option in dict.fromkeys(options):
            if option in self._given and not option.secret:
                argv += self.spell(option)
        return argv

    def spell(self, option: Option[Any]) -> list[str]:
        """The arguments that set an option to its present value; none if it has no value."""
        value, flag = self[option], f"-{option.name}"
        if option.is_switch:
            return [] if value is None else [flag if value else f"-no{option.name}"]
        if option.repeatable:
            return [argument for item in value for argument in (flag, str(item))]
        if option.spell_test:
            written = self._given[option][1] if option in self._given else ()
            return [] if value is None else [flag, *(written or option.spell_test(value))]
        return [] if value is None and option.show is str else [flag, option.show(value)]

    def __repr__(self) -> str:
        return f"Settings({self.arguments(self._given)})"


class Command(NamedTuple):
    """What a command accepts. Tests, operators and -help come with the flags below and are not listed in `options`.

    | Shape                   | Declared by                                                  |
    | START... tests          | takes_starts, takes_expression                               |
    | START...                | takes_starts                                                 |
    | tests                   | takes_expression                                             |
    | FILE tests              | min_operands=1, max_operands=1, takes_expression             |
    | WORD... [-- tests]      | min_operands=1, max_operands=None, takes_expression          |
    | TEXT...                 | max_operands=None, free_text                                 |
    | URL                     | min_operands=1, max_operands=1                               |
    """

    name: str
    summary: str  # one line, without a full stop
    operands: str = ""  # for the usage line, such as "START..."
    options: tuple[Option[Any], ...] = ()
    defaults: Mapping[Option[Any], object] = {}
    helps: Mapping[Option[Any], str] = {}
    takes_starts: bool = False  # any number of them, whatever `max_operands` says
    min_operands: int = 0
    max_operands: int | None = 0
    takes_expression: bool = False
    takes_pipes: bool = False
    free_text: bool = False  # an argument that is not exactly an option is text, even if it begins with a dash
    erases: bool = False  # so a test that can be read in two ways is read in find's
    description: str = ""  # paragraphs, separated by blank lines
    examples: tuple[tuple[str, str], ...] = ()  # a command line and what it does
    most_used: tuple[Option[Any], ...] = ()  # of a long list of `options`, those that -help shows first
    respell: Callable[[Sequence[str]], list[str]] = list  # from another program's habits to our own arguments

    @property
    def program(self) -> str:
        return "wfind" if self.name == "wfind" else f"wfind-index {self.name}"
