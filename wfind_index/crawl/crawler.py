"""A crawl: takes URLs from the frontier, retrieves them, and puts back what they lead to."""

import os
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from wfind_index.crawl.agenda import RELINK, Agenda
from wfind_index.crawl.good_copies.moved import follow_moves
from wfind_index.crawl.intake.charsets import guess_in
from wfind_index.crawl.intake.reading import choices_in
from wfind_index.crawl.letting_go import LeftOut, let_go
from wfind_index.crawl.rendering.browser import renders
from wfind_index.crawl.retriever import Retrieved, Retriever
from wfind_index.crawl.roots import Roots
from wfind_index.crawl.scope import installed, metarobots, private
from wfind_index.crawl.scope.rules import ENTRY, IMAGE, REDIRECT, SYMLINK, Scope, images_in
from wfind_index.crawl.settings import logins_needed
from wfind_index.crawl.sitemaps.walk import SitemapWalk
from wfind_index.crawl.summary import CrawlSummary, Notice, Progress
from wfind_index.extract.members.kinds import ARCHIVES, may_have_members
from wfind_index.extract.ocr import IMAGE_TYPES
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL, SAVED
from wfind_index.query.following import is_folder, is_symlink_loop
from wfind_index.store.content.prepared import Edges, Prepared
from wfind_index.store.records import attempts, documents, frontier, links, members
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.records.frontier import Frontier, Visit
from wfind_index.store.writing import Writer
from wfind_index.urls.files import file_path, is_local
from wfind_index.urls.members import containers_of

_EXAMPLES = 5  # of each kind of notice


