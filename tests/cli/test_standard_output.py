from tests.support.server import page


def test_a_dash_for_a_file_is_standard_output(cli, site):
    (cli.cwd / "news.json").write_text('[{"title": "Pears"}]')
    assert "<rss" in cli("feed", "news.json", "-format", "rss", "-output", "-").out
    assert "Pears" in cli("report", "title", "-html", "-").out
    site.pages["/doc/"] = page("", "/up.html")
    assert f"{site.url}/up.html\tscope\t" in cli("mirror", f"{site.url}/doc/", "copy", "-unfollowed", "-").out
    assert not (cli.cwd / "-").exists()
