"""The one way from a body to stored documents. Crawls, `reindex`, `import` and feeds all take it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self, TypeVar

from wfind_index.arguments.option import Option, Settings
from wfind_index.crawl.intake.parsers import Parsers
from wfind_index.crawl.intake.reading import Body, Choices, Read, choices_in, members_of
from wfind_index.crawl.intake.unpacking import Unpacking
from wfind_index.crawl.settings import charset_of
from wfind_index.crawl.workers.pool import WorkerCrashed
from wfind_index.errors import UsageError
from wfind_index.extract import sniff
from wfind_index.extract.members.model import Member
from wfind_index.extract.source import Unreadable
from wfind_index.language import options
from wfind_index.store.content.prepared import Prepared, amended
from wfind_index.store.records import documents, members
from wfind_index.store.records.documents import Record
from wfind_index.store.upkeep import erasing
from wfind_index.store.writing import Receipt, Writer
from wfind_index.urls.files import file_path, is_local

T = TypeVar("T")

_CHOICES = tuple(option for option in options.ALL if option.name in Choices._fields)
# A copy keeps these through any later crawl that does not give them, since going without would lose its text.
LASTING = (options.OCR, options.OCRLANG, options.CHARSET)
_LEAST_WEIGHT = 4096  # so that empty documents, too, fill the pipeline


class Parsed(NamedTuple):
    """A body that has been read. Nothing is stored until it is given to `Ingest.save`."""

    url: str
    prepared: Prepared
    container: Body | None = None  # the body, if it has members, which are read when it is saved


def _choices_of(settings: Settings) -> Choices:
    choices = Choices(**{option.name: settings[option] for option in _CHOICES})
    return choices if settings.given(options.OCR) else choices._replace(ocr=settings.given(options.OCRLANG))


def check_programs(settings: Settings) -> None:
    """Refuse, with the command that installs it, if the options need a program that is missing."""
    if _choices_of(settings).ocr:
        from wfind_index.extract.ocr import what_is_missing

        if missing := what_is_missing(settings[options.OCRLANG]):
            raise UsageError(missing)


class Ingest:
    """A context manager, used from one thread. `wake` is called from any, when `collect` has something to do."""

    def __init__(self, settings: Settings, wake: Callable[[], None] = lambda: None) -> None:
        self._settings = settings
        check_programs(settings)
        self.choices = _choices_of(settings)
        self._parsers = Parsers(settings, wake)
        self.on_member: Callable[[str], None] = lambda url: None
        self.bytes_ahead = self._parsers.bytes_ahead

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._parsers.close()

    def body(
        self, url: str, data: bytes, headers: Iterable[tuple[str, str]], truncated: bool = False, on_disk: bool = False
    ) -> Body:
        """Only a body that came from this machine's disk may include other files of it."""
        path = file_path(url) if on_disk and is_local(url) else ""
        return Body(url, data, self.choices, charset_of(headers), path, truncated)

    def choices_for(self, stored: Record, kept: Iterable[Option[Any]] = _CHOICES) -> Choices:
        """Those that a copy was read with, except where the user chooses now."""
        former, settings = choices_in(stored.reader), self._settings
        if not former:
            return self.choices
        for option in kept:
            if option.name in former and not settings.given(option):
                settings = settings.read(option, former[option.name])
        return _choices_of(settings)

    def submit(self, body: Body, done: Callable[[Parsed], None]) -> None:
        """`done` is called in this thread, by a later `collect` or by anything else here that waits."""

        def finish(read: Read) -> None:
            done(Parsed(body.url, read.prepared, body if read.has_members else None))

        self._parsers.add(body, finish)

    def collect(self) -> None:
        self._parsers.collect()
        self._parsers.keep_busy()

    def read_all(self, items: Iterable[tuple[T, Body | None]]) -> Iterator[tuple[T, Parsed | None]]:
        """Each label with what its body gave, in the order given. Only a few megabytes are taken ahead."""
        waiting: deque[tuple[T, int, list[Parsed | None]]] = deque()
        held = 0

        def drain(most: int) -> Iterator[tuple[T, Parsed | None]]:
            nonlocal held
            self._parsers.collect()
            while waiting and (waiting[0][2] or held > most):
                if waiting[0][2]:
                    label, weight, [parsed] = waiting.popleft()
                    held -= weight
                    yield label, parsed
                else:
                    self._parsers.keep_busy()
                    self._parsers.collect(wait=True)

        for label, body in items:
            result: list[Parsed | None] = [] if body else [None]
            weight = _LEAST_WEIGHT + (len(body.data) if body else 0)
            waiting.append((label, weight, result))
            held += weight
            if body:
                self.submit(body, result.append)
            yield from drain(self.bytes_ahead)
        yield from drain(0)

    def confined(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a module's function in a worker, under the limits of a document. Past them it raises Unreadable."""
        try:
            return self._parsers.local.call(function, *arguments)
        except (TimeoutError, MemoryError, WorkerCrashed) as error:
            raise Unreadable(self._parsers.problem(error)) from error

    def save(self, writer: Writer, parsed: Parsed, receipt: Receipt) -> dict[str, str]:
        """Make every document of a body the current copy. Gives the members that were left out, with the rules.

        Members may be committed as they come. Their container is stored last, so an interrupted run opens it again.
        """
        prepared = parsed.prepared
        if not (parsed.container or members.records(writer.store, parsed.url)):
            writer.save(parsed.url, prepared, receipt)
            return {}
        body = parsed.container or Body(parsed.url, b"", self.choices)
        unpacking = Unpacking(writer, body, receipt.fetched, self._settings)
        if parsed.container:
            prepared = self._unpack(writer, unpacking, body, prepared)
        else:
            unpacking.finish(self._why_not_opened(writer, parsed))
        if "exclude" in unpacking.left_out.values():  # without validators it is opened again, perhaps with other rules
            receipt = receipt._replace(etag="", last_modified="")
        writer.save(parsed.url, prepared._replace(original=None) if unpacking.withheld else prepared, receipt)
        for member in unpacking.withheld:  # also the containers within this one, and copies that were left closed
            erasing.drop_bytes_around(writer.store, member)
        return unpacking.left_out

    def _why_not_opened(self, writer: Writer, parsed: Parsed) -> str:
        """Of a former container; "" if it truly has no members now. An empty file is a whole mail box, but no zip."""
        summary, stored = parsed.prepared.summary, documents.find(writer.store, parsed.url)
        if self._settings[options.FORCE]:
            return ""
        if not summary.size:
            return "" if stored and stored.record.type == sniff.MBOX else "it is empty (-force takes it)"
        return "" if summary.readable else summary.problem

    def _unpack(self, writer: Writer, unpacking: Unpacking, body: Body, prepared: Prepared) -> Prepared:
        """One worker opens the container while the others read its members. Gives the container as it turned out."""
        size, problem = prepared.summary.size, ""

        def found() -> Iterator[Member]:
            nonlocal size, problem
            try:
                for member in self._parsers.local.stream(members_of, body):
                    if member.path:
                        yield member
                    else:
                        size, problem = member.size, member.problem
            except (TimeoutError, MemoryError, WorkerCrashed) as error:
                problem = self._parsers.problem(error)

        for member, parsed in self.read_all(unpacking.bodies(found())):
            writer.store.commit_if_due()
            self.on_member(unpacking.save(member, parsed.prepared if parsed else None))
        unpacking.finish(problem)
        return amended(prepared, size=size, problem=problem or prepared.summary.problem)
