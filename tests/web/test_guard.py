import pytest

PAGES = ["/", "/?q=trap", "/overview", "/api/search?q=trap", "/api/overview", "/static/base.js", "/missing"]


def test_only_our_own_host_names(web):
    for host in ("other.example", "127.0.0.1.other.example", "localhost.other.example:80", "sub.localhost", "a b"):
        for path in PAGES:
            response = web.get(path, headers={"Host": host})
            assert (response.status_code, response.mimetype) == (403, "text/plain"), (host, path)
    for host in ("127.0.0.1:8642", "localhost:9000", "localhost"):
        assert web.get("/", headers={"Host": host}).status_code == 200


def test_other_sites_may_link_but_not_load(web):
    def status(site, destination):
        return web.get("/?q=trap", headers={"Sec-Fetch-Site": site, "Sec-Fetch-Dest": destination}).status_code

    assert [status("cross-site", "document"), status("same-origin", "empty")] == [200, 200]
    assert [status("cross-site", "image"), status("same-site", "empty"), status("cross-site", "iframe")] == [403] * 3


def test_every_answer_has_the_policy(web):
    for path in PAGES:
        with web.get(path) as response:
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "unsafe" not in policy
            assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_documents_and_queries_stay_text(web, hostile):
    results = web.page("/", q="trap")
    [hit] = results.find_class("hit")
    reader = web.page(hit.get("href").partition("#")[0])
    assert hit.text_content() == reader.findtext(".//h1") == hostile
    echoes = [web.page("/", q=hostile, syntax="literal", type=[hostile] * 2, **{"in": [hostile, hostile + "2"]})]
    echoes += web.page("/read", 404, url=hostile), web.page("/", 400, syntax=hostile), web.page("/overview")
    for page in (results, reader, *echoes):
        assert not page.xpath("//@*[starts-with(name(), 'on')] | //script[not(@src)] | //main//img | //main//b")
        assert all(address[0] in "/#" for address in page.xpath("//@href | //@src"))
    assert len(reader.xpath("//*[@id='find']")) == 1


def test_original_bytes_are_only_downloaded(web, docs):
    [path] = docs.glob("misc/*.html")
    response = web.answer("/api/raw", url=str(path))
    assert response.data == path.read_bytes()
    assert response.mimetype == "application/octet-stream"
    assert response.headers["Content-Disposition"].startswith("attachment;")


def test_only_stored_documents_are_read(web, docs):
    (docs / "later.txt").write_text("never crawled")
    for route in ("/read", "/api/document", "/api/raw"):
        assert "not in the index" in web.answer(route, 404, url=str(docs / "later.txt")).text


@pytest.mark.parametrize(
    "text", ["timeout -download out", "timeout -index other", "timeout -pipe walrus", "timeout -max 1", "-help"]
)
def test_wfind_syntax_takes_tests_alone(web, cli, docs, text):
    before = cli.index.joinpath("wfind-index.db").read_bytes()
    assert web.json("/api/search", 400, q=text, syntax="wfind")["error"]
    assert web.json("/api/document", 400, q=text, syntax="wfind", url=str(docs / "net/pipe.txt"))["error"]
    assert cli.index.joinpath("wfind-index.db").read_bytes() == before
    assert not list(cli.cwd.iterdir())
