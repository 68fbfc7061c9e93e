import os
import pty
import signal
import subprocess
import time

import pytest

from tests.support.server import page

NOTES = "one\r\ntwo Äpfel\r\nthree\r\nfour\r\nfive\r\nsix apfel and\r\n\r\npear\r\n"


@pytest.fixture
def docs(cli):
    folder = cli.folder({"notes.txt": NOTES, "page.html": page("a pear tree", title="Orchard")})
    cli("crawl", folder)
    return folder


def on_terminal(cli, *argv):
    ours, theirs = pty.openpty()
    process = cli.start(*argv, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""})
    os.close(theirs)
    seen = b""
    with open(ours, "rb", buffering=0) as terminal:
        try:
            while chunk := terminal.read(4096):
                seen += chunk
        except OSError:  # how Linux says that the other side has closed
            pass
    process.wait()
    return seen.decode()


def test_lines_are_numbered_like_grep(cli, docs):
    name = docs / "notes.txt"
    assert cli("query", "apfel", "-lines").lines == [f"{name}:2:two Äpfel", f"{name}:6:six apfel and"]
    assert cli("query", "and pear", "-lines").lines == [f"{name}:6:six apfel and", f"{name}:8:pear"]
    assert cli("query", "apfel", "six", "-wordnear", "1", "-lines").lines == [f"{name}:6:six apfel and"]
    assert [line.removeprefix(str(name)) for line in cli("query", "apfel", "-context", "1").lines] == [
        "-1-one", ":2:two Äpfel", "-3-three", "--", "-5-five", ":6:six apfel and", "-7-",
    ]  # fmt: skip


def test_lines_of_other_documents_are_those_of_show(cli, docs):
    _, number, text = cli("query", "tree", "-lines").out.rstrip().split(":")
    assert cli("show", docs / "page.html").lines[int(number) - 1] == text == "a pear tree"
    assert cli("show", docs / "page.html", "-line", number, "-context", "0").lines == [text]
    assert cli("show", docs / "notes.txt", "-raw").out == NOTES


def test_highlighting_is_for_terminals(cli, docs):
    assert "\x1b" not in cli("query", "apfel", "-lines").out
    assert "two \x1b[1;31mÄpfel\x1b[0m" in on_terminal(cli, "query", "apfel", "-lines")


def test_count_json_print_and_explain(cli, docs):
    assert cli("query", "pear", "-count").out == "2\n" and cli("query", "plum", "-count", ok=(1,)).out == "0\n"
    [hit] = cli("query", "tree", "-json", "-lines").json
    assert (hit["url"], hit["title"], hit["type"]) == ((docs / "page.html").as_uri(), "Orchard", "text/html")
    assert hit["modified"] <= hit["fetched"] and hit["lines"][0]["matches"] == [[7, 11]]
    assert cli("query", "six", "-print", "size,type").out == f"text/plain\t{len(NOTES.encode())}\n"
    plan = cli("query", "pear", "-not", "/tree/", "-explain").out
    assert "pear: index; certain: 2, possible: 2" in plan and "*tree*" in plan


def test_control_characters_never_come_out_raw(cli):
    folder = cli.folder({"a\x1b]0;x\x07\n.html": page("bell \x1b]0;x\x07 \x9b here", title="\x1b[2J\x9b")})
    [path] = folder.iterdir()
    said = [cli("crawl", folder), cli("show", path), cli("changes"), cli("why", path), cli("stats")]
    said += [cli("query", "bell", *more) for more in ([], ["-lines"], ["-json"], ["-print", "all"])]
    assert not any(control in done.out + done.err for done in said for control in "\x1b\x07\x9b")
    assert len(said[5].lines) == 1


def test_a_miss_on_a_terminal_names_the_indexes(cli, docs):
    cli("crawl", docs, "-index", "other")
    assert cli("query", "plum", ok=(1,)).err == ""
    said = on_terminal(cli, "query", "plum")
    assert "index default (2 documents)" in said and "other" in said
    assert "crawl" in (said := cli("query", "plum", "-index", "typo", ok=(2,)).err) and "default, other" in said


def test_a_crawl_on_a_terminal_has_a_bar_and_a_summary(cli, docs):
    said = on_terminal(cli, "crawl", docs)
    assert "━" in said and "2 documents crawled into the index default (2 unchanged)" in said


def test_head_ends_a_query_quietly(cli):
    cli("crawl", cli.folder({"long.txt": "word\n" * 20_000}))
    process = cli.start("query", "word", "-lines")
    assert process.stdout.readline().endswith(":1:word\n")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 128 + signal.SIGPIPE)


def test_list_stats_and_init(cli, docs):
    assert [(row["name"], row["documents"]) for row in cli("list", "-json").json] == [("default", 2)]
    [figures] = cli("stats", "-json").json
    assert figures["types"] == {"text/html": 1, "text/plain": 1} and figures["words"] == 14
    cli("init")
    cli("crawl", docs, "-index", "here")
    assert (cli.cwd / "indexes/here").is_dir() and cli("list").lines[-1].startswith("here ")


def test_a_search_imports_nothing_that_reads_or_writes_documents(cli, docs):
    time.sleep(0.05)  # a file that was read within a tick of its writing is compared by its bytes
    cli("refresh")
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    process = cli.start("search", "a pear", prelude=report, stdout=subprocess.DEVNULL)
    loaded = {name.removeprefix("wfind_index.") for name in process.communicate()[1].split()}
    slow = {"typer", "lxml", "whoosh", "hashlib", "extract.sniff", "store.content.derived", "search.parse.question"}
    assert process.returncode == 0 and "search.finding" in loaded and not loaded & slow


def test_a_plain_query_imports_nothing_slow(cli, docs):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    process = cli.start("query", "a pear", "tr*", "-wordnear", "3", prelude=report, stdout=subprocess.DEVNULL)
    loaded = set(process.communicate()[1].split())
    slow = {"typer", "rich", "requests", "lxml", "whoosh", "regex", "jellyfish", "dataclasses", "json", "urllib.parse"}
    assert process.returncode == 0 and "_sqlite3" in loaded and not loaded & (slow | {"datetime"})
