import itertools

import pytest

from tests.support.stores import SITE, fill
from wfind_index import CancelledError, Index, Line, UsageError
from wfind_index.extract.model import Extracted
from wfind_index.query.grep import pattern
from wfind_index.text.folding import LINE_HYPHEN

MENU = "Home\nRed menu\n\nred barn\ndoor\n\nRed footer"
TEXTS = {
    "a": "one red\nthe --force flag\nthree\n",
    "book": Extracted("application/pdf", 9, f"cover\fa well{LINE_HYPHEN}known\nred\fend", paged=True),
    "page": Extracted("text/html", 9, MENU, navigation=[(0, 13), (MENU.index("Red footer"), len(MENU))]),
    "photo": Extracted("image/png", 9, readable=False),
    "raw": "red \x1b]0;title\x07 alert\n" + "x" * 50 + "!",
}


@pytest.fixture
def grep(cli):
    fill(cli.index, TEXTS)
    return lambda *argv, **options: cli("grep", *argv, **options).out.replace(SITE, "").splitlines()


@pytest.mark.parametrize(
    "argv, expected",
    [
        (["well-known"], ["book:p2:a well-known"]),
        (["^end$", "-B1"], ["book-p2-red", "book:p3:end"]),
        (["-inm1", "RED", f"{SITE}p"], ["page:2:Red menu"]),
        (["-i", "red", "-main", "-9", f"{SITE}page"], ["page:4:red barn", "page-5-door"]),
        (["-v", "red", "-main", f"{SITE}page"], ["page:5:door"]),
        (["-F", "--", "--force"], ["a:2:the --force flag"]),
        (["-oe", "-f"], ["a:2:-f"]),
        (["--regexp=three", "--regexp", "cover", "--count"], ["a:1", "book:1"]),
        (["-e", r"(e)\1", "-e", r"(o)\1r", "-o"], ["a:3:ee", "page:5:oor"]),
        (["-w", "(?i)HOME"], ["page:1:Home"]),
        (["-l", "red", "-max", "2"], ["a", "book"]),
        (["-q", "red"], []),
        (["-oE", r"\<(thr|three)"], ["a:3:three"]),
        (["-oG", r"e\{2\}\|(x)"], ["a:3:ee"]),
        (["-rh", "three"], ["three"]),
        (["-hn", "three"], ["3:three"]),
        (["-e", "-h", "-e", "three"], ["a:3:three"]),
        (["-L", "three"], ["book", "page", "raw"]),
        (["-l", "red", "--include", "[ab]*", "--exclude", "book"], ["a"]),
        (["alert"], [r"raw:1:red \x1b]0;title\x07 alert"]),
        (["--color=always", "one"], ["\x1b[35ma\x1b[0m:\x1b[32m1\x1b[0m:\x1b[1;31mone\x1b[0m red"]),
        (["--color", "one"], ["a:1:one red"]),
        (["-l", "red", *(f"{SITE}{number}" for number in range(1500)), f"{SITE}r"], ["raw"]),
    ],
)
def test_flags_and_documents(grep, argv, expected):
    assert grep(*argv) == expected


def test_patterns_from_a_file(grep, cli):
    (cli.root / "patterns").write_bytes(b"\xef\xbb\xbfthree\r\ndoor\r\n")
    assert grep("-xf", cli.root / "patterns") == ["a:3:three", "page:5:door"]
    assert grep("-f", "-", stdin=b"", ok=(1,)) == []


def test_json(grep, cli):
    [hit] = cli("grep", "force", "-A1", "-json").json
    assert hit["url"] == f"{SITE}a" and hit["type"] == "text/plain" and hit["index"] == "default"
    assert hit["lines"] == [
        {"line": 2, "page": None, "text": "the --force flag", "matches": [[6, 11]]},
        {"line": 3, "page": None, "text": "three", "matches": [], "context": True},
    ]
    assert [hit["count"] for hit in cli("grep", "-ic", "red", "-json").json] == [1, 1, 3, 1]


