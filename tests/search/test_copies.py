import pytest

from tests.support.searching import FILLER, html, names

CARE = "<h1>Descaling</h1><p>Fill the kettle with vinegar and leave it for an hour.<p>Then rinse it twice with water."
LID = "<h1>The lid</h1><p>The hinge needs a drop of oil each spring, and a wipe.<p>Never force it open when it is hot."
TEXTS = ["vinegar", "how long do I leave the vinegar in"]


def canonical(href, body, title):
    return html(body, title).replace("<title>", f"<link rel=canonical href='{href}'><title>")


def versions(*folders):
    return {
        f"{one}/care.html": html(f"{CARE} Edition {n}.", f"Descaling - Kettle {one}") for n, one in enumerate(folders)
    }


FOLDED = {
    "the same bytes": ({"a.html": html(CARE), "old/b.html": html(CARE)}, "a.html"),
    "other markup": ({"a.html": html(CARE), "mirror/b.html": html(CARE + "<!-- mirrored -->")}, "a.html"),
    "the newest version": (versions("1.9", "1.10", "2.0rc1", "dev"), "1.10/care.html"),
    "the latest version": (versions("v4", "latest", "v5"), "latest/care.html"),
    "numbers that the titles name as versions": (versions("15", "16"), "16/care.html"),
    "the canonical version": (
        versions("latest") | {"1.0/care.html": canonical("care.html", CARE, "Descaling - Kettle 1.0")},
        "1.0/care.html",
    ),
    "a canonical link": (
        {"guide/care.html": html(CARE, "Care"), "amp/7.html": canonical("../guide/care.html", CARE, "Fast: Care")},
        "guide/care.html",
    ),
    "a Markdown twin": (
        {
            "care.html": html(CARE, "Descaling | Kettle"),
            "care.md": "# Descaling\n\nFill the kettle with vinegar and leave it for an hour.\n\n"
            "Then rinse it twice with water.\n",
        },
        "care.html",
    ),
    "a source": (
        {
            "care.html": html(CARE, "Descaling"),
            "_sources/care.rst.txt": "Descaling\n=========\n\nFill the kettle with vinegar and leave\n"
            "it for an hour.\n\nThen rinse it twice with ``water``.\n",
        },
        "care.html",
    ),
    "an all-in-one page": (
        {"care.html": html(CARE, "Descaling"), "lid.html": html(LID, "Lid"), "print.html": html(CARE + LID, "Kettle")},
        "care.html",
    ),
}


@pytest.mark.parametrize(("files", "shown"), FOLDED.values(), ids=FOLDED)
def test_copies_make_one_hit(indexed, files, shown):
    index = indexed(files)
    matching = sum("vinegar" in content for content in files.values())
    for text in TEXTS:
        [hit] = results = index.search(text)
        assert (hit.url.partition("/docs/")[2], len(hit.copies), results.total) == (shown, matching - 1, 1)
        assert len(list(index.search(text, copies=True))) == matching


APART = {
    "one template": {f"{name}.html": html(f"{CARE}<p>For {name}.", name) for name in ("Steel", "Glass")},
    "one template and title": {f"{name}.html": html(f"{CARE}<p>For {name}.") for name in ("Steel", "Glass")},
    "numbered items": {f"items/{n}/index.html": html(f"{CARE}<p>Item {n}.", f"Item {n}") for n in (1, 2)},
    "invoices": {f"customers/{n}/bill.html": html(f"{CARE}<p>Due: {n}0 euros.", "Invoice") for n in (1, 2)},
    "invoices by month": {f"2024.0{n}/bill.html": html(f"{CARE}<p>Due: {n}0 euros.", "Invoice") for n in (1, 2)},
    "a short invoice and a long one": {f"{n}.html": html(CARE + f"<p>{FILLER}" * n, f"Invoice {n}") for n in (0, 3)},
    "pages about versions": {f"news/3.{n}.html": html(f"{CARE}<p>New: {n}.", f"New in 3.{n}") for n in (10, 11)},
    "the home page as everyone's canonical": {
        f"{name}.html": canonical("/", f"{CARE}<p>For {name}.", "Kettle") for name in ("Steel", "Glass")
    },
    "a longer page with the same boilerplate": {
        "short.html": html(f"{CARE}<p>A steel one takes the longest to dry."),
        "long.html": html(f"{CARE}<p>{FILLER}"),
    },
    "versions that have nothing in common": {
        "v1/care.html": html(CARE, "Care"),
        "v2/care.html": html("<p>Vinegar voids your warranty; ask our service desk about citric tablets.", "Care"),
    },
}


@pytest.mark.parametrize("files", APART.values(), ids=APART)
def test_different_pages_stay_apart(indexed, files):
    index = indexed(files)
    assert [len(list(index.search(text))) for text in TEXTS] == [2, 2]


def test_a_prefix_applies_before_copies_fold(indexed):
    index = indexed(versions("1.0", "latest"))
    old = next(hit.copies[0] for hit in index.search("vinegar"))
    assert [(hit.url, hit.copies) for hit in index.search("vinegar", in_=old)] == [(old, [])]


def test_an_older_version_is_shown_when_only_it_answers(indexed):
    index = indexed(versions("latest") | {"1.0/care.html": html(f"{CARE} Soak the whistle.", "Descaling - Kettle 1.0")})
    [hit] = index.search("how do I soak the whistle of a kettle")
    assert (hit.url.rsplit("/", 2)[1], names([hit]), len(hit.copies)) == ("1.0", ["care.html"], 1)


def test_of_a_man_page_and_its_aliases_the_one_in_its_title_is_the_hit(indexed):
    manual = ".TH termios 3\n.SH NAME\ntermios, tcdrain \\- terminal attributes\n.SH DESCRIPTION\nTurns echo off.\n"
    [hit] = indexed({"termios.3": manual, "tcflow.3": manual}).search("echo")
    assert hit.url.endswith("/termios.3")


def test_copies_fold_on_every_page_of_results_and_the_pages_fit_together(indexed):
    files = {}
    for n in range(30):
        lines = [" ".join(f"{word}{n}x{line}" for word in "abcdef") for line in range(3)] + ["vinegar " * (n + 1)]
        files[f"page{n}.html"] = html("".join(f"<p>{line}" for line in lines) + f"<p>{FILLER}" * (n % 2), f"T{n}")
        files[f"_sources/page{n}.rst.txt"] = "\n\n".join(lines)
    index = indexed(files)
    paged = [hit for offset in range(0, 60, 7) for hit in index.search("vinegar", max=7, offset=offset)]
    assert sorted(names(paged)) == sorted(f"page{n}.html" for n in range(30))
    assert all(len(hit.copies) == 1 for hit in paged)


def test_a_page_that_changes_leaves_its_copies(cli):
    docs = cli.folder({"a.html": html(CARE), "b.html": html(CARE)})
    cli("crawl", docs)
    assert len(cli("search", "vinegar", "-json").json) == 1
    (docs / "b.html").write_text(html(f"{CARE}<p>For glass."))
    cli("refresh")
    assert len(cli("search", "vinegar", "-json").json) == 2


def test_versions_in_two_indexes_are_copies(cli):
    docs = cli.folder(versions("v4", "v5"))
    for name in "v4", "v5":
        cli("crawl", docs / name, "-index", name)
    assert [hit["index"] for hit in cli("search", "vinegar", "-index", "*", "-json").json] == ["v5"]
