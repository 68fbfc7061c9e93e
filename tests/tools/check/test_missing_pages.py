import itertools

from tests.support.server import Reply, page, redirect


def results(cli, site):
    done = cli("check", f"{site.url}/", "-json", "-list", "all", ok=(0, 1))
    return {found["url"].rpartition("/")[2]: found["result"] for found in done.json}


def test_a_not_found_page_sent_with_200_is_broken_on_any_site(cli, site, other_site):
    serial = itertools.count()
    for one in (site, other_site):
        one.fallback = lambda seen: page(f"Sorry, we couldn't find {seen.path} (request {next(serial)})")
        one.pages = {"/robots.txt": Reply(404), "/real": page("Welcome to this page of ours, now")}
    site.pages["/"] = page("home", "real", "lost", f"{other_site.url}/real", f"{other_site.url}/away")
    assert results(cli, site) == {"real": "ok", "lost": "broken", "away": "broken"}


def test_a_site_that_gives_its_home_page_for_everything(cli, site):
    site.fallback = page("home", "/", "/index.html", "/real", "/lost")
    site.pages["/real"] = page("something else")
    assert results(cli, site) == {"": "ok", "index.html": "ok", "real": "ok", "lost": "unchecked"}


def test_a_notice_is_told_from_a_page_about_one(cli, site):
    site.pages = {
        "/": page("home", "deleted", "moved", "manual", "challenge"),
        "/deleted": page("", title="Seite nicht gefunden"),
        "/moved": redirect("/deleted"),
        "/manual": page("what the status means " * 30, title="404 Not Found"),
        "/challenge": page("Enable JavaScript and cookies", title="Just a moment..."),
    }
    assert results(cli, site) == {"manual": "ok"} | dict.fromkeys(["deleted", "moved", "challenge"], "unchecked")
