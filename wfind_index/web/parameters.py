"""What a request's URL asks for. The pages and /api share this, so they cannot differ."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar, cast, get_args
from urllib.parse import urlencode

from flask import request

from wfind_index.api.searching import Syntax
from wfind_index.arguments import values
from wfind_index.errors import LimitError, UsageError
from wfind_index.urls.prefixes import as_prefix

PAGE_SIZE = 10
MAX_PAGE_SIZE = 100
MAX_PAGE = 1_000_000
MAX_FILTERS = 50

T = TypeVar("T")


class Search(NamedTuple):
    text: str = ""
    syntax: Syntax = "search"
    prefixes: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    page: int = 1
    page_size: int = PAGE_SIZE
    every: bool = False  # a question's words are all required
    copies: bool = False  # each copy of a page is a result of its own
    sources: tuple[str, ...] = ()

    @property
    def filtered(self) -> bool:
        return bool(self.sources or self.prefixes or self.types)

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.page_size

    def parameters(self) -> list[tuple[str, str]]:
        """Defaults are left out."""
        pairs = [("q", self.text), ("syntax", self.syntax), *(("source", name) for name in self.sources)]
        pairs += [("in", prefix) for prefix in self.prefixes] + [("type", name) for name in self.types]
        pairs += [(name, "1") for name, given in (("every", self.every), ("copies", self.copies)) if given]
        pairs += [("max", str(self.page_size)), ("page", str(self.page))]
        defaults = {("q", ""), ("syntax", "search"), ("max", str(PAGE_SIZE)), ("page", "1")}
        return [pair for pair in pairs if pair not in defaults]

    def address(self) -> str:
        return address("/", self.parameters())


class DocumentRequest(NamedTuple):
    """A document in the reader."""

    url: str
    search: Search = Search()  # that led here, and that "Results" returns to
    completed: bool = False  # its last word was taken as unfinished
    find: str = ""  # marked instead of the search's matches
    version: int = 0  # the id of one that need not be the current one
    line: int = 0
    anchor: str = ""
    part: int = 0

    def lasting_parameters(self) -> list[tuple[str, object]]:
        """Those that outlast a Find."""
        own = {"url": self.url, "version": self.version, "completed": int(self.completed)}
        return [*((name, value) for name, value in own.items() if value), *self.search.parameters()]

    def address(self, part: int = 0) -> str:
        """With `part`, that part instead of the line or the anchor."""
        place = [("part", part)] if part else [("line", self.line), ("at", self.anchor)]
        return address("/read", [*self.lasting_parameters(), ("find", self.find), *place])


def reader_fragment(fragment: str) -> str:
    """The reader's id for a fragment of a document's own URL."""
    return fragment if not fragment or fragment.startswith("page=") else f"at-{fragment}"


def address(path: str, parameters: Iterable[tuple[str, object]] = (), **first: object) -> str:
    """Every link to this server is made here, so that it keeps the token. Empty values are left out."""
    query = urlencode([(name, value) for name, value in (*first.items(), *parameters) if value], safe="/:")
    return (request.script_root if request else "") + (f"{path}?{query}" if query else path)


def requested_search() -> tuple[Search, list[str]]:
    """With what is wrong in it. A wrong parameter gets its default, so that a page can keep the rest."""
    problems = []

    def read(name: str, parse: Callable[[str], T | None], default: T) -> T:
        try:
            return parse(name) or default
        except (UsageError, LimitError) as error:
            problems.append(str(error))
            return default

    no_filter: tuple[str, ...] = ()
    search = Search(
        text=request.args.get("q", "").replace("\r\n", "\n"),  # as a form sends a line break
        syntax=cast(Syntax, read("syntax", _syntax, "search")),
        prefixes=tuple(map(as_prefix, read("in", _filters, no_filter))),
        types=read("type", _filters, no_filter),
        page=read("page", lambda name: number(name, MAX_PAGE), 1),
        page_size=read("max", lambda name: number(name, MAX_PAGE_SIZE), PAGE_SIZE),
        every=read("every", _flag, False),
        copies=read("copies", _flag, False),
        sources=read("source", _filters, no_filter),
    )
    return search, problems


def valid_search() -> Search:
    search, problems = requested_search()
    if problems:
        raise UsageError(problems[0])
    return search


def requested_document(search: Search) -> DocumentRequest:
    return DocumentRequest(
        document_url(),
        search,
        completed=_flag("completed"),
        find=request.args.get("find", ""),
        version=number("version"),
        line=number("line"),
        anchor=request.args.get("at", ""),
        part=number("part"),
    )


def number(name: str, limit: int | None = None) -> int:
    """From 1, or 0 if it is not given."""
    value = _converted(name, values.positive) or 0
    if limit and value > limit:
        raise LimitError(f"{name}: {value:,} is past the limit of {limit:,}")
    return value


def document_url() -> str:
    if not (url := request.args.get("url", "")):
        raise UsageError("url: give the URL or path of a document")
    return url


def _converted(name: str, convert: Callable[[str], T]) -> T | None:
    try:
        return convert(request.args[name]) if request.args.get(name) else None
    except UsageError as error:
        raise UsageError(f"{name}: {error}") from error


def _syntax(name: str) -> str | None:
    return _converted(name, values.choice(*get_args(Syntax)))


def _flag(name: str) -> bool:
    return _converted(name, values.choice("0", "1")) == "1"


def _filters(name: str) -> tuple[str, ...]:
    given = tuple(dict.fromkeys(filter(None, request.args.getlist(name))))
    if len(given) > MAX_FILTERS:
        raise LimitError(f"{name}: {len(given):,} values are past the limit of {MAX_FILTERS}")
    return given
