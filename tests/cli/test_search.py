import pytest

from tests.support.searching import FILLER, html


@pytest.fixture
def docs(cli):
    folder = cli.folder({
        "aside.html": html(f"<p>{FILLER} One socket. {FILLER}</p>", "Aside"),
        "guide/socket.html": html("<h1>Socket</h1><h2 id=waits>Waiting</h2><p>It has a timeout.</p>", "Socket"),
        "notes.txt": "one\ntwo\nthe socket has no --force\n",
    })  # fmt: skip
    cli("crawl", folder)
    return folder


def in_order(done):
    return [line.rsplit("/", 1)[-1] for line in done.lines]


def test_a_result_is_a_title_a_link_and_a_snippet(cli, docs):
    assert cli("search", "timeout").lines == [
        "Socket > Waiting", f"  {(docs / 'guide/socket.html').as_uri()}#waits", "  It has a timeout.", "",
    ]  # fmt: skip
    assert cli("search", "two").lines[:2] == ["notes.txt", f"  {docs / 'notes.txt'}"]


def test_matches_are_highlighted_only_in_colour(cli, docs):
    assert "\x1b" not in cli("search", "timeout").out
    assert "mtimeout\x1b[" in cli("search", "timeout", "-color", "always").out


def test_json_has_the_fields_of_query_and_the_passage(cli, docs):
    [hit], [plain] = cli("search", "timeout", "-json").json, cli("query", "timeout", "-json").json
    assert hit.pop("score") > 0
    passage = {
        "link": plain["url"] + "#waits",
        "snippet": "It has a timeout.",
        "marks": [[9, 16]],
        "line": 7,
        "page": None,
        "missing": [],
        "copies": [],
        "heading": "Socket > Waiting",
        "copy_links": {},
        "versions": {},
    }
    assert hit == plain | passage


def test_ten_results_unless_max_says_otherwise(cli):
    cli("crawl", cli.folder({f"{number}.txt": f"socket {number}" for number in range(12)}))
    assert "the best 10 of 12 results (-max)" in cli("search", "socket").err
    assert [len(cli("search", "socket", "-json", *more).json) for more in ([], ["-max", 3], ["-max", 50])] == [
        10,
        3,
        12,
    ]
    assert cli("search", "socket", "-count").lines == ["12"]


def test_a_question_shows_what_a_page_lacks_and_counts_the_pages_that_lack_nothing(cli, docs):
    assert "  missing: expire" in cli("search", "when does a socket timeout expire").lines
    assert cli("search", "when does a socket timeout expire", "-count", ok=(1,)).lines == ["0"]
    assert cli("search", "does a socket have a timeout", "-count").lines == ["1"]


def test_passages_are_markdown_with_their_source(cli, docs):
    link = f"{(docs / 'guide/socket.html').as_uri()}#waits"
    assert cli("search", "timeout", "-passages").lines[0] == f"Source: [Socket > Waiting]({link})"
    [passage] = cli("search", "timeout", "-passages", "-json").json
    assert passage["link"] == link and passage["text"].endswith("## Waiting\n\nIt has a timeout.")


def test_an_unknown_option_is_text_with_a_warning(cli, docs):
    assert "--limit is not an option of search, and was taken as text" in cli("search", "socket", "--limit", 3).err
    assert cli("search", "--", "socket", "--force").err == ""


def test_explain_gives_the_parts_of_each_score(cli, docs):
    first, *_ = cli("search", "socket", "-explain", "-json").json
    assert sum(first["explanation"].values()) == pytest.approx(first["score"], abs=0.01)
    assert f"score {first['score']:.2f} = " in cli("search", "socket", "-explain").out
    assert "explanation" not in cli("search", "socket", "-json").json[0]
    assert "only one of" in cli("search", "socket", "-explain", "-passages", ok=(2,)).err


