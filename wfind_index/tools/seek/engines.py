"""From what follows -via to an engine, and asking several engines at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfind_index.arguments.values import suggestion
from wfind_index.crawl.retriever import Retriever
from wfind_index.errors import UsageError
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.tools.seek import mediawiki, opensearch, searxng, template
from wfind_index.tools.seek.inquiry import Dialogue, EngineError, Inquiry
from wfind_index.urls.normalize import host, normalize, split_login
from wfind_index.urls.tokens import without_tokens

MAX_REQUESTS = 200  # to one engine, for one search

_KINDS = {"searxng": searxng.ask, "mediawiki": mediawiki.ask, "opensearch": opensearch.ask}
_FORMS = "searxng:URL, mediawiki:URL, opensearch:URL, a URL with {query} in it, or a name from ~/.wfind/wfindrc"


class Engine(NamedTuple):
    name: str  # for messages; it holds no password
    typed: str  # its address, with any login
    ask: Callable[[str, Inquiry], Dialogue]

    @property
    def address(self) -> str:
        return split_login(self.typed)[0].partition("#")[0]


def find_engine(argument: str, named: Mapping[str, str]) -> Engine:
    text = named.get(argument, argument).strip()
    kind, _, address = text.partition(":")
    if kind.lower() in _KINDS:
        engine = Engine(f"{kind}:{split_login(address)[0]}", address, _KINDS[kind.lower()])
    elif "{query}" in text.partition("#")[0]:
        engine = Engine(split_login(text)[0], text, template.ask)
    else:
        hint = suggestion(argument, named) or suggestion(kind, _KINDS)
        raise UsageError(f"-via {argument}: an engine is {_FORMS}{hint}")
    url = normalize(engine.address)
    if not (url and url.startswith(("http://", "https://"))) or "{" in host(url):
        raise UsageError(f"-via {argument}: the engine's address is not a well-formed http or https URL")
    return engine._replace(name=argument) if argument in named else engine._replace(name=without_tokens(engine.name))


class _Turn(NamedTuple):
    dialogue: Dialogue
    inquiry: Inquiry
    number: int  # of this request
    redirects: int = 0


def ask_all(retriever: Retriever, engines: Sequence[Engine], inquiries: Sequence[Inquiry]) -> set[str]:
    """Fills each inquiry. Gives the names of the engines that were stopped while they might have had more."""
    waiting: dict[int, _Turn] = {}  # by the identity of the request, since two engines may ask the same
    stopped = set()

    def submit(request: Request, turn: _Turn) -> None:
        request = request._replace()
        waiting[id(request)] = turn
        retriever.submit(request, store=False)

    def advance(turn: _Turn, response: Response | None) -> None:
        try:
            request = next(turn.dialogue) if response is None else turn.dialogue.send(response)
        except StopIteration:
            return
        except EngineError as error:
            turn.inquiry.failure = str(error)
            return
        if turn.inquiry.full:
            stopped.add(turn.inquiry.name)
        elif turn.number >= MAX_REQUESTS:
            turn.inquiry.warn(f"stopped at the limit of {MAX_REQUESTS} requests to one engine")
        else:
            submit(request, _Turn(turn.dialogue, turn.inquiry, turn.number + 1))

    for engine, inquiry in zip(engines, inquiries, strict=True):
        advance(_Turn(engine.ask(engine.address, inquiry), inquiry, 0), None)
    while retriever.pending:
        request, response, *_ = retriever.next()
        turn = waiting.pop(id(request))
        if response.outcome != "redirect":
            advance(turn, response)
        elif refusal := _refusal_to_follow(request, response, turn.redirects, retriever.settings[options.REDIRECTS]):
            advance(turn, refusal)
        else:
            onward = request._replace(url=response.location, referrer=request.url, paced=False)
            submit(onward, turn._replace(redirects=turn.redirects + 1))
    return stopped


def _refusal_to_follow(request: Request, response: Response, redirects: int, most: int) -> Response | None:
    """An engine may send a search on to another, as SearXNG does for !!bangs. Only the named ones may see it."""
    if host(response.location).removeprefix("www.") != host(request.url).removeprefix("www."):
        return response.because(Reason.OTHER_ENGINE, response.location.partition("?")[0])
    return response.because(Reason.TOO_MANY_REDIRECTS, most) if redirects >= most else None
