import io
from urllib.parse import urlencode

import docx
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.containers import saved, zipped
from tests.support.pdfs import lines, make_pdf
from tests.support.server import Reply, redirect
from wfind_index.web import parts

FILLER = "<p>Other words fill this page.</p>" * 60


@pytest.fixture
def read(page, server, cli, site):
    """Crawls these pages of a site, and opens the first."""

    def read(pages, *options, **parameters):
        site.pages |= pages
        first = site.url + next(iter(pages))
        cli("crawl", first, *options)
        page.goto(f"{server}/read?{urlencode({'url': first, **parameters})}")

    return read


def left_of(locator):
    return locator.bounding_box()["x"]


def test_tables_lists_and_code(page, read):
    code = "def f():\n    a = 1\n\n    return a"
    table = (
        "<table><caption>Locks</caption><tr><th rowspan=2>Mode<th colspan=2>Held<tr><th>Share<th>Exclusive"
        "<tr><td>Read<td><td>X<tr><td><p>one<p>two<td>Y<td></table>"
    )
    steps = "<ol start=4><li>four<ul><li>inner</ul><li>five</ol>"
    read({"/": f"<title>T</title>{table}{steps}<pre>{code}</pre>2<sup>31</sup>"})
    assert left_of(page.locator("td", has_text="X")) == left_of(page.locator("th", has_text="Exclusive"))
    assert left_of(page.locator("td", has_text="Y")) == left_of(page.locator("th", has_text="Share"))
    expect(page.locator("caption")).to_have_text("Locks")
    expect(page.locator("td", has_text="one").locator("p")).to_have_text(["one", "two"])
    expect(page.locator("ol > li").last).to_have_attribute("data-label", "5.")
    expect(page.locator("ol ul li")).to_have_text("inner")
    assert page.locator("pre").inner_text() == code
    expect(page.locator("article sup")).to_have_text("31")
    expect(page.locator("article")).not_to_contain_text("^")


def test_links_stay_in_the_reader_or_say_that_they_leave(page, server, read, other_site):
    links = f"<a href='moved#caf%C3%A9'>stored</a> <a href='#end'>down</a> <a href='{other_site.url}/x#y'>away</a>"
    pages = {
        "/": f"<title>First</title><p>walrus {links} <a href='javascript:alert(1)'>run</a>{FILLER}<h2 id=end>End</h2>",
        "/moved": redirect("/second"),
        "/second": f"<meta charset=utf-8><title>Second</title>{FILLER}<h2 id='café'>Coffee</h2>{FILLER}",
    }
    read(pages, q="walrus")
    expect(page.locator("article a")).to_have_text(["stored", "down", "away"])
    expect(page.locator("a.leaves")).to_have_attribute("href", other_site.url + "/x#y")
    page.get_by_role("link", name="down", exact=True).click()
    expect(page.get_by_role("heading", name="End")).to_be_in_viewport()
    page.get_by_role("link", name="stored").click()
    expect(page.get_by_role("heading", name="Coffee")).to_be_in_viewport()
    expect(page.locator("#back")).to_have_attribute("href", server + "/?q=walrus")


def test_figures_show_stored_images_and_run_nothing(page, server, site, other_site, read):
    png = io.BytesIO()
    Image.new("RGB", (7, 5)).save(png, "png")
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9' onload='alert(1)'><script>alert(2)</script>"
        f"<image href='{other_site.url}/seen.png' width='5' height='5'/></svg>"
    )
    pages = {
        "/": "<p>Text<figure><img data-src='a.png' alt='plan'><figcaption>The plan</figcaption></figure>"
        "<p><img src='b.svg' alt='drawing'> <img src='gone.png' alt='a lost chart'>",
        "/a.png": Reply(200, {"Content-Type": "image/png"}, png.getvalue()),
        "/b.svg": Reply(200, {"Content-Type": "image/svg+xml"}, svg),
    }
    read(pages, "-images")
    asked = len(site.log), len(other_site.log)
    expect(page.locator("figure img")).to_have_js_property("naturalWidth", 7)
    expect(page.locator("figure figcaption")).to_have_text("The plan")
    expect(page.get_by_alt_text("drawing")).to_have_js_property("naturalWidth", 9)
    expect(page.locator(".no-image")).to_have_text("a lost chart")

    with page.context.new_page() as tab:
        dialogs = []
        tab.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
        tab.goto(server + page.get_by_alt_text("drawing").get_attribute("src"))
    assert (dialogs, (len(site.log), len(other_site.log))) == ([], asked)


