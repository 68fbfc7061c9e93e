"""One page in the browser, from its first request to the markup that it has drawn."""

import asyncio
import os
import posixpath
import re
import time
from contextlib import suppress
from importlib.resources import files
from mimetypes import guess_type

from playwright import async_api as playwright

from wfind_index.arguments.option import Settings
from wfind_index.crawl.rendering.links import RENDERED
from wfind_index.crawl.rendering.moved_scripts import MovedScripts
from wfind_index.crawl.rendering.resources import Headers, Resources
from wfind_index.crawl.settings import charset_of
from wfind_index.extract.source import Source, decode
from wfind_index.fetch.model import Response, failure
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.urls.files import display, file_path, is_local
from wfind_index.urls.normalize import normalize, origin

MAX_REQUESTS = 1000  # of one page
_LOOK_EVERY = 0.05  # seconds
_QUIET = 0.2  # with no request and no change of text, after which a page is done
_QUIET_IF_BLANK = 2.0
_RESTLESS = 5.0  # of its own time, after which a page that keeps changing is taken as it is
_LOCAL = "http://local.invalid"  # where the browser sees local files, since it lets a file: page load no data

_BEFORE, _SNAPSHOT = (files(__package__).joinpath(name).read_text() for name in ("before.js", "snapshot.js"))
_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|ogg|wav|m4[as]|m3u8)(?:\?|\Z)")
_API_DESCRIPTION = re.compile(rb"""(?m)(?:^|[{,]\s*)["']?(?:openapi|swagger)["']?\s*:\s*["']?\d""")
_PASSED_ON = ("content-type", "access-control-allow-origin", "access-control-allow-credentials", "last-modified")
_OF_THE_SHELL = ("content-type", "content-length", "content-encoding", "etag", "last-modified")
_NOT_FOUND = re.compile(r"(?i)\b404\b|not found")


def undrawn(url: str, shell: Response, reason: Reason, *details: str) -> Response:
    """A page is still worth what it is without a browser. A route is nothing."""
    if url != shell.url:
        return failure(url, reason, *details)
    return shell._replace(reason=reason, details=details, etag="", last_modified="")


