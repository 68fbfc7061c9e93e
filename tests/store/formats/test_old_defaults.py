from unittest import mock

import pytest

from tests.support.server import page
from wfind_index import Index
from wfind_index.store.database import Store
from wfind_index.store.formats.named_sources import name_sources
from wfind_index.store.formats.old_defaults import hide_tokens, keep_scopes
from wfind_index.store.records.frontier import save_crawl, saved_crawls

SECRET = "zq7madeup4secret"


@pytest.mark.parametrize(
    ("start", "saved", "added"),
    [
        ("file:///docs/", [], ["-nogitignore", "-filelinks"]),
        ("file:///docs/", ["-gitignore", "-nosymlinks"], ["-installed"]),
        ("https://example.org/", [], []),
    ],
)
def test_a_saved_crawl_spells_out_the_old_defaults(tmp_path, start, saved, added):
    with Store(str(tmp_path), "write", create=True) as store:
        save_crawl(store, "crawl", [start], saved)
        keep_scopes(store)
        assert saved_crawls(store)[0].arguments == saved + added


def test_stored_tokens_are_hidden_and_no_page_is_lost(cli, site):
    for token in (f"{SECRET}1", f"{SECRET}2"):
        site.pages[f"/?access_token={token}"] = page(f"kettle {token}", f"a?access_token={token}")
        site.pages[f"/a?access_token={token}"] = page("kettle")
        with mock.patch("wfind_index.urls.tokens._is_secret", return_value=False):
            cli("crawl", f"{site.url}/?access_token={token}")
    with Store(str(cli.index), "write") as store:
        assert hide_tokens(store)
    cli("verify")
    hits = [Index().get(url) for url in Index().query("kettle").urls()]
    assert len(hits) == 4 and SECRET not in repr(hits) + cli("stats").out
    assert "-login" in cli("refresh", ok=(2,)).err
    assert Index().refresh(login=f"{site.url}/?access_token={SECRET}2").added == 0


@pytest.mark.parametrize("scope", ["folder", "host"])
def test_an_old_crawl_gets_the_source_that_a_new_one_would(cli, site, scope):
    site.pages = {"/docs/": page("kettle", "/blog/"), "/blog/": page("kettle")}
    cli("crawl", f"{site.url}/docs/", "-scope", scope)
    named = Index().sources()
    with Store(str(cli.index), "write") as store:
        store.write("DELETE FROM sources")
        name_sources(store)
    assert Index().sources() == named