def test_find_crosses_parts_and_keeps_the_search(page, server, read, monkeypatch):
    monkeypatch.setattr(parts, "PART_SIZE", 2000)
    body = f"<p>walrus{FILLER}{FILLER}<p>a Nêedle{FILLER}{FILLER}<p>two needles, more needles"
    read({"/": f"<meta charset=utf-8><title>T</title>{body}"}, q="walrus", page=2)
    position, current = page.locator("#position"), page.locator("mark.current")
    page.get_by_role("searchbox").fill("needl")
    page.keyboard.press("Enter")
    expect(current).to_have_text("Nêedl")
    for key, wanted in [("n", 2), ("Enter", 3), ("n", 1), ("p", 3), ("p", 2), ("p", 1)]:
        page.keyboard.press(key)
        expect(position).to_have_text(f"{wanted} of 3")
        expect(current).to_be_in_viewport()
    page.get_by_role("link", name="Results").click()
    expect(page).to_have_url(server + "/?q=walrus&page=2")


def test_original_follows_the_section_or_page_in_view(page, site, read):
    original = page.locator("#original")
    read({"/": f"<title>T</title>{FILLER}<h2 id=one>One</h2>{FILLER}<h2 id=two>Two</h2>{FILLER}"})
    expect(original).to_have_attribute("href", site.url + "/")
    page.keyboard.press("End")
    expect(original).to_have_attribute("href", site.url + "/#two")
    page.locator("#outline").get_by_text("One").click()
    expect(original).to_have_attribute("href", site.url + "/#one")

    read({"/a.pdf": make_pdf(*(lines(*[f"page {number}"] * 30) for number in range(3)))})
    page.locator("#outline").get_by_text("Page 2").click()
    expect(original).to_have_attribute("href", site.url + "/a.pdf#page=2")


def test_a_phone_gets_the_outline_and_no_sideways_scrolling(page, read):
    page.set_viewport_size({"width": 360, "height": 700})
    wide = f"<pre>{'long ' * 99}</pre><table><tr>{'<td>unbreakable' * 20}<tr>{'<td>x' * 20}</table>"
    read({"/": f"<html lang=he dir=rtl><title>T</title><h2>One</h2>{wide}{FILLER}<h2>Two</h2>{FILLER}"}, q="words")
    expect(page.locator("article")).to_have_attribute("lang", "he")
    expect(page.locator("article p").first).to_have_css("direction", "rtl")
    expect(page.locator("pre")).to_have_css("direction", "ltr")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#outline")).to_be_hidden()
    page.get_by_role("button", name="Outline").click()
    page.locator("#outline").get_by_text("Two").click()
    expect(page.get_by_role("heading", name="Two")).to_be_in_viewport()
    expect(page.locator("#outline")).to_be_hidden()