class Tab:
    def __init__(self, url: str, shell: Response, resources: Resources, settings: Settings) -> None:
        """`url` is that of the `shell`, perhaps with a route."""
        self._url, self._shell, self._resources, self._settings = url, shell, resources, settings
        self._is_local = is_local(url)
        self._address = _LOCAL + url.removeprefix("file://") if self._is_local else url
        self._requests = self._open = 0
        self._quiet, self._stirred_at = 0.0, time.monotonic()
        self._answers: list[Response] = []
        self._descriptions: list[str] = []
        self._missed = ""  # the first thing that it asked for in vain
        self._moved_to = ""
        self._moved_scripts = MovedScripts()

    async def render(self, browser: playwright.Browser) -> Response:
        """Raises TimeoutError if the page hangs, and Playwright's Error if it crashes."""
        context = await browser.new_context(
            user_agent=self._settings[options.UAGENT], service_workers="block", accept_downloads=False
        )
        try:
            await context.add_init_script(_BEFORE)
            self._page = await context.new_page()
            await self._moved_scripts.watch(await context.new_cdp_session(self._page))
            await context.route("**", self._answer)
            async with asyncio.timeout(self._settings[options.PARSETIME]):
                await self._page.goto(self._address, wait_until="commit", timeout=0)
                has_text = await self._settled()
                return await self._outcome(has_text)
        finally:
            with suppress(playwright.Error, TimeoutError):
                await asyncio.wait_for(context.close(), self._settings[options.TIMEOUT] + 5)

    async def _settled(self) -> bool:
        """Says whether it has text. Waiting for our fetcher, which keeps the site's pace, is not the page's time."""
        stall = self._settings[options.TIMEOUT]
        length, own_time = 0, 0.0  # counted in looks at the page, so a busy machine gives it longer
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            before = length
            try:
                length, busy = await asyncio.wait_for(self._page.evaluate("wfindState()"), stall)
            except playwright.Error as error:
                if "navigat" not in error.message:  # else it is loading itself again
                    raise
                busy = True
            if length != before:
                self._stir()
            if self._open:
                if length and time.monotonic() - self._stirred_at > stall:  # such as a request that waits for news
                    return True
                continue
            own_time += _LOOK_EVERY
            self._quiet = 0 if busy else self._quiet + _LOOK_EVERY
            if self._quiet > (_QUIET if length or self._moved_to else _QUIET_IF_BLANK) or own_time > _RESTLESS:
                return length > 0

    def _stir(self) -> None:
        self._quiet, self._stirred_at = 0.0, time.monotonic()

    async def _outcome(self, has_text: bool) -> Response:
        page = self._shell._replace(url=self._url, body=None, size=None, modified=None, etag="", last_modified="")
        if self._moved_to and not has_text:
            return page._replace(outcome="redirect", status=0, location=self._moved_to)
        now_at = self._page.url.partition("#")[0]
        base = "" if self._is_local or normalize(now_at) == self._shell.url else now_at
        taking = self._page.evaluate(_SNAPSHOT, {"base": base, "links": self._descriptions})
        markup, text = await asyncio.wait_for(taking, self._settings[options.TIMEOUT])
        if missing := self._missing_route(text):
            return page.because(missing.reason, *missing.details)
        if not has_text:
            return undrawn(self._url, self._shell, Reason.NOTHING_DRAWN, self._missed or "it stays empty")
        body = RENDERED + markup.encode(errors="replace")
        headers = [(name, value) for name, value in page.headers if name.lower() not in _OF_THE_SHELL]
        page = page._replace(
            headers=[*headers, ("Content-Type", "text/html; charset=utf-8")], body=body, size=len(body)
        )
        page = page._replace(was_denied_data=any(answer.status in (401, 403) for answer in self._answers))
        for answer in self._answers:
            passing = answer.outcome in ("failed", "deferred") and not 400 <= answer.status <= 405
            if passing and origin(answer.url) == origin(self._url):
                return page._replace(reason=Reason.DRAWN_IN_PART, details=(display(answer.url), answer.cause))
        return page

    def _missing_route(self, text: str) -> Response | None:
        """No server knows of routes. One has gone if the data of its name has, and the page has little else to say."""
        name = posixpath.splitext(self._url.partition("#")[2].partition("?")[0].strip("!/"))[0]
        named = re.compile(rf"/{re.escape(name)}(?:/README|/index)?(?:\.\w+)?(?:\?|\Z)")
        answers = [answer for answer in self._answers if name and named.search(answer.url)]
        gone = answers and all(answer.outcome == "gone" for answer in answers)
        return answers[0] if gone and (len(text) < 200 or _NOT_FOUND.search(text)) else None

    async def _answer(self, route: playwright.Route) -> None:
        self._open += 1
        self._requests += 1
        try:
            with suppress(playwright.Error):  # the page has gone meanwhile
                try:
                    await self._fulfil(route, route.request)
                except playwright.Error:  # a pop-up has no frame yet
                    await route.abort()
        finally:
            self._open -= 1
            self._stir()

    async def _fulfil(self, route: playwright.Route, request: playwright.Request) -> None:
        kind, url = request.resource_type, self._real_url(request)
        if self._requests > MAX_REQUESTS:
            await self._refuse(route, f"it makes more than the limit of {MAX_REQUESTS:,} requests")
        elif kind == "document" and request.frame is self._page.main_frame:
            await self._navigate(route, url)
        elif kind == "stylesheet":  # it changes no text, but scripts may wait for it
            await route.fulfill(content_type="text/css", body="")
        elif kind not in ("script", "xhr", "fetch") or not url or _MEDIA.search(url):
            await route.abort()
        elif request.method not in ("GET", "HEAD"):
            await self._refuse(route, f"it needs a {request.method} to {url}, and a crawl only reads")
        elif self._is_local and not is_local(url) and not self._settings[options.UNRESTRICTED]:
            await self._refuse(route, f"it needs {url}, and a local file leads to the network only with -unrestricted")
        else:
            await self._fetch(route, url, () if kind == "script" else self._own_headers(request, url))

    async def _refuse(self, route: playwright.Route, cause: str) -> None:
        self._missed = self._missed or cause
        await route.abort()

    async def _navigate(self, route: playwright.Route, url: str) -> None:
        if url == self._shell.url:
            source = Source(self._shell.body or b"", charset_of(self._shell.headers))
            await route.fulfill(content_type="text/html; charset=utf-8", body=decode(source, markup=True)[1])
        else:  # the page stays, and the crawl decides whether to go there
            self._moved_to = self._moved_to or url
            await route.fulfill(status=204)

    async def _fetch(self, route: playwright.Route, url: str, own_headers: Headers) -> None:
        answer = await self._resources.get(url, self._shell.url, own_headers)
        self._answers.append(answer)
        headers = {name.lower(): value for name, value in answer.headers if name.lower() in _PASSED_ON}
        # Left out, Playwright would add it, and so let any page read what another site gives to the user's login.
        headers.setdefault("access-control-allow-origin", "https://nobody.invalid")
        headers.setdefault("content-type", guess_type(url.partition("?")[0])[0] or "text/plain")
        if answer.body is not None:
            if route.request.resource_type != "script" and _API_DESCRIPTION.search(answer.body):
                self._descriptions.append(answer.url)
            if route.request.resource_type == "script" and answer.url != url:
                await self._moved_scripts.redirect(route, answer.url, headers, answer.body)
            else:
                await route.fulfill(headers=headers, body=answer.body)
            return
        self._missed = self._missed or f"{display(url)}: {answer.cause or 'it is no document'}"
        if answer.status >= 400 or answer.outcome == "gone":
            await route.fulfill(status=answer.status or 404, headers=headers, body="")
        else:
            await route.abort()

    def _own_headers(self, request: playwright.Request, url: str) -> Headers:
        """Those that the page's script has set. Another site is told only what type is wanted."""
        wanted = ("accept", "authorization", "x-", "api") if origin(url) == origin(self._url) else ("accept",)
        headers = sorted(request.headers.items())
        return tuple(pair for pair in headers if pair[0].startswith(wanted) and not pair[0].startswith("accept-"))

    def _real_url(self, request: playwright.Request) -> str:
        """Empty if it is none that we fetch. A local page gets scripts from anywhere, and data from its own folder."""
        url = normalize(request.url) or ""
        if not (self._is_local and url.startswith(_LOCAL + "/")):
            return url if url.startswith(("http:", "https:")) else ""
        folder = self._shell.url.rpartition("/")[0]
        url = normalize("file://" + url.removeprefix(_LOCAL)) or ""
        is_script = request.resource_type == "script" and os.path.isfile(file_path(url))
        if not url or is_script or url.startswith(folder + "/"):
            return url
        return folder + url.removeprefix("file://")  # the folder is the root of its site
