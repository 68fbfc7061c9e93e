from tests.support.server import page


def test_a_folder_needs_no_closing_slash(cli):
    docs = cli.folder({"sub/a": "word"})
    cli("crawl", docs)
    assert "it is a folder" in cli("why", docs / "sub", ok=(1,)).out


def test_near_misses_get_a_hint(cli, site):
    site.pages["/guide/"] = page("word")
    cli("crawl", f"{site.url}/guide/")
    assert "closing slash" in cli("why", f"{site.url}/guide", ok=(1,)).out
    assert "http://" in cli("why", f"127.0.0.1:{site.port}/guide/", ok=(1,)).out


def test_a_sitemap_is_named_as_one(cli, site):
    site.pages = {"/": page(), "/sitemap.xml": "<urlset/>"}
    cli("crawl", f"{site.url}/", "-sitemap")
    assert "as a sitemap" in cli("why", f"{site.url}/sitemap.xml", ok=(1,)).out


def test_a_copy_that_the_crawl_now_leaves_out(cli, site):
    site.pages = {"/": page("", "old"), "/old": "word"}
    cli("crawl", f"{site.url}/")
    assert "did not check" not in cli("why", f"{site.url}/old").out
    cli("crawl", f"{site.url}/", "-include", "new")
    assert "did not check this copy: matching no -include" in cli("why", f"{site.url}/old").out
