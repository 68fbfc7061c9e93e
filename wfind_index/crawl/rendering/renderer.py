"""Rendering as another way of fetching: a page goes in, and the answer is the page as a browser drew it."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from playwright import async_api as playwright

from wfind_index.arguments.option import Settings
from wfind_index.crawl.rendering.browser import launch
from wfind_index.crawl.rendering.resources import Resources
from wfind_index.crawl.rendering.tab import Tab, undrawn
from wfind_index.errors import WfindError
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options

MOST_TABS = 6
_CLOSING_SECONDS = 10


class Renderer:
    """The browser starts with the first page, and is driven from a thread of its own."""

    def __init__(self, program: str, settings: Settings, submit: Callable[[Request], None]) -> None:
        """`submit` has a request fetched, whose answer is then given to `arrived`."""
        self._program, self._settings = program, settings
        self._loop = asyncio.new_event_loop()
        self._resources = Resources(submit, settings[options.REDIRECTS])
        self.unsandboxed = False
        self._tabs = asyncio.Semaphore(max(1, min(settings[options.SLAVES], 2 * (os.cpu_count() or 1), MOST_TABS)))
        self._launching = asyncio.Lock()
        self._driver: playwright.Playwright | None = None
        self._browser: playwright.Browser | None = None
        self._futures: set[Future[Response]] = set()
        self._tried_again: set[str] = set()
        self._thread = threading.Thread(target=self._loop.run_forever, name="renderer", daemon=True)
        self._thread.start()

    def render(self, request: Request, shell: Response | None) -> Future[Response]:
        """A route comes without its `shell`. The future fails only if no browser can be started."""
        future = asyncio.run_coroutine_threadsafe(self._render(request, shell), self._loop)
        self._futures.add(future)
        future.add_done_callback(self._futures.discard)
        return future

    def arrived(self, request: Request, response: Response) -> None:
        with suppress(RuntimeError):  # it has been closed
            self._loop.call_soon_threadsafe(self._resources.arrived, request, response)

    def close(self) -> None:
        for future in self._futures.copy():
            future.cancel()
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result(2 * _CLOSING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _render(self, request: Request, shell: Response | None) -> Response:
        address = request.url.partition("#")[0]
        if shell is None:
            shell = await self._resources.get(address, request.referrer)
            if shell.body is None or shell.url != address:
                moved = shell._replace(outcome="redirect", status=0, body=None, location=shell.url)
                return (shell if shell.body is None else moved)._replace(url=request.url)
        self._resources.keep(shell)
        async with self._tabs:
            while True:
                browser = await self._running_browser()
                try:
                    return await Tab(request.url, shell, self._resources, self._settings).render(browser)
                except TimeoutError:
                    return undrawn(request.url, shell, Reason.PAGE_HANGS)
                except playwright.Error as error:
                    if browser.is_connected() or request.url in self._tried_again:
                        return undrawn(request.url, shell, Reason.PAGE_CRASHED, error.message.partition("\n")[0][:200])
                    self._tried_again.add(request.url)  # another page may have taken the whole browser down

    async def _running_browser(self) -> playwright.Browser:
        async with self._launching:
            if self._driver is None:
                try:
                    self._driver = await playwright.async_playwright().start()
                except Exception as error:
                    raise WfindError(f"Playwright does not start ({error})") from error
            if self._browser is None or not self._browser.is_connected():
                self._browser, self.unsandboxed = await launch(self._driver, self._program)
            return self._browser

    async def _stop(self) -> None:
        """The driver takes the browser with it, as it does if this program is killed."""
        if self._driver:
            with suppress(Exception):
                await asyncio.wait_for(self._driver.stop(), _CLOSING_SECONDS)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
