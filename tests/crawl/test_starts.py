import pytest

from tests.support.server import page, redirect
from wfind_index.urls.folders import folder_taken


def signpost(target, seconds=0):
    return f'<!doctype html><title>Redirecting</title><meta http-equiv="refresh" content="{seconds}; url={target}">'


@pytest.mark.parametrize(
    ("way", "folder"),
    [
        ("/docs/guide/a.html", "/docs/guide/"),
        ("/docs/ /docs/start/welcome", "/docs/"),
        ("/docs /docs/ /docs/start/ /docs/start/welcome?from=/a/b", "/docs/"),
        ("/docs /docs/start/welcome", "/docs/"),
        ("/docs/ /docs", "/docs/"),
        ("/docs/ /docs/1-intro/a /docs/01/a", "/docs/"),
        ("/docs/ /docs/os/next", "/docs/"),
        ("/blog/ /blog/2024/05/post", "/blog/"),
        ("/ /3/", "/3/"),
        ("/ /en", "/en/"),
        ("/ /en/latest/", "/en/latest/"),
        ("/ /pt-BR/v2.1.x/start/welcome", "/pt-BR/v2.1.x/"),
        ("/ /docs/4.0.0-rc1/start/2/", "/docs/4.0.0-rc1/"),
        ("/docs/ /docs/current/start/", "/docs/current/"),
        ("/docs/ /manual/start/welcome", "/manual/start/"),
        ("/old/ /new/ /new/start/welcome", "/new/"),
        ("/docs/a /docs/a?session=1", "/docs/"),
    ],
)
def test_folder_taken(way, folder):
    assert folder_taken([f"http://h.test{path}" for path in way.split()]) == f"http://h.test{folder}"


def test_only_the_same_site_keeps_the_folder():
    assert folder_taken(["http://h.test/", "https://www.h.test/a/b"]) == "https://www.h.test/"
    assert folder_taken(["http://h.test/", "https://host.test/h/b"]) == "https://host.test/h/"


@pytest.mark.parametrize("lead", [redirect, signpost])
@pytest.mark.parametrize(
    ("target", "folder", "found"),
    [("start/welcome", "/docs/", ["a", "welcome"]), ("../2.1/welcome", "/2.1/", ["b", "welcome"])],
)
def test_a_start_that_leads_on(cli, site, lead, target, folder, found):
    site.fallback = page("word", "/docs/care/a", "/2.1/care/b", "/c")
    site.pages["/docs/"] = lead(target)
    for command in (("crawl", f"{site.url}/docs/"), ("refresh",)):
        assert f"the folder {site.url}{folder}\n" in cli(*command).err
        assert sorted(cli.query("word")) == found
    cli("mirror", f"{site.url}/docs/", "copy", "-offline")
    assert sorted(path.stem for path in (cli.cwd / "copy").rglob("*.html") if path.stem != "index") == found


def test_refreshes_that_lead_nowhere(cli, site):
    site.fallback = page("word")
    site.pages = {"/a/": signpost("/b/"), "/b/": signpost("/a/") + page("", "x"), "/c/": signpost("/out/", 900)}
    cli("crawl", f"{site.url}/a/", f"{site.url}/c/")
    assert sorted(site.gets()) == ["/a/", "/b/", "/b/x", "/c/"]


def test_a_full_page_that_refreshes_keeps_its_own_folder(cli, site):
    site.fallback = page("other")
    site.pages["/docs/"] = signpost("/plain/") + page("word " * 300, "a")
    cli("crawl", f"{site.url}/docs/")
    assert sorted(site.gets()) == ["/docs/", "/docs/a", "/plain/"]


@pytest.mark.parametrize(
    ("start", "link", "folder"),
    [
        ("/docs", "/docs/intro", "/docs/"),
        ("/docs/3.12?lang=en", "/docs/3.12/a/b.html", "/docs/3.12/"),
        ("/docs/intro", "/docs/intro/", "/docs/"),
        ("/docs/intro", "/docs/intro/figure.png", "/docs/"),
        ("/docs/intro", "/docs/introduction/more", "/docs/"),
        ("/w/index.php", "/w/index.php/Help", "/w/"),
    ],
)
def test_a_start_with_no_slash_is_a_folder_if_it_links_to_pages_in_it(start, link, folder):
    assert folder_taken([f"http://h{start}"], [f"http://h{link}"]) == f"http://h{folder}"


def test_a_start_with_no_slash_keeps_to_its_folder(cli, site):
    site.pages = {"/docs": page("top", "/docs/a", "/blog"), "/docs/a": page("one", "/docs"), "/blog": page("news")}
    assert f"the folder {site.url}/docs/" in cli("crawl", f"{site.url}/docs").err
    cli("refresh")
    assert cli.query() == ["a", "docs"] and "/blog" not in site.gets()
    assert len(cli("query", "-source", site.url.removeprefix("http://")).lines) == 2
