"""Helper processes report what the process itself would find."""

import random
import shlex

import pytest

from tests.query import random_queries
from tests.support.stores import fill
from wfind_index import Index
from wfind_index.extract.model import Extracted
from wfind_index.query import helpers, sharing
from wfind_index.text.folding import LINE_HYPHEN


@pytest.fixture
def with_helpers(monkeypatch):
    """Calls a function with helpers that start at once and are waited for. Gives its result and how many reported."""

    def call(function):
        counts = []

        class Awaited(helpers.Helpers):
            def __init__(self, *arguments):
                super().__init__(*arguments)
                for thread in self._threads:
                    thread.join()
                counts.append(len(self._reports))

        with monkeypatch.context() as patch:
            patch.setattr(helpers, "Helpers", Awaited)
            patch.setattr(helpers, "spare_cores", lambda: 2)
            patch.setattr(sharing, "TRIAL_SECONDS", 0)
            patch.setattr(sharing, "WORTH_HELP", 0)
            return function(), sum(counts)

    return call


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    rng = random.Random(0)
    texts = {f"d{number:03}": f"{random_queries.text(rng)}\nred {number}\n" for number in range(150)}
    texts["menu"] = Extracted("text/html", 9, "red menu\n\nthé red barn", navigation=[(0, 8)])
    texts["paged"] = Extracted("application/pdf", 9, f"one\fa dark{LINE_HYPHEN}red café, red", paged=True)
    texts["same"] = texts["d000"]
    texts["unreadable"] = Extracted("image/png", 9, "", readable=False)
    return Index(fill(tmp_path_factory.mktemp("index"), texts))


@pytest.mark.parametrize(
    "query",
    [
        "red -lines",
        "red -main -context 1",
        "red -not barn -lines",
        "-not /barn/ -lines",
        "red barn -wordnear 3 -lines",
        r"'/red\s+\d?7/'",
        r"'/d\s+\w/' -lines -scan",
    ],
)
def test_a_query_gives_the_same_hits(index, with_helpers, query):
    alone = list(index.query(shlex.split(query)))
    helped, reports = with_helpers(lambda: list(index.query(shlex.split(query))))
    assert alone and helped == alone and reports


def test_a_grep_gives_the_same_hits(index, with_helpers):
    alone = list(index.grep(r"\d\d|caf"))
    assert with_helpers(lambda: list(index.grep(r"\d\d|caf"))) == (alone, 150) and len(alone) > 140


def test_helpers_keep_to_the_most_lines_of_a_document(index, with_helpers):
    alone = list(index.grep(".", max_count=1))
    helped, reports = with_helpers(lambda: list(index.grep(".", max_count=1)))
    assert helped == alone and reports
    assert {len(hit.lines) for hit in helped} == {1}


@pytest.mark.parametrize("query", ["red -url '*1' -lines", "red -asplain -lines"])
def test_what_depends_on_more_than_the_content_gets_no_help(index, with_helpers, query):
    hits, reports = with_helpers(lambda: list(index.query(shlex.split(query))))
    assert hits and not reports


def test_what_helpers_have_no_room_for_is_done_later(index, with_helpers, monkeypatch):
    monkeypatch.setattr(helpers, "_MOST_BYTES", 100)
    assert with_helpers(lambda: list(index.query("red -lines"))) == (list(index.query("red -lines")), 0)


def test_reports_on_an_index_that_has_taken_the_place_of_ours_are_not_used(tmp_path, with_helpers):
    for name, word in ("live", "red"), ("next", "blue"):
        fill(tmp_path / name, {f"d{number:02}": f"{word} {number}" for number in range(20)})
    hits = Index(tmp_path / "live").grep("red", scan=True)
    next(hits)
    (tmp_path / "live").rename(tmp_path / "before")
    (tmp_path / "next").rename(tmp_path / "live")
    rest, reports = with_helpers(lambda: list(hits))
    assert len(rest) == 19 and reports
