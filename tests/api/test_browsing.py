import sqlite3
from contextlib import closing

import pytest

from tests.support.containers import zipped
from tests.support.server import redirect
from wfind_index import Index, UsageError
from wfind_index.api.browsing import contents as limits

PROSE = "<p>Some words of the page itself, which are neither a menu nor a list of other pages.</p>"


def items(*names):
    return "<ul>" + "".join(f"<li><a href='{name.lower()}.html'>{name}</a>" for name in names) + "</ul>"


def html(title, *, menu="", body="", footer="", **relations):
    head = "".join(f"<link rel={rel} href='{name}.html'>" for rel, name in relations.items())
    return f"<title>{title}</title>{head}<nav>{menu}</nav><main><h1>{title}</h1>{PROSE}{body}</main><footer>{footer}"


def told(contents):
    """The entries indented, the current one starred, and the pages before and after it."""
    entries = [" " * entry.depth + entry.label + "*" * entry.current for entry in contents.entries]
    return entries, *(entry and entry.label for entry in (contents.previous, contents.next))


@pytest.fixture
def crawled(cli):
    def crawled(files):
        folder = cli.folder(files)
        cli("crawl", folder)
        return lambda name: told(Index(cli.index).view(folder / name).contents)

    return crawled


def test_a_sidebar_is_told_from_the_other_menus(crawled):
    sidebar = f"<h2>Guides</h2>{items('One', 'Two')}<p>Theme<h2>Reference</h2>{items('Three', 'Next')}"
    sidebar = sidebar.replace(">Next<", ">Next steps<")
    own = "<ul><li><a href='#'>Jump to</a><li><a href='#top'>Top</a><li><a href='https://example.org/'>Forge</a></ul>"
    menu = sidebar + own + items("One", "Two", "Three", "Print")
    pages = {f"{name}.html": html(name, menu=menu) for name in ("one", "two", "three", "next")}
    pages["two.html"] = html("Two", menu=menu.replace("two.html", "#"))
    pages["one.html"] = html("One", menu=menu, footer="<a href=three.html><b>Next page</b>Three</a>")
    view = crawled(pages)
    assert view("two.html") == (["Guides", " One", " Two*", "Reference", " Three", " Next steps"], "One", "Three")
    assert view("one.html")[1:] == (None, "Three")
    assert view("next.html")[1:] == ("Three", None)


@pytest.mark.parametrize("trail", [False, True])
def test_contents_pages_are_joined_where_no_menu_is_one(crawled, trail):
    def page(title, above, body="", **relations):
        if trail:
            return html(title, menu=items(*above, title), body=body, **relations)
        return html(title, body=body, up=above[-1].lower(), **relations)

    view = crawled({
        "index.html": html("Manual", body=items("Basics", "Expert"), next="basics"),
        "basics.html": page("Basics", ["Index"], items("Join", "Sort"), prev="index", next="join"),
        "join.html": page("Join", ["Index", "Basics"], items("Expert", "Sort"), prev="basics", next="gone"),
        "sort.html": page("Sort", ["Index", "Basics"], prev="join", next="expert"),
        "expert.html": page("Expert", ["Index"], prev="sort", next="gone"),
    })  # fmt: skip
    assert view("sort.html") == (["Manual", "Basics", " Join", " Sort*", "Expert"], "Join", "Expert")
    assert view("index.html") == (["Manual*", "Basics", "Expert"], None, "Basics")
    assert view("join.html")[1:] == ("Basics", "Sort")
    assert view("expert.html")[1:] == ("Sort", "gone.html")


def test_a_long_table_is_open_only_around_the_page(crawled, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNFOLDED", 3)
    summary = "# Summary\n\n- [A](a.md)\n  - [A1](/in/a1.md)\n- [B](b.md)\n  - [B1](b1.md)\n"
    view = crawled({"SUMMARY.md": summary, **dict.fromkeys(["a.md", "in/a1.md", "b.md", "b1.md"], "words")})
    assert view("b.md") == (["A", "B*", " B1"], "A1", "B1")
    assert view("in/a1.md") == (["A", " A1*", "B"], "A", "B")


def test_a_folder_is_read_whole_in_the_order_of_its_index_pages(cli):
    names = [
        "README.md",
        "guide/index.md",
        "guide/z.md",
        "guide/a.md",
        "2.md",
        "10.md",
        "more/deep/x.md",
        "more/y/1.md",
    ]
    files = {name: f"# On {name}" for name in names} | {"code.py": "print(1)", "blank.md": ""}
    files["README.md"] += "\n\nSee [ten](10.md).\n\n- [The guide](guide/): for all"
    files["2.md"] += "\n\nMade with [next](https://example.org/)."
    files["guide/index.md"] += "\n\n1. [Last letter](z.md)"
    folder = cli.folder(files)
    cli("crawl", folder, "-name", "notes")
    index = Index(cli.index)
    read = [index.view(index.first_page("notes"))]
    while following := read[-1].contents.next:
        read.append(index.view(following.target.url))
        assert read[-1].contents.previous.target.url == read[-2].hit.url
    assert [view.hit.url for view in read] == [(folder / name).as_uri() for name in names]
    entries = ["On README.md", "The guide", " Last letter*", " On guide/a.md", "On 2.md", "On 10.md", "more"]
    assert told(read[2].contents)[0] == entries
    assert told(index.view(folder / "blank.md").contents)[1:] == (None, None)


def test_a_damaged_index_page_leaves_the_others_readable(cli, crawled):
    view = crawled({"README.md": "# Damaged\n\n- [B](b.md)", "b.md": "# B"})
    with closing(sqlite3.connect(cli.index / "wfind-index.db")) as db, db:
        db.execute("UPDATE originals SET data = x'00' WHERE size > 10")
    assert view("b.md") == ([], None, None)


def test_a_first_page_is_where_the_crawl_began(cli, site):
    site.pages = {"/docs/": redirect("/docs/m.html"), "/docs/m.html": html("M", body=items("A")), "/docs/a.html": "a"}
    cli("crawl", site.url + "/docs/", "-name", "manual")
    assert Index(cli.index).first_page("manual") == site.url + "/docs/m.html"
    with pytest.raises(UsageError, match="no source is named"):
        Index(cli.index).first_page("other")


def test_an_earlier_version_has_the_members_and_images_of_its_time(cli):
    folder = cli.folder({"a.zip": zipped({"x.txt": "first", "y.txt": "gone"}), "p.html": "<p>One <img src=new.svg>"})
    cli("crawl", folder)
    drawing = "<svg xmlns='http://www.w3.org/2000/svg'/>"
    cli.folder({"a.zip": zipped({"x.txt": "second"}), "p.html": "<p>Two <img src=new.svg>", "new.svg": drawing})
    cli("crawl", folder)
    index = Index(cli.index)

    def earlier(name):
        return index.view(folder / name, version=index.versions(folder / name)[1].id)

    texts = [index.view(member.url, version=member.version).content.text for member in earlier("a.zip").members]
    assert texts == ["first", "gone"]
    assert [member.version for member in index.view(folder / "a.zip").members] == [None]
    assert earlier("p.html").targets["new.svg"].type is None
