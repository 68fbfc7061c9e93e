"""Each signal by itself: pairs of pages that differ in little else."""

import pytest

from tests.support.searching import FILLER, html, names
from wfind_index.search.rank.pipeline import Reach

TOPIC = "A vacuum frees the space of dead rows, so that later inserts reuse it without growing any table file."


def listing(*labels):
    return "".join(f"<li><a href='{number}.html'>{label}</a></li>" for number, label in enumerate(labels))


PAIRS = {
    "more occurrences": ("vacuum", f"vacuum vacuum vacuum {FILLER}", f"vacuum broom broom {FILLER}"),
    "a shorter page": ("vacuum", f"vacuum {FILLER}", f"vacuum {FILLER * 9}"),
    "the rarer word": ("vacuum OR page", "vacuum broom", "page broom"),
    "the form typed": ("locking", f"locking {FILLER}", f"locked {FILLER}"),
    "the title": ("vacuum", html(FILLER, "Routine vacuum"), html(f"vacuum vacuum {FILLER}", "Routine")),
    "the whole title": ("vacuum", html(FILLER, "24.1. Vacuum"), html(FILLER, "Vacuum delays")),
    "a heading": ("vacuum", html(f"<h2>Vacuum</h2>{FILLER}"), html(f"<p>Vacuum vacuum</p>{FILLER}")),
    "words in a row": ("dead rows", f"dead rows here {FILLER}", f"rows here dead {FILLER}"),
    "words close together": ("dead rows", f"rows now dead {FILLER}", f"rows now {FILLER} dead"),
    "an id": ("work_mem", html(f"<p id=guc-work-mem>work_mem</p>{FILLER}"), html(f"work_mem work_mem {FILLER}")),
    "a definition": (
        "strlen", html(f"<p>Intro</p><p>strlen(text)</p>{FILLER}"), html(f"<p>Intro: strlen(text)</p>{FILLER}"),
    ),
    "the same case": ("Queue", html(f"<h2>Queue</h2>{FILLER}"), html(f"<h2>queue</h2>{FILLER}")),
    "a member of the class in the title": (
        "Map.Entry.getKey",
        html(f"<p id='getKey()'>getKey</p>{FILLER}", "Map.Entry (API)"),
        html("<p>Map.Entry.getKey() and Map.Entry.getKey()</p>", "Uses of Map.Entry (API)"),
    ),
    "a class rather than a field of that name": (
        "Listener",
        html(f"<h1>Interface Listener</h1>{FILLER}", "Listener (API)"),
        html("<dl><dt id=listener>listener<dd>The listener.</dl>", "Button (API)"),
    ),
    "prose rather than data": ("vacuum", f"{FILLER} vacuum", f'{{"text": "vacuum {FILLER}"}}'),
    "prose rather than links": (
        "vacuum", html(f"<p>{TOPIC}</p>"), html(listing("vacuum cost", "vacuum delay", "vacuum age", "views")),
    ),
    "prose rather than one link repeated": (
        "work_mem setting",
        html(f"<p>{TOPIC} The setting is work_mem.</p>"),
        html("<p>work_mem setting, <a href=a.html>Resource consumption and limits</a></p>" * 9),
    ),
    "a list of links that has the exact title": (
        "PL/pgSQL",
        html(listing("Overview of the language", "Declarations", "Control structures"), "PL/pgSQL"),
        html(f"<p>Write it in PL/pgSQL. {FILLER}</p>"),
    ),
    "the body rather than a menu": (
        "vacuum", html(f"<p>vacuum</p>{FILLER}"), html(f"<nav>vacuum vacuum vacuum</nav>{FILLER}"),
    ),
    "the body rather than an unmarked menu": (
        "vacuum",
        html(f"<h1>Care</h1><p>vacuum</p>{FILLER * 2}"),
        html(f"<ul>{listing('Vacuum', 'Vacuum costs', 'Home')}</ul><h1>Care</h1>{FILLER}"),
    ),
}  # fmt: skip


@pytest.mark.parametrize(("text", "better", "worse"), PAIRS.values(), ids=PAIRS)
def test_what_ranks_higher(indexed, text, better, worse):
    scores = {hit.url[-1]: hit.score for hit in indexed({"1": worse, "2": better}).search(text, max=None)}
    assert scores["2"] > scores["1"]


@pytest.mark.parametrize(
    "name",
    ["CHANGELOG.md", "whatsnew/3.md", "release-15-1.md", "tests/notes.md", "test_rows.txt", "app.min.js", "dist/a.md"],
)
def test_a_guide_comes_before_side_matter(indexed, name):
    index = indexed({name: "Vacuum frees rows. Vacuum is quicker.", "guide.md": TOPIC})
    assert [names(index.search(text))[0] for text in ("vacuum", "how does a vacuum free rows")] == ["guide.md"] * 2


@pytest.mark.parametrize("text", ["changelog vacuum", "what changed about vacuum", "is vacuum quicker in 2.1"])
def test_a_changelog_is_first_for_who_asks_about_changes(indexed, text):
    pages = {"CHANGELOG.md": "# 2.1\n\nChanged: vacuum is quicker.", "guide.md": f"{TOPIC} See the changelog."}
    assert names(indexed(pages).search(text))[0] == "CHANGELOG.md"


def test_a_manual_that_lies_in_a_folder_of_tests_is_no_test(cli):
    cli("crawl", cli.folder({"guide.md": TOPIC}, "tests/manual"))
    assert cli("search", "vacuum", "-json", "-explain").json[0]["explanation"]["guide"] > 0


def test_more_matches_than_are_looked_at_are_all_listed_and_counted(indexed, monkeypatch):
    monkeypatch.setattr("wfind_index.search.rank.pipeline._OF_WORDS", Reach(30, 20, 5, 5))
    pages = {f"{number}.txt": f"vacuum {FILLER}{number}" for number in range(70)}
    index = indexed(pages | {"last.html": html(f"<p>{FILLER}", "Vacuum")})
    every = list(index.search("vacuum", max=None))
    assert names(every)[0] == "last.html" and len({hit.url for hit in every}) == 71
    assert [hit for offset in range(0, 80, 10) for hit in index.search("vacuum", offset=offset)] == every
    assert [index.search("vacuum", max=most).total for most in (0, 10)] == [71, 71]


def test_the_page_that_other_matches_link_to_wins(indexed):
    citing = {f"citing{number}": html(f"<p>{FILLER} See <a href=2>vacuum</a> {number}.</p>") for number in range(4)}
    index = indexed({"1": html(TOPIC, "One"), "2": html(TOPIC, "Two"), **citing})
    assert names(index.search("vacuum"))[:2] == ["2", "1"]


def test_pages_from_one_template_are_not_copies(indexed):
    pages = {name: html(f"<p>{TOPIC}</p>", name) for name in ("Tables", "Views")}
    first, second = indexed(pages).search("vacuum")
    assert first.score == second.score


def test_fewer_results_are_the_beginning_of_more(indexed):
    index = indexed({f"{number}.txt": f"{'vacuum ' * (number % 7 + 1)}{FILLER}{number}" for number in range(40)})
    every = list(index.search("vacuum", max=None))
    assert len(every) == 40
    assert [hit.score for hit in every] == sorted((hit.score for hit in every), reverse=True)
    assert list(index.search("vacuum")) == every[:10]


def test_the_word_as_typed_beats_another_word_with_its_stem(indexed):
    pages = {"a.html": html(f"<p>{FILLER} A guide to guides."), "b.html": html(f"<p>{FILLER} Some call it a GUID.")}
    assert names(indexed(pages).search("GUID")) == ["b.html", "a.html"]