class Crawler:
    """`starts` maps normalised URLs to their typed forms. `scope` holds the settings, and decides what is taken.

    `arguments` are saved for `refresh`, in place of those that the settings spell. `on_root` is told the folder,
    or the file, that each start stands for.
    """

    def __init__(
        self, writer: Writer, starts: Mapping[str, str], scope: Scope, command: str = "crawl",
        watch: Callable[[Progress], None] | None = None, keep_unreadable: bool = False,
        arguments: Sequence[str] | None = None, on_root: Callable[[str], None] | None = None,
    ) -> None:  # fmt: skip
        self.writer, self.store, self.scope, self.settings = writer, writer.store, scope, scope.settings
        self._starts, self._watch = starts, watch
        self._nofollow: set[str] = set()
        wanted = self._may_index if self.settings[options.METAROBOTS] else None
        self._retriever = Retriever(
            writer, self.settings, keep_unreadable, wanted, command == CRAWL.name, self._may_ask
        )
        self._retriever.ingest.on_member = lambda url: self._report(url, None)
        secrets = {f"header {name.lower()}" for name, _ in self.settings[options.ADDHEADER]}
        secrets |= logins_needed(starts)
        self._typed_now = arguments is None or command != CRAWL.name  # only a crawl is ever repeated
        arguments = self.settings.arguments(SAVED) if arguments is None else arguments
        self._crawl = frontier.save_crawl(self.store, command, list(starts), arguments, list(secrets))
        self._is_new = self._typed_now and command == CRAWL.name and self._crawl.pass_number == 1
        self.frontier = Frontier(self.store, self._crawl)
        self._agenda = Agenda(self.frontier, scope)
        self._sitemaps = SitemapWalk(self._agenda, scope, self._retriever.ingest)
        self._roots = Roots(self.store, self.frontier, self._agenda, scope, self._sitemaps, on_root)
        self._textless = self._images = self._members = 0
        self._notices: Counter[str] = Counter()
        self._examples: list[Notice] = []

    def run(self) -> CrawlSummary:
        began, before = time.monotonic(), self.writer.tally.copy()
        is_crawl = self._crawl.command == CRAWL.name
        for url in self._starts if self._typed_now else ():
            self._let_in(url)
        erased = self._apply_rules_of_privacy() if is_crawl else []
        self.scope.name(self._starts)
        with self._retriever:
            for typed in self._starts.values():
                self._retriever.trust(typed)
            for start in list(self.frontier.visits(role="start")):
                if start.state == "stored" or (start.state == "passed" and is_folder(start.url)):
                    self._root(start)
            self._agenda.begin(map(self._opened_for, self._starts))
            self._drain()
            if self._roots.read and not self._agenda.full:
                self._agenda.add_unreached(self._former_scope(), LeftOut(self.frontier).rule)
                self._drain()
        if is_crawl and not self._agenda.full:
            self._mark_below_failed_starts()
        if self._retriever.rendering.unsandboxed:
            first = next(iter(self._starts))
            self._report(
                first, Notice(first, "warning", "the browser ran without its sandbox, which does not start here")
            )
        follow_moves(self.writer)
        if is_crawl:
            let_go(self.writer, self._crawl, self.frontier, self.scope)
        self._agenda.end()
        frontier.finish_crawl(self.store, self._crawl.id, self.writer.run_id)
        counts, tally = self.frontier.counts(), self.writer.tally - before
        kept_out = {reason: count for (state, reason), count in counts.items() if state == "skipped"}
        if self._is_new and not (self._roots.read or tally["stale"]):
            frontier.forget_crawl(self.store, self._crawl.id)  # or every refresh would repeat a mistyped start
        return CrawlSummary(
            starts_read=self._roots.read,
            documents=self._agenda.stored + self._members,
            added=tally["added"],
            changed=tally["changed"],
            unchanged=tally["unchanged"],
            removed=tally["removed"],
            stale=tally["stale"],
            notices=self._notices,
            examples=self._examples,
            kept_out=kept_out,
            resumed=self._agenda.resumed,
            seconds=time.monotonic() - began,
            textless=self._textless,
            images=self._images,
            folders=list(self._roots.folders_taken),
            erased=erased,
        )

    def _let_in(self, start: str) -> None:
        private.let_in(self.store, start, whole_site=self.settings[options.SCOPE] != "folder")

    def _former_scope(self) -> Scope:
        """What lay below the pages at which the starts used to end. It may have moved with them."""
        former = Scope(self.settings)
        for start in [*self.frontier.visits(state="passed", role="start"), *self.frontier.not_reached([])]:
            if start.role == "start" and documents.find(self.store, start.url):
                former.add_root(self._roots.folder_of(start))
        return former

    def _mark_below_failed_starts(self) -> None:
        """A start that is missing may be an unplugged disk or a server's mistake, so what lay below it is kept."""
        failed = list(self.frontier.visits(state="failed", role="start"))
        if not failed:
            return
        below = Scope(self.settings)
        for start in failed:
            below.add_root(self._roots.folder_of(start))
        for visit in self.frontier.not_reached([]):
            wanted = below.contains(visit.url) and not (below.unwanted(visit.url) or below.past_limit(visit))
            if wanted and (document := documents.find(self.store, visit.url)):
                self.writer.mark_stale(document.record.url_id, "the start of its crawl could not be read")

    def _opened_for(self, start: str) -> str:
        """A member is named by its own URL, and got by opening its container."""
        for container in containers_of(start):
            if os.path.isfile(file_path(container)) if is_local(container) else documents.find(self.store, container):
                return container
        return start

    def _apply_rules_of_privacy(self) -> list[str]:
        """Gives the credentials that had to be erased."""
        self.scope.withheld = partial(private.withheld, self.store)
        if not installed.are_left_out(self.settings):
            for container in self.frontier.parents_of_skipped("installed"):
                members.reopen(self.store, container)
        return private.erase_credentials(self.writer)

    def _drain(self) -> None:
        while True:
            visits = self._agenda.take()
            for visit in visits:
                if self._typed_now and visit.role == "start" and visit.parent:  # by a redirect or a meta refresh
                    self._let_in(visit.url)
                if visit.reason.startswith(RELINK):
                    self._relink(visit)
                else:
                    self._retriever.submit(self._request(visit), store=visit.role != "sitemap")
            if self._retriever.pending:
                self._settle(self._retriever.next())
            elif not visits:
                return

    def _request(self, visit: Visit) -> Request:
        start, local = visit.role == "start", is_local(visit.url)
        # A file that is only being checked has no parent; without a referrer it would be taken for a named one.
        referrer = visit.parent or ("file:///" if local and not start else "")
        exempt = start or (visit.role == "sitemap" and visit.url.endswith("/robots.txt"))
        return Request(visit.url, visit.role == "probe", referrer=referrer, robots=not exempt, paced=not exempt)

    def _may_ask(self, url: str) -> bool:
        """Whether this crawl is likely to come to a stored URL in any case."""
        visit = self.frontier.get(url, any_pass=True)
        is_ours = visit.state != "skipped" if visit else self._crawl.pass_number == 1
        return is_ours and not self.scope.unwanted(url)

    def _may_index(self, response: Response, prepared: Prepared) -> bool:
        directives = metarobots.of_new(response, prepared)
        if {"noindex", "nofollow"} <= directives:
            self._nofollow.add(response.url)
        return "noindex" not in directives

    def _settle(self, got: Retrieved) -> None:
        visit = self._agenda.taken(got.request.url)
        response = got.response
        if response.outcome == "redirect" and visit.redirects >= self.settings[options.REDIRECTS]:
            response = response.because(Reason.REDIRECT_LOOP, visit.redirects)
            attempts.mark_failed(self.store, visit.url, response.reason.value, response.details, response.cause)
        went_well = response.outcome in ("ok", "unchanged", "folder", "redirect")
        notice = None if went_well else Notice(visit.url, response.outcome, response.cause, visit.role == "start")
        if notice and response.reason is Reason.ROBOTS_UNANSWERED:  # the site is down, and has forbidden nothing
            notice = notice._replace(kind="failed", cause=f"{response.details[0]}, when asked for robots.txt")
        if visit.role == "start" and response.outcome != "redirect" and (went_well or got.edges is not None):
            self._root(visit)
        elif visit.role == "start" and got.document:
            self.scope.add_root(self._roots.folder_of(visit))
        if response.outcome == "redirect":
            self._agenda.redirect(visit, response.location, attempts.is_loop(self.store, visit.url))
        elif visit.role == "sitemap":
            if response.body is not None:
                notice = self._sitemaps.read(visit, response.body)
            elif visit.chain == 0 and response.outcome == "gone":
                notice = None  # its place was only a guess
        elif response.outcome == "folder":
            self._enter_folder(visit, response)
        else:
            self._expand(visit, got.document, got.edges)  # after a failure the old copy still shows what lies below
        if (document := got.current) and went_well:
            notice = self._look_over(document.record) or notice
            if response.reason is not Reason.NONE:  # the browser had trouble with it
                notice = Notice(visit.url, "warning", response.cause)
            for url, rule in got.left_out.items():
                self.frontier.put(Visit(url, depth=visit.depth, parent=visit.url, state="skipped", reason=rule))
        state = "failed" if not went_well else "stored" if got.current else "skipped" if got.withheld else "passed"
        reason = got.left_out.get(visit.url, "") if went_well else response.outcome
        self._agenda.settle(visit, state, reason, got.request.head)
        self._report(visit.url, notice)

    def _look_over(self, record: Record) -> Notice | None:
        """What is wrong with a stored document. Its members are counted, and reported, here."""
        inside = members.records(self.store, record.url) if may_have_members(record.type) else []
        self._members += len(inside)
        for member in inside:
            if notice := self._trouble(member, opened=member.type in ARCHIVES):
                self._report(member.url, notice)
        return self._trouble(record, opened=bool(inside))

    def _trouble(self, record: Record, opened: bool) -> Notice | None:
        if cause := record.stale or record.problem:
            return Notice(record.url, "warning" if record.readable or opened else "unreadable", cause)
        self._textless += not (record.readable or opened)
        self._images += record.type in IMAGE_TYPES and "ocr" not in choices_in(record.reader)
        if self._crawl.command == CRAWL.name and (guess := guess_in(self.store, record)):
            return Notice(record.url, "guessed", guess)
        return None

    def _root(self, start: Visit) -> None:
        if notice := self._roots.add(start):
            self._report(start.url, notice)

    def _enter_folder(self, visit: Visit, response: Response) -> None:
        for url, folder, symlink in response.entries:
            entry = self.scope.judge(visit, url, SYMLINK if symlink else ENTRY)
            if entry and folder and symlink and entry.state == "waiting" and is_symlink_loop(url):
                entry = entry._replace(state="skipped", reason="loop")
            self._agenda.offer(entry)

    def _expand(self, visit: Visit, document: Document | None, edges: Edges | None) -> None:
        if visit.role not in ("page", "start"):
            return
        wants_images = self.settings[options.IMAGES] and document is not None
        follows = self._follows_links(visit, document)
        is_local_page = document is not None and is_local(visit.url) and renders(self.settings)
        if not (follows or wants_images or is_local_page):
            return
        if edges is None:
            edges = links.edges_from(self.store, document.record.url_id) if document else {}
        if self._crawl.command == CRAWL.name:
            for part in self.scope.parts_of(visit, edges):
                self._agenda.offer(part)
        if wants_images:
            self._agenda.follow(visit, images_in(edges), IMAGE)
        for tag, urls in self.scope.links(visit, document, edges) if follows else ():
            self._agenda.follow(visit, urls, tag)

    def _follows_links(self, visit: Visit, document: Document | None) -> bool:
        if visit.url in self._nofollow or not self.scope.reads_links(visit):
            return False
        return not (document and self.settings[options.METAROBOTS] and "nofollow" in metarobots.of_stored(document))

    def _relink(self, visit: Visit) -> None:
        """A shorter way to a finished URL has turned up, so what it leads to is nearer as well."""
        visit = self._agenda.taken(visit.url)
        attempt = attempts.last_attempt(self.store, visit.url)
        if attempt and attempt.outcome == "redirect":
            self._agenda.follow(visit, [attempt.location], REDIRECT)
        else:
            self._expand(visit, documents.find(self.store, visit.url), None)
        self._agenda.restore(visit)

    def _report(self, url: str, notice: Notice | None) -> None:
        if notice:
            self._notices[notice.kind] += 1
            if notice.start or self._notices[notice.kind] <= _EXAMPLES:
                self._examples.append(notice)
        if self._watch:
            self._watch(Progress(self._agenda.done, self._agenda.known, url, notice))
