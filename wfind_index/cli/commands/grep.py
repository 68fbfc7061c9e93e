"""wfind-index grep"""

import sys
from contextlib import nullcontext
from itertools import islice

from wfind_index import GrepHits, Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.lines import LinePrinter
from wfind_index.cli.printing.output import NAME, paint, print_json, say, use_color
from wfind_index.cli.printing.results import explain_miss, print_account
from wfind_index.cli.printing.unused import note_unused
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.commands import grep as flags
from wfind_index.language.parser import Invocation
from wfind_index.query.grep.request import Dialect
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

COMMAND = flags.GREP


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    patterns, prefixes = _patterns_and_prefixes(invocation)
    before, after = (_context(settings, side) for side in (settings[flags.BEFORE], settings[flags.AFTER]))
    most, dialect = settings[flags.MAX_COUNT], _dialect(settings)
    one_line_tells = any(settings[option] for option in (flags.NAMES, flags.OTHER_NAMES, flags.QUIET))
    _note_unused(invocation)
    with Index(settings[options.INDEX]) as index:
        hits = index.grep(
            patterns,
            in_=prefixes,
            source=settings[options.SOURCE],
            fixed=settings[flags.FIXED],
            ignore_case=settings[flags.IGNORE_CASE],
            word=settings[flags.WORD],
            line=settings[flags.LINE],
            invert=settings[flags.INVERT],
            max_count=1 if most != 0 and one_line_tells else most,
            before=before,
            after=after,
            main=settings[options.MAIN],
            asof=settings[options.ASOF],
            scan=settings[options.SCAN],
            dialect=dialect,
            smart_case=settings[flags.SMART_CASE],
            without_match=settings[flags.OTHER_NAMES] and not settings[flags.QUIET],
            globs=settings[flags.GLOB],
            names=settings[flags.INCLUDE],
        )
        count = _print(hits, settings)
        print_account(hits.account, settings)
        for prefix in hits.empty_prefixes:
            say(settings, f"no stored document begins with {printable_field(display(prefix))}")
        if not (count or hits.matched) and not settings[flags.QUIET]:
            for hint in hits.hints:
                say(settings, hint)
            explain_miss(index, settings)
    return 0 if hits.matched and (count or settings[flags.OTHER_NAMES]) else 1


def _dialect(settings: Settings) -> Dialect:
    if len(given := [one for one in (flags.EXTENDED, flags.BASIC, flags.FIXED, flags.PERL) if settings[one]]) > 1:
        raise UsageError(f"-{given[0].aliases[0]} and -{given[1].aliases[0]} are two kinds of pattern; give one")
    return "extended" if settings[flags.EXTENDED] else "basic" if settings[flags.BASIC] else "perl"


def _note_unused(invocation: Invocation) -> None:
    settings, of_layout = invocation.settings, (flags.ONLY_MATCHING, flags.UNNAMED)
    if settings[options.JSON]:
        note_unused(invocation, "with -json", *of_layout, options.VIMGREP)
    elif any(settings[option] for option in (flags.NAMES, flags.OTHER_NAMES, flags.COUNT)):
        note_unused(invocation, "with -l, -L or -c", options.VIMGREP)
    elif settings[options.VIMGREP]:
        note_unused(invocation, "with -vimgrep", *of_layout, flags.BEFORE, flags.AFTER, flags.CONTEXT, options.COLOR)


def _patterns_and_prefixes(invocation: Invocation) -> tuple[list[str], list[str]]:
    settings, operands = invocation.settings, invocation.operands
    if settings[flags.REGEXP] or settings[flags.FILE]:
        return [*settings[flags.REGEXP], *(line for path in settings[flags.FILE] for line in _lines(path))], operands
    if not operands:
        raise UsageError(f"no pattern; usage: {COMMAND.program} {COMMAND.operands} (-help says more)")
    return operands[:1], operands[1:]


def _lines(path: str) -> list[str]:
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        return [line.decode("utf-8-sig", "surrogateescape") for line in file.read().splitlines()]


def _context(settings: Settings, side: int | None) -> int:
    return (settings[flags.CONTEXT] or 0) if side is None else side


def _print(hits: GrepHits, settings: Settings) -> int:
    """Each document as it is found. Says how many there were."""
    if settings[flags.QUIET]:
        return len(list(islice(hits.found, 1)))
    color = use_color(settings)
    separate = any(settings[option] is not None for option in (flags.BEFORE, flags.AFTER, flags.CONTEXT))
    named = not settings[flags.UNNAMED]
    printer = LinePrinter(color, separate, settings[flags.ONLY_MATCHING], named, named or settings[flags.NUMBERED])
    count, as_json, names = 0, settings[options.JSON], settings[flags.NAMES] or settings[flags.OTHER_NAMES]
    counts = settings[flags.COUNT] and not names
    for found in islice(hits.found, settings[options.MAX]):
        count += 1
        if as_json:
            fields = hits.hit_of(found, lines=not (names or counts))._asdict()
            print_json(fields | {"count": found.count()} if counts else fields)
        elif counts and not named:
            print(found.count())
        elif names or counts:
            name = paint(printable_field(display(found.url)), NAME, color)
            print(f"{name}:{found.count()}" if counts else name)
        elif settings[options.VIMGREP]:
            from wfind_index.cli.printing.vimgrep import print_locations

            print_locations([hits.location_of(found)], settings)
        else:
            printer.print(found.url, hits.lines_of(found))
        sys.stdout.flush()
    return count
