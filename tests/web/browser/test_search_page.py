import pytest
from playwright.sync_api import expect


@pytest.fixture
def box(page):
    return page.get_by_role("searchbox")


@pytest.fixture
def hits(page):
    return page.locator(".hit")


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
