"""Pipe sections: a walk over links that asks for no more of each document than the tests need."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.query.evaluate import Verdict
from wfind_index.query.following import is_folder, keeps_to_domain
from wfind_index.query.results import Account, Result, Untested
from wfind_index.query.stage import Stage
from wfind_index.query.steps import Arrival, Library, Rationed, Step
from wfind_index.query.subject import Subject
from wfind_index.store.records.documents import Record
from wfind_index.urls.files import file_url, is_local
from wfind_index.urls.groups import UrlGroup
from wfind_index.urls.normalize import normalize

MAX_NESTING = 10  # frames cost no depth, so nothing else would end a chain of them

# How much of each final result the caller needs. "type" is the head, or for a local file its content.
Wanted = Literal["url", "head", "type", "body"]


class Walk:
    def __init__(
        self,
        sections: Sequence[Section],
        library: Library,
        account: Account,
        blacklist: UrlGroup | None = None,
        wanted: Wanted = "url",
    ) -> None:
        self._stages = [Stage(section, account) for section in sections]
        limited = [number for number, section in enumerate(sections[:-1], 1) if section.settings[options.MAX]]
        self._library = Rationed(library, max(limited, default=0))
        self._account, self._blacklist, self._wanted = account, blacklist, wanted
        self._ready: deque[tuple[Step, Subject]] = deque()
        self._open: Counter[int] = Counter()  # steps not yet settled, by section
        self._first_live = 0  # earlier sections have been ended by -max
        self._exempt: set[str] = set()  # from robots.txt, even if a link leads there too
        self._truncated: set[str] = set()

    def from_starts(self, urls: Sequence[str]) -> Iterator[Result]:
        self._stages[0].samedomain = keeps_to_domain(self._stages[0].settings, urls)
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
                for arrival in self._library.arrivals(self._first_live):
                    if arrival.step.section >= self._first_live:
                        self._receive(arrival)
                    self._open[arrival.step.section] -= 1
        self._close_account()

    def _close_account(self) -> None:
        """Drop the notes on URLs that one path left out but another reached."""
        account = self._account
        for url in [url for url in account.kept_out if any(url in stage.reached for stage in self._stages)]:
            del account.kept_out[url]
        for url in self._exempt & account.untested.keys():
            if account.untested[url].kind == "forbidden":
                del account.untested[url]
        account.truncated = max(account.truncated, len(self._truncated))  # a query has counted all that are stored

    def _start(self, step: Step) -> None:
        stage = self._stages[step.section]
        if stage.settings[options.NOSTART]:
            # Held until all starts are known, or a link could reach one first and make it a result.
            stage.disqualified.add(step.url)
            stage.held.append(step)
        else:
            self._offer([step])

    def _release_held(self) -> bool:
        for number in range(self._first_live, len(self._stages)):
            stage = self._stages[number]
            if stage.held:
                steps, stage.held = stage.held, []
                self._offer(steps)
                return True
            if self._open[number]:
                break
        return False

    def _offer(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if step.nesting > MAX_NESTING:
                cause = f"past the limit of {MAX_NESTING} frames or refreshes in a row"
                if step.url not in self._stages[step.section].reached:
                    self._account.untested[step.url] = Untested("failed", cause, step.weight)
            elif not self._stages[step.section].is_new_way(step):
                continue
            elif self._blacklist is not None and step.url in self._blacklist:
                self._account.untested[step.url] = Untested("blacklisted", "in the URL group blacklist", step.weight)
            else:
                self._queue(step, Subject(step.url))

    def _queue(self, step: Step, subject: Subject) -> None:
        self._open[step.section] += 1
        self._ready.append((step, subject))

    def _receive(self, arrival: Arrival) -> None:
        step, stage = arrival.step, self._stages[arrival.step.section]
        if arrival.subject is not None:
            if step.named:
                self._exempt.add(step.url)
            self._queue(step, arrival.subject)
        elif arrival.entries is not None:
            self._offer(stage.entries(step, arrival.entries))
        elif not arrival.location:
            self._fail(step, arrival.failure, arrival.cause)
        elif len(step.via) >= (most := stage.settings[options.REDIRECTS]) and not is_folder(arrival.location):
            linked = step._replace(url=(*step.via, step.url)[0], via=())
            self._fail(linked, "failed", f"more than {most} redirects (-redirects)")
        else:
            if step.start and stage.settings[options.NOSTART]:
                stage.disqualified.add(arrival.location)
            self._offer(
                [step._replace(url=arrival.location, referrer=step.url, via=(*step.via, step.url), paced=False)]
            )

    def _fail(self, step: Step, kind: str, cause: str) -> None:
        self._account.untested[step.url] = Untested(kind, cause, step.weight)
        if not is_folder(step.url) and not (step.named and is_local(step.url)):
            self._queue(step, Subject(step.url, unavailable=True))  # its URL alone may still make it a result

    def _examine(self, step: Step, subject: Subject) -> Iterator[Result]:
        stage = self._stages[step.section]
        url, verdict = stage.judge(step, subject)
        is_new, is_result = url not in stage.verdicts, stage.tests.accepts(verdict)
        going_on = stage.goes_on(step, subject)
        if need := self._need(step, subject, verdict, going_on, url if is_new and is_result else ""):
            self._open[step.section] += 1
            self._library.ask(step, head=need == "head")
            return
        if is_new and verdict is not False:
            self._account.undecided += verdict == "undecided"
            stage.verdicts[url] = verdict
        elif is_new and url == step.url and not subject.unavailable:  # if unavailable, another path may fetch it
            stage.verdicts[url] = verdict
        if subject.document:
            self._note_gaps(step, subject.document.record)
            if stage.tests.accepts(going_on):
                self._offer(stage.links(step, subject.document))
        if is_result:
            yield from self._pass_on(step._replace(url=url), subject, verdict == "undecided", is_new)

    def _note_gaps(self, step: Step, record: Record) -> None:
        stage = self._stages[step.section]
        if record.truncated:
            self._truncated.add(step.url)
        if stage.reads_text and not record.readable and step.url not in stage.disqualified:
            cause = record.problem or f"{record.type} has no text to search"
            self._account.untested[step.url] = Untested("failed", cause, step.weight)

    def _need(self, step: Step, subject: Subject, verdict: Verdict, going_on: Verdict, result: str) -> str:
        """What must be fetched next: "head", "body" or nothing. `result` is the URL about to be reported, if any."""
        if subject.unavailable or subject.document:
            return ""
        if is_folder(step.url):
            return "body"
        stage, local = self._stages[step.section], is_local(step.url)
        needs: set[Verdict | str] = {verdict}
        if not stage.depth_limit(step, 1):
            needs.add("body" if stage.tests.accepts(going_on) else going_on)
        if result and self._wanted != "url" and stage is self._stages[-1] and stage.transformed(result) == result:
            needs.add(("body" if local else "head") if self._wanted == "type" else self._wanted)
        if not step.listed and (local or (step.named and step.url.startswith("ftp"))) and (step.named or result):
            needs.add("head")  # it may turn out to be a folder
        return "body" if "body" in needs else "head" if "head" in needs and subject.head is None else ""

    def _pass_on(self, step: Step, subject: Subject, undecided: bool, is_new: bool) -> Iterator[Result]:
        """A result that was found before goes to the next section again, as its shorter way leaves more of -gdepth."""
        stage = self._stages[step.section]
        if not (url := stage.transformed(step.url)):
            return
        stage.results += is_new
        if stage.results == stage.settings[options.MAX]:
            self._first_live = step.section + 1
        if stage is not self._stages[-1]:
            if url != step.url:
                step = step._replace(url=_as_url(url), referrer=step.url, named=False, paced=True)
            self._start(
                step._replace(section=step.section + 1, depth=0, start=True, listed=False, via=(), nesting=0, domain="")
            )
        elif is_new:
            yield Result(url, subject if url == step.url else Subject(url), undecided, step.trace)


def _as_url(transformed: str) -> str:
    return file_url(transformed) if transformed.startswith("/") else normalize(transformed) or transformed
