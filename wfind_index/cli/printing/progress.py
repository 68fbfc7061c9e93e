"""A crawl as it goes and at its end, on stderr."""

import sys
import time
from typing import TYPE_CHECKING, Self

from wfind_index import CrawlSummary, Notice, Progress
from wfind_index.api.crawling import explain_rule
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.language import options
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

if TYPE_CHECKING:
    import rich.progress

_MOST_FOLDERS = 5
_MOST_ERASED = 20
_NOTICES = {
    "gone": "not found",
    "failed": "could not be fetched",
    "deferred": "deferred, as the server asked; crawl again later",
    "forbidden": "forbidden to robots",
    "refused": "refused",
    "unreadable": "could not be read",
    "warning": "with a warning",
    "guessed": "whose charset was guessed",
}


class Watcher:
    """A context manager and a `progress` callback: a bar on a terminal, and with -verbose each notice as it comes."""

    def __init__(self, settings: Settings, every_notice: bool = False) -> None:
        self._settings = settings
        self._every_notice = every_notice or settings[options.VERBOSE]
        self._bar: rich.progress.Progress | None = None
        self._drawn = 0.0

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and not self._settings[options.SILENT]:
            from rich import console, progress, table

            url = progress.TextColumn(
                "{task.description}", markup=False, table_column=table.Column(ratio=1, no_wrap=True)
            )
            self._bar = progress.Progress(
                progress.BarColumn(24), progress.MofNCompleteColumn(), progress.TimeElapsedColumn(), url,
                console=console.Console(stderr=True), transient=True, expand=True, refresh_per_second=4,
                redirect_stdout=False,
            )  # fmt: skip
            self._task = self._bar.add_task("", total=None)
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, progress: Progress) -> None:
        if progress.notice and self._every_notice:
            say(self._settings, describe(progress.notice))
        if self._bar and time.monotonic() - self._drawn > 0.1:
            self._drawn = time.monotonic()
            name = printable_field(display(progress.url))[-70:]
            self._bar.update(self._task, completed=progress.done, total=progress.known, description=name)


def describe(notice: Notice) -> str:
    return printable_field(f"{display(notice.url)}: {notice.cause}")


def print_summary(summary: CrawlSummary, settings: Settings, subject: str) -> None:
    """`subject` ends the first line: "crawled into the index default"."""
    changes = [
        f"{count:,} {name}"
        for name in ("added", "changed", "unchanged", "removed")
        if (count := getattr(summary, name))
    ]
    details = f" ({', '.join(changes)})" if changes else ""
    resumed = ", carrying on from an interrupted crawl" if summary.resumed else ""
    say(settings, f"{counted(summary.documents, 'document')} {subject}{details}, {summary.seconds:.1f} s{resumed}")
    for folder in summary.folders[:_MOST_FOLDERS]:
        say(settings, f"a start was taken to mean the folder {printable_field(folder)}")
    if (more := len(summary.folders) - _MOST_FOLDERS) > 0:
        say(settings, f"{counted(more, 'other folder')} taken likewise")
    if summary.erased:
        what = counted(len(summary.erased), "credential")
        say(settings, f"{what} erased from the index and its history; to have one, name it as a start")
    for url in summary.erased if settings[options.VERBOSE] else summary.erased[:_MOST_ERASED]:
        say(settings, f"  {printable_field(display(url))}")
    if summary.textless:
        say(settings, f"{summary.textless:,} of a type with no text, listed but not searched; `stats` gives the types")
    if summary.images:
        say(settings, f"-ocr would read the text in {counted(summary.images, 'image')}")
    print_troubles(summary, settings)
    if summary.starts_read and not (summary.documents or summary.notices or summary.kept_out):
        say(settings, "nothing was stored: there are no files there, outside version-control and index folders")


def print_troubles(summary: CrawlSummary, settings: Settings) -> None:
    for kind, phrase in _NOTICES.items():
        if count := summary.notices.get(kind):
            examples = (
                [] if settings[options.VERBOSE] else [notice for notice in summary.examples if notice.kind == kind]
            )
            lister = "-verbose" if kind == "guessed" else "-verbose or `stats -failures`"
            more = f"; {lister} lists them all" if 0 < len(examples) < count else ""
            say(settings, f"{count:,} {phrase}{more}")
            for notice in examples:
                say(settings, f"  {describe(notice)}")
    if summary.stale:
        say(settings, f"{counted(summary.stale, 'document')} kept from before, and marked stale")
    for rule, count in sorted(summary.kept_out.items()):
        say(settings, f"{counted(count, 'URL')} left out: {explain_rule(rule)}")
