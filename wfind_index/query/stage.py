"""One pipe section during a walk: its tests, what it has seen, and where it may go next."""

from collections.abc import Iterator, Sequence

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.language.tree import InGroup, Property
from wfind_index.query.evaluate import Evaluator, Verdict, reads_text, walk
from wfind_index.query.following import EMBEDDING_TAGS, REMOTE_SCHEMES, is_folder, is_symlink_loop, links_to_follow
from wfind_index.query.results import Account
from wfind_index.query.steps import Step
from wfind_index.query.subject import Subject
from wfind_index.store.records.documents import Document
from wfind_index.urls.domains import registered_domain
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import host, without_password


class Stage:
    def __init__(self, section: Section, account: Account) -> None:
        self.settings, self._account = section.settings, account
        self.tests = Evaluator(section.expression, section.settings)
        nodes = list(walk(section.expression))
        self.reads_text = reads_text(section.expression)
        self._reads_url = any(isinstance(node, InGroup | Property) for node in nodes)
        condition = section.settings[options.WHILE]
        self._while = None if condition is None else Evaluator(condition, section.settings)
        self.samedomain = bool(section.settings[options.SAMEDOMAIN])
        self.reached: dict[str, list[tuple[int, int, bool]]] = {}
        self.verdicts: dict[str, Verdict] = {}  # those that are final
        self.disqualified: set[str] = set()  # by -nostart
        self.held: list[Step] = []
        self.results = 0

    def is_new_way(self, step: Step) -> bool:
        """A URL is looked at again only when a shorter way to it lets the walk go further."""
        ways = self.reached.setdefault(step.url, [])
        if step.via:
            return True  # the link to it was new, and -redirects ends a loop
        way = step.depth, step.gdepth, step.listed
        if any(all(old <= new for old, new in zip(known, way, strict=True)) for known in ways):
            return False
        ways.append(way)
        return True

    def judge(self, step: Step, subject: Subject) -> tuple[str, Verdict]:
        """The URL to report and its verdict. After a redirect, the URL as linked gets a chance too."""
        if step.url in self.disqualified or is_folder(step.url):
            return step.url, False
        linked = step.via[0] if step.via else step.url
        if self.verdicts.get(linked):
            return linked, self.verdicts[linked]
        verdict = self.verdicts[step.url] if step.url in self.verdicts else self.tests.verdict(subject)
        if verdict is False and linked != step.url and self._reads_url:
            return linked, self.tests.verdict(Subject(linked, subject.head, subject.document, subject.unavailable))
        return step.url, verdict

    def goes_on(self, step: Step, subject: Subject) -> Verdict:
        """Whether the document's links are followed."""
        return not step.listed and (self._while is None or self._while.verdict(subject))

    def transformed(self, url: str) -> str:
        transform = self.settings[options.TRANSFORM]
        return without_password(transform(url)) if transform else url

    def depth_limit(self, step: Step, cost: int) -> str:
        """The option that forbids going `cost` deeper, if one does."""
        for option, depth in ((options.DEPTH, step.depth), (options.GDEPTH, step.gdepth)):
            if (most := self.settings[option]) is not None and depth + cost > most:
                return f"-{option.name}"
        return ""

    def links(self, step: Step, document: Document) -> Iterator[Step]:
        local = is_local(step.url)
        domain = (step.domain or registered_domain(host(step.url))) if self.samedomain and not local else ""
        schemes = (*REMOTE_SCHEMES, "file:") if local else REMOTE_SCHEMES
        costs: dict[str, int] = {}
        for url, tag in links_to_follow(document, self.settings):
            if url == step.url or not url.startswith(schemes):
                continue
            cost = int(tag not in EMBEDDING_TAGS)
            if option := self._boundary(url, local, domain) or self.depth_limit(step, cost):
                self._account.kept_out.setdefault(url, option)
            else:
                costs[url] = min(cost, costs.get(url, 1))
        for url, cost in costs.items():
            yield Step(
                url,
                step.section,
                depth=step.depth + cost,
                gdepth=step.gdepth + cost,
                weight=step.weight / len(costs),
                trace=(step.url, *step.trace),
                referrer=step.url,
                paced=bool(cost),
                nesting=0 if cost else step.nesting + 1,
                domain=domain,
            )

    def _boundary(self, url: str, from_file: bool, domain: str) -> str:
        if from_file:
            return "" if is_local(url) or self.settings[options.UNRESTRICTED] else "-unrestricted"
        return "-nosamedomain" if domain and registered_domain(host(url)) != domain else ""

    def entries(self, step: Step, entries: Sequence[tuple[str, bool, bool]]) -> Iterator[Step]:
        symlinks = self.settings[options.SYMLINKS]
        for url, folder, symlink in entries:
            cost = int(folder and not (symlink and is_local(url)))
            if option := "-symlinks" if symlink and not symlinks else self.depth_limit(step, cost):
                self._account.kept_out.setdefault(url, option)
            elif not (symlink and folder and is_symlink_loop(url)):
                yield step._replace(
                    url=url,
                    depth=step.depth + cost,
                    gdepth=step.gdepth + cost,
                    listed=not folder,
                    weight=step.weight / len(entries),
                    start=False,
                    paced=True,
                    via=(),
                )
