"""What a crawl leaves out of folders and archives by default. Every secret here is made up."""

from unittest import mock

import pytest

from tests.support.containers import zipped
from wfind_index import Index
from wfind_index.urls.credentials import is_named_as_credential, is_private_key

SECRET = "zq7madeup4secret"
BODY = SECRET * 4
KEY = f"-----BEGIN PRIVATE KEY-----\n{BODY}\n-----END PRIVATE KEY-----\n"
CERTIFICATE = "-----BEGIN CERTIFICATE-----\nabc\n-----END CERTIFICATE-----\n"


def holds_secret(cli):
    return SECRET.encode() in cli.stored_bytes()


@pytest.mark.parametrize(
    "name",
    [".env", ".env.local", "prod.env", ".ENV", ".env~", ".aws/credentials", "a.zip%21/.netrc", "x/id_rsa.bak", "a.p12"],
)
def test_names_of_credentials(name):
    assert is_named_as_credential(f"file:///examples/{name}")


@pytest.mark.parametrize(
    "name", [".env.example", "sample.env", ".env.md", "env.py", "id_rsa.pub", "docs/credentials", ".env/", "talk.key"]
)
def test_names_of_other_files(name):
    assert not is_named_as_credential(f"file:///home/{name}")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("deploy", KEY, True),
        ("key.txt", KEY.replace("\n", "\r\n"), True),
        ("both.crt", CERTIFICATE + KEY, True),
        ("export", f"Bag Attributes\n    localKeyID: 01\n{KEY}", True),
        ("me.asc", KEY.replace("PRIVATE KEY", "PGP PRIVATE KEY BLOCK"), True),
        ("account.json", f'{{"private_key": "-----BEGIN PRIVATE KEY-----\\n{BODY}"}}', True),
        ("putty", "PuTTY-User-Key-File-3: ssh-ed25519\n", True),
        ("keys.txt", "# created: today\nAGE-SECRET-KEY-1" + "Q" * 58, True),
        ("comments.sh", "# " * 5000, False),
        ("site.pem", CERTIFICATE, False),
        ("tls.txt", f"A key looks like this:\n\n{KEY}", False),
        ("tls.md", f"{KEY}\nThat was a key.", False),
        ("values.yaml", "key: |\n  -----BEGIN PRIVATE KEY-----\n  ...\n", False),
    ],
)
def test_private_keys(name, text, expected):
    assert is_private_key(f"file:///{name}", text) == expected


def test_credentials_are_counted_explained_and_can_be_named(cli):
    folder = cli.folder({"a.txt": "kettle", ".env": f"A={SECRET}", "deploy": KEY.encode("utf-16")})
    (folder / "notes.md").symlink_to(folder / ".env")
    assert "3 URLs left out: a credential" in cli("crawl", folder).err
    assert cli.query() == ["a.txt"] and not holds_secret(cli)
    assert all("credential" in cli("why", folder / name, ok=(1,)).out for name in (".env", "deploy"))
    cli("crawl", folder / "deploy")
    cli("crawl", folder)
    cli("refresh")
    assert cli.query() == ["a.txt", "deploy"]


def test_a_binary_key_stays_out_and_a_manual_page_includes_no_credential(cli):
    key = bytes.fromhex("302e020100300506032b657004220420") + bytes(32)
    files = {"key.der": key, "other.der": key + b"\0", ".env": f"A={SECRET}", "a.1": ".TH A 1\n.SH NAME\n.so .env\n"}
    cli("crawl", cli.folder(files))
    assert cli.query() == ["a.1", "other.der"] and not holds_secret(cli)


def test_an_archive_keeps_neither_the_text_nor_the_bytes_of_a_credential(cli):
    inner = zipped({"key": KEY, "b.txt": "kettle"})
    folder = cli.folder({"a.zip": zipped({".env": f"A={SECRET}", "in.zip": inner, "node_modules/x/y.js": "kettle"})})
    summary = Index().crawl(folder)
    assert summary.kept_out == {"credential": 2, "installed": 1}
    assert cli.query() == ["a.zip", "b.txt", "in.zip"] and not holds_secret(cli)
    assert Index().get(folder / "a.zip").raw is Index().get(folder / "a.zip!/in.zip").raw is None
    assert "credential" in cli("why", folder / "a.zip!/.env", ok=(1,)).out
    assert "installed packages" in cli("why", folder / "a.zip!/node_modules/x/y.js", ok=(1,)).out
    assert Index().refresh().changed == 0
    cli("crawl", folder, "-nogitignore")
    cli("crawl", folder / "a.zip!/.env", "-nogitignore")
    assert cli.query() == [".env", "a.zip", "b.txt", "in.zip", "y.js"]


