import random

import pytest

from tests.support.searching import FILLER, html
from wfind_index import UsageError
from wfind_index.extract.document import extract
from wfind_index.extract.source import Source
from wfind_index.search.retrieve.passages import LENGTH, Passages

QUESTION = "how do I remove limescale from a kettle"
LONG = f"<p>{FILLER}</p>" * 8
CODE = "\n\n".join(f"kettle.step({number}, 'with some more words to fill the line')" for number in range(40))
AGENTS = [("Vinegar", "within an hour"), ("Lemon", "if left overnight"), ("Soda", "when it is only thin")]
TABLE = "<table><tr><th>Agent<th>Use" + "".join(f"<tr><td>agent {n}<td>{FILLER[:60]}" for n in range(30)) + "</table>"


def test_a_passage_is_its_section_as_markdown_with_a_link(indexed):
    body = f"<h1>Care</h1>{LONG}<h2 id=b>Limescale</h2><p>Remove it with <b>vinegar</b>.<h2>Parts</h2>{LONG}"
    first, *_ = indexed({"a.html": html(body, "Kettle")}).passages(QUESTION)
    assert (first.link, first.title, first.heading) == (f"{first.url}#b", "Kettle", "Care > Limescale")
    assert first.text == "## Limescale\n\nRemove it with **vinegar**."
    assert first.markdown().startswith(f"Source: [Kettle > Limescale]({first.link})\n\n## Limescale")


@pytest.mark.parametrize(
    ("block", "first", "last"),
    [
        (f"<pre>{CODE.replace('step(20', 'remove_limescale(20')}</pre>", "step(0,", "step(39,"),
        (TABLE.replace("agent 15", "remove limescale"), "agent 0 ", "agent 29 "),
    ],
    ids=["code", "table"],
)
def test_a_block_that_fits_is_not_cut(indexed, block, first, last):
    index = indexed({"a.html": html(f"<h1>Kettle</h1>{LONG}{block}{LONG}")})
    text = index.passages(QUESTION)[0].text
    assert first in text and last in text
    [part] = index.passages(QUESTION, budget=500)
    assert "limescale" in part.text and part.text.count("```") in (0, 2)


def test_of_a_long_table_only_the_rows_that_answer_are_given(indexed):
    rows = "".join(f"<tr><td>{'remove limescale' if n == 60 else n}<td>{FILLER[:60]}" for n in range(70))
    [passage] = indexed({"a.html": html(f"<table><tr><th>Agent<th>Use{rows}</table>")}).passages(QUESTION)
    assert passage.text.startswith("| Agent | Use |") and "limescale" in passage.text and len(passage.text) < 2000


def test_any_budget_is_kept_and_used(indexed):
    body = f"<h2>Limescale</h2><p>{FILLER} Remove limescale with vinegar. {FILLER}<pre>{CODE}</pre>"
    index = indexed({"a.html": html(body), "b.txt": f"{FILLER}\nA kettle gathers limescale.\n"})
    for budget in (40, 100, 333, 1000, 6000):
        passages = index.passages(QUESTION, budget=budget)
        assert 0 < sum(len(passage.text) for passage in passages) <= budget
        assert "imescale" in passages[0].text
    with pytest.raises(UsageError, match="budget"):
        index.passages(QUESTION, budget=0)


def test_a_reply_has_several_passages_of_a_page_and_no_far_weaker_one(indexed):
    ways = "".join(f"<h2>{agent}</h2><p>{agent} will remove limescale from a kettle {how}." for agent, how in AGENTS)
    pages = {"a.html": html(f"{ways}<h2>Parts</h2>{LONG}", "Limescale"), "b.html": html(f"{LONG}<p>Remove the lid.")}
    assert sorted(one.heading for one in indexed(pages).passages(QUESTION)) == sorted(agent for agent, _ in AGENTS)


def test_the_budget_is_not_spent_on_the_targets_of_links(indexed):
    body = f"<p>Remove limescale with <a href='{'far/' * 50}acid.html'>an acid</a> <img alt=Bottle src=bottle.png>."
    [passage] = indexed({"a.html": html(body)}).passages(QUESTION)
    assert passage.text == "Remove limescale with an acid ![Bottle]()."


def test_the_place_is_chosen_by_the_words_that_did_not_choose_the_page(indexed):
    about = "<h2>About</h2><p>lskettle lists kettles. With no argument, lskettle lists the kettles of this kitchen."
    terms = "<dl><dt>--all<dd>Hide nothing.<dt>--size<dd>Put the largest first.</dl>"
    index = indexed({"a.html": html(about + terms, "lskettle - list kettles")})
    assert index.passages("lskettle list kettles with the largest first")[0].text.startswith("**--size**")


def test_near_repeats_are_left_out(indexed):
    shared = "<h2>Limescale</h2><p>To remove limescale, fill the kettle with vinegar and leave it for an hour or {}."
    pages = {f"{word}.html": html(shared.format(word), word) for word in ("two", "three")}
    passages = indexed(pages | {"other.html": html("<p>Citric acid will remove limescale from a kettle.")}).passages(
        QUESTION
    )
    assert sorted("vinegar" in passage.text for passage in passages) == [False, True]


def test_a_name_gives_its_definition(indexed):
    terms = "<dl><dt id=kettle.boil>boil()<dd>Heats it.<dt id=kettle.cool>cool()<dd>Waits.</dl>"
    body = f"<p>Call kettle.boil often.</p>{LONG}{terms}"
    first, *_ = indexed({"a.html": html(body)}).passages("kettle.boil")
    assert "Heats it." in first.text and "Waits" not in first.text


def test_passages_cover_the_main_content_once():
    chance = random.Random(14)
    pieces = ["<h1>One</h1>", "<h3>Three</h3>", "<nav>menu</nav>", "<dl><dt id=a>term<dd>said</dl>", "<p>short", LONG]
    for _ in range(60):
        body = "".join(chance.choices([*pieces, f"<p>{'x' * 3000}"], k=chance.randint(1, 9)))
        page = extract(Source(html(body + "<p>last").encode()))
        passages = Passages(page.text, page, page.title)
        spans = [passages[number] for number in range(len(passages))]
        assert all(0 < span.end - span.start < 2 * LENGTH + 50 for span in spans)
        covered = "".join("".join(page.text[span.start : span.end].split()) for span in spans)
        assert "menu" not in covered
        assert [covered.count(word) for word in ("said", "short", "last")] == [
            page.text.count(word) for word in ("said", "short", "last")
        ]


def test_text_after_a_description_does_not_go_by_its_term(indexed):
    body = "<h1>Care</h1><dl><dt id=boil>boil()<dd>Heats it.</dl><p>Remove limescale with vinegar."
    assert indexed({"a.html": html(body)}).passages(QUESTION)[0].heading == "Care"
