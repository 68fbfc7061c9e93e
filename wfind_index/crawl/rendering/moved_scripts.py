"""Scripts that were redirected. A module finds its imports from where it ends up, so the browser must go there too.

Playwright does not intercept the request that follows a redirect. Chromium's own protocol does.
"""

from base64 import b64encode
from contextlib import suppress
from typing import Any

from playwright import async_api as playwright

from wfind_index.urls.normalize import normalize


class MovedScripts:
    def __init__(self) -> None:
        self._answers: dict[str | None, dict[str, object]] = {}  # by the address at which each ended

    async def watch(self, session: playwright.CDPSession) -> None:
        """Call it before the page loads."""
        self._session = session
        session.on("Fetch.requestPaused", self._answer)
        await session.send("Fetch.enable", {"patterns": [{"resourceType": "Script"}]})

    async def redirect(self, route: playwright.Route, url: str, headers: dict[str, str], body: bytes) -> None:
        """The script has been fetched already, from `url`."""
        listed = [{"name": name, "value": value} for name, value in headers.items()]
        self._answers[url] = {"responseCode": 200, "responseHeaders": listed, "body": b64encode(body).decode()}
        await route.fulfill(status=302, headers={**headers, "location": url})

    async def _answer(self, paused: dict[str, Any]) -> None:
        answer = self._answers.get(normalize(paused["request"]["url"]))
        method = "Fetch.fulfillRequest" if answer else "Fetch.continueRequest"
        with suppress(playwright.Error):  # the page has gone meanwhile
            await self._session.send(method, {"requestId": paused["requestId"], **(answer or {})})
