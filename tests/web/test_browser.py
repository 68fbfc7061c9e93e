import shutil

import pytest

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


def test_search_and_read_by_keyboard(server, hostile):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        page, requested, faults = browser.new_page(), [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        box, hits, press = page.get_by_role("searchbox"), page.locator(".hit"), page.keyboard.press

        page.goto(server.url)
        expect(box).to_be_focused()
        page.keyboard.type("timeout")
        expect(page).to_have_url(server.url + "?q=timeout")
        expect(hits).to_have_count(2)
        page.get_by_label("Type").select_option("text/html")
        expect(hits).to_have_text(["Socket"])
        page.reload()
        expect(hits).to_have_text(["Socket"])

        press("ArrowDown")
        expect(hits).to_be_focused()
        press("Enter")
        expect(page.locator("#position")).to_have_text("1 of 2")
        expect(page.get_by_role("heading", name="Waiting")).to_be_in_viewport()
        press("n")
        expect(page.locator("#position")).to_have_text("2 of 2")
        expect(page.locator("mark.current")).to_be_in_viewport()
        press("Escape")
        expect(hits).to_be_focused()

        box.fill("timeout ends")  # its passage is far below the start of its section
        press("Enter")
        expect(hits).to_be_focused()
        press("Enter")
        expect(page.locator("mark.current")).to_be_in_viewport()
        page.go_back()

        press("/")
        page.keyboard.type("( trap")
        page.get_by_label("wfind", exact=True).check()
        expect(page.get_by_role("alert")).to_contain_text("(")
        box.fill("trap")
        expect(hits).to_have_text([hostile])
        hits.click()
        expect(page.locator("h1")).to_have_text(hostile)

        page.get_by_label("Switch between light and dark").click()
        page.get_by_role("link", name="Overview").click()
        expect(page.locator(".figures")).to_be_visible()
        expect(page.locator("html")).to_have_css("color-scheme", "dark")

    assert faults == []
    assert [url for url in requested if not url.startswith(server.url) or "pixel" in url] == []
