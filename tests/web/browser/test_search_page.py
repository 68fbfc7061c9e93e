import pytest
from playwright.sync_api import expect

TRACEBACK = """
Traceback (most recent call last):
  File "/srv/common/note.py", line 7, in <module>
    common.note(7)
WalrusError: the walrus is here
"""


@pytest.fixture
def box(page):
    return page.get_by_role("searchbox")


@pytest.fixture
def hits(page):
    return page.locator(".hit")


@pytest.fixture
def hold(page):
    """Holds back the results that the page asks for, until what it returns is called."""

    def start():
        page.evaluate("""() => {
            const [fetchNow, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
            window.fetch = (...request) => released.then(() => fetchNow(...request));
        }""")
        return lambda: page.evaluate("release()")

    return start


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def test_search_and_read_by_keyboard(page, server, docs, box, hits, hostile):
    press = page.keyboard.press
    page.goto(server)
    expect(box).to_be_focused()
    page.keyboard.type("timeout")
    expect(page).to_have_url(server + "/?q=timeout")
    expect(hits).to_have_count(2)
    page.get_by_label("Type").select_option("text/html")
    expect(hits).to_have_text(["Socket"])
    page.reload()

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
    press("ArrowDown")
    expect(hits).to_be_focused()
    press("Enter")
    expect(page.locator("mark.current")).to_be_in_viewport()
    page.go_back()

    box.fill("( trap")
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
    page.get_by_label("Switch between light and dark").click()


def test_enter_and_the_button_show_what_a_crawl_has_added(page, server, cli, box, hits):
    cli("crawl", cli.folder({"a.txt": "walrus"}, "first"))
    page.goto(server + "/?q=walrus")
    for count, search_again in enumerate([lambda: box.press("Enter"), page.locator(".box button").click], 2):
        cli("crawl", cli.folder({"b.txt": f"walrus {count} " * count}, f"site{count}"))
        search_again()
        expect(hits).to_have_count(count)
        expect(page.locator("#total")).to_have_text(f"{count} results")
        expect(page.get_by_label("Source", exact=True)).to_contain_text(f"site{count} (1)")
        expect(box).to_have_attribute("placeholder", f"Search {count} documents")


def test_back_returns_to_each_entered_search_and_filter(page, server, docs, box, hits):
    page.goto(server)
    for text in ("timeout", "walrus"):
        box.fill("")
        box.press_sequentially(text)
        box.press("Enter")
    expect(hits).to_have_count(1)
    page.go_back()
    expect(box).to_have_value("timeout")
    expect(hits).to_have_count(2)

    page.get_by_label("Type").select_option("text/html")
    page.get_by_label("Literal", exact=True).check()
    expect(page).to_have_url(server + "/?q=timeout&syntax=literal&type=text%2Fhtml")
    page.go_back()
    expect(page.get_by_label("Words", exact=True)).to_be_checked()
    expect(hits).to_have_text(["Socket"])
    page.go_back()
    expect(page.get_by_label("Type")).to_have_value("")
    expect(hits).to_have_count(2)
    page.go_forward()
    expect(page.get_by_label("Type")).to_have_value("text/html")
    expect(hits).to_have_text(["Socket"])


def test_typing_goes_on_after_enter_and_the_help_tells_what_it_does(page, server, cli, site, box, hits):
    site.pages["/"] = "<title>Sockets</title><p>a socket has options"
    cli("crawl", site.url)
    page.goto(server)
    expect(page.locator(".keys span").first).to_have_text("Enter search")
    page.keyboard.type("socket\n")
    expect(hits).to_have_count(1)
    page.keyboard.type(" option")
    expect(box).to_have_value("socket option")
    page.keyboard.press("ArrowDown")
    expect(hits).to_be_focused()
    page.keyboard.type("s")
    expect(page).to_have_url(server + "/?q=socket+options")


def test_a_regex_has_marks(page, server, docs, box):
    page.goto(server + "/?syntax=wfind")
    box.fill("'/socket.*timeout/'")
    expect(page.locator(".snippet mark").first).to_be_visible()


