import os
import random
import re
import shutil
import subprocess

import pytest

from wfind_index.crawl.scope.gitignore import GitIgnore
from wfind_index.urls.files import file_url

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

NAMES = ["a", "b", "ab", "A", "a.c", ".a", "a b", "a ", "é", "#a", "!a", "[a]", "*", "1", "-"]
PIECES = [
    *(
        "a",
        "a",
        "b",
        "/",
        "/",
        "/",
        "*",
        "*",
        "**/",
        "/**",
        "?",
        ".c",
        " ",
        "\\ ",
        "é",
        "\\#",
        "\\!",
        "\\*",
        "\\[",
        "\\",
    ),
    *("[ab]", "[!a]", "[^a]", "[a-c]", "[c-a]", "[]a]", "[a-]", "[[:upper:][:digit:]]", "[[:no:]]", "[", "[a/]"),
]


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], check=True, capture_output=True).stdout


def write(top, files):
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(text.encode())
    return top


def random_tree(rng, depth=3):
    """The paths of its files, and those of its folders."""
    files, folders = [], [""]
    for name in rng.sample(NAMES[:3], 2) + rng.sample(NAMES[3:], 3):
        if depth and rng.random() < 0.4:
            below = random_tree(rng, depth - 1)
            files += [f"{name}/{path}" for path in below[0]]
            folders += [f"{name}/{path}" for path in below[1]]
        else:
            files.append(name)
    return files, folders


def random_rules(rng):
    patterns = ["".join(rng.choices(PIECES, k=rng.randint(1, 4))) for _ in range(12)]
    # Against its own manual, git lets the stars of a**/b cross folders.
    lines = [rng.choice(["", "", "!"]) + re.sub(r"(?<=[^/*])\*\*+", "*", pattern) for pattern in patterns]
    return rng.choice(["", "\ufeff"]) + rng.choice(["\n", "\r\n"]).join(lines) + "\n"


@needs_git
@pytest.mark.parametrize("seed", range(5 * int(os.environ.get("WFIND_TEST_SEEDS", "4"))))
def test_agrees_with_git(cli, seed):
    rng, top = random.Random(seed), cli.cwd / "repository"
    files, folders = random_tree(rng)
    write(top, dict.fromkeys(files, ""))
    git(top, "init", "-q")
    git(top, "--literal-pathspecs", "add", "--", *rng.sample(files, 2))
    rules = [".git/info/exclude", *(f"{folder}.gitignore" for folder in rng.sample(folders, min(3, len(folders))))]
    write(top, {name: random_rules(rng) for name in rules})
    expected = set(os.fsdecode(git(top, "ls-files", "-zoi", "--exclude-standard")).split("\0")) & set(files)
    ours = GitIgnore({file_url(str(top)) + "/"})
    assert {name for name in files if ours.ignores(file_url(str(top / name)))} == expected


def test_a_crawl_names_the_option_and_lets_go_of_what_is_ignored(cli):
    top = write(cli.cwd / "project", {".gitignore": "out/\n*.log\n", "a.txt": "walrus", "out/x/b": "walrus"})
    cli("crawl", top, "-nogitignore")
    assert cli.query("walrus") == ["a.txt", "b"]
    assert "left out: ignored by git (-nogitignore)" in cli("crawl", top).err
    assert "ignored by git" in cli("why", top / "out/x/b", ok=(1,)).out
    write(top, {"c.log": "walrus"})
    cli("refresh")
    assert cli.query("walrus") == ["a.txt"]


def test_rules_above_the_start_count_only_in_a_repository(cli):
    top = write(cli.cwd / "project", {".gitignore": "*.log\n", "docs/a.txt": "walrus", "docs/b.log": "walrus"})
    cli("crawl", top / "docs")
    assert cli.query("walrus") == ["a.txt", "b.log"]
    (top / ".git").mkdir()
    cli("crawl", top / "docs")
    assert cli.query("walrus") == ["a.txt"]


@pytest.mark.parametrize("rules", [{".gitignore": "build/\n*.html"}, {"build/.gitignore": "*"}])
def test_an_ignored_start_is_taken_whole(cli, rules):
    top = write(cli.cwd / "project", {".git/HEAD": "", "build/html/a.html": "walrus", **rules})
    cli("crawl", top / "build/html")
    cli("crawl", top)
    assert cli.query("walrus") == ["a.html"]


def test_many_stars_are_quick(cli):
    top = write(
        cli.cwd / "project", {".gitignore": "*a" * 30 + "*b\n" + "**/" * 30 + "b", "a/" * 30 + "a" * 200: "walrus"}
    )
    cli("crawl", top, "-gitignore")
    assert len(cli.query("walrus")) == 1


@pytest.mark.parametrize("rule", ["Icon\r\r\n", "Icon[\r]\n"])
def test_a_carriage_return_can_be_part_of_a_name(cli, rule):
    files = {".gitignore": rule, "Icon/a.txt": "walrus", "art/Icon\r": "walrus"}
    cli("crawl", cli.folder(files), "-gitignore")
    assert cli.query("walrus") == ["a.txt"]
