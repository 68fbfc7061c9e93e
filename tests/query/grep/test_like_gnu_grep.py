"""Random patterns and flags over random files: the index, a scan and GNU grep print the same."""

import os
import random
import subprocess

import pytest

from wfind_index.query import lines
from wfind_index.query.grep import choosing

SEEDS = int(os.environ.get("WFIND_TEST_SEEDS", 4))
WORDS = [
    "red",
    "Red",
    "RED",
    "reed",
    "barn",
    "barns",
    "door",
    "x1",
    "42",
    "2024-01-31",
    "a",
    "of",
    "café",
    "кот",
    "图书",
]
GAPS = [" "] * 6 + ["\n"] * 4 + ["\n\n", ", ", "_", "-", ".", "", "\t", " (", ") ", " — "]
ATOMS = [
    *("red", "ed", "bar", "arn", "door", "Red", " ", " ", "-", r"\.", ".", ".*", "_?", "[bd]o", "[^r]", "[a-e]+"),
    *("(?:red|barn)", "(ree?d|)", "s{0,2}", "(?=b)", "(?<!r)", "^", "$", "|", r"\d", r"\d+", r"\d{2}", r"\s", r"\t"),
    *("[[:digit:]]", "é", "кот", "图", r"\(", "(?i:r)"),
]
# GNU grep 3.8 knows only ASCII letters as words, so these are tried on files that have no others.
WORD_ATOMS = [r"\b", r"\w+", r"\W", r"\B", r"\w{3}"]
FLAGS = ["-i", "-x", "-v", "-o", "-l", "-c", "-m2", "-m1", "-A1", "-B2", "-C1", "-C0", "-F"]


def gnu_grep(*argv):
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(["grep", *argv], capture_output=True, encoding="utf-8", env=environment, input="é\n")


def has_gnu_grep():
    try:
        return gnu_grep("-P", "^.$").returncode == 0
    except OSError:
        return False


@pytest.mark.skipif(not has_gnu_grep(), reason="needs GNU grep with -P and a UTF-8 locale")
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_index_a_scan_and_gnu_grep_agree(cli, monkeypatch, seed):
    rng, only_ascii = random.Random(seed), seed % 2 == 0
    if seed % 4 > 1:  # as if the files were huge
        monkeypatch.setattr(choosing, "BLOCK", 20)
        monkeypatch.setattr(lines, "_BATCH", 2)
    words, gaps = ([text for text in texts if text.isascii() or not only_ascii] for texts in (WORDS, GAPS))
    texts = ["".join(rng.choice(words) + rng.choice(gaps) for _ in range(size)) for size in (0, 1, 3, 8, 20, 40, 60)]
    docs = cli.folder({f"{number}.txt": text for number, text in enumerate([*texts, "\n", "\n\nred"])})
    cli("crawl", docs)
    telling = 0
    for _ in range(80):
        flags = rng.sample(FLAGS + ["-w", "-w"] if only_ascii else FLAGS, rng.randint(0, 3))
        if "-F" in flags:
            patterns = [rng.choice(words) + rng.choice(["", "", ".", " "]) for _ in range(rng.choice([1, 2, 20]))]
        else:
            patterns = ["".join(rng.choices(ATOMS + WORD_ATOMS * 2 if only_ascii else ATOMS, k=rng.randint(1, 3)))]
        if {"-o", "-v"} <= set(flags):  # GNU grep prints the matches of the context lines
            flags = [flag for flag in flags if flag[1] not in "ABC"]
        argv = [*flags, *(argument for pattern in patterns for argument in ("-e", pattern))]
        theirs = gnu_grep("-Hn", *[] if "-F" in flags else ["-P"], *argv, *sorted(docs.iterdir()))
        expected = [line for line in theirs.stdout.split("\n") if not ("-c" in flags and line.endswith(":0"))]
        telling += bool(theirs.stdout)
        for how in ([], ["-scan"]):
            ours = cli("grep", *argv, *how, ok=(0, 1))
            assert (ours.out.split("\n"), ours.status) == (expected, theirs.returncode), argv + how
    assert telling > 35
