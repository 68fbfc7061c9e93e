import os
import random
import shutil

import pytest

from tests.support.server import page as html_page


def titles(page):
    return [hit.text_content() for hit in page.find_class("hit")]


def test_page_and_api_agree(web):
    for syntax, text in [("search", "timeout"), ("literal", "a timeout"), ("wfind", "timeout -not pipes")]:
        hits = web.json("/api/search", q=text, syntax=syntax)["hits"]
        page = web.page("/", q=text, syntax=syntax)
        assert hits
        assert [each.text_content() for each in page.find_class("snippet")] == [hit["snippet"] for hit in hits]
        marked = [hit["snippet"][start:end] for hit in hits for start, end in hit["marks"]]
        assert page.xpath("//mark/text()") == marked != []
        assert dict(page.forms[0].form_values()) == {
            "q": "\n" + text, "syntax": syntax, "source": "", "in": "", "type": "",
        }  # fmt: skip


def test_paging_reaches_each_result_once(web):
    page = web.page("/", q="common", type="text/plain")
    seen = titles(page)
    while links := page.xpath("//a[@rel='next']"):
        page, _ = web.follow(links[0])
        seen += titles(page)
    assert sorted(seen) == [f"{number:02}.txt" for number in range(23)]
    assert "The results end on page 3" in web.answer("/", q="common", page=4).text


def test_filters(web, docs):
    page = web.page("/")
    assert [option.text.strip() for option in page.xpath("//select[@name='in']/option")][1:] == [
        "many/ (23)", "misc/ (2)", "net/ (2)",
    ]  # fmt: skip
    assert titles(web.page("/", q="timeout", type="text/plain")) == ["pipe.txt"]
    assert titles(web.page("/", q="timeout", **{"in": f"{docs}/misc/"})) == []
    several = web.page("/", q="timeout", **{"in": [f"{docs}/misc/", f"{docs}/net/s"]})
    assert titles(several) == ["Socket"]
    kept = [value for name, value in several.forms[0].form_values() if name == "in"]
    assert kept == [f"{docs.as_uri()}/misc/", f"{docs.as_uri()}/net/s"]


def test_half_a_word_is_completed_and_a_wrong_one_corrected(web):
    found = web.json("/api/search", q="walr")
    assert (found["total"], found["completed"]) == (1, "walr*")
    reader, _ = web.follow(web.page("/", q="walr").find_class("hit")[0])
    assert reader.xpath("//mark/text()") == ["walrus"]
    assert web.json("/api/search", q="walrus wal")["completed"] == "walrus wal*"
    assert web.json("/api/search", q="walrus")["completed"] is None
    corrected, _ = web.follow(web.page("/", q="timeuot").get_element_by_id("suggestion"))
    assert sorted(titles(corrected)) == ["Socket", "pipe.txt"]


def test_results_land_on_their_section_page_or_line(web):
    def landing(text, **parameters):
        return web.follow(web.page("/", q=text, **parameters).find_class("hit")[0])[1]

    assert landing("timeout first").getparent().text_content() == "Waiting"
    assert landing("walrus").text == "Page 2"
    assert landing("timeout", type="text/plain").tail == "have no "


def test_errors_are_shown_in_place(web, docs):
    page = web.page("/", 400, q="( timeout", syntax="wfind")
    assert page.find_class("problem")[0].text == web.json("/api/search", 400, q="( timeout", syntax="wfind")["error"]
    assert page.forms[0].fields["q"].strip() == "( timeout"
    reader = web.page("/read", 400, url=str(docs / "net/pipe.txt"), q="( timeout", syntax="wfind")
    assert reader.find_class("problem") and "have no timeout" in reader.text_content()


