from importlib.resources import files

import pytest

import wfind_index
from tests.support.server import Reply, page
from wfind_index import FetchError, Index, MissingDocumentError, MissingIndexError, StoreError, UsageError, WfindError


@pytest.fixture
def docs(cli):
    return cli.folder({
        "guide/socket.html": page("A socket has a timeout of 30 seconds.", "../pipe.html", title="Socket"),
        "guides.txt": "A socket, in passing, among many other words.",
        "pipe.html": page("Pipes have no timeout.", title="Pipe"),
    })  # fmt: skip


@pytest.fixture
def index(docs):
    with Index("default") as index:
        index.crawl(docs)
        yield index


def titles(hits):
    return [hit.title for hit in hits]


def test_the_public_names_are_all_there_and_typed():
    assert {name for name in dir(wfind_index) if name[0].isupper() and not name.isupper()} == set(wfind_index.__all__)
    errors = [getattr(wfind_index, name) for name in wfind_index.__all__ if name.endswith("Error")]
    assert errors and all(issubclass(error, WfindError) for error in errors)
    assert not hasattr(wfind_index, "Store")
    assert files(wfind_index).joinpath("py.typed").is_file()


def test_an_index_by_name_by_path_or_from_the_environment(cli, index, monkeypatch):
    assert titles(Index(cli.index).query("pipes")) == titles(Index(str(cli.index)).query("pipes")) == ["Pipe"]
    assert titles(Index().query("pipes")) == ["Pipe"]
    monkeypatch.setenv("WFIND_INDEX", "other")
    assert Index().name == "other"


def test_crawl_says_what_it_did(docs, index):
    (docs / "guides.txt").unlink()
    (docs / "pipe.html").write_text(page("Other text."))
    (docs / "new.txt").write_text("New text.")
    summary = index.crawl(docs)
    assert (summary.documents, summary.added, summary.changed, summary.unchanged, summary.removed) == (3, 1, 1, 1, 1)


@pytest.mark.parametrize(
    ("options", "fetched"),
    [
        ({}, ["/", "/a", "/deep", "/gone"]),
        ({"depth": 1, "exclude": None}, ["/", "/a", "/gone"]),
        ({"exclude": ["gone", "deep"]}, ["/", "/a"]),
        ({"robots": False, "exclude": "/a$"}, ["/", "/gone", "/private"]),
        ({"while_": "-not leaf"}, ["/", "/a", "/gone"]),
    ],
)
def test_crawl_takes_the_options_of_the_command(cli, site, options, fetched):
    site.pages = {"/": page("top", "a", "private", "gone"), "/a": page("leaf", "deep"), "/deep": page("end")}
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private"
    summary = Index().crawl(f"{site.url}/", **options)
    assert sorted(site.gets()) == fetched
    assert (f"{site.url}/gone" in [notice.url for notice in summary.examples]) == ("/gone" in fetched)


def test_query_takes_a_list_or_a_string(index):
    assert titles(index.query(["no timeout"])) == titles(index.query("'no timeout'")) == ["Pipe"]
    assert titles(index.query(r"'/\d+ seconds/'")) == titles(index.query(r"/\d+/")) == ["Socket"]
    assert titles(index.query("socket -rank -max 1")) == ["Socket"]


def test_hits_have_the_fields_that_json_prints(cli, index):
    assert [hit._asdict() for hit in index.query("timeout")] == cli("query", "timeout", "-json").json
    hits = [hit._asdict() | {"marks": list(map(list, hit.marks))} for hit in index.search("timeout")]
    assert hits == cli("search", "timeout", "-json").json


def test_the_options_of_search(docs, index):
    assert titles(index.search("socket")) == titles(index.search("socket", max=None)) == ["Socket", ""]
    assert titles(index.search("socket", max=1)) == ["Socket"]
    assert titles(index.search("socket", max=0)) == []
    assert titles(index.search("timeout has", literal=True)) == []
    assert titles(index.search("has a timeout", literal=True)) == ["Socket"]
    assert titles(index.search("socket", in_=docs / "guide")) == ["Socket"]
    assert titles(index.search("socket", in_=f"{docs}/guide*")) == ["Socket", ""]
    assert titles(index.search("socket OR pipes", in_=[docs / "pipe.html", f"{docs.as_uri()}/x"])) == ["Pipe"]


def test_get_gives_text_bytes_and_links(cli, docs, index):
    path = docs / "guide/socket.html"
    document = index.get(path)
    assert document == index.get(path.as_uri() + "#part")
    assert (document.title, document.type, document.raw) == ("Socket", "text/html", path.read_bytes())
    assert document.text == cli("show", path).out
    assert document.links == [(docs / "pipe.html").as_uri()]
    assert ("title", "Socket") in document.headers


def test_get_follows_a_stored_redirect_without_the_network(cli, site):
    site.pages = {"/old": Reply(301, {"Location": "/new"}), "/new": page("moved here")}
    Index().crawl(f"{site.url}/old")
    site.log.clear()
    assert Index().get(f"{site.url}/old").url == f"{site.url}/new"
    assert site.log == []


def test_a_query_keeps_its_snapshot_and_the_next_sees_the_crawl(docs, index):
    hits = index.query("timeout")
    first = next(hits)
    (docs / "pipe.html").unlink()
    index.crawl(docs)
    assert titles([first, *hits]) == ["Socket", "Pipe"]
    assert titles(index.query("timeout")) == ["Socket"]


def test_close_ends_queries_but_not_the_index(index):
    begun, unbegun = index.query("timeout"), index.query("timeout")
    next(begun)
    index.close()
    assert list(begun) == list(unbegun) == []
    assert len(list(index.query("timeout"))) == 2


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda index: index.query("socket -nosuch"), UsageError, "nosuch"),
        (lambda index: index.query("'socket"), UsageError, "not closed"),
        (lambda index: index.query("socket -index other"), UsageError, "name the index"),
        (lambda index: index.search(""), UsageError, "empty"),
        (lambda index: index.search("socket", max=-1), UsageError, "negative"),
        (lambda index: index.get("absent.html"), MissingDocumentError, "not in the index"),
        (lambda index: index.crawl(), UsageError, "at least one"),
        (lambda index: index.crawl(".", depth="deep"), UsageError, "depth"),
        (lambda index: index.crawl(".", nosuch=1), UsageError, "nosuch"),
        (lambda index: index.crawl("absent"), FetchError, "absent"),
        (lambda _: Index("absent").query("socket"), MissingIndexError, "other indexes.*default"),
        (lambda _: Index("absent").search("socket"), MissingIndexError, "no index"),
        (lambda _: Index("default,other").crawl("."), UsageError, "several indexes"),
    ],
)
def test_errors_are_raised_by_the_call_and_print_nothing(index, capsys, call, error, message):
    with pytest.raises(error, match=message):
        call(index)
    assert capsys.readouterr() == ("", "")


def test_a_damaged_index_is_a_store_error(cli, index):
    (cli.index / "wfind-index.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="damaged"):
        index.search("socket")
