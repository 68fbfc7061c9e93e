"""One search put to one engine.

An engine is a generator: it yields a request, is sent the response, and adds what it finds to its inquiry. So
one loop can keep every engine busy at once, each turning its own pages.
"""

import json
from collections.abc import Callable, Generator, Iterable
from typing import Any
from urllib.parse import quote, urlencode

from wfind_index.crawl.settings import charset_of
from wfind_index.extract.source import Source, decode
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.policy import SCHEMES
from wfind_index.tools.linked import body_trouble
from wfind_index.urls.normalize import normalize, resolve

Dialogue = Generator[Request, Response, None]


class EngineError(Exception):
    """This engine can give no more. The message is the cause, worded for the user."""


class Inquiry:
    def __init__(self, name: str, words: str, most: int | None, rule_against: Callable[[str], str]) -> None:
        """`rule_against` names the option that keeps a URL out, or gives ""."""
        self.name, self.words, self.most = name, words, most
        self.hits: dict[str, str] = {}  # each URL, best first, and the reply that named it
        self.kept_out: dict[str, str] = {}  # URL and rule
        self.warnings: list[str] = []
        self.failure = ""
        self.answered = False
        self._rule_against = rule_against

    @property
    def full(self) -> bool:
        return self.most is not None and len(self.hits) >= self.most

    def page_size(self, largest: int) -> int:
        return min(self.most or largest, largest)

    def add(self, reply_url: str, links: Iterable[str]) -> bool:
        """Take a page of results. Says whether any was new: past the end, many engines repeat their last page."""
        self.answered = True
        known = len(self.hits) + len(self.kept_out)
        for link in links:
            url = resolve(reply_url, link)
            if not (url and url.startswith(SCHEMES)):
                self.warn(f"a result was left out, since it is not an http, https or ftp URL: {link[:100]}")
            elif rule := self._rule_against(url):
                self.kept_out[url] = rule
            else:
                self.hits.setdefault(url, reply_url)
        return len(self.hits) + len(self.kept_out) > known

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)


def asking(url: str, **parameters: object) -> Request:
    """A request to an engine that the user named. Like a crawl's start, it is exempt from robots.txt."""
    if parameters:
        url += "?&"["?" in url] + urlencode(parameters, quote_via=quote, errors="surrogateescape")
    if not (normalised := normalize(url)):
        raise EngineError(f"{url[:100]} is not a well-formed URL")
    # SearXNG's limiter takes a client that names no language for a bot.
    return Request(normalised, robots=False, headers=(("Accept-Language", "*"),))


def text_in(response: Response, markup: bool = False) -> str:
    if trouble := body_trouble(response):
        raise EngineError(trouble)
    return decode(Source(response.body or b"", charset_of(response.headers)), markup=markup)[1]


def json_in(response: Response, kind: str) -> dict[str, Any]:
    try:
        reply = json.loads(text_in(response))
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict):
        raise EngineError(f"the reply is not a JSON object; is this the address of {kind}?")
    return reply


def objects(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise EngineError("the reply has no list of results")
    return value
