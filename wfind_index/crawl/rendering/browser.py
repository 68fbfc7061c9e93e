"""Finding the user's Chromium, and starting it with no way to the network."""

import os
import shutil
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wfind_index.arguments.option import Settings
from wfind_index.errors import UsageError, WfindError
from wfind_index.language import options

if TYPE_CHECKING:
    from playwright.async_api import Browser, Playwright

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# What Playwright does not intercept, such as a WebSocket or a prefetch, finds no host, not even by its address.
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
    "--blink-settings=imagesEnabled=false",
    "--js-flags=--max-old-space-size=1024",
)


def renders(settings: Settings) -> bool:
    return settings[options.RENDER] or settings[options.RENDERALL]


def find_browser(settings: Settings) -> str:
    """Its path. Raises UsageError, with the command that installs what is missing."""
    if not find_spec("playwright"):
        from wfind_index.extras import needs_extra

        raise UsageError(needs_extra("-render", "render"))
    named = settings[options.BROWSER]
    for program in [os.path.expanduser(named)] if named else _PROGRAMS:
        if path := shutil.which(program):
            return path
    missing = f"-browser: there is no program {named}" if named else "-render needs Chromium or Chrome"
    raise UsageError(f"{missing}: `apt install chromium` or `brew install --cask google-chrome`; or give -browser PATH")


async def launch(playwright: "Playwright", path: str) -> tuple["Browser", bool]:
    """The browser, and whether its sandbox was refused, as it is in many containers. It never has one as root."""
    from playwright.async_api import Error

    wanted = os.geteuid() != 0
    for sandbox in dict.fromkeys([wanted, False]):
        try:
            browser = await playwright.chromium.launch(
                executable_path=path, args=_FLAGS, chromium_sandbox=sandbox, handle_sigint=False
            )
        except Error as error:
            cause = error.message.partition("\n")[0]
        else:
            return browser, wanted and not sandbox
    raise WfindError(f"the browser {path} does not start ({cause}); name another with -browser")
