"""-transform and -downxform: a subset of Perl, compiled to closures. Nothing here reaches `eval`."""

from __future__ import annotations

import re
from collections.abc import Callable

import regex

from wfind_index.errors import LimitError, UsageError
from wfind_index.perl import strings
from wfind_index.perl.regex_syntax import translate
from wfind_index.perl.scanner import Scanner
from wfind_index.perl.strings import FUNCTIONS, State, Value, Values, bounded, is_true, unsupported

Statement = Callable[[State], object]
Condition = Callable[[State], bool]

MAX_NESTING = 30
_REGEX_FLAGS = {"i": regex.IGNORECASE, "x": regex.VERBOSE, "s": regex.DOTALL, "m": regex.MULTILINE}
_QUOTE_FOLLOWS = r"(?=\s*[^\w\s])"


class Transform:
    """A function from a URL to its replacement, where "" means none. Raises LimitError if it runs away."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._statements = _Compiler(source).program()

    def __call__(self, url: str) -> str:
        state = State(url)
        try:
            for statement in self._statements:
                statement(state)
        except TimeoutError as error:
            limit = f"the limit of {strings.MAX_SECONDS:g} s for one URL"
            raise LimitError(f"the Perl expression {self.source} ran past {limit}") from error
        return state.topic

    def __str__(self) -> str:
        return self.source


class _Compiler(Scanner):
    nesting = 0

    def program(self) -> list[Statement]:
        statements = []
        while not self.at_end():
            if not self.take(";"):
                statements.append(self._statement())
                if not self.at_end():
                    self.expect(";")
        return statements

    def _statement(self) -> Statement:
        action = self._action()
        keyword = self.take(r"(?:if|unless)\b")
        if not keyword:
            return action
        condition = self._condition()
        return lambda state: condition(state) == (keyword == "if") and action(state)

    def _action(self) -> Statement:
        if self.take(r"undef\s*(?:\$_\b|\(\s*\$_\s*\))"):
            return _assignment(strings.constant(""))
        if operator := self.take(r"\$_\s*\.?=(?![~=])"):
            value = self._scalar(self._expression())
            return _assignment(strings.concatenation([strings.topic, value]) if "." in operator else value)
        self.take(r"\$_\s*=~")
        if self.take("s" + _QUOTE_FOLLOWS):
            return self._substitution()
        self.expect("(?:tr|y)" + _QUOTE_FOLLOWS)
        search, replacement, _ = self.two_parts()
        table = _translation(search, replacement, "d" in self._flags("tr///", "d"))
        return _assignment(lambda state: state.topic.translate(table))

    def _flags(self, construct: str, allowed: str) -> str:
        flags = self.take("[a-z]*", after_space=False)
        for flag in flags:
            if flag not in allowed:
                raise unsupported(f"the flag {flag} of {construct}")
        if flags.count("e") > 1:
            raise unsupported("the flag ee, which evaluates text as code,")
        return flags

    def _substitution(self) -> Statement:
        search, body, opener = self.two_parts()
        flags = self._flags("s///", "gixsme")
        pattern = _compile(search, flags)
        if "e" in flags:
            replacement = _Compiler(body.replace("\\" + opener, opener)).whole_expression()
        else:
            replacement = _single_quoted(body, opener) if opener == "'" else strings.interpolation(body)

        def substitute(state: State) -> None:
            text, end = "", 0
            for found in pattern.finditer(state.topic, timeout=state.seconds_left()):
                state.groups = (found[0], *found.groups())
                text, end = bounded(text + state.topic[end : found.start()] + replacement(state)), found.end()
                if "g" not in flags:
                    break
            state.topic = bounded(text + state.topic[end:])

        return substitute

    def _condition(self) -> Condition:
        parenthesised = self.take(r"\(")
        negated = bool(self.take(r"!|not\b")) != ("!" in self.take(r"\$_\s*[=!]~"))
        if not self.take("m" + _QUOTE_FOLLOWS) and not self.sees("/"):
            raise self.surprise()
        pattern = _compile(self.delimited()[1], self._flags("a match", "ixsm"))
        if parenthesised:
            self.expect(r"\)")

        def holds(state: State) -> bool:
            if found := pattern.search(state.topic, timeout=state.seconds_left()):
                state.groups = (found[0], *found.groups())
            return bool(found) != negated

        return holds

    def whole_expression(self) -> Value:
        value = strings.constant("") if self.at_end() else self._scalar(self._expression())
        self.take(";")
        if not self.at_end():
            raise self.surprise()
        return value

    @staticmethod
    def _scalar(values: Values) -> Value:
        """Where one value is wanted, a list gives its last."""
        return lambda state: "".join(values(state)[-1:])

    def _expression(self) -> Values:
        choices = [self._concatenation()]
        while self.take(r"\|\|"):
            choices.append(self._concatenation())
        *first, last = choices
        tried = [self._scalar(choice) for choice in first]
        return lambda state: next(([text] for one in tried if is_true(text := one(state))), None) or last(state)

    def _concatenation(self) -> Values:
        parts = [self._term()]
        while self.take(r"\.(?![.=])"):
            parts.append(self._term())
        return parts[0] if len(parts) == 1 else _listed(strings.concatenation([self._scalar(p) for p in parts]))

    def _term(self) -> Values:
        if self.nesting >= MAX_NESTING:
            raise UsageError(f"the Perl expression is nested deeper than the limit of {MAX_NESTING}")
        self.nesting += 1
        if name := self.take(rf"(?:{'|'.join(FUNCTIONS)})\b"):
            term = self._call(name)
        elif self.take(r"\("):
            term = self._slice(self._list())
        else:
            term = _listed(self._simple())
        self.nesting -= 1
        return term

    def _simple(self) -> Value:
        if variable := self.take(r"\$(?:_(?!\w)|&|[1-9]\d{0,3}|\{[1-9]\d{0,3}\})"):
            return strings.interpolation(variable)
        if number := self.take(r"\d+"):
            return strings.constant(number)
        if self.take(r"undef\b"):
            return strings.constant("")
        quote = self.take("qq?" + _QUOTE_FOLLOWS)
        if not quote and not self.sees("[\"']"):
            raise self.surprise()
        opener, body = self.delimited()
        return strings.interpolation(body) if (quote or opener) in ("qq", '"') else _single_quoted(body, opener)

    def _list(self) -> Values:
        """The rest of a list in parentheses."""
        items = []
        while not self.take(r"\)"):
            items.append(self._expression())
            if not self.sees(r"\)"):
                self.expect(",")
        return lambda state: [text for item in items for text in item(state)]

    def _slice(self, values: Values) -> Values:
        """As in (uri_split($_))[0..2]."""
        if not self.take(r"\["):
            return values
        indexes: list[int] = []
        while not indexes or self.take(","):
            first = int(self.expect(r"-?\d\d?"))
            indexes += range(first, max(first, int(self.expect(r"-?\d\d?"))) + 1) if self.take(r"\.\.") else [first]
        self.expect(r"\]")

        def chosen(state: State) -> list[str]:
            texts = values(state)
            return [texts[index] if -len(texts) <= index < len(texts) else "" for index in indexes]

        return chosen

    def _call(self, name: str) -> Values:
        function, most = FUNCTIONS[name]
        if self.take(r"\("):
            arguments = self._list()
        elif self.at_end() or self.sees(r"[;),.|]|(?:if|unless)\b"):
            arguments = _listed(strings.topic)
        else:
            arguments = self._concatenation()
        return lambda state: [bounded(text) for text in function(*(arguments(state) or [state.topic])[:most])]


def _listed(value: Value) -> Values:
    return lambda state: [value(state)]


def _assignment(value: Value) -> Statement:
    return lambda state: setattr(state, "topic", value(state))


def _single_quoted(body: str, opener: str) -> Value:
    return strings.constant(re.sub(rf"\\([\\{re.escape(opener)}])", r"\1", body))


def _compile(perl: str, flags: str) -> regex.Pattern[str]:
    for variable in re.findall(r"\\.|(\$\{?\w+)", perl):
        if variable:
            raise unsupported(f"the variable {variable} inside a pattern")
    options = sum(option for flag, option in _REGEX_FLAGS.items() if flag in flags)
    return regex.compile(translate(perl, folded=False), options)


def _translation(search: str, replacement: str, delete: bool) -> dict[int, str]:
    """As in Perl, a short replacement list repeats its last character, unless the flag d deletes instead."""
    old, new = _characters(search), _characters(replacement)
    new = new if new or delete else old
    table: dict[int, str] = {}
    for index, character in enumerate(old):
        table.setdefault(ord(character), new[index] if index < len(new) else "" if delete else new[-1])
    return table


def _characters(ranges: str) -> str:
    one = r"\\x\{\w+\}|\\x\w\w|\\.|."
    text = ""
    for written in re.findall(rf"({one})(?:-({one}))?", ranges, re.DOTALL):
        first, last = (strings.interpolation(end or written[0])(State("")) for end in written)
        if len(first) != 1 or len(last) != 1 or first > last:
            raise UsageError(f"'{'-'.join(filter(None, written))}' is not a character or range for tr///")
        text += "".join(map(chr, range(ord(first), ord(last) + 1)))
    return text