def test_parentheses_that_touch_a_word_keep_their_meaning(page, server, cli, box, hits):
    cli("crawl", cli.folder({"socket.txt": "socket", "both.txt": "socket timeout", "pipe.txt": "a pipe timeout"}))
    page.goto(server + "/?syntax=wfind")
    box.fill("(socket -o pipe) timeout")
    expect(page.locator("#total")).to_have_text("2 results")
    assert sorted(hits.all_inner_texts()) == ["both.txt", "pipe.txt"]


def test_half_a_word_is_not_corrected_to_a_shorter_one(page, server, cli, box):
    cli("crawl", cli.folder({"a.txt": "vacuum", "b.txt": "vac"}))
    page.goto(server)
    box.fill("vacu")
    expect(page.locator("#total")).to_have_text("1 result for vacu*")
    expect(page.locator("#suggestion")).to_have_count(0)
    page.locator(".hit").click()
    expect(page.locator("mark")).to_have_text("vacuum")
    page.locator("#back").click()
    expect(box).to_have_value("vacu")


def test_a_wrong_page_number_keeps_the_search(page, server, docs, box, hits):
    page.goto(server + "/?q=timeout&type=text/html&page=0")
    expect(box).to_have_value("timeout")
    expect(hits).to_have_text(["Socket"])
    expect(page.get_by_role("alert")).to_contain_text("page:")


def test_a_charts_label_opens_its_documents(page, server, docs, hits):
    page.goto(server + "/overview")
    page.get_by_role("link", name="net/", exact=True).click()
    expect(hits).to_have_text(["pipe.txt", "Socket"])
    page.go_back()
    page.get_by_role("link", name="Text", exact=True).click()
    expect(page.locator("#total")).to_have_text("24 documents")
    page.get_by_role("link", name="Next").click()
    hits.first.click()
    expect(page.locator("article")).to_have_text("common note 10")


def test_with_no_index_the_page_says_how_to_make_one_and_then_fills(page, server, cli, box, hits):
    page.goto(server + "/overview")
    expect(page.locator("#welcome dt")).to_have_text(["A site", "A folder", "The project's packages"])
    cli("crawl", cli.folder({"a.txt": "walrus"}, "zoo"))
    expect(box).to_have_attribute("placeholder", "Search 1 document")
    expect(page.locator("#welcome")).to_have_count(0)
    page.get_by_role("link", name="zoo").click()
    expect(hits).to_have_text(["a.txt"])


def test_a_pasted_traceback_keeps_its_lines(page, server, docs, box, hits):
    page.goto(server)
    one_line = box.bounding_box()["height"]
    paste(page, TRACEBACK.replace("\n", "\r\n"))
    expect(box).to_have_value(TRACEBACK)
    expect(hits.first).to_have_text("manual.pdf")
    assert box.bounding_box()["height"] > 3 * one_line
    press(page, "ArrowUp", "ArrowUp", "ArrowDown")
    expect(box).to_be_focused()
    press(page, "ArrowDown", "ArrowDown", "Enter")
    page.locator("#back").click()
    expect(hits.first).to_be_focused()
    expect(box).to_have_value(TRACEBACK)


def test_down_and_enter_wait_for_the_results(page, server, cli, box, hits, hold):
    cli("crawl", cli.folder({"join.txt": "call os.path.join(a, b)", "words.txt": "join the os to a path"}))
    for downs, opened in (1, "join.txt"), (2, "words.txt"):
        page.goto(server)
        release = hold()
        page.keyboard.type("os.path.join(" if downs == 1 else "os path join")
        press(page, *["ArrowDown"] * downs, "Enter")
        release()
        expect(page.locator("h1")).to_have_text(opened)


def test_typing_on_calls_off_the_keys_that_wait(page, server, docs, box, hits, hold):
    page.goto(server)
    release = hold()
    page.keyboard.type("timeout")
    press(page, "ArrowDown", "Enter")
    page.keyboard.type(" pipes")
    release()
    expect(hits).to_have_text(["pipe.txt"])
    expect(box).to_be_focused()


