from tests.support.server import page, redirect

GIF = b"GIF89a\x01\x00\x01\x00\x00\x00\x00;"


def test_images_are_stored_wherever_they_are(cli, site, other_site):
    site.fallback = other_site.fallback = GIF
    site.pages["/robots.txt"] = ""
    site.pages["/moved.gif"] = redirect(f"{other_site.url}/cdn.gif")
    site.pages["/docs/"] = page(
        '<img src="/plain.gif"><img src="data:," data-src="/lazy.gif"><img src="/moved.gif"><img src="/ad.gif">'
        '<picture><source srcset="wide.gif 2x"></picture><script src="/s.js"></script>',
        "wide.gif",
    )
    cli("crawl", f"{site.url}/docs/", "-index", "bare")
    assert site.gets() == ["/docs/", "/docs/wide.gif"]
    cli("crawl", f"{site.url}/docs/", "-images", "-depth", "0", "-include", "html$", "-exclude", "ad.gif")
    assert sorted(cli.query("-rtype", "image/gif")) == ["cdn.gif", "lazy.gif", "plain.gif", "wide.gif"]
    assert "5 unchanged" in cli("refresh").err


def test_a_local_page_gives_only_its_local_images(cli, site):
    (cli.cwd / "a.gif").write_bytes(GIF)
    (cli.cwd / "secret").write_text("secret")
    (cli.cwd / "page.html").write_text(page(f'<img src="a.gif"><img src="secret"><img src="{site.url}/b.gif">'))
    assert "-unrestricted" in cli("crawl", "page.html", "-images").err
    assert cli.query() == ["a.gif", "page.html"] and not site.log


def test_an_object_is_stored_if_it_is_a_figure(cli, site):
    site.fallback = GIF
    site.pages["/robots.txt"] = ""
    site.pages["/"] = page('<object data="plan.GIF?v=2"></object><embed src="film.mp4">')
    cli("crawl", f"{site.url}/", "-images")
    assert site.gets() == ["/", "/plan.GIF?v=2"]
