"""Downloads never overwrite a file and never leave the current folder."""

import os

import pytest


def saved(cli):
    return sorted(str(path.relative_to(cli.root)) for path in cli.root.rglob("*") if is_download(cli, path))


def is_download(cli, path):
    return path.is_file() and cli.home not in path.parents and path.read_bytes() == b"fetched"


def test_a_number_goes_before_the_extension(cli, site):
    site.fallback = "fetched"
    cli.folder({"a.txt": "mine", "b.tar.gz": "mine"}, "cwd")
    os.symlink(cli.root / "outside", cli.cwd / "a-1.txt")
    cli.wfind(f"{site.url}/{{a.txt,x/a.txt,b.tar.gz,}}", "-download")
    assert saved(cli) == ["cwd/a-2.txt", "cwd/a-3.txt", "cwd/b-1.tar.gz", "cwd/index.html"]
    assert (cli.cwd / "a.txt").read_text() == "mine"


def test_names_from_a_server_stay_plain_names(cli, site):
    site.fallback = "fetched"
    names = ["..%2F..%2Fup", ".bashrc", "-rf", "a%0Ab%00", "%FF", "x" * 300 + ".txt"]
    cli.wfind(*(f"{site.url}/{name}" for name in names), "-download")
    assert len(saved(cli)) == len(names)
    assert all(name.isprintable() and name[0] not in ".-" and (cli.cwd / name).is_file() for name in os.listdir())


@pytest.mark.parametrize("name", ["../up", "{root}/up", "link/up", "file/below", "."])
def test_an_unusable_downxform_falls_back_to_the_usual_name(cli, site, name):
    site.fallback = "fetched"
    cli.folder({"file": "mine"}, "cwd")
    os.symlink(cli.root / "home", cli.cwd / "link")
    done = cli.wfind(f"{site.url}/a.txt", "-downxform", f"$_ = '{name.format(root=cli.root)}'", ok=(0,))
    assert saved(cli) == ["cwd/a.txt"]
    assert "-downxform gave" in done.err


def test_a_downxform_that_fails_falls_back_too(cli, site):
    site.fallback = "fetched"
    done = cli.wfind(f"{site.url}/a.txt", "-downxform", "$_ .= $_;" * 20, ok=(0,))
    assert saved(cli) == ["cwd/a.txt"]
    assert "-downxform failed" in done.err


def test_what_was_not_saved_is_said(cli, site):
    site.pages = {"/a": "fetched", "/bad.gz": b"\x1f\x8b\x08\0 damaged beyond repair"}
    assert "not saved: it could not be fetched" in cli.wfind(f"{site.url}/gone", "-download").err
    assert "not saved: add a pipe section" in cli.wfind(f"{site.url}/a", "-download", "-transform", "s/a$/b/").err
    assert "bad.gz was not saved" in cli.wfind(f"{site.url}/bad.gz", "-decompress").err
    assert os.listdir() == []
