"""Starts of every kind, logins, proxies, configuration and bad input."""

import base64
import os
import threading

import pytest
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from tests.support.server import Reply, page
from wfind_index.query import matching


def test_paths(cli):
    cli.folder({"a": "pear", "b[1-2]": "pear", "-z": "pear", "d1": "pear", "d2": "pear"}, "cwd")
    for start in ("a", "./a", "../cwd/a", f"{cli.cwd}/a", f"/{cli.cwd}/a", f"file://{cli.cwd}/a"):
        assert cli.wfind(start, "pear").lines == [f"{cli.cwd}/a"]
    assert cli.wfind("b[1-2]", "d[1-2]", "-z", "a", "./a", "--", "pear").names == ["-z", "a", "b[1-2]", "d1", "d2"]
    assert "No such file" in cli.wfind("./missing", ok=(1,)).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input(cli, chain, encoding):
    path = cli.folder({"é b.txt": "fruit"}) / "é b.txt"
    listed = f"{chain.url}/1.html\r\n\r\n  {path}\r\n".encode(encoding)
    assert cli.wfind(chain.start, "-", "-depth", "0", "fruit", stdin=listed).names == ["0.html", "1.html", "é b.txt"]


def test_empty_standard_input(cli):
    assert cli.wfind("-", "pear") == (1, "", "")


@pytest.fixture
def ftp(cli):
    users, commands = DummyAuthorizer(), []
    users.add_user("ann", "s3cr@t", str(cli.folder({"a.txt": "pear", "b.html": page("", "a.txt"), "sub/c": "pear"})))

    class Handler(FTPHandler):
        authorizer, auth_failed_timeout = users, 0

        def pre_process_command(self, line, command, argument):
            commands.append(command)
            super().pre_process_command(line, command, argument)

    server, stop = FTPServer(("127.0.0.1", 0), Handler, IOLoop()), threading.Event()

    def serve():
        while not stop.is_set():
            server.ioloop.loop(0.01, blocking=False)
        server.close_all()

    thread = threading.Thread(target=serve)
    thread.start()
    yield f"127.0.0.1:{server.address[1]}", commands
    stop.set()
    thread.join()


def test_ftp_folders_with_a_login(cli, ftp):
    address, commands = ftp
    start = f"ftp://ann:s3cr%40t@{address}"
    assert cli.wfind(start, "-depth", "0", "-size", "4").lines == [f"ftp://ann@{address}/a.txt"]
    assert cli.wfind(f"{start}/sub", "-depth", "0").names == ["c"]
    assert "RETR" not in commands
    assert cli.wfind(start, "pear").names == ["a.txt", "c"]
    commands.clear()
    assert cli.wfind(start, "pear").names == ["a.txt", "c"]
    assert commands == []


def test_passwords_are_never_printed_or_stored(cli, ftp, site):
    site.pages["/"] = lambda seen: page("pear", "gone") if seen.headers["Authorization"] else Reply(401)
    web = site.url.replace("//", "//ann:s3cr%40t@")
    runs = [
        cli.wfind(f"ftp://ann:s3cr-wrong@{ftp[0]}/", "pear", ok=(1,)),
        cli.wfind(f"ftp://ann:s3cr@t@{ftp[0]}/", web, "pear", "-verbose", "-print", "all", "-download", ok=(0,)),
        cli.wfind("-", "-json", stdin=web, ok=(0,)),
        cli.wfind(site.url, "-transform", f"$_ = '{web}'", ok=(0,)),
        cli.wfind(web, "-echo", "-verbose", ok=(0,)),
        cli.wfind(web, "-nonsense", ok=(2,)),
        cli.wfind(f"{web}/[1-999999]", ok=(2,)),
        cli.wfind(f"{web}:port/", ok=(2,)),
    ]
    assert "login as ann was refused" in runs[0].err
    assert not any("s3cr" in done.out + done.err for done in runs)
    assert b"s3cr" not in cli.stored_bytes()


def test_proxies_from_the_environment(cli, web, other_site, monkeypatch):
    web.pages = {"http://one.example/": "pear", "ftp://one.example/": page("pear", "a"), "ftp://one.example/a": "pear"}
    other_site.pages["/direct"] = "pear"
    monkeypatch.setenv("ftp_proxy", web.url.replace("//", "//ann:s3cret@"))
    monkeypatch.setenv("no_proxy", "127.0.0.2")
    done = cli.wfind("http://one.example/", "ftp://one.example/", f"{other_site.url}/direct", "pear")
    assert sorted(done.lines) == ["ftp://one.example/a", f"{other_site.url}/direct", "http://one.example/"]
    assert sorted(web.gets()) == sorted(web.pages)
    logins = {seen.headers["Proxy-Authorization"] for seen in web.log if seen.path.startswith("ftp")}
    assert logins == {"Basic " + base64.b64encode(b"ann:s3cret").decode()}


def test_wfindrc_sets_defaults_that_the_command_line_overrides(cli, chain):
    cli.folder(
        {"wfindrc": "\ufeffdepth 1 # shallow\r\n\r\nnostart YES\r\nindex mine\r\nengine whoosh\r\n"}, "home/.wfind"
    )
    assert cli.wfind(chain.start, "fruit").names == ["1.html"]
    assert cli.wfind(chain.start, "fruit", "-depth", "0", "-nonostart").names == ["0.html"]
    assert os.listdir(cli.home / ".wfind/indexes") == ["mine"]
    assert cli.query("page1") == ["1.html"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["{url}/[1-999][1-999]", "x"], "limit of 100,000"),
        (["{url}", "-urlgroup", "a"], "loop"),
        (["{url}", "-urlgroup", "absent"], "absent"),
        (["{url}", "-transform", "system('touch made')"], "system"),
        (["{url}", "--", "a", "-depth", "deep"], "argument 2"),
        (["{url}", "--", "a", "--"], "only once"),
        (["{url}", "-do"], "-download"),
        (["{url}", "-while", "a", "-while", "b"], "once"),
        (["{url}", "$123"], "123"),
        (["x{url}"], "not a well-formed"),
    ],
)
def test_bad_input_is_refused_before_any_request(cli, site, arguments, cause):
    cli.folder({"a": "include b", "b": "include a"}, "home/.wfind/urlgroups")
    assert cause in cli.wfind(*(argument.replace("{url}", site.url) for argument in arguments), ok=(2,)).err
    assert site.log == []


def test_a_runaway_regex_names_the_document(cli, monkeypatch):
    monkeypatch.setattr(matching, "REGEX_SECONDS", 0.05)
    docs = cli.folder({"long.txt": "a" * 60 + "!"})
    message = cli.wfind(docs, "/^(a|aa)+$/", ok=(2,)).err
    assert "long.txt" in message and "(a|aa)+" in message
