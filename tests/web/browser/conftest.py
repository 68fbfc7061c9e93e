import shutil

import pytest

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, other tests cannot start an event loop."""
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        yield browser.new_context(permissions=["clipboard-write", "clipboard-read"])


@pytest.fixture
def page(browser, server):
    """A tab that fails its test if a script throws, a dialog opens or anything is asked of another server."""
    page, faults = browser.new_page(), []
    page.on("request", lambda request: request.url.startswith((server, "data:")) or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert faults == []
