"""Random patterns and flags over random files: the index, a scan and GNU grep print the same."""

import os
import random
import re
import shutil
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
FLAGS = ["-i", "-x", "-v", "-o", "-l", "-c", "-m2", "-m1", "-A1", "-B2", "-C1", "-C0", "-L", "-h", "-H"]
FILTERS = ["--include=[1-4].txt", "--include=*.txt", "--exclude=[346].*", "--exclude=5.t?t"]
POSIX_ATOMS = r"""
    red re ed e bar barn n s o . .* [bd]o [^r] [a-e] []e] [\w.] [-a] [[:alpha:]] [^[:space:]] [[:digit:][:punct:]]
    [[.-.]] \< \> \b \w \W \s ^ $ é кот \. \' } \( \+ e* \w* e**
""".split()  # noqa: SIM905
# As -E writes them. For -G, each of these signs gets a backslash.
POSIX_OPERATORS = r"""
    | | | e+ e? o{2} .{1,3} e{,1} e+? (re|red|reed) (b|ba)(r|arn)? (e|o)\1 (|r)e (^r|s$) (\w+\s?)+ a?(ar)?
""".split()  # noqa: SIM905


def gnu_grep(*argv, text="é\n"):
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(["grep", *argv], capture_output=True, encoding="utf-8", env=environment, input=text)


def posix_pattern(rng, basic):
    operators = [re.sub(r"[(){}|+?]", r"\\\g<0>", one) for one in POSIX_OPERATORS] if basic else POSIX_OPERATORS
    atoms = [one for one in POSIX_ATOMS if one not in (r"\(", r"\+")] + ["(", "+", "{", "|"] if basic else POSIX_ATOMS
    return "".join(rng.choices(atoms + operators * 2, k=rng.randint(1, 3)))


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
    for _ in range(120):
        kind = rng.choice("PPPEEGGF")
        flags = rng.sample(FLAGS + ["-o"] * 3 + ["-w"] * 2 * only_ascii, rng.randint(0, 3))
        flags += [f"-{kind}", *rng.sample(FILTERS, rng.choice([0, 0, 0, 1, 2]))]
        if kind in "EG":
            patterns = [posix_pattern(rng, kind == "G") for _ in range(rng.choice([1, 1, 2]))]
            if any(gnu_grep(f"-{kind}e", one, text="\n").stdout for one in patterns):  # its -w misses empty matches
                flags = [flag for flag in flags if flag != "-w"]
        elif kind == "F":
            patterns = [rng.choice(words) + rng.choice(["", "", ".", " "]) for _ in range(rng.choice([1, 2, 20]))]
        else:
            patterns = ["".join(rng.choices(ATOMS + WORD_ATOMS * 2 if only_ascii else ATOMS, k=rng.randint(1, 3)))]
            if "|" in patterns[0] and gnu_grep("-Pe", patterns[0], text="\n").stdout:
                flags = [flag for flag in flags if flag != "-o"]  # after an empty match only Perl tries the place again
        if {"-o", "-v"} <= set(flags):  # GNU grep prints the matches of the context lines
            flags = [flag for flag in flags if flag[1] not in "ABC"]
        argv = [*flags, *(argument for pattern in patterns for argument in ("-e", pattern))]
        theirs = gnu_grep(
            "-H",
            *argv,
            *[] if [one for one in flags if one in ("-h", "-H")][-1:] == ["-h"] else ["-n"],
            *sorted(docs.iterdir()),
        )
        expected = [line for line in theirs.stdout.split("\n") if not ("-c" in flags and line.split(":")[-1] == "0")]
        telling += bool(theirs.stdout)
        for how in ([], ["-scan"]):
            ours = cli("grep", *argv, *how, ok=(0, 1))
            assert (ours.out.split("\n"), ours.status) == (expected, theirs.returncode), argv + how
    assert telling > 50


GLOBS = "*.py !*.py *.{txt,py} !sub sub sub/* sub/** **/deep/* !deep/ /a.* a* !sub/*.txt ?.py *é* !docs"


@pytest.mark.skipif(not shutil.which("rg"), reason="needs ripgrep")
@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_globs_smart_case_and_vimgrep_agree_with_ripgrep(cli, seed):
    rng, folders, names = random.Random(seed), ["", "sub/", "sub/deep/", "deep/sub/"], ["a.txt", "b.py", "#é b.txt"]
    paths = [folder + name for folder in folders for name in names]
    docs = cli.folder({path: "".join(rng.choice(WORDS) + rng.choice(GAPS) for _ in range(25)) for path in paths})
    cli("crawl", docs)
    telling = 0
    for _ in range(50):
        globs = [f"--glob={glob}" for glob in rng.sample(GLOBS.split(), rng.randint(0, 3))]
        pattern = rng.choice(["red", "Red", r"red\W", r"\p{Lu}", "[A-R]ed", "КОТ", "(?P<Name>red)", r"\x52ed"])
        argv = [*globs, *rng.sample(["-S", "-S", "-i", "-w"], rng.randint(0, 3)), "--vimgrep", pattern]
        theirs = subprocess.run(["rg", "--no-config", *argv, "."], cwd=docs, capture_output=True, encoding="utf-8")
        ours = cli("grep", *argv, ok=(theirs.returncode,))
        assert sorted(ours.lines) == sorted(f"{docs}{line[1:]}" for line in theirs.stdout.splitlines()), argv
        telling += bool(ours.out)
    assert telling > 15
