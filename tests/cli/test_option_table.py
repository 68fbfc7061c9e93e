"""What is built from the option table: help, -echo, man pages and completions."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.declared import ALL, CRAWL, WFIND
from wfind_index.cli import commands
from wfind_index.cli.manual.help import help_text, option_sections
from wfind_index.cli.printing.echo import echo
from wfind_index.cli.reference import generated_files
from wfind_index.language.names import accepted
from wfind_index.language.parser import parse


def test_help_has_every_option_and_the_commands_own_defaults():
    assert [option for option in accepted(WFIND) if f"  {option}" not in help_text(WFIND)] == []
    text = " ".join(help_text(CRAWL).split())
    assert "Go at most N links deep (default: unlimited)" in text and "on unless -norobots" in text


@pytest.mark.parametrize("name", ["wfind", *commands.subcommands()])
def test_help_lists_each_option_once_and_the_most_used_first(name):
    command = commands.load(name).command
    own = [option for option in accepted(command) if option.scope in ("global", "pipe")]
    listed = [term.split()[0].rstrip(",") for _, rows in option_sections(command) for term, _ in rows]
    assert sorted(listed) == sorted(map(str, own))
    assert listed[: len(command.most_used)] == list(map(str, command.most_used))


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


def test_the_reference_gives_each_option_once():
    listed = [commands.load(name).command for name in ("wfind", *commands.subcommands())]
    text = generated_files(listed)["reference.md"].partition("## The matching language")[0]
    rows = [line.split("`")[1].replace("\\|", "|") for line in text.splitlines() if line.startswith("| `-")]
    terms = {term for command in listed for _, section in option_sections(command) for term, _ in section}
    assert sorted(rows) == sorted(terms)
    assert "(default: 30). In seek: default: 15 |" in text