def test_no_typed_text_is_lost_or_taken_for_a_command(page, server, cli, site, box, hits):
    site.pages["/"] = "<title>Parsing</title><p>parse json"
    cli("crawl", site.url)
    page.goto(server)
    for text in " json", "open", "k", "/etc":
        box.fill("parse")
        press(page, "ArrowDown")
        expect(hits).to_be_focused()
        page.keyboard.type(text)
        expect(box).to_have_value("parse" + text)

    box.fill("parse")
    press(page, "ArrowDown")
    expect(hits).to_be_focused()
    paste(page, " this")
    expect(box).to_have_value("parse this")
    page.get_by_label("Literal", exact=True).click()
    page.keyboard.type(" too")
    page.get_by_label("Type").focus()
    page.keyboard.type("h")
    expect(box).to_have_value("parse this tooh")
    expect(page.get_by_label("Type")).to_have_value("")


def test_controls_that_tab_leads_to_keep_their_keys(page, server, docs, box):
    page.goto(server)
    press(page, "Tab", "Tab", "ArrowRight")
    expect(page.get_by_label("Literal", exact=True)).to_be_checked()
    press(page, "Tab", "ArrowDown")
    expect(page.get_by_label("Source", exact=True)).to_have_value(docs.name)
    expect(box).to_have_value("")


def test_the_arrows_turn_every_page_of_a_filter(page, server, docs, hits):
    page.goto(server + "/?type=text/plain")
    press(page, "ArrowRight", "ArrowRight")
    expect(page.locator(".pages span")).to_have_text("Page 3 of 3")
    press(page, "ArrowLeft")
    expect(hits.first).to_have_text("10.txt")
    page.go_back()
    expect(hits.first).to_have_text("20.txt")


def test_a_phone_shows_source_and_version_and_offers_the_others(page, server, cli, hits):
    guide = "<title>Guide</title><h1>Guide</h1><p>Welcome<h2 id=boil>Boiling</h2><p>Fill the kettle with water first."
    path = "a/long/path/that/a/phone/has/no/room/for"
    files = {f"{version}/{path}/guide.html": guide for version in ("v4", "v5")} | {f"v5/{path}/same.html": guide}
    cli("crawl", cli.folder(files, "kettle"))
    page.set_viewport_size({"width": 320, "height": 700})
    page.goto(server + "/?q=water")
    expect(page.locator(".source")).to_have_text("kettle v5")
    expect(page.locator(".source")).to_be_in_viewport(ratio=1)
    expect(page.locator(".heading")).to_have_text("Boiling")
    expect(page.locator(".copies summary")).to_have_text("1 copy")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.locator(".versions").get_by_role("link", name="v4").click()
    expect(page.locator("mark")).to_have_text("water")
    assert "/v4/" in page.url and page.url.endswith("#at-boil")


def test_the_filter_offers_sources_and_then_their_folders(page, server, cli, hits):
    for name in "kettle@1.2", "kettle@2.0", "tap":
        cli("crawl", cli.folder({"api/a.txt": f"{name} api", "guide/g.txt": f"{name} guide"}, name[-3:]), "-name", name)
    page.goto(server)
    source, folder = page.get_by_label("Source", exact=True), page.get_by_label("Folder")
    expect(source.locator("option")).to_have_text(["All sources", "kettle 1.2 (2)", "kettle 2.0 (2)", "tap (2)"])
    expect(folder).to_be_hidden()
    source.select_option(label="kettle 2.0 (2)")
    folder.select_option(label="guide/ (1)")
    expect(page.locator(".source")).to_have_text(["kettle 2.0"])
    source.select_option("tap")
    expect(page.locator(".source")).to_have_text(["tap", "tap"])
    page.go_back()
    expect(hits).to_have_text(["g.txt"])
    expect(folder.locator(":checked")).to_have_text("guide/ (1)")


def test_a_pipe_gets_a_plain_message(page, server, docs, box):
    page.goto(server + "/?syntax=wfind")
    box.fill("socket | grep")
    expect(page.get_by_role("alert")).to_have_text(
        "a search has no pipe sections, so | cannot stand here; for either test, write -or; "
        "for the character, -literal '|'"
    )
