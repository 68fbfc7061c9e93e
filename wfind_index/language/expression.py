"""Reading tests, operators and parentheses from a list of arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.errors import UsageError
from wfind_index.language import options, patterns
from wfind_index.language.grouping import Level, tighten
from wfind_index.language.names import Flag, Names, looks_like_option
from wfind_index.language.tree import Constant, Expression, Field, InGroup, Not, Pattern, Property, Size

T = TypeVar("T")

MAX_NESTING = 50
_TEXT_TESTS: dict[Option[Any], Callable[[str], Pattern]] = {
    options.LITERAL: patterns.literal,
    options.FUZZY: patterns.fuzzy,
    options.SOUNDEX: patterns.soundex,
}


class ExpressionReader:
    """Recursive descent. Options may stand anywhere among the tests, so `take_other` sees each argument first."""

    def __init__(self, command: Command, argv: Sequence[str]) -> None:
        self.argv = argv
        self.at = 0
        self.names = Names(command)
        self.warnings: list[str] = []
        self._nesting = 0
        self._text_only = False

    def take_other(self, outermost: bool) -> bool:
        """Consume what stands at the cursor if it is no part of an expression, and say whether it was."""
        return False

    def expression(self) -> Expression:
        """Up to the next `|`, or the end."""
        expression = self._level()
        if self._next_is(")"):
            raise UsageError("this ) closes nothing", self.at)
        return tighten(expression, self.warnings)

    def option_test(self, flag: Flag, position: int) -> Expression:
        """The argument of -while or -linktext."""
        if flag.attached is not None:
            return self.value(flag, position, patterns.parse_pattern)
        outer = self._text_only, self.names
        self._text_only, self.names = flag.option is options.LINKTEXT, Names(self.names.command, in_test=True)
        if self.at < len(self.argv) and self.argv[self.at] not in ("(", "!") and not self._at_test():
            raise UsageError(f"{flag.option} needs a test after it", position)
        test = self._nested(position, lambda: self._operand(position))
        self._text_only, self.names = outer
        return tighten(test, self.warnings)

    def flag(self) -> Flag:
        return _placed(self.at, lambda: self.names.resolve(self.argv[self.at]))

    def value(self, flag: Flag, position: int, convert: Callable[[str], T]) -> T:
        """The next argument, whatever it looks like: `-size -1k` and `-literal --force` begin with a dash."""
        if flag.attached is not None:
            text, place = flag.attached, position
        elif self.at < len(self.argv):
            text, place = self.argv[self.at], self.at
            self.at += 1
        else:
            raise UsageError(f"{flag.option} needs {flag.option.metavar} after it{self._habit(position)}", position)
        try:
            return convert(text)
        except UsageError as error:
            raise UsageError(f"{flag.option}: {error}{self._habit(position)}", place) from error

    def _habit(self, position: int) -> str:
        """grep's -c is a valid abbreviation of -charnear."""
        from wfind_index.language.habits import habit_hint

        return habit_hint(self.argv[position].lstrip("-"), self.names.exact)

    def _next_is(self, *arguments: str) -> bool:
        return self.at < len(self.argv) and self.argv[self.at] in arguments

    def _at_test(self) -> bool:
        if not looks_like_option(self.argv[self.at]):
            return not self._next_is(")", "|", "--")
        option = self.flag().option
        return option.scope == "test" or option is options.NOT

    def _more(self) -> bool:
        """Pass over options and operands; then say whether more of this subexpression follows."""
        while self.at < len(self.argv):
            if not self.take_other(self._nesting == 0):
                return not self._next_is(")", "|")
        return False

    def _level(self) -> Expression:
        level = Level()
        operator: int | None = None  # the position of one that still lacks its right side
        while self._more():
            position = self.at
            flag = self.flag() if looks_like_option(self.argv[position]) else None
            if flag and flag.attached is not None and flag.option.is_switch:
                raise UsageError(f"{flag.option} takes no value", position)
            if flag and flag.option.scope == "local":
                self.at += 1
                convert = values.positive if flag.option is options.REQUIRE else values.count
                level.limit(flag.option, 0 if flag.option.is_switch else self.value(flag, position, convert), position)
            elif flag and flag.option in (options.AND, options.OR):
                if operator is not None or not level.has_left_operand:
                    raise UsageError(f"{flag.option} needs a test before it", position)
                self.at += 1
                operator = position
                if flag.option is options.OR:
                    level.add_or()
            else:
                level.add(self._operand(position))
                operator = None
        if operator is not None:
            raise UsageError(f"{self.argv[operator]} needs a test after it", operator)
        return level.build()

    def _nested(self, position: int, read: Callable[[], Expression]) -> Expression:
        if self._nesting >= MAX_NESTING:
            raise UsageError(f"the expression is nested deeper than the limit of {MAX_NESTING}", position)
        self._nesting += 1
        expression = read()
        self._nesting -= 1
        return expression

    def _operand(self, wanted_by: int) -> Expression:
        if (self.at != wanted_by and not self._more()) or not self._at_test():
            raise UsageError(f"{self.argv[wanted_by]} needs a test after it", wanted_by)
        position, argument = self.at, self.argv[self.at]
        flag = self.flag() if looks_like_option(argument) else None
        self.at += 1
        if argument == "(":
            return self._parenthesised(position)
        if argument == "!" or (flag and flag.option is options.NOT):
            return Not(self._nested(position, lambda: self._operand(position)))
        return self._test(flag, position) if flag else self._text_pattern(position)

    def _parenthesised(self, position: int) -> Expression:
        if self._next_is(")"):
            raise UsageError("these parentheses hold no test", position)
        expression = self._nested(position, self._level)
        if self._next_is("|"):
            raise UsageError("| begins a pipe section and cannot stand in parentheses; for 'or', use -or", self.at)
        if not self._next_is(")"):
            raise UsageError("this ( is never closed; each parenthesis must be an argument of its own", position)
        self.at += 1
        return expression

    def _text_pattern(self, position: int) -> Pattern:
        argument = self.argv[position]
        pattern = _placed(position, lambda: patterns.parse_pattern(argument))
        if doubt := patterns.doubt_about(argument):
            self.warnings.append(doubt)
        return pattern

    def _test(self, flag: Flag, position: int) -> Expression:
        option = flag.option
        name: Any = option.name  # the tree's nodes are named after their options
        if option in _TEXT_TESTS:
            return self.value(flag, position, _TEXT_TESTS[option])
        if option in (options.TRUE, options.FALSE):
            return Constant(option is options.TRUE)
        if self._text_only:
            raise UsageError(f"-linktext tests a link's text, so it cannot hold {option}; see -while", position)
        if option in (options.SIZE, options.RSIZE):
            return self.value(flag, position, lambda text: _size(name, text))
        if option is options.MODIFIED:
            from wfind_index.language.times import parse_modified

            return self.value(flag, position, parse_modified)
        if option is options.URLGROUP:
            return InGroup(name, self.value(flag, position, values.nonempty))
        if option is options.TYPE and flag.attached is None and self._next_is("f", "d", "l"):
            message = "-type tests the MIME type, as in -type pdf; results are always files, so leave it out"
            raise UsageError(message, self.at)
        if option in (options.HEADER, options.HTTPHEADER, options.EXIF):
            return Field(name, self._pattern(flag, position), self._pattern(Flag(option), position))
        pattern = self._pattern(flag, position)
        typed = flag.attached or self.argv[self.at - 1]
        if option is options.NAME and (regex := patterns.shell_meaning(typed)):
            if self.names.command.erases:  # '*.pdf' must not take my-pdf-notes.txt
                return Property(name, patterns.parse_pattern(regex))
            if "*." in typed[1:]:
                message = f"in -name '{typed}', * stands for letters and digits only; find's meaning is -name '{regex}'"
                self.warnings.append(message)
        return Property(name, pattern)

    def _pattern(self, flag: Flag, position: int) -> Pattern:
        """A test option's argument: one search expression, which may be written with -literal, -fuzzy or -soundex."""
        if flag.attached is None and self.at < len(self.argv):
            argument = self.argv[self.at]
            inner = self.names.find(argument) if looks_like_option(argument) else None
            if inner and inner.option in _TEXT_TESTS:
                self.at += 1
                return self.value(inner, self.at - 1, _TEXT_TESTS[inner.option])
            if argument in ("(", ")", "!", "|") or (inner and argument.lstrip("-") == inner.option.name):
                message = f"{flag.option} needs {flag.option.metavar} after it, without operators or options"
                raise UsageError(message, self.at)
        return self.value(flag, position, patterns.parse_pattern)


def _size(name: Any, text: str) -> Size:
    sign, number = values.split_sign(text)
    return Size(name, sign, values.size(number))


def _placed(position: int, read: Callable[[], T]) -> T:
    try:
        return read()
    except UsageError as error:
        raise UsageError(str(error), position) from error