def test_bad_parameters_are_named(web, docs):
    for name, value in [("q", " "), ("page", "0"), ("page", "9" * 17), ("max", "101"), ("max", "x"), ("syntax", "sql")]:
        assert web.json("/api/search", 400, **{"q": "timeout", name: value})["error"].startswith(f"{name}: ")
    assert web.json("/api/document", 400)["error"].startswith("url: ")
    assert "part: " in web.answer("/read", 400, url=str(docs / "net/pipe.txt"), part=2).text
    assert web.json("/api/nothing", 404) == {"error": "there is no such page"}


def test_no_input_is_a_server_error(web, docs):
    chance = random.Random(6)
    pieces = [
        *"\"'()[]{}*?~^:/\\|!+-#%&<. \0\n\u202eé漢",
        "timeout",
        " AND ",
        " NOT ",
        " NEAR ",
        " -o ",
        "title:",
        "://",
    ]
    pipe = str(docs / "net/pipe.txt")
    for _ in range(30):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        asks = [("/", {"q": text, "syntax": syntax}) for syntax in ("search", "literal", "wfind")]
        asks += [("/", {"q": "timeout", "in": text, "type": text}), ("/", {"source": text}), ("/read", {"url": text})]
        asks += [("/read", {"url": "http://" + text}), ("/read", {"url": pipe, "q": text, "line": "9" * 18})]
        asks += [("/read", {"url": pipe, "find": text, "at": text}), ("/image", {"url": text})]
        for path, parameters in asks:
            assert web.get(path, query_string=parameters).status_code in (200, 400, 404), (path, parameters)


def test_odd_file_names(cli, client_of):
    cli("crawl", cli.folder({os.fsdecode(b"caf\xe9\nnew.txt"): "walrus"}))
    web = client_of(cli.index)
    [hit] = web.page("/", q="walrus").find_class("hit")
    assert hit.text == "caf\ufffd\\nnew.txt"
    reader, _ = web.follow(hit)
    assert web.answer(reader.xpath("//a[.='Download']/@href")[0]).data == b"walrus"


def test_overview_follows_the_index(web, cli, docs, site):
    assert "Search 27 documents" in web.answer("/").text
    site.pages["/guide/"] = html_page("walrus", "gone.html", title="Guide")
    cli("crawl", site.url + "/guide/")
    (docs / "net/pipe.txt").write_text("changed")
    cli("crawl", docs)
    assert "Search 28 documents" in web.answer("/").text
    assert web.page("/", q="walrus").xpath("//a[@class='original']/@href") == [site.url + "/guide/"]

    [index] = web.json("/api/overview")["indexes"]
    assert index["types"] == {"text/plain": 24, "text/html": 3, "application/pdf": 1}
    assert index["prefixes"][site.url + "/guide/"] == 1
    assert index["failures"] == [{"url": site.url + "/guide/gone.html", "cause": "404 Not Found"}]
    assert [(run["added"], run["changed"]) for run in index["runs"]] == [(0, 1), (1, 0), (27, 0)]
    assert (index["changes"][0]["change"], index["changes"][0]["url"]) == ("changed", (docs / "net/pipe.txt").as_uri())
    page = web.page("/overview")
    assert page.find_class("chart")[-1].xpath(".//rect/@width") == ["85.7%", "10.7%", "3.6%"]
    assert "404 Not Found" in page.find_class("failures")[0].text_content()


def test_several_indexes_and_an_empty_one(cli, docs, client_of):
    cli("crawl", "-index", "second", cli.folder({"more.txt": "another walrus"}, "more"))
    cli("crawl", "-index", "empty", cli.folder({"gone.txt": "gone"}, "nothing"))
    cli("remove", "-index", "empty", "gone")
    web = client_of("default,second,empty")
    assert web.json("/api/search", q="walrus")["total"] == 2
    assert sorted(tag.text for tag in web.page("/", q="walrus").find_class("index")) == ["default", "second"]
    found = web.json("/api/document", url=str(cli.root / "more/more.txt"), q="walrus")
    assert (found["text"], found["marks"]) == ("another walrus", [[8, 14]])
    assert web.page("/overview").xpath("//h1/text()") == ["default", "second", "empty"]


