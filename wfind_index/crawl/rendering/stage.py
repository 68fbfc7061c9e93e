"""Which pages of a run go to the browser. Playwright is not even imported until one does."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from wfind_index.arguments.option import Settings
from wfind_index.crawl.rendering.browser import find_browser, renders
from wfind_index.crawl.rendering.links import RENDERED
from wfind_index.extract.model import SCRIPT_SHELL
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.language import options
from wfind_index.store.content.prepared import Summary
from wfind_index.store.records.documents import Document, Record

if TYPE_CHECKING:
    from wfind_index.crawl.rendering.renderer import Renderer

_LARGEST_PAGE = 16 << 20


class Rendering:
    def __init__(self, settings: Settings, submit: Callable[[Request], None]) -> None:
        """`submit` has the browser's requests fetched, whose answers are then given to `arrived`."""
        self._settings, self._submit = settings, submit
        self._program = find_browser(settings) if renders(settings) else ""
        self._renderer: Renderer | None = None

    @property
    def unsandboxed(self) -> bool:
        return bool(self._renderer and self._renderer.unsandboxed)

    def covers(self, page: Summary | Record) -> bool:
        if not self._program or page.type not in ("text/html", "application/xhtml+xml") or page.size > _LARGEST_PAGE:
            return False
        return self._settings[options.RENDERALL] or page.problem == SCRIPT_SHELL

    def wants(self, response: Response, page: Summary) -> bool:
        """Not what has been to the browser already."""
        body = response.body or b""
        return self.covers(page) and response.reason is Reason.NONE and not body.startswith(RENDERED)

    def render(self, request: Request, shell: Response | None) -> Future[Response]:
        if self._renderer is None:
            from wfind_index.crawl.rendering.renderer import Renderer

            self._renderer = Renderer(self._program, self._settings, self._submit)
        return self._renderer.render(request, shell)

    def arrived(self, request: Request, response: Response) -> None:
        assert self._renderer
        self._renderer.arrived(request, response)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()


def spare_rendered_copy(response: Response, page: Summary, stored: Document) -> Response:
    """The answer as a failure, if it is less than what a browser drew before: drawn in part, or not at all."""
    is_less = response.reason is not Reason.NONE or page.problem == SCRIPT_SHELL
    if not (is_less and stored.record.words and (stored.original() or b"").startswith(RENDERED)):
        return response
    if response.reason is Reason.NONE:
        return response.because(Reason.NEEDS_BROWSER)
    return response.because(response.reason, *response.details)
