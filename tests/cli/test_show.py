import os
import pty

import pytest

from tests.store.formats.make import SITE, unpack
from wfind_index import Index

MENU = "<nav><a href=b.html>Spares</a></nav>"
PAGE = f"""<title>Kettle</title>{MENU}<main><p>Read this first.<h2 id=fill>Filling</h2><ol><li>Pour</ol>
<h3>Hard water</h3><p>See <a href=b.html#how>how</a>.<h2 id=é>Parts</h2><dl><dt id=k.boil>boil()<dd>Heats.</dl></main>
<footer>Legal</footer>"""


@pytest.fixture
def docs(cli):
    folder = cli.folder({"a.html": PAGE, "g.md": "# Guide\n\n## The `limit`\n\nOne MiB.\n\n## Logging\n\nOff.\n"})
    cli("crawl", folder)
    return folder


def test_markdown_is_the_main_content_under_its_title(cli, docs):
    assert cli("show", docs / "a.html", "-markdown").out.split("\n\n") == [
        *("# Kettle", "Read this first.", "## Filling", "1. Pour", "### Hard water"),
        *(f"See [how]({docs.as_uri()}/b.html#how).", "## Parts", "**boil()**", "Heats.\n"),
    ]


@pytest.mark.parametrize(
    "place, text",
    [
        (["a.html#fill"], "Filling\n\nPour\n\nHard water\n\nSee how.\n"),
        (["a.html#%C3%A9"], "Parts\n\nboil()\n\nHeats.\n"),
        (["a.html#Hard water"], "Hard water\n\nSee how.\n"),
        (["a.html", "-line", "13"], "Hard water\n\nSee how.\n"),
        (["a.html", "-line", "5"], "Kettle\n\nRead this first.\n"),
        (["a.html#k.boil", "-markdown"], "**boil()**\n\nHeats.\n"),
        (["g.md#the-limit"], "## The `limit`\n\nOne MiB.\n"),
        (["g.md", "-line", "7", "-markdown"], "## Logging\n\nOff.\n"),
    ],
)
def test_a_section(cli, docs, place, text):
    assert cli("show", f"{docs}/{place[0]}", *place[1:], "-section").out == text


def test_a_missing_section_is_an_error_with_a_hint(cli, docs):
    assert "did you mean #k.boil?" in cli("show", f"{docs}/a.html#boil", "-section", ok=(2,)).err
    assert "-section needs a place" in cli("show", docs / "a.html", "-section", ok=(2,)).err


@pytest.mark.parametrize(
    "name, headings",
    [("a.html", ["Filling", "Hard water", "Parts", "boil()"]), ("g.md", ["Guide", "The limit", "Logging"])],
)
def test_each_link_of_the_outline_shows_its_section(cli, docs, name, headings):
    rows = [line.split("\t") for line in cli("show", docs / name, "-outline").lines]
    assert [heading for _, heading in rows] == headings
    for link, heading in rows:
        for section in ([], ["-section"]):
            assert cli("show", link, *section).lines[0].replace("`", "").lstrip("# ") == heading


def test_the_api(docs):
    with Index() as index:
        shown = index.show(f"{docs}/a.html#fill", section=True, outline=True)
    assert [(found.anchor, found.depth) for found in shown.sections] == [("fill", 0), ("hard-water", 1)]


def test_an_index_of_format_1_has_markdown_without_being_read_again(cli):
    unpack(1, cli.index)
    assert cli("search", "locks").err.count("reindex") == 1
    done = cli("show", f"{SITE}/guide.html", "-markdown")
    assert done.out.startswith("# ") and not done.err
    assert "reindex" in cli("show", f"{SITE}/manual.pdf", "-outline").err
    cli("reindex")
    assert "reindex" not in cli("show", f"{SITE}/manual.pdf", "-outline").err


def test_on_a_terminal_the_text_is_laid_out_and_paged(cli, docs, tmp_path):
    ours, terminal = pty.openpty()
    environment = os.environ | {"PAGER": f"cat > {tmp_path}/paged", "LINES": "5", "COLUMNS": "60", "TERM": "xterm"}
    process = cli.start("show", docs / "a.html", "-color", "always", stdout=terminal, env=environment)
    notes = process.communicate()[1]
    os.close(ours), os.close(terminal)
    paged = (tmp_path / "paged").read_text()
    assert "\x1b[1;4mFilling\x1b[0m\n\n1. Pour" in paged
    assert "Spares" not in paged and "menus are left out" in notes


def test_changes_to_menus_alone_are_not_changes_to_the_main_content(cli):
    cli("crawl", cli.folder({"a.html": f"{MENU}<p>Boil.", "b.html": f"{MENU}<p>Vinegar.", "c.bin": b"\0\1"}))
    menu = MENU.replace("Spares", "Spare parts")
    cli.folder({"a.html": f"{menu}<p>Boil.", "b.html": f"{menu}<p>Lemon.", "c.bin": b"\0\1\2"})
    cli("refresh")
    changes = cli("changes", "-main", "-diff", "-json").json
    assert [change["url"].rpartition("/")[2] for change in changes] == ["b.html", "c.bin"]
    assert changes[0]["diff"].splitlines()[1:] == ["-Vinegar.", "+Lemon."]


def test_a_definition_in_markup_has_its_last_line(cli):
    definition = ".. function:: boil()\n\n   Heats it.\n"
    folder = cli.folder({"a.rst": f"{definition}\nThe end.\n"})
    cli("crawl", folder)
    assert cli("show", f"{folder}/a.rst#boil", "-section").out == definition