@pytest.mark.parametrize(
    "argv, cause",
    [
        (["a("], "missing )"),
        (["-w", "a)(b"], "unbalanced parenthesis"),
        (["[a"], "unterminated character set"),
        (["(a{1000}){1000}"], "limit of 100,000"),
        (["\udcff"], "not valid text"),
        (["-m", "many", "a"], "many"),
        (["-iz", "a"], "unknown option -iz"),
        (["a", "-A"], "needs"),
        ([], "no pattern"),
        (["-rh"], "no pattern"),
        (["-EF", "a"], "two kinds of pattern"),
        (["-E", "(a"], "unmatched ("),
        (["-G", r"a\{x"], "needs a count"),
        (["-E", "[:space:]"], "[[:space:]]"),
        (["-E", "a{99999}"], "up to 32,767"),
        (["-g", "{a,b}" * 30, "a"], "limit of 1,000"),
    ],
)
def test_a_mistake_names_its_cause(grep, cli, argv, cause):
    assert cause in cli("grep", *argv, ok=(2,)).err


def test_a_runaway_pattern_names_the_document(grep, cli, monkeypatch):
    monkeypatch.setattr(pattern, "SECONDS", 0.05)
    assert f"in {SITE}raw, the pattern ^(x|xx)+$ ran away" in cli("grep", "^(x|xx)+$", ok=(2,)).err


def test_a_miss_is_explained(grep, cli):
    assert "the globs left out" in cli("grep", "red", "-g", "*.md", ok=(1,)).err
    assert f"no stored document begins with {SITE}z" in cli("grep", "red", f"{SITE}z", ok=(1,)).err
    assert "for 'or', write |" in cli("grep", r"one\|three", ok=(1,)).err


def test_the_index_narrows_the_documents(grep, monkeypatch):
    from wfind_index.store.content import texts

    unpacked, unpack = [], texts.unpack
    monkeypatch.setattr(texts, "unpack", lambda packed: unpacked.append(packed) or unpack(packed))
    assert grep("forc.*lag") and len(unpacked) == 1


def test_in_python(grep, cli):
    with Index() as index:
        [hit] = index.grep(["FORCE", "absent"], ignore_case=True, in_=SITE)
        assert hit.lines == [Line(2, None, "the --force flag", [(6, 11)])]
        assert dict(index.grep("e", in_=f"{SITE}a").counts()) == {f"{SITE}a": 3}
        with pytest.raises(UsageError, match="missing"):
            index.grep("(")
    polls = itertools.count()
    with pytest.raises(CancelledError):
        list(Index(cancelled=lambda: next(polls) > 3).grep("."))


@pytest.mark.parametrize(
    ("flag", "hint"),
    [("-s", "-silent"), ("-R", "every stored document")],
)
def test_a_flag_of_gnu_grep_that_is_missing_says_what_to_do(cli, flag, hint):
    said = cli("grep", flag, "walrus", ok=(2,)).err
    assert "is not an option of grep" in said and hint in said


def test_h_is_help_only_without_a_pattern(grep):
    assert grep("-h")[0].startswith("Usage") and grep("-index", "other", "-h")[0].startswith("Usage")
    assert grep("-h", "absent", ok=(1,)) == []


def test_what_has_no_effect_or_another_one_is_said(grep, cli):
    assert r"\d is a plain d" in cli("grep", "-E", r"\door").err
    assert "-only-matching has no effect with -json" in cli("grep", "-o", "-json", "red").err


def test_vimgrep_opens_a_copy_of_a_pages_text(grep):
    [place] = grep("--vimgrep", "barn")
    path, line, column, text = place.split(":")
    with open(path) as copy:
        assert copy.read().split("\n")[int(line) - 1] == text and text[int(column) - 1 :] == "barn"


def test_only_folders_below_the_start_can_be_left_out(cli):
    cli("crawl", cli.folder({"a.txt": "red", "old/b.txt": "red", "new/old": "red"}, "old"))
    assert cli("grep", "-l", "red", "--exclude-dir", "old").names == ["a.txt", "old"]
