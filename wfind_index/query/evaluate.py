"""The evaluator: one document and one expression give true, false or undecided."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from wfind_index.arguments.option import Settings
from wfind_index.errors import LimitError, UsageError
from wfind_index.language import options
from wfind_index.language.tree import (
    Constant,
    Expression,
    Field,
    Group,
    InGroup,
    Modified,
    Not,
    Pattern,
    Phrase,
    Property,
    Regex,
    Size,
)
from wfind_index.query.matching import matches, matches_text, places
from wfind_index.query.proximity import Proximity
from wfind_index.query.subject import Head, Subject
from wfind_index.store.records.documents import Document
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.text.reading import Reading
from wfind_index.urls.files import display, is_local, url_name

# "head" and "body" are not answers: they say what must be fetched before there can be one.
Verdict = bool | Literal["undecided", "head", "body"]

# What the index knows for sure of one part of the expression.
Known = Callable[[Expression], bool | None]

CLOCK_TOLERANCE = 180  # seconds
_PATTERNS = (Phrase, Regex)


def _nothing_known(node: Expression) -> None:
    return None


class Evaluator:
    def __init__(self, expression: Expression, settings: Settings) -> None:
        self.expression = expression
        self.asplain, self.main = settings[options.ASPLAIN], settings[options.MAIN]
        if self.asplain and self.main:
            raise UsageError("-main does not go with -asplain, which searches the whole source")
        self._pessimistic = settings[options.PESSIMISTIC]
        self._linktags, self._plainurls = settings[options.LINKTAGS], settings[options.PLAINURLS]
        self._url_groups = {}
        self._cheapest_first = {}
        for node in walk(expression):
            if isinstance(node, Group):
                self._cheapest_first[id(node)] = sorted(node.operands, key=reads_text)
            elif isinstance(node, InGroup):
                from wfind_index.config.urlgroups import load_group

                self._url_groups[node.group] = load_group(node.group)

    def verdict(self, subject: Subject, known: Known = _nothing_known) -> Verdict:
        try:
            return self._test(self.expression, subject, True, known)
        except LimitError as error:
            raise LimitError(f"in {display(subject.url)}, {error}") from error

    def accepts(self, verdict: Verdict) -> bool:
        return verdict is True or (verdict == "undecided" and not self._pessimistic)

    def readings(self, subject: Subject) -> list[Reading]:
        return subject.readings(self.asplain, self.main)

    def places(self, subject: Subject, accepted: bool = False) -> Iterator[tuple[int, int]]:
        """The matches that make the expression true, as spans of the text's bytes, in order. They may overlap.

        `accepted` says that the subject is known to be a result, which saves testing it again.
        """
        sources = [
            _moved(self._places(node, subject, reading), reading.start)
            for node in self._witnesses(self.expression, subject, accepted)
            for reading in self.readings(subject)
        ]
        if len(sources) == 1:
            return sources[0]
        from heapq import merge

        return iter(merge(*sources))

    def _witnesses(self, node: Expression, subject: Subject, accepted: bool) -> Iterator[Expression]:
        """The patterns and proximity groups whose matches count: those in no group that fails."""
        if isinstance(node, _PATTERNS) or (isinstance(node, Group) and node.near):
            yield node
        elif isinstance(node, Group):
            # If one operand is enough, any that has a match makes the group true.
            if node.need > 1 and not accepted:
                accepted = self.accepts(self._test(node, subject, True, _nothing_known))
            if accepted or node.need <= 1:
                for operand in node.operands:
                    yield from self._witnesses(operand, subject, accepted and node.need == len(node.operands))

    def _places(self, node: Expression, subject: Subject, reading: Reading) -> Iterator[tuple[int, int]]:
        if isinstance(node, _PATTERNS):
            return places(node, reading)
        wholes = self._whole_document_verdicts(node, subject, True, _nothing_known)
        return Proximity(reading, lambda test: self.accepts(wholes[id(test)]), node).places(node)

    def _test(self, node: Expression, subject: Subject, positive: bool, known: Known) -> Verdict:
        """`positive` is false under an odd number of -not. A test that cannot be made counts against the document."""
        if (answer := known(node)) is not None:
            return answer
        if isinstance(node, _PATTERNS) and (readings := self.readings(subject)):
            return any(matches(node, reading) for reading in readings)
        if isinstance(node, Not):
            verdict = self._test(node.operand, subject, not positive, known)
            return not verdict if isinstance(verdict, bool) else verdict
        if isinstance(node, Group):
            if node.near and self.readings(subject):
                return self._near(node, subject, positive, known)
            inner = _nothing_known if node.near else known  # that a word is somewhere does not put it in the window
            operands = self._cheapest_first[id(node)]
            return _at_least(node.need, (self._test(one, subject, positive, inner) for one in operands), len(operands))
        verdict = self._primitive(node, subject, positive)
        return not positive if subject.unavailable and verdict in ("head", "body") else verdict

    def _near(self, group: Group, subject: Subject, positive: bool, known: Known) -> Verdict:
        wholes = self._whole_document_verdicts(group, subject, positive, known)

        def holds(*counted: Verdict) -> bool:
            return any(
                Proximity(reading, lambda test: wholes[id(test)] in counted, group).holds(group)
                for reading in self.readings(subject)
            )

        if holds(True):
            return True
        return "undecided" if "undecided" in wholes.values() and holds(True, "undecided") else False

    def _whole_document_verdicts(
        self, node: Expression, subject: Subject, positive: bool, known: Known
    ) -> dict[int, Verdict]:
        if isinstance(node, _PATTERNS):
            return {}
        if not isinstance(node, Group):
            return {id(node): self._test(node, subject, positive, known)}
        parts = (self._whole_document_verdicts(operand, subject, positive, known) for operand in node.operands)
        return {key: verdict for part in parts for key, verdict in part.items()}

    def _primitive(self, node: Expression, subject: Subject, positive: bool) -> Verdict:
        """The tests in the order of what they need: the URL, the headers, the document, its links."""
        url, document = subject.url, subject.document
        match node:
            case Constant(value):
                return value
            case InGroup(_, group):
                return url in self._url_groups[group]
            case Property("url", pattern):
                return _matches_url(pattern, url)
            case Property("name", pattern):
                return matches_text(pattern, url_name(url))
            case Field("httpheader") | Modified() | Size("size") | Property("type") if subject.head is None:
                return "head"
            case Field("httpheader") | Modified() | Size("size") | Property("type"):
                assert subject.head is not None
                if (verdict := _head_test(node, subject.head, url)) != "body":
                    return verdict
        if document is None:
            return "body"
        match node:
            case Size():
                return _compare_size(node, document.record.size)
            case Property("type" | "rtype", pattern):
                return matches_text(pattern, document.record.type)
            case Field(name):
                return _field_test(node, document.details.exif if name == "exif" else document.details.headers)
        if not self.readings(subject):
            return not positive
        assert isinstance(node, Property)
        return any(_matches_url(node.pattern, link) for link in self._linked_urls(document))

    def _linked_urls(self, document: Document) -> set[str]:
        """What -linksto tests: each link as a browser would show it, fragment included."""
        found = set(urls_in_text(document)) if self._plainurls else set()
        for url, link in document.resolved_links:
            if link.tag in self._linktags:
                _, mark, fragment = link.href.partition("#")
                found |= {url, url + mark + fragment}
        return found


def urls_in_text(document: Document) -> list[str]:
    from wfind_index.urls.normalize import plain_urls, resolve_all

    written = plain_urls(document.text.replace(LINE_HYPHEN, "-"))
    return [url for url in resolve_all(document.url, "", written) if url]


def walk(node: Expression) -> Iterator[Expression]:
    yield node
    for operand in node.operands if isinstance(node, Group) else [node.operand] if isinstance(node, Not) else []:
        yield from walk(operand)


def reads_text(node: Expression) -> bool:
    return any(isinstance(part, _PATTERNS) for part in walk(node))


def holds_for_text(node: Expression, reading: Reading) -> bool:
    """For expressions of content tests alone, such as that of -linktext."""

    def whole(test: Expression) -> bool:
        return not holds_for_text(test.operand, reading) if isinstance(test, Not) else test == Constant(True)

    return Proximity(reading, whole, node).holds(node)


def _moved(spans: Iterator[tuple[int, int]], by: int) -> Iterator[tuple[int, int]]:
    return ((start + by, end + by) for start, end in spans) if by else spans


def _at_least(need: int, verdicts: Iterable[Verdict], count: int) -> Verdict:
    """Three-valued logic, stopping as soon as the answer is clear."""
    trues, possible = 0, count
    open_verdicts = set()
    for verdict in verdicts:
        trues += verdict is True
        possible -= verdict is False
        if trues >= need or possible < need:
            break
        open_verdicts.add(verdict)
    if trues >= need or possible < need:
        return trues >= need
    return "head" if "head" in open_verdicts else "body" if "body" in open_verdicts else "undecided"


def _matches_url(pattern: Pattern, url: str) -> bool:
    if matches_text(pattern, url):
        return True
    if "%" not in url:
        return False
    from urllib.parse import unquote

    return matches_text(pattern, unquote(url))


def _head_test(node: Field | Modified | Size | Property, head: Head, url: str) -> Verdict:
    """Where the server gives no size or type, the document's own stands in."""
    if isinstance(node, Field):
        return _field_test(node, head.headers)
    if isinstance(node, Size):
        return "body" if head.size is None else _compare_size(node, head.size)
    if isinstance(node, Property):
        return matches_text(node.pattern, head.type) if head.type else "body"
    # A generated page claims to have been modified at the moment it is asked for.
    if head.modified is None or (url.startswith("http") and abs(head.modified - head.fetched) <= CLOCK_TOLERANCE):
        return "undecided"
    slack = 0 if is_local(url) else CLOCK_TOLERANCE
    if node.sign == "+":
        return head.modified < node.when + slack
    return head.modified >= node.when - slack and (node.sign == "-" or head.modified < node.when + node.span + slack)


def _field_test(node: Field, fields: Sequence[Sequence[str]]) -> Verdict:
    values = [value for key, value in fields if matches_text(node.key, key)]
    return any(matches_text(node.value, value) for value in values) if values else "undecided"


def _compare_size(node: Size, size: int) -> bool:
    return size >= node.bytes if node.sign == "+" else size <= node.bytes if node.sign == "-" else size == node.bytes
