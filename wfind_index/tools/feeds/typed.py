"""The tests of a command line as they were typed, in which an age is still relative."""

from collections.abc import Iterator, Sequence

from wfind_index.arguments.option import Command
from wfind_index.language.names import Names, looks_like_option


def without_options(command: Command, argv: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each argument with those that it takes. Global and pipe options may hold secrets or paths, and are dropped."""
    names, at = Names(command), 0
    while at < len(argv):
        flag = names.find(argv[at]) if looks_like_option(argv[at]) else None
        end = at + 1
        if flag and not flag.option.is_switch:
            end += len(flag.option.metavar.split()) - (flag.attached is not None)
        if not (flag and flag.option.scope in ("global", "pipe")):
            yield argv[at:end]
        at = end
