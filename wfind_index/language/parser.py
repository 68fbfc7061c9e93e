"""From a command line to its operands, and the expression and settings of each pipe section."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.arguments.values import suggestion
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.expression import ExpressionReader
from wfind_index.language.names import Flag, looks_like_option
from wfind_index.language.tree import Constant, Expression


class Section(NamedTuple):
    expression: Expression
    settings: Settings


class Invocation(NamedTuple):
    operands: list[str]  # starts as typed, or plain operands
    sections: list[Section]  # at least one
    settings: Settings  # the first section's
    warnings: list[str]
    help: bool = False
    argv: Sequence[str] = ()  # as typed, secrets included


class ArgumentError(UsageError):
    """A UsageError that also knows the argument's number as wfind counts: from 0, without starts and `--`."""

    def __init__(self, message: str, position: int, number: int | None) -> None:
        super().__init__(message, position)
        self.number = number


def parse(
    command: Command,
    argv: Sequence[str],
    defaults: Settings | None = None,
    exists: Callable[[str], bool] = os.path.lexists,
) -> Invocation:
    """`defaults` are the settings from wfindrc, or those saved with a crawl."""
    reader = _CommandReader(command, argv, (defaults or Settings()).with_defaults(command.defaults), exists)
    try:
        return reader.read()
    except _HelpWanted:
        return Invocation([], [Section(Constant(True), reader.settings)], reader.settings, [], help=True)
    except UsageError as error:
        if error.position is None:
            raise
        uncounted = sum(position < error.position for position in reader.uncounted)
        number = None if error.position in reader.uncounted else error.position - uncounted
        raise ArgumentError(str(error), error.position, number) from error


def parse_expression(argv: Sequence[str]) -> Expression:
    """Tests and operators alone, without options or pipe sections."""
    invocation = parse(Command("a search", "", takes_expression=True), argv)
    if invocation.help:
        raise UsageError("-help is not a test")
    return invocation.sections[0].expression


def with_implications(settings: Settings) -> Settings:
    if settings[options.DECOMPRESS] or settings[options.DOWNXFORM]:
        settings = settings.replace(options.DOWNLOAD, True)
    if settings[options.VERBOSE] and settings[options.SILENT]:
        settings = settings.replace(options.SILENT, False)
    return settings


def _check_count(command: Command, operands: Sequence[str]) -> None:
    if len(operands) < command.min_operands:
        raise UsageError(f"too few arguments; usage: {command.program} {command.operands} (-help says more)")


class _HelpWanted(Exception):
    """Ends the parse, so that -help works on an unfinished command line."""


