"""Pipe sections: a walk over links that asks for no more of each document than the tests need."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.language.tree import Phrase, Regex
from wfind_index.query.evaluate import Evaluator, Verdict, walk
from wfind_index.query.following import EMBEDDING_TAGS, REMOTE_SCHEMES, is_folder, is_symlink_loop, links_to_follow
from wfind_index.query.results import Account, Result, Untested
from wfind_index.query.subject import Subject
from wfind_index.store.documents import Record
from wfind_index.urls.domains import is_search_engine, registered_domain
from wfind_index.urls.files import file_url
from wfind_index.urls.groups import UrlGroup
from wfind_index.urls.normalize import host, normalize


class Step(NamedTuple):
    """One URL in one section."""

    url: str
    section: int
    depth: int = 0
    gdepth: int = 0
    weight: float = 1
    trace: tuple[str, ...] = ()
    referrer: str = ""
    named: bool = False  # by the user, so robots.txt does not apply
    start: bool = False
    paced: bool = False
    listed: bool = False  # a file found in a folder: its links wait for the next section
    redirects: int = 0


class Arrival(NamedTuple):
    """A library's answer: a subject, a redirect, a folder's entries, or a failure."""

    step: Step
    subject: Subject | None = None
    location: str = ""
    entries: Sequence[tuple[str, bool, bool]] | None = None  # URL, whether a folder, whether a symbolic link
    failure: str = ""  # failed or forbidden
    cause: str = ""


class Library(Protocol):
    """Where documents come from: the store alone, or the network through the store."""

    def ask(self, step: Step, head: bool) -> None: ...

    def arrivals(self) -> list[Arrival]:
        """Answers to earlier questions; waits until there is one."""


class _Stage:
    """One section and what it has seen."""

    def __init__(self, section: Section) -> None:
        self.settings = section.settings
        self.tests = Evaluator(section.expression, section.settings)
        self.reads_text = any(isinstance(node, Phrase | Regex) for node in walk(section.expression))
        condition = section.settings[options.WHILE]
        self.going_on = None if condition is None else Evaluator(condition, section.settings)
        self.samedomain = bool(section.settings[options.SAMEDOMAIN])
        self.reached: dict[str, list[tuple[int, int, bool]]] = {}
        self.no_candidates: set[str] = set()
        self.held: list[Step] = []
        self.results = 0


class Walk:
    def __init__(
        self, sections: Sequence[Section], library: Library, account: Account, blacklist: UrlGroup | None = None,
        wanted: Literal["url", "head", "body"] = "url",
    ) -> None:  # fmt: skip
        """`wanted` is how much of each final result the caller needs."""
        self._stages = [_Stage(section) for section in sections]
        self._library, self._account, self._blacklist, self._wanted = library, account, blacklist, wanted
        self._ready: deque[tuple[Step, Subject]] = deque()
        self._open: Counter[int] = Counter()  # steps not yet settled, by section
        self._first_live = 0  # earlier sections have been ended by -max

    def from_starts(self, urls: Sequence[str]) -> Iterator[Result]:
        first = self._stages[0]
        if first.settings[options.SAMEDOMAIN] is None:
            first.samedomain = 2 * sum(map(is_search_engine, urls)) <= len(urls)
        return self._run(Step(url, 0, weight=1 / len(urls), named=True, start=True) for url in urls)

    def from_results(self, urls: Sequence[str]) -> Iterator[Result]:
        """Run the later sections on what the first has found elsewhere."""
        return self._run(Step(url, 1, weight=1 / len(urls), start=True) for url in map(_as_url, urls))

    def _run(self, starts: Iterable[Step]) -> Iterator[Result]:
        for step in starts:
            self._start(step)
        while self._first_live < len(self._stages):
            if self._ready:
                step, subject = self._ready.popleft()
                if step.section >= self._first_live:
                    yield from self._examine(step, subject)
                self._open[step.section] -= 1
            elif not self._release_held():
                if not any(self._open[number] for number in range(self._first_live, len(self._stages))):
                    break
                for arrival in self._library.arrivals():
                    if arrival.step.section >= self._first_live:
                        self._receive(arrival)
                    self._open[arrival.step.section] -= 1
        for url in [url for url in self._account.kept_out if any(url in stage.reached for stage in self._stages)]:
            del self._account.kept_out[url]

    def _start(self, step: Step) -> None:
        stage = self._stages[step.section]
        if stage.settings[options.NOSTART]:
            # Held until all starts are known, or a link could reach one first and make it a result.
            stage.no_candidates.add(step.url)
            stage.held.append(step)
        else:
            self._offer(step)

    def _release_held(self) -> bool:
        for number in range(self._first_live, len(self._stages)):
            stage = self._stages[number]
            if stage.held:
                steps, stage.held = stage.held, []
                for step in steps:
                    self._offer(step)
                return True
            if self._open[number]:
                break
        return False

    def _offer(self, step: Step) -> None:
        """A URL is looked at again only when a shorter way to it lets the walk go further."""
        ways = self._stages[step.section].reached.setdefault(step.url, [])
        if any(
            depth <= step.depth and gdepth <= step.gdepth and listed <= step.listed for depth, gdepth, listed in ways
        ):
            return
        ways.append((step.depth, step.gdepth, step.listed))
        if self._blacklist is not None and step.url in self._blacklist:
            self._account.untested[step.url] = Untested("blacklisted", "in the URL group blacklist", step.weight)
        else:
            self._queue(step, Subject(step.url))

    def _queue(self, step: Step, subject: Subject) -> None:
        self._open[step.section] += 1
        self._ready.append((step, subject))

    def _receive(self, arrival: Arrival) -> None:
        step, stage = arrival.step, self._stages[arrival.step.section]
        if arrival.subject is not None:
            self._queue(step, arrival.subject)
        elif arrival.entries is not None:
            self._enter_folder(step, arrival.entries)
        elif not arrival.location:
            self._fail(step, arrival.failure, arrival.cause)
        elif step.redirects >= (most := stage.settings[options.REDIRECTS]) and not is_folder(arrival.location):
            self._fail(step, "failed", f"more than {most} redirects (-redirects)")
        else:
            if step.start and stage.settings[options.NOSTART]:
                stage.no_candidates.add(arrival.location)
            # The way is forgotten so that a loop runs into the limit and is reported, rather than ending in silence.
            stage.reached[step.url] = []
            self._offer(
                step._replace(url=arrival.location, referrer=step.url, redirects=step.redirects + 1, paced=False)
            )

    def _fail(self, step: Step, kind: str, cause: str) -> None:
        self._account.untested[step.url] = Untested(kind, cause, step.weight)
        if not is_folder(step.url) and not (step.named and step.url.startswith("file:")):
            self._queue(step, Subject(step.url, unavailable=True))  # its URL alone may still make it a result

    def _examine(self, step: Step, subject: Subject) -> Iterator[Result]:
        stage = self._stages[step.section]
        verdict = False if step.url in stage.no_candidates else stage.tests.verdict(subject)
        going_on = not step.listed and (stage.going_on is None or stage.going_on.verdict(subject))
        if need := self._need(step, subject, verdict, going_on):
            self._open[step.section] += 1
            self._library.ask(step, head=need == "head")
            return
        if step.url not in stage.no_candidates:
            stage.no_candidates.add(step.url)
            self._account.undecided += verdict == "undecided"
            if subject.document and stage.reads_text:
                self._note_gaps(step, subject.document.record)
        if subject.document and stage.tests.accepts(going_on):
            self._follow(step, links_to_follow(subject.document, stage.settings))
        if stage.tests.accepts(verdict):
            yield from self._pass_on(step, subject, verdict == "undecided")

    def _note_gaps(self, step: Step, record: Record) -> None:
        self._account.truncated += record.truncated
        if not record.readable:
            cause = record.problem or f"{record.type} has no text to search"
            self._account.untested[step.url] = Untested("failed", cause, step.weight)

    def _need(self, step: Step, subject: Subject, verdict: Verdict, going_on: Verdict) -> str:
        """What must be fetched next: "head", "body" or nothing."""
        if subject.unavailable or subject.document:
            return ""
        if is_folder(step.url):
            return "body"
        stage = self._stages[step.section]
        needs = {verdict}
        if not self._depth_limit(step, 1):
            needs.add("body" if stage.tests.accepts(going_on) else going_on)
        if stage.tests.accepts(verdict) and step.section == len(self._stages) - 1:
            # A file has no type but that of its content.
            needs.add("body" if self._wanted == "head" and step.url.startswith("file:") else self._wanted)  # type: ignore[arg-type]
        if step.named and not step.listed and not step.url.startswith("http"):
            needs.add("head")  # it may turn out to be a folder
        return "body" if "body" in needs else "head" if "head" in needs and subject.head is None else ""

    def _depth_limit(self, step: Step, cost: int) -> str:
        """The option that forbids going `cost` deeper, if one does."""
        settings = self._stages[step.section].settings
        for option, depth in ((options.DEPTH, step.depth), (options.GDEPTH, step.gdepth)):
            if (most := settings[option]) is not None and depth + cost > most:
                return f"-{option.name}"
        return ""

    def _follow(self, step: Step, links: list[tuple[str, str]]) -> None:
        admitted: dict[str, int] = {}
        for url, tag in links:
            if url == step.url or not url.startswith(REMOTE_SCHEMES + ("file:",) * step.url.startswith("file:")):
                continue
            cost = int(tag not in EMBEDDING_TAGS)
            if option := self._boundary(step, url) or self._depth_limit(step, cost):
                self._account.kept_out.setdefault(url, option)
            else:
                admitted[url] = min(cost, admitted.get(url, 1))
        for url, cost in admitted.items():
            self._offer(
                Step(url, step.section, step.depth + cost, step.gdepth + cost, step.weight / len(admitted),
                     (step.url, *step.trace), referrer=step.url, paced=bool(cost))
            )  # fmt: skip

    def _boundary(self, step: Step, url: str) -> str:
        stage = self._stages[step.section]
        if step.url.startswith("file:"):
            return "" if url.startswith("file:") or stage.settings[options.UNRESTRICTED] else "-unrestricted"
        elsewhere = stage.samedomain and registered_domain(host(url)) != registered_domain(host(step.url))
        return "-nosamedomain" if elsewhere else ""

    def _enter_folder(self, step: Step, entries: Sequence[tuple[str, bool, bool]]) -> None:
        symlinks = self._stages[step.section].settings[options.SYMLINKS]
        for url, folder, symlink in entries:
            cost = int(folder and not (symlink and url.startswith("file:")))
            if option := "-symlinks" if symlink and not symlinks else self._depth_limit(step, cost):
                self._account.kept_out.setdefault(url, option)
            elif not (symlink and folder and is_symlink_loop(url)):
                self._offer(
                    step._replace(url=url, depth=step.depth + cost, gdepth=step.gdepth + cost, listed=not folder,
                                  weight=step.weight / len(entries), start=False, paced=True, redirects=0)
                )  # fmt: skip

    def _pass_on(self, step: Step, subject: Subject, undecided: bool) -> Iterator[Result]:
        stage = self._stages[step.section]
        transform, most = stage.settings[options.TRANSFORM], stage.settings[options.MAX]
        url = transform(step.url) if transform else step.url
        if not url:
            return
        stage.results += 1
        if most is not None and stage.results >= most:
            self._first_live = step.section + 1
            if stage.results > most:
                return
        if step.section == len(self._stages) - 1:
            yield Result(url, subject if url == step.url else Subject(url), undecided, step.trace)
            return
        if url != step.url:
            step = step._replace(url=_as_url(url), referrer=step.url, named=False, paced=True)
        self._start(step._replace(section=step.section + 1, depth=0, start=True, listed=False, redirects=0))


def _as_url(transformed: str) -> str:
    return file_url(transformed) if transformed.startswith("/") else normalize(transformed) or transformed
