"""wfind-index deps"""

from wfind_index import Dependency, Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import print_json, say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.language import options
from wfind_index.language.commands.deps import DEPS
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field

COMMAND = DEPS

_MOST_PROBLEMS = 5  # of one package


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    with Watcher(settings) as watch:
        done = Index.deps(*invocation.operands, progress=watch, settings=settings)
    width = max((len(one.name) + len(one.version) for one in done.packages), default=0) + 1
    for package in done.packages:
        if settings[options.JSON]:
            print_json(package._asdict())
        else:
            _describe(package, width, settings)
    read = sum(package.read for package in done.packages)
    lines = [
        *done.problems,
        *([f"declared, but not installed: {', '.join(done.missing)}"] if done.missing else []),
        *([f"taken out of the index: {', '.join(done.removed)}"] if done.removed else []),
        f"{counted(len(done.packages), 'package')} of {done.project} in the index @deps "
        f"({read:,} read now), {done.seconds:.1f} s",
    ]
    for line in lines:
        say(settings, printable_field(line))
    return 0


def _describe(package: Dependency, width: int, settings: Settings) -> None:
    label, held = f"{package.name} {package.version}", counted(package.documents, "document")
    say(
        settings,
        printable_field(f"{label:{width}}  {held:>16}  {package.online and 'online: '}{package.online}".rstrip()),
    )
    shown = package.problems if settings[options.VERBOSE] else package.problems[:_MOST_PROBLEMS]
    for problem in shown:
        say(settings, printable_field(f"  {problem}"))
    if more := len(package.problems) - len(shown):
        say(settings, f"  and {more:,} more, which -verbose lists")
