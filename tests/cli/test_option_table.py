"""What is built from the option table: the parser of plain commands, help, -echo, man pages and completions."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.declared import ALL, CRAWL, SHOW, WFIND
from wfind_index.arguments.option import Settings
from wfind_index.cli import plain
from wfind_index.cli.manual.help import help_text
from wfind_index.cli.printing.echo import echo
from wfind_index.cli.reference import generated_files
from wfind_index.errors import UsageError
from wfind_index.language import options as o
from wfind_index.language.names import accepted
from wfind_index.language.parser import parse

TYPER_READS = ["x", "-raw x --index=i -page 2", "x -norobots -in a --in -b -jobs 2", "-silent -verbose -- -x", "-"]
TYPER_REFUSES = ["x -verb", "x --robots=off", "-h", "", "x y", "x -page 0", "x -page", "x -rwa"]


def outcome(read, line):
    try:
        invocation = read(SHOW, shlex.split(line), Settings().replace(o.SLAVES, 3))
    except UsageError as error:
        return str(error), error.position
    return invocation.operands, invocation.settings.arguments(o.ALL), invocation.help


@pytest.mark.parametrize("line", TYPER_READS + TYPER_REFUSES)
def test_both_parsers_agree(line, monkeypatch):
    if line in TYPER_READS:
        monkeypatch.delattr(plain, "parse")
    assert outcome(plain.parse_plain, line) == outcome(parse, line)


def test_help_has_every_option_and_the_commands_own_defaults():
    assert [option for option in accepted(WFIND) if f"  {option}" not in help_text(WFIND)] == []
    text = " ".join(help_text(CRAWL).split())
    assert "Go at most N links deep (default: unlimited)" in text and "on unless -norobots" in text


def echoed(line, starts=()):
    return echo(WFIND, parse(WFIND, shlex.split(line)), list(starts)).splitlines()


def test_echo_shows_defaults_and_each_section():
    lines = echoed("-echo -while ( a b ) a -o b c | -depth 0")
    assert [line for line in lines if line.startswith(("Pipe", "  -depth", "  tests"))] == [
        "Pipe section 1:",
        "  -depth 2  (default)",
        "  tests: a -or ( b -and c )",
        "Pipe section 2:",
        "  -depth 0",
        "  tests: -true",
    ]
    assert "  -while a -and b" in lines


def test_echo_shortens_a_pattern_unless_verbose():
    starts = [("http://h/[1-5]", [f"http://h/{n}" for n in range(1, 6)])]
    assert echoed("-echo", starts)[3:5] == ["  http://h/3", "  ... and 2 more"]
    assert echoed("-echo -verbose", starts)[1:7] == ["  http://h/[1-5]", *(f"    {url}" for url in starts[0][1])]


def test_echo_hides_secrets():
    url = "ftp://ann:s3cret@h/"
    assert "s3cret" not in "".join(echoed("-echo -verbose -addheader 'A: s3cret'", [(url, [url])]))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    "typed, offered",
    [
        ("wfind-index cr", "crawl"),
        ("wfind-index crawl --nor", "-norobots"),
        ("wfind x -engine w", "whoosh"),
        ("wfind x", ""),
    ],
)
def test_bash_completes(typed, offered):
    script = generated_files(ALL)["completions/wfind-index.bash"]
    script += f'COMP_WORDS=({typed}); COMP_CWORD={typed.count(" ")}; _wfind_index; echo "${{COMPREPLY[@]}}"'
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.strip() == offered


def test_man_pages_keep_text_as_text():
    assert r"\&.hidden files and a\eb are found too." in generated_files(ALL)["man/wfind.1"].splitlines()


def test_the_generated_docs_are_current():
    docs = Path(__file__).parents[2] / "docs"
    stale = [
        name
        for name, text in generated_files().items()
        if not (docs / name).exists() or (docs / name).read_text("utf-8") != text
    ]
    assert not stale, "run: python -m wfind_index.cli.reference"