def test_a_prefix_that_matches_no_url_is_named(cli, docs):
    assert (
        f"no stored URL or path begins with {docs}/guides"
        in cli("search", "socket", "-in", docs / "guides", ok=(1,)).err
    )


def test_in_keeps_to_a_prefix(cli, docs):
    assert [hit["title"] for hit in cli("search", "socket", "-in", docs / "guide", "-json").json] == ["Socket"]


def test_several_indexes_are_searched_as_one(cli, docs):
    cli("crawl", docs / "guide", cli.folder({"more.txt": "a socket"}, "more"), "-index", "more")
    found = [hit["url"].rsplit("/", 1)[-1] for hit in cli("search", "socket", "-index", "default,more", "-json").json]
    assert found[0] == "socket.html"
    assert sorted(found) == ["aside.html", "more.txt", "notes.txt", "socket.html"]


@pytest.mark.parametrize(
    ("arguments", "count"),
    [(["--force"], 1), (["socket", "-timeout"], 2), (["-literal", "socket has"], 1), (["--", "socket", "-json"], 3)],
)
def test_text_may_begin_with_a_dash(cli, docs, arguments, count):
    assert cli("search", "-count", *arguments).lines == [str(count)]


def test_a_miss_suggests_another_spelling_on_stderr(cli, docs):
    done = cli("search", "sokcet", ok=(1,))
    assert done.out == ""
    assert "did you mean: socket" in done.err


def test_among_other_words_a_misspelt_one_is_corrected_and_stderr_says_so(cli, docs):
    done = cli("search", "sokcet", "timeout")
    assert done.out == cli("search", "socket", "timeout").out
    assert "no page has sokcet, so socket was searched" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "empty"),
        ([" "], "empty"),
        (["title:++"], "takes words"),
        (["socket", "-json", "-oneline"], "only one of"),
        (["socket", "-index", "absent"], "there is no index"),
    ],
)
def test_mistakes_get_a_plain_message(cli, docs, arguments, message):
    done = cli("search", *arguments, ok=(2,))
    assert message in done.err
    assert done.out == ""


def test_control_characters_never_come_out_raw(cli):
    cli("crawl", cli.folder({"odd\tname.txt": "a socket \x1b[2J here"}))
    for layout in ([], ["-oneline"], ["-vimgrep"]):
        assert "\x1b" not in cli("search", "socket", *layout).out
    assert cli("search", "socket", "-oneline").out.count("\t") == 4


def test_a_changed_page_is_found_by_its_new_text_only(cli, docs):
    (docs / "guide/socket.html").write_text(html("<p id=pipes>Pipes -> more pipes.</p>", "Pipe"))
    cli("crawl", docs)
    assert cli("search", "timeout OR title:socket", ok=(1,)).out == ""
    assert [hit["title"] for hit in cli("search", "->", "-json").json] == ["Pipe"]


@pytest.mark.parametrize("engine", ["fts5", "whoosh"])
def test_query_rank_orders_as_search_does(cli, docs, engine):
    cli("crawl", docs, "-engine", engine, "-index", engine)
    query = ("query", "socket", "-index", engine, "-engine", engine)
    assert in_order(cli(*query)) == ["aside.html", "socket.html", "notes.txt"]
    assert in_order(cli(*query, "-rank")) == ["socket.html", "notes.txt", "aside.html"]
    assert in_order(cli(*query, "-rank", "-max", 1)) == ["socket.html"]
    searched = cli("search", "socket", "-index", engine, "-json").json
    assert [hit["url"] for hit in searched] == [hit["url"] for hit in cli(*query, "-rank", "-json").json]


@pytest.mark.parametrize(
    "tests", [["/sock.t/"], ["sock*"], ["-not", "timeout"], ["-url", "html"], ["socket", "-o", "two"]]
)
def test_rank_changes_only_the_order(cli, docs, tests):
    assert cli.query(*tests, "-rank") == cli.query(*tests) != []
