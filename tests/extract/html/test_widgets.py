"""Folds, tabs, notes, icons and code as component libraries write them."""

import pytest

from tests.extract.html.test_faithful import read, text, written
from wfind_index.structure.sections import main_text, sections


def section_texts(markup):
    document = read(markup)
    return {one.anchor: document.text[one.start : one.end].split() for one in sections(document, len(document.text))}


@pytest.mark.parametrize(
    "fold",
    [
        "<button aria-expanded=false aria-controls=x>Risks</button><div id=x hidden>Burns</div>",
        "<p><a role=button aria-expanded=false href=#x>Risks</a></p><div class=collapse id=x>Burns</div>",
        "<div><button aria-expanded=true><svg></svg>Risks</button></div><section role=region>Burns</section>",
    ],
)
def test_a_button_titles_the_box_that_it_opens(fold):
    assert written(f"{fold}<p>Safe") == "> **Risks**\n>\n> Burns\n\nSafe"


@pytest.mark.parametrize(
    "markup",
    [
        "<button aria-expanded=false aria-haspopup=menu aria-controls=x>Risks</button><div id=x>Burns</div>",
        "<button aria-expanded=false>Risks</button><div>Burns</div>",
    ],
)
def test_other_buttons_open_no_fold(markup):
    assert written(markup) == "Risks\n\nBurns"


def test_a_menu_that_a_button_opens_stays_a_menu():
    links = "".join(f"<a href={name}>{name}</a> " for name in ("one", "two", "three"))
    document = read(f"<main><p>Text</p><button aria-expanded=false>Go</button><div class='navbar-collapse'>{links}")
    assert "three" not in main_text(document.text, document)


def test_the_section_of_an_accordion_ends_with_its_box():
    item = "<div><h3 id={0}><button aria-expanded=false>Why {0}?</button></h3><div class=collapse>{1}</div></div>"
    markup = f"<h2 id=faq>FAQ</h2>{item.format('a', 'Heat')}{item.format('b', 'Cold')}<p>Else write"
    found = section_texts(markup)
    assert (found["a"], found["b"], found["faq"][-1]) == (["Why", "a?", "Heat"], ["Why", "b?", "Cold"], "write")
    assert written(markup).endswith("### Why b?\n\n> Cold\n\nElse write")


def test_the_label_of_an_empty_panel_stands_over_nothing():
    row = "<div role=tablist><button role=tab>Do</button><button role=tab>Don't</button></div>"
    assert (
        text(f"{row}<div role=tabpanel>Lock</div><div role=tabpanel hidden></div><p>Then go") == "Do\n\nLock\n\nThen go"
    )


def test_tabs_that_get_their_roles_from_a_script():
    def tabs(name):
        labels = "".join(f"<li id={name}{n}><p>{name} {n}</p></li>" for n in (1, 2))
        panels = "".join(f"<div class=tabpanel aria-labelledby={name}{n}>text {n}</div>" for n in (1, 2))
        return f"<div class=tabs><div class=tablist><ul>{labels}</ul></div>{panels}</div>"

    expected = [line for name in "ab" for n in (1, 2) for line in (f"{name} {n}", f"text {n}")]
    assert text(tabs("a") + tabs("b")).split("\n\n") == expected


def test_pills_are_tabs():
    row = "<ul class='nav nav-pills'><li><a href=#a>Do</a><li><a href=#b>Don't</a></ul>"
    markup = f"{row}<div><div class=tab-pane id=a>Lock</div><div class=tab-pane id=b>Leave</div></div>"
    assert written(markup) == "> **Do**\n>\n> Lock\n\n> **Don't**\n>\n> Leave"


@pytest.mark.parametrize(
    "note, expected",
    [
        ("<div class=nextra-callout><div><svg></svg></div><div>Hot</div></div>", "> Hot"),
        ("<div style='--callout-color:red'>Hot</div>", "> Hot"),
        ("<div class=callout><div><svg aria-label=Danger></svg></div><p>Hot</div>", "> **Danger**\n>\n> Hot"),
        ("<aside class=topic><p class=topic-title>Oil<p>Hot</aside>", "> **Oil**\n>\n> Hot"),
        ("<aside class=sidebar><p class=sidebar-title>Oil<p>Hot</aside>", "Oil\n\nHot"),
    ],
)
def test_notes(note, expected):
    assert written(f"<main>{note}<p>Cold</main>") == f"{expected}\n\nCold"


@pytest.mark.parametrize(
    "markup, expected",
    [
        ("<ul><li><i class='fa fa-check-square-o'></i> a<li><i class='fa fa-square-o'></i> b", "[x] a\n\n[ ] b"),
        ("<table><tr><td>a<td><i class='fa fa-check' aria-hidden=true></i><td><i class='bi bi-x'></i>", "a\t✓\t✗"),
        ("<p>Works: <span class=icon><i class='fa fa-thumbs-up' title=Yes></i></span>", "Works: Yes"),
        ("<p>a <span role=button><svg class=lucide-check></svg></span>", "a"),
        ("<p><span>1</span><span class=sr-only>/</span><span>2</span> cup", "1/2 cup"),
        ("<p>So <img class=mwe-math-fallback-image-inline alt='{\\displaystyle R^2}' src=r>", "So $R^2$"),
        ("<div class='flex gap-2'><span>default</span><span>3</span></div>", "default 3"),
        ("<div class=flex><span>/users/</span><span>id</span></div>", "/users/id"),
        ("<button><svg></svg><span class=sr-only>Copy Text</span></button><pre>a</pre>", "a"),
        ("<figure><figcaption><span class=sr-only>Terminal</span></figcaption><pre>a</pre>", "a"),
        ("<pre><details><summary>1 collapsed line</summary>a</details></pre>", "a"),
        ("<pre><div class='ec-line del'><div class=gutter><div aria-hidden=true>1</div></div><div>a", "- a"),
    ],
)
def test_signs(markup, expected):
    assert text(markup) == expected


def test_the_link_after_a_heading_is_its_anchor():
    heading = "<div><h{0} class=heading-element>{1}</h{0}><a id=user-content-{1} href=#{1}></a></div>"
    found = section_texts(heading.format(2, "install") + heading.format(3, "linux") + "<p>Run")
    assert found == {"install": ["install", "linux", "Run"], "linux": ["linux", "Run"]}


def test_the_section_of_a_closed_fold_ends_with_it():
    markup = "<h2 id=faq>FAQ</h2><details><summary><h3 id=a>Why?</h3></summary>Heat</details><p>Else"
    assert section_texts(markup) == {"faq": ["FAQ", "Why?", "Heat", "Else"], "a": ["Why?", "Heat"]}