def test_a_manual_is_read_from_the_overview_to_its_end(page, server, cli, site):
    names = ["Start", "Loops", "Traits", "Macros"]
    paths = ["/", "/loops", "/traits", "/macros"]
    menu = "".join(f"<li><a href='{path}'>{name}</a>" for path, name in zip(paths, names, strict=True))
    for path, name in zip(paths, names, strict=True):
        site.pages[path] = f"<title>{name}</title><nav><ol>{menu}</ol></nav><main><h1>{name}</h1>{FILLER}</main>"
    cli("crawl", site.url)
    page.goto(server + "/overview")
    page.get_by_role("link", name="from its first page").click()
    contents, here = page.locator("#contents"), page.locator("#contents [aria-current]")
    expect(contents.get_by_role("link")).to_have_text(names)
    assert left_of(contents) < left_of(page.locator("article"))
    expect(page.locator("#previous-page")).to_have_count(0)
    page.get_by_role("link", name="Next Loops").click()
    for key, name in [("ArrowRight", "Traits"), ("ArrowLeft", "Loops")]:
        page.wait_for_load_state()
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(here).to_have_text(name)

    page.set_viewport_size({"width": 360, "height": 700})
    expect(contents).to_be_hidden()
    page.get_by_role("button", name="Contents").click()
    contents.get_by_text("Macros").click()
    expect(page.locator(".pager a")).to_have_text(["Previous Traits"])


def find(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_original_is_the_place_of_the_marked_match(page, site, read):
    original = page.locator("#original")
    read({"/a.pdf": make_pdf(*(lines(f"top {number}", *["more words"] * 40) for number in range(1, 12)))})
    find(page, "top 9")
    expect(original).to_have_attribute("href", site.url + "/a.pdf#page=9")

    read({"/": f"<title>T</title><h2 id=one>One</h2>{FILLER}<h2 id=two>Two</h2>walrus{FILLER}<p>A far-off walrus naps"})
    find(page, "walr")
    expect(original).to_have_attribute("href", site.url + "/#two")
    page.keyboard.press("n")
    expect(original).to_have_attribute("href", site.url + "/#two:~:text=A%20far%2Doff%20walrus%20naps")


@pytest.mark.parametrize("size", [100_000, 3500])
def test_find_goes_on_from_the_reading_place_and_stays_there(page, read, monkeypatch, size):
    monkeypatch.setattr(parts, "PART_SIZE", size)
    sections = "".join(f"<h2>Step {number}</h2>{FILLER}<p>needle {number}" for number in range(1, 7))
    read({"/": f"<title>T</title>{sections}"})
    page.locator("#outline").get_by_text("Step 4").click()
    heading = page.get_by_role("heading", name="Step 4")
    expect(heading).to_be_in_viewport()
    page.wait_for_load_state()
    top = heading.bounding_box()["y"]
    find(page, "nowhere")
    expect(page.get_by_role("searchbox")).to_be_focused()
    assert heading.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.keyboard.press("Escape")
    find(page, "needle")
    expect(page.locator("#position")).to_have_text("4 of 6")
    find(page, "step")
    expect(page.locator("#position")).to_have_text("5 of 6")


def test_members_pictures_and_broken_words(page, read):
    png, word = io.BytesIO(), docx.Document()
    Image.new("RGB", (7, 5)).save(png, "png")
    word.add_paragraph("A kettle")
    word.add_picture(png)
    read(
        {"/all.zip": zipped({"in/my report.docx": saved(word), "paper.pdf": make_pdf(lines("it is conve-", "nient"))})}
    )
    expect(page.locator(".members a")).to_have_text(["in/my report.docx", "paper.pdf"])
    page.locator(".members a").first.click()
    expect(page.locator("article img")).to_have_js_property("naturalWidth", 7)
    page.go_back()
    page.locator(".members a").last.click()
    expect(page.locator("article p")).to_contain_text("it is conve\xadnient")  # a soft hyphen, which is not drawn


def test_a_table_that_goes_on_in_the_next_part_has_its_header(page, read, monkeypatch):
    monkeypatch.setattr(parts, "PART_SIZE", 500)
    rows = "".join(f"<tr><td>row {number}<td>{number}" for number in range(80))
    read({"/": f"<title>T</title><table><tr><th>Name<th>Size{rows}</table>"}, find="name")
    page.get_by_role("link", name="Next Part 2 of 2").click()
    expect(page.locator("article tr").last).to_contain_text("row 79")
    expect(page.locator("article tr").first.locator("th")).to_have_text(["Name", "Size"])
    expect(page.locator("mark")).to_have_count(0)
