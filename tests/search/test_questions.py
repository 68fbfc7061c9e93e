import pytest

from tests.support.searching import FILLER, html, marked, names
from wfind_index import Index

LONG = f"<p>{FILLER}</p>" * 8
TRACEBACK = """Traceback (most recent call last):
{frames}
kettle.errors.ScaleError: the heating element is covered in limescale (sensor 'left-3', 4121 ppm)
"""
FRAME = '  File "/home/me/garden/hose{0}.py", line {0}, in sprinkle\n    hose.sprinkle(lawn, nozzle)'


@pytest.fixture(scope="module")
def index(indexed):
    return indexed({
        "merge.html": html(f"{LONG}<h2 id=options>Options</h2><p>By default it will not merge unrelated histories."),
        "scattered.html": html(f"<p>Merge it.</p>{LONG}<p>Unrelated work.</p>{LONG}<p>Some histories.</p>", "Other"),
        "fatal.html": html("<p>A fatal error stops the app.", "Errors"),
        "scale.html": html("<h2 id=scale>ScaleError</h2><p>Limescale covers the heating element.", "Kettle"),
        "garden.html": html("<p>Sprinkle the lawn with the hose and its nozzle. A file has a line.", "Garden"),
        "keys.html": html("<p>A duplicate key violates a unique constraint.", "Keys"),
    })  # fmt: skip


def test_the_page_with_the_best_passage_wins_and_says_what_it_lacks(index):
    first, *others = index.search("fatal: refusing to merge unrelated histories")
    assert names([first]) == ["merge.html"]
    assert sorted(names(others)) == ["fatal.html", "scattered.html"]
    assert first.link.endswith("#options")
    assert first.missing == ["fatal", "refusing"]
    assert marked(first) == ["merge", "unrelated", "histories"]


def test_a_long_page_that_answers_in_one_passage_is_read_among_many_short_ones(indexed):
    notes = {f"{n}.html": html(f"<p>Row {n} is locked by transaction {n}.", f"Note {n}") for n in range(40)}
    answer = "<h2 id=skip>Skip locked</h2><p>Skip each row that another transaction has locked."
    index = indexed(notes | {"select.html": html(LONG * 5 + answer + LONG * 5, "Select")})
    assert next(index.search("skip rows that another transaction has locked")).link.endswith("select.html#skip")


@pytest.mark.parametrize(
    "text",
    [
        "how can I merge my unrelated histories?",
        "merge unrelated histories of /home/me/garden/hose.py",
        "merge `my_lawn` and 2017 with unrelated histories",
    ],
)
def test_question_words_and_the_users_own_do_not_count_against_a_page(index, text):
    first, *_ = index.search(text)
    assert names([first]) == ["merge.html"]
    assert not {"how", "i", "my", "home", "garden"} & set(first.missing)


@pytest.mark.parametrize("frames", [1, 300])
def test_a_traceback_is_about_its_message(index, frames):
    text = TRACEBACK.format(frames="\n".join(map(FRAME.format, range(frames))))
    assert names(index.search(text))[0] == "scale.html"


@pytest.mark.parametrize(
    "text",
    [
        'ERROR: duplicate key value violates unique constraint "users_pkey"',
        'the duplicate key value violates unique constraint "users_pkey"',
        "why does add -f say that a duplicate key violates (the) NOT NULL constraint",
    ],
)
def test_quotes_and_dashes_of_a_message_are_no_operators(index, text):
    assert names(index.search(text))[0] == "keys.html"


@pytest.mark.parametrize("text", ['"unrelated histories" merge fatal', "merge AND fatal AND app", "+fatal +histories"])
def test_operators_need_every_word(index, text):
    assert names(index.search(text)) == []


def test_short_text_is_a_question_only_if_no_page_has_all_of_it(index):
    whole, partly = index.search("merge histories"), index.search("fatal merge histories")
    assert (sorted(names(whole)), whole.question) == (["merge.html", "scattered.html"], False)
    assert (partly.question, partly.notes) == (True, [])
    assert dict(zip(names(partly.hits), (hit.missing for hit in partly), strict=True))["merge.html"] == ["fatal"]
    assert index.search("fatal merge histories", every=True).total == 0


def test_every_keeps_to_the_pages_that_lack_nothing(index):
    assert names(index.search("fatal: refusing to merge unrelated histories", every=True)) == []
    assert names(index.search("how do I merge unrelated histories", every=True)) == ["merge.html", "scattered.html"]


@pytest.mark.parametrize("text", ["how do I frobnicate the zorblax", "what is the best way to use a zorblax in 2017"])
def test_without_a_telling_word_nothing_is_found(index, text):
    assert index.search(text).total == 0


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("2", html("<p>The limit is ten rows.", "Forecast")), ("1", html("<p>The limit is ten rows.", "Billing"))),
        (("forecast/2", "The limit is ten rows, no more."), ("billing/1", "The limit is ten rows, no less.")),
        (
            ("2", html(f"<h1>Forecast</h1>{LONG}<h2>Quotas</h2><p>The limit is ten rows.")),
            ("1", html(f"<h1>Quotas</h1>{LONG}<p>Forecast</p>{LONG}<p>The limit is ten rows.")),
        ),
        (
            ("2", "A forecast has a limit on its rows.\n" * 3),
            ("1", "forecast={limit_rows=rows;limit={};forecast_rows=limit;};\n" * 3),
        ),
    ],
    ids=["title", "path", "heading", "prose rather than code"],
)
def test_the_context_of_a_passage_counts(indexed, better, worse):
    index = indexed(dict([worse, better]) | {"about": "Forecast is a product."})
    assert names(index.search("what is the limit on rows in forecast"))[0] == "2"


@pytest.mark.parametrize("text", ["kettle", "how do I boil a kettle of water"])
def test_paging_through_ties_shows_each_hit_once(indexed, text):
    index = indexed({f"note{number}.txt": f"Note {number}: boil the kettle of water." for number in range(75)})
    pages = [hit.url for offset in range(0, 80, 10) for hit in index.search(text, offset=offset)]
    assert pages == [hit.url for hit in index.search(text, max=None)]
    assert len(set(pages)) == index.search(text).total == 75


@pytest.mark.parametrize("text", ["vacuum rows", "how does a vacuum free rows"])
def test_several_indexes_score_as_one_would(cli, text):
    large = {f"large/{number}.txt": f"A vacuum frees rows. {FILLER * (number + 1)}" for number in range(12)}
    docs = cli.folder(large | {"small/aside.txt": f"{FILLER * 20} vacuum {FILLER} rows", "small/other.txt": "Other."})
    for name, start in ("large", docs / "large"), ("small", docs / "small"), ("both", docs):
        cli("crawl", start, "-index", name)
    apart, together = (list(Index(name).search(text, max=None)) for name in ("small,large", "both"))
    assert names(apart) == names(together)
    assert [hit.score for hit in apart] == pytest.approx([hit.score for hit in together], abs=0.001)
