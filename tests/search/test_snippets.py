import pytest

from tests.support.pdfs import lines, make_pdf
from tests.support.searching import FILLER, html, marked
from wfind_index.search.present.markup import label
from wfind_index.search.present.snippets import LENGTH

LONG = f"<p>{FILLER}</p>" * 8


def only_hit(indexed, content, text):
    [hit] = indexed({"page": content}).search(text)
    return hit


def test_a_snippet_is_one_short_line_where_the_words_stand_together(indexed):
    body = f"<p>A socket.</p>{LONG}<p>Each socket has\na timeout of its own.</p>{LONG}<p>A timeout.</p>"
    hit = only_hit(indexed, html(body), "socket timeout")
    assert hit.snippet.startswith("Each socket has a timeout of its own. Other words")
    assert len(hit.snippet) <= LENGTH + 2
    assert marked(hit) == ["socket", "timeout"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("carry", ["carried"]),
        ("cafe", ["Caf\u00e9"]),
        ("office", ["o\ufb03ce"]),
        ("mail*", ["mailbags"]),
        ("to", ["to"]),
    ],
)
def test_marks_cover_whole_words_as_they_are_written(indexed, text, expected):
    page = "Stra\u00dfe \u2026 the Caf\u00e9 carried mailbags into town, to the o\ufb03ce."
    assert marked(only_hit(indexed, page, text)) == expected


def test_short_words_that_most_pages_have_are_marked_only_in_a_row_with_the_rest(indexed):
    hit = only_hit(indexed, "Lots of tables, and the size of tables.", "size of tables")
    assert marked(hit) == ["tables", "size of tables"]


def test_excluded_words_are_not_marked(indexed):
    assert marked(only_hit(indexed, "a socket and a pipe", 'socket -"pipe socket"')) == ["socket"]


@pytest.mark.parametrize(
    "menu",
    [
        "<nav>Vacuum Prev Up Next</nav>",
        "<table><tr><th>Vacuum</th></tr><tr><td><a href=p>Prev</a><td><a href=u>Up</a><td><a href=n>Next</a></table>",
    ],
    ids=["marked", "unmarked"],
)
def test_menus_stay_out_of_snippets(indexed, menu):
    footer = menu.replace("<tr><th>Vacuum</th></tr>", "")
    hit = only_hit(indexed, html(f"{menu}<h1>Care</h1><p>Run a vacuum weekly.</p>{footer}"), "vacuum")
    assert hit.snippet == "Run a vacuum weekly."


def test_prose_is_chosen_over_a_table_of_contents(indexed):
    body = (
        f"<h1>Care</h1><ul><li><a href=#v>Vacuum costs</a></ul>{LONG}<p>The cost of a vacuum is counted in pages.</p>"
    )
    assert only_hit(indexed, html(body), "vacuum").snippet == "The cost of a vacuum is counted in pages."


LANDINGS = {
    "the section of the match": (f"<h2 id=a>A</h2>{LONG}<h2 id=b>B</h2><p>The vacuum.</p><h2 id=c>C</h2>", "#b"),
    "a heading that is the text": (f"<p id=a>vacuum vacuum</p>{LONG}<h2 id=b>3.1. Vacuum</h2>", "#b"),
    "an anchor inside the heading": (f"{LONG}<h2>Vacuum costs<a name=b></a></h2>", "#b"),
    "an id that is the name": (f"<p id=a>Use vacuum.</p>{LONG}<p id=db.vacuum>vacuum</p>", "#db.vacuum"),
    "a named id just before a generated one": ("<h2 id=b>B</h2><p>First.</p><p id=id-1.4.2>The vacuum.</p>", "#b"),
    "a generated id far from any named one": (f"<h2 id=b>B</h2>{LONG}<p id=index-3>The vacuum.</p>", "#index-3"),
    "a generated id of the section itself": ("<h2 id=a>A</h2><h2 id=id2>B</h2><p>The vacuum.</p>", "#id2"),
    "a numbered id that the page shows": ("<p id=md4>md4</p><p id=md5>md5 needs no vacuum.</p>", "#md5"),
    "an id that needs escaping": (f"{LONG}<h2 id='a b%'>B</h2><p>The vacuum.</p>", "#a%20b%25"),
    "not a search box": ("<h2 id=b>B</h2><p>First.</p><input id=searchbox><p>The vacuum.</p>", "#b"),
    "nor one where no section has an id": ("<div id=MSearchResults></div><p>The vacuum.</p>", ""),
    "a section about searching": ("<h2 id=search>Search</h2><p>The vacuum.</p>", "#search"),
    "no id": ("<p>The vacuum.</p>", ""),
}


@pytest.mark.parametrize(("body", "fragment"), LANDINGS.values(), ids=LANDINGS)
def test_where_a_link_lands(indexed, body, fragment):
    hit = only_hit(indexed, html(f"<input id=search-box><p>Site</p><h1>Care</h1>{body}"), "vacuum")
    assert hit.link == hit.url + fragment


def test_a_page_whose_title_is_the_text_opens_at_its_top(indexed):
    body = f"<h1>Class Vacuum</h1><p>Frees space.</p>{LONG}<p id=init>Vacuum()</p><p>Makes one.</p>"
    hit = only_hit(indexed, html(body, "Vacuum (API)"), "Vacuum")
    assert hit.link == hit.url
    assert hit.snippet.startswith("Class Vacuum Frees space.")


