"""`check` on local files."""

from tests.support.server import page


def broken(cli, folder, *argv):
    found = cli("check", *(argv or [folder]), "-json", ok=(0, 1)).json
    return sorted(one["url"].removeprefix(folder.as_uri() + "/") for one in found)


def test_every_page_is_read_whether_linked_or_not(cli):
    folder = cli.folder({
        "index.html": page("<img src=a.png><link rel=stylesheet href=s.css>",
                           "a%20b.html?v=1#x", "a b.html#y", "no.html", "no.html#x"),
        "a b.html": page("<p id=x>"), "orphan/O.HTM": page("", "lost.html"), "a.png": b"\x89PNG",
        "s.css": "p { background: url(bg.png) }", "notes.md": "# Notes\n\n[a](unread.html)",
    })  # fmt: skip
    assert broken(cli, folder) == ["a%20b.html#y", "bg.png", "no.html", "orphan/lost.html"]


def test_a_link_to_a_folder_means_its_index(cli):
    links = ["sub", "sub/", "sub/#x", "sub#y", "./", "bare/"]
    folder = cli.folder({"index.html": page("", *links), "sub/index.html": page("<p id=x>", ".."), "bare/a.txt": ""})
    assert broken(cli, folder) == ["bare/index.html", "sub/index.html#y"]


def test_links_from_the_root(cli):
    links = ["/", "/sub/a.html", "/../../index.html", "/no.html"]
    folder = cli.folder({
        "index.html": page(), "sub/a.html": page("", *links),
        "sub/b.html": '<html><base href="/"><a href="index.html">x</a>',
    })  # fmt: skip
    assert broken(cli, folder) == broken(cli, folder, folder / "sub", "-root", folder) == ["no.html"]
    assert "sub/sub/a.html" in broken(cli, folder, folder / "sub")
    assert "is not a folder" in cli("check", folder, "-root", folder / "index.html", ok=(2,)).err


def test_links_to_the_web(cli, site):
    folder = cli.folder({"a.html": page("", f"{site.url}/dead"), "b.html": page("", f"//127.0.0.1:{site.port}/x")})
    skipped = cli("check", folder, "-nooffsite", "-json", "-list", "skipped").json
    assert [one["url"] for one in skipped] == [f"{site.url}/dead", f"https://127.0.0.1:{site.port}/x"]
    assert site.log == []
    assert broken(cli, folder, folder / "a.html") == [f"{site.url}/dead"]


def test_a_file_as_the_start_leads_through_its_folder(cli):
    folder = cli.folder({
        "d/a.html": page("", "b.html", "../up.html#x", "../secret.txt#x"), "d/b.html": page("", "no1"),
        "d/orphan.html": page("", "no2"), "up.html": page("<p id=x>", "no3"), "secret.txt": "mango",
    })  # fmt: skip
    assert broken(cli, folder, folder / "d/a.html") == ["d/no1"]
    assert cli.query("mango") == []


def test_a_loop_of_symbolic_links_ends(cli):
    folder = cli.folder({"a.html": page("", "x/a.html", "y/a.html")})
    for name in "xy":
        (folder / name).symlink_to(".")
    assert "2 links on 1 page" in cli("check", folder).err


def test_changes_on_disk_are_seen(cli):
    folder = cli.folder({"a.html": page("", "b.html", "c.html"), "b.html": page("", "no")})
    assert broken(cli, folder) == ["c.html", "no"]
    (folder / "b.html").rename(folder / "c.html")
    (folder / "c.html").write_text(page())
    assert broken(cli, folder) == ["b.html"]


def test_a_page_as_people_save_it(cli):
    text = page('<p id="é" style="background: url(é.png)">', "#é", "#è").replace("><", ">\r\n<")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        folder = cli.folder({"a.html": text.encode(encoding)}, encoding)
        assert broken(cli, folder) == ["%C3%A9.png", "a.html#è"]


def test_nothing_to_check(cli):
    assert "no such file or folder" in cli("check", "nowhere", ok=(2,)).err
    assert not cli.index.exists()
    assert "no page was found" in cli("check", cli.folder({"a.txt": "x"})).err