def test_an_index_that_goes_away(web, cli):
    shutil.rmtree(cli.index)
    assert f"crawl -index {cli.index} ~/" in web.page("/", q="timeout").get_element_by_id("welcome").text_content()
    assert web.answer("/overview", 302).location == "/"
    assert "there is no index" in web.json("/api/search", 503, q="timeout")["error"]


def test_a_question_shows_missing_words_copies_and_notes(cli, client_of):
    guide = "<title>Guide</title><h1>Guide</h1><p>Welcome<h2 id=undo>Undo</h2><p>To undo a commit, revert it."
    files = {"guide.html": guide, "copy/guide.html": guide, "zoo.txt": "A walrus sleeps.", "other.txt": "More text."}
    cli("crawl", cli.folder(files))
    web, question = client_of(cli.index), "how do I undo a walrus commit"
    page = web.page("/", q=question)
    first = page.find_class("hits")[0][0]
    assert first.xpath(".//s/text()") == ["walrus"]
    assert web.follow(first.find_class("hit")[0])[1].getparent().text_content() == "Undo"
    copy, apart = first.xpath(".//details/a")
    assert "commit" in web.follow(copy)[0].xpath("//mark/text()")
    assert web.follow(copy)[1].getparent().text_content() == "Undo"
    assert titles(web.follow(apart)[0]).count("Guide") == 2
    strict, _ = web.follow(page.get_element_by_id("every"))
    assert (titles(strict), dict(strict.forms[0].form_values())["every"]) == ([], "1")

    found = web.json("/api/search", q=question, **{"in": "/nowhere/"})
    assert found["question"] and "/nowhere/" in found["notes"][0]
    assert web.page("/", q=question, **{"in": "/nowhere/"}).find_class("notice")[0].text == found["notes"][0]


@pytest.mark.filterwarnings("ignore::wfind_index.SkippedIndexWarning")
def test_a_damaged_index_that_was_passed_over_is_named(cli, client_of):
    for name in "one", "two":
        cli("crawl", cli.folder({"a.txt": "alpha"}, name), "-index", name)
    (cli.index.parent / "one/wfind-index.db").write_bytes(b"junk" * 2000)
    found = client_of("*").json("/api/search", q="alpha")
    assert found["total"] == 1 and found["notes"][0].startswith("one was passed over")


def test_sources_by_name_and_version(cli, client_of):
    cli("crawl", cli.folder({"a.txt": "it boils"}, "site"), "-name", "kettle")
    cli("crawl", cli.folder({"b.txt": "it boils over"}, "new"), "-name", "kettle@2.0", "-index", "other")
    web = client_of("*")
    [hit] = web.json("/api/search", q="boils", source="kettle@2")["hits"]
    assert (hit["source"], hit["version"]) == ("kettle", "2.0")
    assert "kettle, kettle@2.0" in web.json("/api/search", 400, q="boils", source="pot")["error"]
    assert web.json("/api/overview")["indexes"][1]["sources"][0]["version"] == "2.0"
    links = web.page("/overview").xpath("//section[h2='Sources']//a[@class='where']")
    listed = {link.text_content(): titles(web.follow(link)[0]) for link in links}
    assert listed == {"kettle": ["a.txt"], "kettle 2.0": ["b.txt"]}


def test_a_hit_whose_file_has_changed_is_stale(web, docs):
    (docs / "net/pipe.txt").write_text("changed")
    [tag] = web.page("/", q="pipes").find_class("warning")
    assert tag.text == "stale" and "changed or gone" in tag.get("title")


@pytest.mark.parametrize("name", ["default", "*", "notes"])
def test_the_first_page_gives_a_command_that_fills_it(cli, client_of, name):
    web = client_of(name)
    command = web.page("/", q="walrus").xpath("//dd/code/text()")[1].split()
    cli(*command[1:-1], cli.folder({"a.txt": "walrus"}))
    assert titles(web.page("/", q="walrus")) == ["a.txt"]
