import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.server import redirect

HREFS = "links => links.map(link => link.href)"


def test_differences_and_earlier_and_removed_versions(page, server, cli):
    folder = cli.folder(
        {"kept.html": "<title>Kept</title><p>Intro<p>The limit is ten <b>a</b> day.", "gone.txt": "bye"}
    )
    cli("crawl", folder)
    (folder / "kept.html").write_text("<title>Kept</title><p>Intro<p>The limit is &lt;twenty&gt; <b>a</b> day.")
    (folder / "gone.txt").unlink()
    cli("crawl", folder)

    page.goto(server + "/changes")
    expect(page.locator(".run small")).to_have_text(["1 changed, 1 removed", "2 added"])
    expect(page.locator(".run time")).to_have_count(2)
    latest = page.locator(".run").first
    latest.get_by_role("link", name="gone.txt").click()
    expect(page.locator("article")).to_have_text("bye")
    expect(page.locator(".notice")).to_contain_text("was removed on")

    page.go_back()
    latest.get_by_role("link", name="kept.html").click()
    expect(page.locator(".hunk del")).to_have_text("ten")
    expect(page.locator(".hunk ins")).to_have_text("<twenty>")
    page.locator(".about a").first.click()
    expect(page.locator("article")).to_contain_text("ten a day")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert "ten" in download.value.path().read_text()

    page.get_by_role("link", name="Read the current one").click()
    expect(page.locator("article")).to_contain_text("<twenty>")
    page.get_by_role("link", name="What changed").click()
    expect(page.locator(".hunk ins")).to_have_text("<twenty>")


def picture(width):
    png = io.BytesIO()
    Image.new("RGB", (width, 5)).save(png, "png")
    return png.getvalue()


def test_an_earlier_version_has_its_own_figures(page, server, cli):
    for width in (7, 8, 9):  # one image is read before the page, and one after it
        text = f"<title>T</title><p>Plan {width} is here <img src=a.png><img src=z.png>"
        folder = cli.folder({"a.png": picture(width), "m.html": text, "z.png": picture(width + 10)})
        cli("crawl", folder, "-keep", "5")
    page.goto(f"{server}/read?url={folder}/m.html")
    for address, width in zip(page.locator(".versions li > a:first-child").evaluate_all(HREFS), (9, 8, 7), strict=True):
        page.goto(address)
        expect(page.locator("article img").first).to_have_js_property("naturalWidth", width)
        expect(page.locator("article img").last).to_have_js_property("naturalWidth", width + 10)

    page.goto(server + "/changes")
    page.get_by_role("link", name="a.png").first.click()
    expect(page.locator(".removed img")).to_have_js_property("naturalWidth", 8)
    expect(page.locator(".added img")).to_have_js_property("naturalWidth", 9)


def test_a_changed_link_a_moved_page_and_two_changed_characters(page, server, cli, site):
    home = "<title>Home</title><p>Get <a href='mailto:{}@example.org'>the tool</a>, <a href=old>a</a> <a href=ja>b</a>"
    japanese = "<meta charset=utf-8><title>J</title><p>この設定は既定で{}になっています。"
    guide = "<title>Guide</title><p>How it all works."
    site.pages = {"/": home.format("one"), "/old": guide, "/ja": japanese.format("有効")}
    cli("crawl", site.url)
    site.pages = {"/": home.format("two"), "/old": redirect("/new", 301), "/new": guide, "/ja": japanese.format("停止")}
    cli("refresh")

    def follow(link):
        page.goto(server + "/changes")
        page.locator(".run").first.locator(link).click()

    follow(f"a[href*='url={site.url}/&']")
    expect(page.locator(".links p")).to_have_text(["the tool", "mailto:one@example.org", "mailto:two@example.org"])
    follow("a[href*='/ja&']")
    expect(page.locator(".hunk :is(del, ins)")).to_have_text(["有効", "停止"])
    for row in (".removed", ".added"):
        follow(f"li:has({row}) a:has-text('/new')")
        expect(page.locator("article")).to_have_text("How it all works.")
    page.goto(f"{server}/read?url={site.url}/old")
    expect(page.locator(".notice")).to_have_text(re.compile("has moved from .*/old to .*/new"))
