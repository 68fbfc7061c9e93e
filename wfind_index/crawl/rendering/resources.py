"""The scripts and data that pages ask for, fetched by the crawl's own fetcher, once in a run."""

import asyncio
from collections.abc import Callable, Sequence

from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.urls.normalize import origin

CACHE_BYTES = 128 << 20

Headers = Sequence[tuple[str, str]]


class Resources:
    """Used within one event loop. `submit` has a request fetched, whose answer is then given to `arrived`."""

    def __init__(self, submit: Callable[[Request], None], redirects: int) -> None:
        self._submit, self._redirects = submit, redirects
        self._answers: dict[tuple[str, Headers, str], asyncio.Future[Response]] = {}  # the longest unused first
        self._held = 0

    async def get(self, url: str, page: str, headers: Headers = ()) -> Response:
        """After redirects, each of which meets the same rules."""
        referrer = page
        for _ in range(self._redirects + 1):
            response = await self._get_one(Request(url, referrer=referrer, headers=headers, for_browser=True))
            if response.outcome != "redirect":
                return response
            headers = headers if origin(response.location) == origin(url) else ()
            url, referrer = response.location, url
        return response.because(Reason.TOO_MANY_REDIRECTS, self._redirects)

    def keep(self, page: Response) -> None:
        """A page that the crawl has fetched, for its routes."""
        key = page.url, (), origin(page.url)
        if key not in self._answers:
            self._answers[key] = asyncio.Future()
            self._settle(key, page)

    def arrived(self, request: Request, response: Response) -> None:
        self._settle(_key(request), response)

    async def _get_one(self, request: Request) -> Response:
        key = _key(request)
        known = self._answers.pop(key, None)
        answer = self._answers[key] = known or asyncio.Future()
        if not known:
            self._submit(request)
        return await asyncio.shield(answer)  # a page that is given up must not cancel it for the others

    def _settle(self, key: tuple[str, Headers, str], response: Response) -> None:
        self._answers[key].set_result(response)
        self._held += len(response.body or b"")
        if self._held > CACHE_BYTES:
            for old, answer in list(self._answers.items()):
                if answer.done() and self._held > CACHE_BYTES // 2:
                    self._held -= len(self._answers.pop(old).result().body or b"")


def _key(request: Request) -> tuple[str, Headers, str]:
    """With the site that asks, since a public one may not have what a private one was given."""
    return request.url, request.headers, origin(request.referrer)
