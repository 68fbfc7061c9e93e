import os
import threading

import pytest
import trustme
from pyftpdlib import handlers
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from wfind_index.fetch.ftp_listing import Listed, parse_list
from wfind_index.fetch.model import FolderEntry


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "root"
    (root / "sub").mkdir(parents=True)
    (root / "a b.txt").write_text("pear")
    (root / "sub/grün").write_bytes(b"plum " * 200_000)
    os.utime(root / "a b.txt", (86400, 86400))
    return root


@pytest.fixture
def serve(root):
    """Starts a server that lacks some commands. Gives host:port, and the list of its logins."""
    stop, threads = threading.Event(), []

    def start(without=(), base=handlers.FTPHandler, **more):
        users, logins = DummyAuthorizer(), []
        users.add_anonymous(str(root))
        users.add_user("ann", "s3c/ret", str(root))
        users.add_user("lister", "pw", str(root), perm="el")
        commands = {name: value for name, value in base.proto_cmds.items() if name not in without}
        more.update(authorizer=users, proto_cmds=commands, auth_failed_timeout=0.001)
        handler = type("Handler", (base,), {"on_login": lambda _, user: logins.append(user), **more})
        server = FTPServer(("127.0.0.1", 0), handler, ioloop=IOLoop())

        def run():
            while not stop.is_set():
                server.ioloop.loop(0.01, blocking=False)
            server.close_all()

        threads.append(threading.Thread(target=run, daemon=True))
        threads[-1].start()
        return f"127.0.0.1:{server.address[1]}", logins

    folder = os.getcwd()  # the server changes it for a moment at each CWD
    yield start
    stop.set()
    for thread in threads:
        thread.join()
    os.chdir(folder)


@pytest.mark.parametrize("without", [(), ("MLSD",), ("MLSD", "LIST"), ("SIZE", "MDTM")])
def test_walk_over_one_connection(client, serve, without):
    address, logins = serve(without)
    top, web = f"ftp://{address}/", client()
    sub = FolderEntry(top + "sub", False) if "LIST" in without else FolderEntry(top + "sub/", True)
    assert web.get(top).entries == [FolderEntry(top + "a%20b.txt", False), sub]
    assert web.get(top + "sub").location == top + "sub/"
    assert web.get(top + "sub/").entries == [FolderEntry(top + "sub/gr%C3%BCn", False)]
    assert len(web.get(top + "sub/gr%C3%BCn").body) == 1_000_000
    assert {web.get(top + name).outcome for name in ("none", "none/", "none/below")} == {"gone"}
    assert logins == ["anonymous"]


def test_validators_head_and_maxsize(client, serve):
    top, web = f"ftp://{serve()[0]}/", client(maxsize=4)
    assert web.get(top + "sub/gr%C3%BCn").truncated
    first = web.get(top + "a%20b.txt")
    assert (first.body, first.truncated, first.size, first.modified) == (b"pear", False, 4, 86400)
    assert web.get(first.url, head=True) == first._replace(body=None)
    assert web.get(first.url, etag=first.etag).outcome == "unchanged"


def test_at_most_two_connections(client, serve):
    address, logins = serve()
    assert {r.outcome for r in client().all([f"ftp://{address}/{n}" for n in range(20)])} == {"gone"}
    assert len(logins) <= 2


def test_logins(client, serve, home):
    (address, logins), web = serve(), client()
    (home / ".netrc").write_text("machine 127.0.0.1 login lister password pw")
    web.trust(f"ftp://ann:s3c%2Fret@{address}/")
    web.trust(f"ftp://bo:wr0ng@{address}/")
    assert web.get(f"ftp://ann@{address}/a%20b.txt").body == b"pear"
    assert web.get(f"ftp://{address}/a%20b.txt").outcome == "failed"  # listed but not allowed, so not gone
    assert logins == ["ann", "lister"]
    cause = web.get(f"ftp://bo@{address}/").cause
    assert "login as bo was refused" in cause and "wr0ng" not in cause


def test_name_with_a_line_break_is_not_sent(client, serve):
    address, logins = serve()
    assert (client().get(f"ftp://{address}/a%0D%0ANOOP").outcome, logins) == ("refused", [])


def test_short_file_fails(client, serve):
    address, _ = serve(ftp_SIZE=lambda handler, _: handler.respond("213 99"))
    assert client(tries=1).get(f"ftp://{address}/a%20b.txt").cause == "the file was cut short: 4 of 99 bytes"


def test_dropped_connection_is_replaced(client, serve):
    address, logins = serve(on_file_sent=lambda handler, _: handler.ioloop.call_later(0, handler.close_when_done))
    web = client(tries=1)
    assert [web.get(f"ftp://{address}/a%20b.txt").body for _ in range(3)] == [b"pear"] * 3
    assert len(logins) > 1


def test_silent_server(client, site):
    assert "-timeout" in client(timeout=0.1, tries=1).get(f"ftp://127.0.0.1:{site.port}/").cause


def test_ftps(client, serve, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    settings = {"certfile": str(tmp_path / "server.pem"), "tls_control_required": True, "tls_data_required": True}
    top = f"ftps://{serve(base=handlers.TLS_FTPHandler, **settings)[0]}/"
    assert "-cacert" in client().get(top).cause
    web = client(cacert=str(tmp_path / "ca.pem"))
    assert web.get(web.get(top).entries[0].url).body == b"pear"
    assert "does not offer" in web.get(f"ftps://{serve()[0]}/").cause


def test_list_formats():
    lines = [
        "total 8",
        "drwxr-xr-x+  2 ftp ftp 4096 Jan  5  2020 two  words",
        "lrwxrwxrwx   1 0   0      3 Mar 15 09:30 latest -> 1.0",
        "-rw-r--r--   1 ftp       12 2020-01-05 09:30 7 May 1 2020 notes",
        "drwxr-xr-x    2 0        0            4096 Dec 26 19:11 sub",
        "-rw-r--r--    1 jan      10           2020 Dec 26 19:11 .by jan",
        "01-05-20  09:30AM       <DIR>          Old Files",
    ]
    assert parse_list(lines) == [
        Listed("two  words", folder=True),
        Listed("latest", symlink=True),
        Listed("7 May 1 2020 notes"),
        Listed("sub", folder=True),
        Listed(".by jan"),
        Listed("Old Files", folder=True),
    ]
    assert parse_list(["NOTES.TXT;1  2  5-JAN-2020"]) is None


@pytest.mark.parametrize("knows_options", [True, False])
def test_dot_files_are_asked_for(client, serve, root, knows_options):
    class LikeLs(handlers.FTPHandler):
        def pre_process_command(self, line, command, argument):
            if argument == "-a" and not knows_options:
                return self.respond("550 No such file")
            if self.fs:
                self.fs.listdir = os.listdir if argument == "-a" else visible
            return super().pre_process_command(line, command, argument)

    def visible(path):
        return [name for name in os.listdir(path) if not name.startswith(".")]

    (root / ".dot").write_text("pear")
    top, web = f"ftp://{serve(['MLSD'], LikeLs)[0]}/", client()
    names = [entry.url.removeprefix(top) for entry in web.get(top).entries]
    assert names == ([".dot", "a%20b.txt", "sub/"] if knows_options else ["a%20b.txt", "sub/"])
    assert web.get(top + ".none").outcome == ("gone" if knows_options else "failed")
