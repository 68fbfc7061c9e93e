import random
from difflib import unified_diff

from tests.support.server import redirect
from wfind_index.web.differences import hunks


def test_each_changed_line_is_shown_whole():
    chance = random.Random(17)
    pieces = ["one", "two", " ", "-", "+", "@@ -1 +1 @@", "é"]
    for _ in range(200):
        old, new = (["".join(chance.choices(pieces, k=chance.randint(0, 4))) for _ in range(6)] for _ in range(2))
        diff = list(unified_diff(old, new, n=1, lineterm=""))[2:]
        shown = [line for hunk in hunks("\n".join(diff)) for line in hunk.lines]
        for kind, sign in [("removed", "-"), ("added", "+")]:
            texts = ["".join(text for text, _ in line.pieces) for line in shown if line.kind == kind]
            assert texts == [line[1:] for line in diff if line[0] == sign]


def test_a_removed_page_opens_by_its_url_and_a_dropped_version_says_so(cli, client_of):
    folder = cli.folder({"a.txt": "stays", "b.txt": "last words"})
    cli("crawl", folder)
    (folder / "b.txt").unlink()
    cli("crawl", folder)
    web, url = client_of(cli.index), str(folder / "b.txt")
    assert web.page("/read", url=url).find(".//article").text_content().strip() == "last words"
    assert "no longer kept" in web.answer("/read", 404, url=url, version=5).text
    assert "no longer kept" in web.answer("/diff", 404, url=url, before=5, after=6).text
    cli("prune")
    assert len(web.page("/changes").find_class("gone")) == 2


def test_a_small_change_in_a_long_line_is_all_that_is_marked():
    [hunk] = hunks("@@ -1 +1 @@\n" + "\n".join(f"{sign}{'設定' * 1500}{word}です" for sign, word in ["-有", "+無"]))
    assert [text for line in hunk.lines for text, differs in line.pieces if differs] == ["有", "無"]


def test_a_page_that_was_merged_into_another_says_where_it_went(cli, site, client_of):
    old = "<title>Guide</title><p>Few words"
    site.pages = {"/": "<p>Home <a href=old>old</a> <a href=new>new</a>", "/old": old, "/new": old + ", and more"}
    cli("crawl", site.url)
    cli("refresh")
    site.pages["/old"] = redirect("/new", 301)
    cli("refresh")
    web = client_of(cli.index)
    page, _ = web.follow(web.page("/changes").xpath("//li[span[contains(@class, 'removed')]]//a")[0])
    assert page.find(".//article").text_content() == "Few words"
    assert page.xpath("//p[@class='notice']/a/@href") == [f"/read?url={site.url}/new"]