def test_wfind_searches_credentials_without_keeping_them(cli):
    folder = cli.folder({".env": f"A={SECRET}", "key": KEY, "a.txt": "kettle"})
    assert len(cli.wfind(folder, "/madeup/", "-lines").lines) == 2
    assert cli.query("-index", "cache") == ["a.txt"] and not holds_secret(cli)


@pytest.mark.parametrize("command", ["refresh", "wfind"])
def test_credentials_from_before_the_rule_are_erased_with_their_history(cli, command):
    with mock.patch("wfind_index.crawl.scope.private._may_be_credential", return_value=False):
        cli("crawl", cli.folder({".env": f"A={SECRET}", "was": KEY}))
        with mock.patch("wfind_index.store.records.credentials.note_examined"):
            cli("crawl", folder := cli.folder({".env": "A=changed", "was": "kettle", "a.zip": zipped({"key": KEY})}))
    if command == "refresh":
        assert "3 credentials erased" in cli("refresh").err
    else:
        cli.index.rename(cli.index.with_name("cache"))
        cli.wfind(folder / "was")
    assert cli.query("-index", "cache" if command == "wfind" else "default") == ["a.zip", "was"]
    assert not holds_secret(cli)


def test_installed_packages_and_caches(cli):
    names = ["a.md", "env/pyvenv.cfg", "env/b.md", "node_modules/p/c.md", "node_modules/p/node_modules/d.md"]
    folder = cli.folder(dict.fromkeys([*names, "target/CACHEDIR.TAG", "target/e.md", "vendor/f.md"], "kettle"))
    assert "3 URLs left out: a folder of installed packages" in cli("crawl", folder).err
    assert cli.query("-name", "/md$/") == ["a.md", "f.md"]
    cli("crawl", folder / "node_modules/p")
    cli("refresh")
    assert cli.query("-name", "/md$/") == ["a.md", "c.md", "d.md", "f.md"]
    cli("crawl", folder, "-nogitignore")
    assert len(cli.query("-name", "/md$/")) == 6


def test_a_link_to_a_file_is_followed_only_into_the_starts(cli):
    outside, other = cli.folder({"diary.txt": "private"}, "outside"), cli.folder({"b.txt": "kettle"}, "other")
    folder = cli.folder({"sub/diary.txt": "old"})
    (folder / "in.txt").symlink_to(other / "b.txt")
    (folder / "out.txt").symlink_to(outside / "diary.txt")
    (alias := cli.root / "alias").symlink_to(folder)
    assert "1 URL left out: behind a symbolic link (-symlinks)" in cli("crawl", alias, other).err
    assert cli.query("kettle") == ["b.txt", "in.txt"]
    (folder / "sub").rename(cli.root / "moved")
    (folder / "sub").symlink_to(outside)
    cli("refresh")
    assert cli.query("private") == cli.query("old") == []
    cli("crawl", alias, other, "-filelinks")
    assert cli.query("private") == ["out.txt"]


def test_what_is_now_excluded_leaves_the_results(cli, site):
    folder = cli.folder({"a.txt": "word", "pay/b.txt": "word", "c.zip": zipped({"pay.txt": "word", "d.txt": "word"})})
    site.pages = {"/": '<a href="pay">x</a>', "/pay": '<a href="pay2">word</a>', "/pay2": "<p>word"}
    cli("crawl", folder, site.url)
    cli("crawl", folder, site.url, "-exclude", r"/pay(/$|\d?$|\.txt)")
    assert cli.query("word") == ["a.txt", "d.txt"]
    assert "-exclude" in cli("why", folder / "c.zip!/pay.txt", ok=(1,)).out
    cli("crawl", folder, site.url)
    assert len(cli.query("word")) == 6
