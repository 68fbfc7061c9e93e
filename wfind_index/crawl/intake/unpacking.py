"""Storing the members of one container, and settling what becomes of those that it had before."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.damage import damage
from wfind_index.crawl.intake.reading import Body, listed_only
from wfind_index.crawl.scope import private
from wfind_index.crawl.scope.rules import member_left_out
from wfind_index.extract.members.model import Member
from wfind_index.store.content import originals
from wfind_index.store.content.prepared import Prepared, amended
from wfind_index.store.records import erasures, members
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.writing import Receipt, Writer
from wfind_index.urls.normalize import normalize


class Unpacking:
    def __init__(self, writer: Writer, container: Body, fetched: float, settings: Settings) -> None:
        self._writer, self._store = writer, writer.store
        self._container, self._fetched, self._settings = container, fetched, settings
        self._unseen = {record.url: record for record in members.records(self._store, container.url)}
        self._incomplete: dict[str, str] = {}  # what begins the URLs in a container that was not read to its end: why
        self.left_out: dict[str, str] = {}  # members and their folders, each with the rule
        self.withheld: list[str] = []  # those of them whose bytes may not be stored

    def bodies(self, found: Iterable[Member]) -> Iterator[tuple[Member, Body | None]]:
        """The members that have to be read, without their bytes, and those bytes."""
        for member in found:
            url = self._url(member.path)
            if member.problem:
                self._incomplete[self._url(member.path + "!/")] = member.problem
            if self._withholds(url):
                continue
            if left_out := member_left_out(self._settings, url, self._container.url):
                self.left_out.update([left_out])
            elif member.data is None:
                yield member, None
            elif (old := self._unseen.get(url)) and self._is_same(old, member):
                members.confirm_one(self._store, self._unseen.pop(url).url_id, self._fetched, member.modified)
                self._writer.tally["unchanged"] += 1
            else:
                body = Body(url, member.data, self._container.choices, member.charset)
                yield member._replace(data=None), body.replacing(old and Document(self._store, old))

    def save(self, member: Member, prepared: Prepared | None) -> str:
        """Gives its URL. Like any document, one that cannot be read does not replace a copy that could."""
        url = self._url(member.path)
        prepared = prepared or listed_only(url, member.sample, member.size, self._container.choices)
        if self._withholds(url, prepared):
            return url
        if member.problem:
            prepared = amended(prepared, problem=member.problem)
        old, summary = self._unseen.pop(url, None), prepared.summary
        if old and (cause := damage(old, summary)):
            self._writer.mark_stale(old.url_id, f"the new copy: {cause}")
        else:
            headers = [("Content-Type", f"{summary.type}; charset={member.charset}")] if member.charset else []
            members.add(self._store, url, self._container.url)
            self._writer.save(url, prepared, Receipt(self._fetched, headers, member.size, member.modified))
        return url

    def _withholds(self, url: str, prepared: Prepared | None = None) -> bool:
        if rule := private.withheld(self._store, url, prepared):
            self.left_out[erasures.recorded_as(url) if rule == private.REMOVED else url] = rule
            self.withheld.append(url)
        return bool(rule)

    def finish(self, problem: str) -> None:
        """A former member is known to be gone only if its container was read to the end."""
        if problem:
            self._incomplete[self._url("!/")] = problem
        for url, old in self._unseen.items():
            if cause := next((why for start, why in self._incomplete.items() if url.startswith(start)), ""):
                self._writer.mark_stale(old.url_id, f"its container: {cause}")
            else:
                self._writer.retire(old.url_id, at=self._fetched)

    def _url(self, path: str) -> str:
        url = self._container.url + quote(path, safe="/!$&'()*+,;=:@")
        return normalize(url) or url

    def _is_same(self, old: Record, member: Member) -> bool:
        """So that one new mail in a box does not have all the others read again."""
        return (
            not (member.problem or old.problem)
            and old.reader == self._container.choices.reader_name(old.type)
            and originals.has_bytes(self._store, old.original_id, member.data or b"")
        )