class _CommandReader(ExpressionReader):
    """Adds operands, options and pipe sections to the reading of expressions."""

    def __init__(
        self, command: Command, argv: Sequence[str], settings: Settings, exists: Callable[[str], bool]
    ) -> None:
        super().__init__(command, argv)
        self.command = command
        self.settings = settings
        self.exists = exists
        self.operands: list[str] = []
        self.uncounted: list[int] = []
        self.option_arguments: set[int] = set()
        self.first_test: int | None = None
        self.section_tests: set[Option[Any]] = set()
        self.separator = self._find_separator()

    def read(self) -> Invocation:
        sections = []
        while True:
            expression = self.expression()
            sections.append(Section(expression, self.settings))
            if self.at == len(self.argv):
                break
            if not self.command.takes_pipes:
                remedy = "for either test, write -or; for the character, -literal '|'"
                raise UsageError(f"{self.command.name} has no pipe sections, so | cannot stand here; {remedy}", self.at)
            self._begin_tests()
            self.at += 1
            self.section_tests.clear()
        shared = [option for option in self.command.options if option.scope == "global"]
        sections = [
            Section(expression, with_implications(settings.overlay(self.settings, shared)))
            for expression, settings in sections
        ]
        self._check_operands()
        return Invocation(self.operands, sections, sections[0].settings, self.warnings, argv=self.argv)

    def _find_separator(self) -> int | None:
        """The first `--` that is not an option's value."""
        at = 0 if "--" in self.argv else len(self.argv)
        while at < len(self.argv):
            if self.argv[at] == "--":
                return at
            flag = self.names.find(self.argv[at]) if looks_like_option(self.argv[at]) else None
            if flag and not flag.option.takes_test:
                at += len(flag.option.metavar.split()) - (flag.attached is not None and not flag.option.is_switch)
            at += 1
        return None

    def take_other(self, outermost: bool) -> bool:
        argument = self.argv[self.at]
        if argument == "--":
            self._take_separator(outermost)
            return True
        flag = self.names.find(argument) if looks_like_option(argument) and not self._options_ended() else None
        if outermost and flag is None and self._is_operand(argument):
            self._take_operand(argument)
            return True
        if flag is None and looks_like_option(argument):
            flag = self.flag()
        if flag and flag.option.scope in ("global", "pipe"):
            self._take_option(flag)
            return True
        if outermost:
            self._begin_tests()
        return False

    def _options_ended(self) -> bool:
        """Where there are no starts and no tests, `--` has its usual meaning."""
        past = self.separator is not None and self.at > self.separator
        return past and not (self.command.takes_starts or self.command.takes_expression)

    def _take_separator(self, outermost: bool) -> None:
        if outermost and self._options_ended():
            self._take_operand("--")
            return
        if self.at != self.separator or not outermost:
            raise UsageError("-- may come only once, before the tests; to search for it, use -literal --", self.at)
        self.uncounted.append(self.at)
        self.at += 1

    def _is_operand(self, argument: str) -> bool:
        command = self.command
        before_separator = self.separator is not None and self.at < self.separator
        if looks_like_option(argument) and not self._options_ended():
            if command.free_text and (self.separator is None or before_separator):
                if hint := suggestion(argument.lstrip("-"), self.names.spellings(), "-"):
                    self.warnings.append(f"{argument} is not an option, so it is taken as text{hint}")
                return True
            return command.takes_starts and before_separator and self.exists(argument)
        if not command.takes_expression:
            return True
        if self.first_test is not None:
            return False
        if not command.takes_starts and command.max_operands is not None:
            return len(self.operands) < command.max_operands and argument not in ("(", ")", "!", "|")
        if self.separator is not None:
            return before_separator
        if not command.takes_starts:
            return True
        from wfind_index.language.starts import is_start

        return argument not in ("(", ")", "!", "|") and is_start(argument, not self.operands, self.exists)

    def _take_operand(self, argument: str) -> None:
        most = None if self.command.takes_starts else self.command.max_operands
        if most is not None and len(self.operands) >= most:
            raise UsageError(f"too many arguments; usage: {self.command.program} {self.command.operands}", self.at)
        if self.command.takes_starts:
            self.uncounted.append(self.at)
        self.operands.append(argument)
        self.at += 1

    def _begin_tests(self) -> None:
        command, argument = self.command, self.argv[self.at]
        if not command.takes_expression:
            raise UsageError(f"{command.program} takes {argument} only inside -while ( ... )", self.at)
        if self.separator is not None and self.at < self.separator:
            raise UsageError("-- must come before the tests; to search for it, use -literal --", self.separator)
        if self.separator is None and not command.takes_starts and command.max_operands is None:
            raise UsageError(f"tests go after --, as in: {command.program} ... -- {argument} ...", self.at)
        if self.first_test is None:
            self.first_test = self.at

    def _take_option(self, flag: Flag) -> None:
        option, position = flag.option, self.at
        self.at += 1
        if option is options.HELP:
            raise _HelpWanted
        if option.takes_test:
            if option in self.section_tests:
                raise UsageError(f"{option} may come once in a pipe section; put its tests in parentheses", position)
            self.section_tests.add(option)
            test = self.option_test(flag, position)
            # Other options, secrets among them, may stand inside the test's parentheses.
            typed = [self.argv[at] for at in range(position + 1, self.at) if at not in self.option_arguments]
            self.settings = self.settings.replace(option, test, typed if flag.attached is None else [flag.attached])
        elif option.is_switch and flag.attached is None:
            self.settings = self.settings.replace(option, not flag.negated)
        elif flag.negated:
            raise UsageError(f"-no{option.name} takes no value", position)
        else:
            self.settings = self.value(flag, position, lambda text: self.settings.read(option, text))
        self.option_arguments.update(range(position, self.at))

    def _check_operands(self) -> None:
        if any(self.settings[option] for option in (options.ECHO, options.STATUS, options.VERSION)):
            return
        if self.command.takes_starts and self.command.takes_expression and self.separator is None:
            self._check_starts()
        _check_count(self.command, self.operands)

    def _check_starts(self) -> None:
        from wfind_index.language.starts import is_closed_regex

        if not self.operands and self.command.min_operands and self.first_test is not None:
            first = self.argv[self.first_test]
            message = f"no start: the arguments begin with URLs or paths, and '{first}' is no URL, file or folder"
            raise UsageError(message, self.first_test)
        if len(self.operands) > 1 and self.first_test is None:
            last = self.operands[-1]
            if last.isalnum() or (is_closed_regex(last) and last.count("/") == 2):
                self.warnings.append(f"'{last}' exists, so it is taken as a start; to search for it, put -- before it")