def test_a_link_into_a_pdf_names_the_page(indexed):
    pdf = make_pdf(lines("Contents", "Vacuum . . . . . . . . . . . 3"), lines("Other"), lines("A vacuum frees space."))
    hit = only_hit(indexed, pdf, "vacuum")
    assert (hit.link, hit.page, hit.snippet) == (f"{hit.url}#page=3", 3, "A vacuum frees space.")


def test_a_link_takes_the_id_of_the_heading_not_of_a_button_without_text_before_it(indexed):
    body = "<a href=print.html><i id=print-button></i></a><main><h2 id=threads>Threads</h2><p>They share a mutex."
    [hit] = indexed({"book.html": html(body, "Book")}).search("mutex")
    assert hit.link.endswith("#threads")


@pytest.mark.parametrize(
    ("body", "anchor"),
    [
        ("<h2 id=all>All</h2><dl><dt id=one>one()</dt><dd>Other.</dd><dt>two()</dt><dd>A walrus.</dd></dl>", "all"),
        ("<h2 id=all>All</h2><dl><dt id=one>one()</dt><dd>Other.</dd></dl><p>A walrus.</p>", "all"),
        ("<h2 id=all>All</h2><h3 id=one>One</h3><p>Other.</p><h3>Two</h3><p>A walrus.</p>", "all"),
        ("<h2 id=one>One</h2><p>Other.</p><h2>No id</h2><p>A walrus.</p>", "no-id"),
    ],
)
def test_the_section_of_a_link_holds_the_hit(indexed, body, anchor):
    index = indexed({"page": html(body)})
    [hit] = index.search("walrus")
    assert hit.link.endswith(f"#{anchor}") and "A walrus." in index.show(hit.link, section=True).text


SOURCES = {
    "stress and links": (
        "a.md",
        "## Care\n\nUse **vinegar**, as [the `leaflet`](./a_(b).md 'x') and [this][ref] say.\n\n[ref]: ./b.md\n",
        "Use vinegar, as the leaflet and this say.",
    ),
    "a heading": ("a.md", "# Care\n\n## Vinegar {#v}\n\n> - Soak &amp; rinse\\!\n", "Vinegar Soak & rinse!"),
    "a table": ("a.md", "| Use | Dose |\n|:--|--:|\n| vinegar | 1 cup |\n|salt|none|\n", "vinegar 1 cup salt none"),
    "code stays": ("a.md", "Run\n\n```sh\nls\n\n# vinegar | *a* [b](c)\n```\n\n`a|b`", "# vinegar | *a* [b](c) a|b"),
    "names stay": (
        "a.md",
        "Put vinegar_dose * 2 in Vec<T>, *args and a[0][1].",
        "Put vinegar_dose * 2 in Vec<T>, *args and a[0][1].",
    ),
    "a picture": (
        "a.md",
        f"The vinegar <img src='data:image/png;base64,{'iVB0' * 9000}'> "
        f"![jar](data:image/png;base64,{'iVB0' * 99}) is here.",
        "The vinegar jar is here.",
    ),
    "data in plain text": ("a.txt", f"The vinegar {'iVB0' * 999}== is here.", "The vinegar … is here."),
}


@pytest.mark.parametrize(("name", "source", "snippet"), SOURCES.values(), ids=SOURCES)
def test_a_snippet_is_what_a_reader_sees(indexed, name, source, snippet):
    [hit] = indexed({name: source}).search("vinegar")
    assert (hit.snippet, [mark.lower() for mark in marked(hit)]) == (snippet, ["vinegar"])


@pytest.mark.parametrize(
    ("mime_type", "source"),
    [
        (
            "text/x-rst",
            ".. _care:\n\nCare\n====\n\n.. note:: Use **much** ``vinegar``,"
            " as :ref:`the leaflet <x>` and `we <http://a>`_ say::",
        ),
        (
            "text/asciidoc",
            "[[care]]\n== Care\n\n[.lead]\nUse *much* `vinegar`, as <<x,the leaflet>> and https://a[we] say:",
        ),
    ],
)
def test_the_markup_of_other_sources(mime_type, source):
    assert label(source, mime_type, 0, len(source)) == "Care Use much vinegar, as the leaflet and we say:"


def test_an_option_without_an_id_is_reached_by_its_words(indexed):
    options = f"<dl><dt>--dry<dd>Unlike --all, it only tells.{LONG}<dt>--all<dd>Soaks, then frees a walrus.</dl>"
    index = indexed({"page": html(f"<h2 id=options>Options</h2>{options}")})
    [hit] = index.search("walrus")
    assert hit.link.endswith("#options:~:text=%2D%2Dall,-Soaks%2C%20then%20frees")
    assert index.show(hit.link, section=True).text.split() == ["--all", "Soaks,", "then", "frees", "a", "walrus."]


def test_titles_that_differ_in_case_are_not_one_shared_title(cli):
    names = {"module.html": "orm.session", "class.html": "orm.Session"}
    pages = {file: f"<title>{name}</title><h1>{name}</h1><h2>Dispatch</h2><p>{file}" for file, name in names.items()}
    cli("crawl", cli.folder(pages))
    assert {hit["title"] for hit in cli("search", "dispatch", "-copies", "-json").json} == set(names.values())
