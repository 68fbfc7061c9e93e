"""What a hit is called, and where its copies lead."""

from tests.support.searching import html

CARE = "<p>Fill the kettle with vinegar and leave it for an hour.<p>Then rinse it twice with cold water."


def test_a_hit_names_its_section_without_markup(indexed):
    index = indexed({"a.md": "# Care\n\n## Lid\n\nOil it.\n\n## The `scale` [tool](x.md)\n\n### Use\n\nAdd vinegar.\n"})
    [hit], passage = index.search("vinegar"), index.passages("vinegar")[0]
    assert hit.heading == passage.heading == "Care > The scale tool > Use"


def test_a_heading_within_a_description_ends_with_it(indexed):
    body = "<h2>Tools</h2><dl><dt id=a>boil()<dd><h3>Notes</h3><p>Hot.</dl><p>Add vinegar."
    assert [hit.heading for hit in indexed({"a.html": html(body)}).search("vinegar")] == ["Tools"]


def test_where_titles_are_the_name_of_the_site_a_page_goes_by_its_heading(indexed):
    index = indexed(
        {
            "care.html": html(f"<h1>Descaling</h1>{CARE}<h2>Lid</h2>", "Kettle Docs"),
            "lid.html": html("<h1>Kettle Docs</h1><h2>The lid</h2><p>Oil the hinge.<h2>More</h2>", "Kettle Docs"),
            "own.html": html("<h1>Welcome</h1><p>A walrus.", "Animals"),
        }
    )
    titles = [next(index.search(word)).title for word in ("vinegar", "hinge", "walrus")]
    assert titles == ["Descaling", "The lid", "Animals"]
    assert index.passages("vinegar")[0].title == "Descaling"


def test_copies_lead_to_the_same_section_and_versions_have_names(indexed):
    def page(anchor, more=""):
        return html(f"<h1>Care</h1><p>Read this first.{more}<h2 id={anchor}>Descaling</h2>{CARE}", "Care")

    files = {"latest/care.html": page("scale"), "v4/care.html": page("old", " Twice."), "mirror/b.html": page("scale")}
    [hit] = indexed(files).search("vinegar")
    assert hit.link.endswith("/latest/care.html#scale") and list(hit.copy_links) == hit.copies
    assert sorted(link.partition("/docs/")[2] for link in hit.copy_links.values()) == [
        "mirror/b.html#scale",
        "v4/care.html#old",
    ]
    assert [(name, link.rpartition("/")[2]) for name, link in hit.versions.items()] == [("v4", "care.html#old")]


def test_in_an_all_in_one_page_the_link_finds_the_section_of_that_chapter(indexed):
    lid = "<h1>Lid</h1><h2 id=examples>Examples</h2><p>The hinge needs a drop of oil each spring." * 3
    care = "<h1>Care</h1><h2 id={}>Examples</h2>" + CARE
    files = {"care.html": html(care.format("examples"), "Care"), "all.html": html(lid + care.format("more"), "All")}
    [hit] = indexed(files).search("vinegar")
    assert [link.rpartition("/")[2] for link in hit.copy_links.values()] == ["all.html#more"]


def test_terms_with_one_description_are_one_section(indexed):
    index = indexed({"a.html": html("<h2>Options</h2><dl><dt>-s<dt>--soak<dd>Adds vinegar.</dl>")})
    assert next(index.search("vinegar")).heading == "Options > -s, --soak"
