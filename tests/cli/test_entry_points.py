"""The entry points, in a process of their own, around commands that the test supplies."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from wfind_index.version import VERSION

PROGRAM = """
import sys
from tests.support.declared import ALL
from wfind_index.cli import commands
from wfind_index.cli import main
from wfind_index.errors import StoreError

def run(invocation):
    {body}

commands.load = lambda name: commands.Loaded(next(one for one in ALL if one.name == name), run)
sys.exit(main.{entry}())
"""


@pytest.fixture
def launch(tmp_path):
    def launch(*argv, body="print(invocation.operands); return 0", entry="wfind_index", stdout=subprocess.PIPE, **env):
        env = {**os.environ, "HOME": str(tmp_path), "PYTHONPATH": str(Path(__file__).parents[2]), **env}
        program = [sys.executable, "-c", PROGRAM.format(body=body, entry=entry), *argv]
        done = subprocess.run(program, stdout=stdout, stderr=subprocess.PIPE, env=env, cwd=tmp_path, timeout=60)
        return done.returncode, (done.stdout or b"").decode(errors="surrogateescape"), done.stderr.decode()

    return launch


@pytest.mark.parametrize("argv", [("query", "pears"), ("query", "pears", "-lines"), ("show", "../docs/a.txt")])
def test_a_quick_command_imports_nothing_heavy(cli, argv):
    cli("crawl", cli.folder({"a.txt": "pears"}))
    prelude = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    out, imported = cli.start(*argv, prelude=prelude).communicate()
    heavy = {"typer", "regex", "jellyfish", "dateutil", "difflib", "dataclasses", "shlex", "textwrap", "w3lib", "lxml"}
    assert out and "wfind_index.store.database" in imported.split()
    assert heavy.isdisjoint(imported.split())


def test_a_mistake_is_pointed_at(launch):
    assert launch("./x", "--", "图 书", "-depth", "x", entry="wfind") == (
        2,
        "",
        "wfind: -depth: expected a whole number, 0 or more, not 'x'\n"
        "  wfind ./x -- '图 书' -depth x\n"
        "                              ^ argument 2\n",
    )


def test_errors_hold_no_secrets_or_control_characters(launch):
    errors = launch("crawl", "ftp://ann:s3cret@h/", "-addheader", "A: s3cret", "-depth", "\x1b[2J")[2]
    errors += launch("crawl", "x", "-H", "A: s3cret", "--addheader=s3cret")[2]
    errors += launch("query", body="raise StoreError('ftp://ann:s3cret@h/ \\x1b')")[2]
    assert errors.count("wfind-index: ") == 3 and "s3cret" not in errors and "\x1b" not in errors


@pytest.mark.parametrize(
    "body, status, errors",
    [
        ("raise StoreError('damaged')", 2, "wfind-index: damaged\n"),
        ("open('absent')", 2, "wfind-index: absent: No such file or directory\n"),
        ("raise KeyboardInterrupt", 130, ""),
    ],
)
@pytest.mark.parametrize("argv", [["query"], ["crawl", "x"]])
def test_endings(launch, argv, body, status, errors):
    assert launch(*argv, body=body) == (status, "", errors)


@pytest.mark.parametrize("argv", [["query"], ["crawl", "x"]])
def test_a_closed_pipe_ends_quietly(launch, argv):
    reader, writer = os.pipe()
    os.close(reader)
    assert launch(*argv, stdout=writer) == (141, "", "")
    os.close(writer)


def test_odd_names_print_in_a_narrow_locale(launch):
    body = "print('caf\\udce9 \\u56fe'); return 0"
    assert launch("query", body=body, PYTHONIOENCODING="ascii") == (0, "caf\udce9 \\u56fe\n", "")


def test_warnings_unless_silent(launch):
    assert launch("query", "a", "OR", "b")[2].startswith("wfind-index: warning: OR ")
    assert launch("query", "a", "OR", "b", "-silent")[2] == ""


def test_the_group_hands_over_the_arguments_as_typed(launch):
    argv = ["f", "--index=x", "--", "(", "a", "-o", "b", ")"]
    assert launch("export", *argv, body="print(*invocation.argv); return 1") == (1, " ".join(argv) + "\n", "")


def test_the_overview_begins_with_the_everyday_commands(cli):
    lines = cli("-h").lines
    assert lines == cli().lines == cli("help").lines
    assert lines[lines.index("Every day:") + 1].split()[:2] == ["crawl", "Fetch"]
    assert lines.index("Every day:") < lines.index("Tools for sites:")


def test_the_version_and_an_unknown_command(launch):
    assert launch("-version")[1] == launch("-version", entry="wfind")[1] == f"wfind-index {VERSION}\n"
    assert launch("help", "crawl")[1].startswith("Usage: wfind-index crawl START... [options]\n")
    status, _, errors = launch("qeury")
    assert status == 2 and "'query'" in errors


def test_compiling_whoosh_for_the_first_time_prints_no_warnings(cli, tmp_path):
    cli("crawl", cli.folder({"a.txt": "pears"}))
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(tmp_path / "compiled"), "PYTHONWARNINGS": "default"}
    out, err = cli.start("search", "pear OR plum", env=environment).communicate()
    assert "a.txt" in out
    assert "whoosh" not in err


def test_the_installed_program_ends_with_its_output_its_clean_ups_and_its_status(tmp_path):
    program = (
        "import atexit, sys; from wfind_index.cli import launch, main\n"
        "main.wfind = lambda: atexit.register(print, 'cleaned up', end='') and 3\n"
        "sys.exit(launch.wfind())"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (3, "cleaned up", "")


@pytest.mark.parametrize(("typed", "meant"), [("read", "show"), ("index", "crawl"), ("serach", "search")])
def test_an_unknown_command_names_the_likely_one(cli, typed, meant):
    assert f"no such command '{typed}'. Did you mean '{meant}'?" in cli(typed, "docs", ok=(2,)).err
