"""From what was typed to the option it means: dashes, `=value`, abbreviations, negations and hints."""

from typing import Any, NamedTuple

from wfind_index.arguments.option import Command, Option
from wfind_index.arguments.values import suggestion
from wfind_index.errors import UsageError
from wfind_index.language import options


class Flag(NamedTuple):
    option: Option[Any]
    negated: bool = False
    attached: str | None = None  # the value in --name=value


def looks_like_option(argument: str) -> bool:
    return argument.startswith("-") and argument not in ("-", "--")


def accepted(command: Command) -> tuple[Option[Any], ...]:
    """Every option of a command, once each, with those that come by themselves."""
    has_tests = command.takes_expression or any(option.takes_test for option in command.options)
    return tuple(dict.fromkeys((*command.options, *(options.SYNTAX if has_tests else ()), options.HELP)))


def can_negate(option: Option[Any]) -> bool:
    return option.is_switch and option.scope in ("global", "pipe") and option is not options.HELP


class Names:
    """The option names of one command."""

    def __init__(self, command: Command, in_test: bool = False) -> None:
        """A command's own option wins over a test of the same name, unless the name stands `in_test`."""
        self.command = command
        ranked = accepted(command) if in_test else accepted(command)[::-1]
        self.exact = {name: option for option in ranked for name in (option.name, *option.aliases)}

    def find(self, argument: str) -> Flag | None:
        name, attached = _split(argument)
        if name in self.exact:
            return Flag(self.exact[name], False, attached)
        positive = self.exact.get(_positive(name))
        if positive and can_negate(positive):
            return Flag(positive, True, attached)
        meanings = [] if self.command.free_text else _abbreviated(name)
        if len(meanings) == 1 and self._accepts(meanings[0]):
            return meanings[0]._replace(attached=attached)
        return None

    def resolve(self, argument: str) -> Flag:
        if flag := self.find(argument):
            return flag
        raise UsageError(self._explain(argument))

    def spellings(self) -> list[str]:
        return [*self.exact, *(f"no{name}" for name, option in self.exact.items() if can_negate(option))]

    def _accepts(self, flag: Flag) -> bool:
        return self.exact.get(flag.option.name) is flag.option

    def _explain(self, argument: str) -> str:
        from wfind_index.language.habits import habit_hint

        name, _ = _split(argument)
        typed = argument.partition("=")[0]
        flags = _abbreviated(name)
        if not self.command.options:  # a search box, whose user knows nothing of the commands' options
            flags = own if len(own := list(filter(self._accepts, flags))) > 1 else []
        meanings = [f"-{'no' if flag.negated else ''}{flag.option.name}" for flag in flags]
        hint = habit_hint(name, self.exact)
        is_habit = hint and sum(map(self._accepts, _abbreviated(name))) < 2
        if is_habit or any(name in (option.name, f"no{option.name}", *option.aliases) for option in options.ALL):
            return f"{typed} is not an option of {self.command.name}{hint}"
        if len(meanings) > 1:
            return f"{typed} is ambiguous: it could be {', '.join(meanings)}{hint}"
        if meanings:
            return f"{meanings[0]} is not an option of {self.command.name}{hint}"
        longer = [known for known in self.exact if len(name) > 1 and known.startswith(name)]
        if not hint and len(longer) == 1:
            hint = f"; did you mean -{longer[0]}? It must be spelled in full"
        hint = hint or suggestion(name, self.spellings(), "-")
        if not hint and self.command.takes_expression:
            hint = "; to search for text that begins with a dash, put -literal before it"
        return f"unknown option {typed}{hint}"


def _split(argument: str) -> tuple[str, str | None]:
    name, equals, attached = argument[2 if argument.startswith("--") else 1 :].partition("=")
    return name, attached if equals else None


def _positive(name: str) -> str:
    """What a name negates, or "" if it negates nothing."""
    return name[2:].removeprefix("-") if name.startswith("no") else ""


def _abbreviated(name: str) -> list[Flag]:
    """Its meanings among all the manual's options, whatever the command, so that it means the same everywhere."""
    for prefix, negated in ((name, False), (_positive(name), True)):
        found = [o for o in options.MANUAL if prefix and o.name.startswith(prefix) and (can_negate(o) or not negated)]
        if found:
            return [Flag(option, negated) for option in [o for o in found if o.name == prefix] or found]
    return []
