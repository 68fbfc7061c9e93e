import random
import shlex
import time
from datetime import UTC, datetime

import pytest

from tests.support.declared import ALL, CRAWL, EXPORT, QUERY, SEARCH, SEEK, SHOW, WFIND
from wfind_index.arguments.option import Settings
from wfind_index.errors import UsageError
from wfind_index.language import options as o
from wfind_index.language.describe import describe
from wfind_index.language.linktags import ALL_LINK_TAGS, DEFAULT_LINK_TAGS
from wfind_index.language.parser import parse, parse_expression
from wfind_index.language.patterns import literal, parse_pattern
from wfind_index.language.tree import Constant, Field, Group, Not, Property, Size

A, B, C = map(parse_pattern, "abc")
EXISTING = {"docs", "/etc/", "/usr/man", "array", "-odd"}


def read(line, command=WFIND, defaults=None):
    return parse(command, shlex.split(line), defaults, exists=EXISTING.__contains__)


def tree(line):
    return parse_expression(shlex.split(line))


@pytest.mark.parametrize(
    "line, expected",
    [
        ("", Constant(True)),
        ("a b -and c", Group((A, B, C), 3)),
        ("a -o ! b c", Group((A, Group((Not(B), C), 2)), 1)),
        ("( a --or b ) c", Group((Group((A, B), 1), C), 2)),
        ("a -o b c -wordnear 3", Group((A, Group((B, C), 2, 3)), 1)),
        ("a -o b -wordnear 3 c", Group((A, Group((B, C), 2, 3)), 1)),
        ("a b -o c -wordnear 3", Group((Group((A, B), 2), C), 1, 3)),
        ("a -o -wordnear 3 b c", Group((A, Group((B, C), 2)), 1, 3)),
        ("-charnear 9 a b -paragraph", Group((A, B), 2, None, 9, True)),
        ("( a -wordnear 0 )", Group((A,), 1, 0)),
        ("( a b ) --wordnear=2", Group((A, B), 2, 2)),
        ("a -o b c -require 2 -wordnear 5", Group((A, B, C), 2, 5)),
        ("-literal -- -literal -or", Group((literal("--"), literal("-or")), 2)),
        ("-size -1k -rsize +1.5M", Group((Size("size", "-", 1024), Size("rsize", "+", 1572864)), 2)),
        ("-header a b", Field("header", A, B)),
        ("-url -literal a.b", Property("url", literal("a.b"))),
        ("-name -a", Property("name", A)),
        ("-- -false", Constant(False)),
    ],
)
def test_trees(line, expected):
    assert tree(line) == expected


def test_an_inner_limit_is_tightened_but_not_through_not():
    invocation = read("( ( a b -wordnear 9 ) -o c ) ! ( a c -wordnear 8 ) -wordnear 3", QUERY)
    either, negated = invocation.sections[0].expression.operands
    assert (either.operands[0].wordnear, negated.operand.wordnear) == (3, 8)
    assert ["-wordnear 9" in warning for warning in invocation.warnings] == [True]


@pytest.mark.parametrize(
    "line, starts, tests",
    [
        ("http://a/[1-5] ./x //y - docs a", ["http://a/[1-5]", "./x", "//y", "-", "docs"], "a"),
        ("-depth 1 docs -nostart ./x a", ["docs", "./x"], "a"),
        ("docs a array", ["docs"], "a -and array"),
        ("docs =array", ["docs"], "array"),
        ("docs -- array", ["docs"], "array"),
        ("new -odd -- /etc/", ["new", "-odd"], "/etc/"),
        ("docs /rawl/", ["docs"], "/rawl/"),
        ("docs /usr/man/perl* docs/{a,b} b?rn", ["docs", "/usr/man/perl*", "docs/{a,b}"], "'b?rn'"),
        ("/no/such/folder tcp/ip", ["/no/such/folder"], "'tcp ip'"),
        ("page[1-3].html a", ["page[1-3].html"], "a"),
        ("docs -literal --", ["docs"], "-literal --"),
        ("-echo", [], "-true"),
    ],
)
def test_starts(line, starts, tests):
    invocation = read(line)
    assert (invocation.operands, describe(invocation.sections[0].expression)) == (starts, tests)


@pytest.mark.parametrize(
    "line, warning",
    [
        ("docs /etc/", "taken as a start"),
        ("docs -name 'a*.pdf'", r"/^a.*\.pdf$/"),
        ("docs /a/i", "flags"),
        ("docs a OR b", "-or"),
        ("docs (a -o b) c", "groups nothing"),
    ],
)
def test_likely_misunderstandings_are_warned_of(line, warning):
    assert warning in read(line).warnings[0]


def test_a_find_style_extension_test_needs_no_warning():
    assert read("docs -name '*.tar.gz'").warnings == []


@pytest.mark.parametrize(
    "command, line, operands, tests",
    [
        (CRAWL, "x -while ( a -o b ) y -depth 1 - -- z", ["x", "y", "-", "z"], "-true"),
        (SEEK, "red -max 3 barn -- a -o b", ["red", "barn"], "a -or b"),
        (EXPORT, "-index i out.warc a b", ["out.warc"], "a -and b"),
        (SEARCH, "git push --force -ma -json -- -max --", ["git", "push", "--force", "-ma", "-max", "--"], "-true"),
        (SHOW, "-raw -- -x", ["-x"], "-true"),
    ],
)
def test_other_shapes_of_command(command, line, operands, tests):
    invocation = read(line, command)
    assert (invocation.operands, describe(invocation.sections[0].expression)) == (operands, tests)


def test_pipe_options_are_inherited_and_global_ones_are_everywhere():
    sections = read("docs -nosta -follow +img.src a | -depth 0 -follow -a | -nonosta -samedomain -timeout 2 b").sections
    assert [s.settings[o.DEPTH] for s in sections] == [2, 0, 0]
    assert [s.settings[o.NOSTART] for s in sections] == [True, True, False]
    assert [s.settings[o.SAMEDOMAIN] for s in sections] == [None, None, True]
    assert [s.settings[o.TIMEOUT] for s in sections] == [2, 2, 2]
    assert sections[2].settings[o.FOLLOW] == DEFAULT_LINK_TAGS - {"a.href"} | {"img.src"}
    assert [s.expression for s in sections] == [A, Constant(True), B]


def test_while_and_linktext_take_one_operand():
    [section] = read("docs -while -not a b -linktext ( a -o c ) c").sections
    assert section.settings[o.WHILE] == Not(A)
    assert section.settings[o.LINKTEXT] == Group((A, C), 1)
    assert section.expression == Group((B, C), 2)


@pytest.mark.parametrize(
    "line, option, value",
    [
        ("--dep=5", o.DEPTH, 5),
        ("-depth unlimited", o.DEPTH, None),
        ("-max 3", o.MAX, 3),
        ("-maxs 2K", o.MAXSIZE, 2048),
        ("-jobs 0", o.SLAVES, 0),
        ("-holdoff -0.5", o.HOLDOFF, ("-", 0.5)),
        ("-nosame", o.SAMEDOMAIN, False),
        ("--no-robots", o.ROBOTS, False),
        ("--robots=OFF", o.ROBOTS, False),
        ("-print 'mime, URL'", o.PRINT, {"type", "url"}),
        ("-follow all", o.FOLLOW, ALL_LINK_TAGS),
        ("-linktags 'a q.cite'", o.LINKTAGS, {"a.href", "q.cite"}),
        ("-decompress", o.DOWNLOAD, True),
        ("-downxform s/a/b/", o.DOWNLOAD, True),
        ("-transform ''", o.TRANSFORM, None),
        ("-verbose -silent", o.SILENT, False),
        ("-addheader 'A: b:c' -addheader B:", o.ADDHEADER, (("A", "b:c"), ("B", ""))),
    ],
)
def test_option_values(line, option, value):
    assert read(f"docs {line}").settings[option] == value


def test_no_new_option_takes_over_an_abbreviation():
    manual = [prefix + option.name for option in o.MANUAL for prefix in ("", "no")]
    ours = [option.name for option in o.ALL if not option.manual]
    assert [name for name in ours if any(other.startswith(name) for other in manual)] == []


def test_defaults_come_from_the_table_then_the_command_then_the_caller():
    settings = read("x -tries 9", CRAWL, Settings().replace(o.TRIES, 1).replace(o.TIMEOUT, 5)).settings
    assert [settings[option] for option in (o.REDIRECTS, o.DEPTH, o.TIMEOUT, o.TRIES)] == [7, None, 5, 9]
    assert [settings.given(option) for option in (o.REDIRECTS, o.DEPTH, o.TIMEOUT, o.TRIES)] == [
        False,
        False,
        True,
        True,
    ]


def test_saved_arguments_give_the_same_settings_without_secrets():
    line = (
        r"x -depth unlimited -follow +img -while ( $robert -o -addheader 'B: s3cret' -url /a/ ) -norobots "
        r"-holdoff +0.5 -maxsize 1500 "
        r"-include '\x{e9}[.]\z' -include -x -cookies jar -parsetime 2m -nosymlinks -addheader 'Token: s3cret'"
    )
    first = read(line, CRAWL).settings.replace(o.LINKTEXT, Group((A, Not(B)), 2))
    saved = first.arguments(CRAWL.options)
    again = parse(CRAWL, ["x", *saved]).settings
    assert [option for option in CRAWL.options if first[option] != again[option]] == [o.ADDHEADER]
    assert "s3cret" not in " ".join(saved) + repr(first) and "-tries" not in saved


def test_ages():
    older, exactly = tree("-modified +5"), tree("-modified 30m")
    assert (older.sign, older.when) == ("+", pytest.approx(time.time() - 5 * 86400, abs=60))
    assert (exactly.when + exactly.span, exactly.span) == (pytest.approx(time.time() - 1800, abs=30), 60)


@pytest.mark.parametrize(
    "text, start, span",
    [
        ("2024-01-31", datetime(2024, 1, 31), 86400),
        ("20240131", datetime(2024, 1, 31), 86400),
        ("1995:01:24T09:08:17", datetime(1995, 1, 24, 9, 8, 17), 1),
        ("21/dec/93 17:05", datetime(1993, 12, 21, 17, 5), 60),
        ("Wed, 9 Nov 1994 09:50:32 -0500 (EST)", datetime(1994, 11, 9, 14, 50, 32, tzinfo=UTC), 1),
        ("Feb 2024", datetime(2024, 2, 1), 29 * 86400),
        ("2024-02-29 10:00", datetime(2024, 2, 29, 10), 60),
        ("Wed, 31 Jan 2024 10:00:05 GMT", datetime(2024, 1, 31, 10, 0, 5, tzinfo=UTC), 1),
        ("31 Jan 2024 10:00 EST", datetime(2024, 1, 31, 15, tzinfo=UTC), 60),
    ],
)
def test_dates(text, start, span):
    assert parse_expression(["-modified", f"-{text}"]) == ("-", start.timestamp(), span)


@pytest.mark.parametrize(
    "command, line, position, message",
    [
        (QUERY, "a ( b", 1, "never closed"),
        (QUERY, "a )", 1, "closes nothing"),
        (QUERY, "( )", 0, "no test"),
        (QUERY, "a -or", 1, "needs a test after"),
        (QUERY, "a -or -and b", 2, "needs a test before"),
        (QUERY, "a ! -lines", 1, "needs a test after"),
        (QUERY, "( a | b )", 2, "pipe section"),
        (QUERY, "a -wordnear x", 2, "whole number"),
        (QUERY, "-wordnear 3", 0, "no tests"),
        (QUERY, "a b -require 3", 2, "never hold"),
        (QUERY, "a -wordnaer 3", 1, "did you mean -wordnear"),
        (QUERY, "-cont 2", 0, "-context"),
        (QUERY, "-engine woosh", 1, "did you mean whoosh"),
        (QUERY, "'->>'", 0, "-literal"),
        (QUERY, "-downl", 0, "-download is not an option of query"),
        (QUERY, "-i a", 0, "ignore case"),
        (QUERY, "-r a", 0, "ambiguous.*followed already"),
        (QUERY, "-l a", 0, "list of documents"),
        (QUERY, "-n a", 0, "-lines"),
        (QUERY, "-c a", 1, "-count"),
        (QUERY, "-type f", 1, "MIME"),
        (QUERY, "-header a", 0, "KEY VALUE"),
        (QUERY, "-name -lines", 1, "needs PATTERN"),
        (QUERY, "-modified soon", 1, "age"),
        (QUERY, "-modified '2024-01-01 10:00 XYZ'", 1, "time zone"),
        (QUERY, "-size 1x", 1, "size such as"),
        (QUERY, "-depth 1e9", 1, "whole number"),
        (QUERY, "a -- b", 1, "before the tests"),
        pytest.param(QUERY, "( " * 5000, 50, "limit of 50", id="parentheses"),
        pytest.param(QUERY, "! " * 5000, 50, "limit of 50", id="negations"),
        (WFIND, "example.org a", 0, "no start"),
        (WFIND, "x -- a -- b", 3, "only once"),
        (WFIND, "docs -while a -while b", 3, "once"),
        (WFIND, "docs -while -depth 1 a", 1, "needs a test"),
        (WFIND, "docs -linktext -url a", 2, "link's text"),
        (WFIND, "docs -follow img.scr", 2, "did you mean img.src"),
        (WFIND, "docs -holdoff nan", 2, "time such as"),
        (WFIND, "docs -uagent 'a\nB: c'", 2, "one line"),
        (WFIND, "", None, "too few"),
        (CRAWL, "x -url a", 1, "-while"),
        (CRAWL, "x -exclude (", 2, "bad regular expression"),
        (SEEK, "word -url a", 1, "after --"),
        (EXPORT, "f a | b", 2, "no pipe sections"),
        (SHOW, "x y", 1, "too many"),
    ],
)
def test_mistakes(command, line, position, message):
    with pytest.raises(UsageError, match=message) as caught:
        read(line, command)
    assert caught.value.position == position


def test_arguments_are_numbered_without_starts_and_separator():
    with pytest.raises(UsageError) as caught:
        read("x y -- a -bogus")
    assert caught.value.number == 1


def test_help_works_on_an_unfinished_line():
    assert read("( a -h").help and not read("docs -literal -h").help


def random_expression(chance, depth=0):
    leaves = [
        "a",
        "'b* * c'",
        "=A=I",
        "/x+/v",
        "'=a.b=v'",
        "~abc~2I",
        "-fuzzy abc",
        "-literal -x",
        "-true",
        "-size +2k",
    ]
    leaves += [
        "-header a /b/",
        "-url -literal a",
        "-urlgroup g",
        "-modified -2024-01-31",
        "-modified '2024-01-31 10:20'",
    ]
    if depth > 2 or chance.random() < 0.3:
        return chance.choice(["", "! "]) + chance.choice(leaves)
    joined = "".join(random_expression(chance, depth + 1) + chance.choice([" ", " -o "]) for _ in range(2))
    limit = chance.choice(["", "-wordnear 4", "-charnear 9", "-paragraph", "-require 2"])
    return f"( {joined}{random_expression(chance, depth + 1)} {limit} )"


def test_a_description_parses_back_to_the_same_tree():
    chance = random.Random(1)
    for _ in range(200):
        expression = tree(random_expression(chance))
        assert tree(describe(expression)) == expression


def test_any_arguments_parse_or_get_a_usage_error_that_points_at_one_of_them():
    chance = random.Random(2)
    pool = ["(", ")", "!", "|", "--", "-", "", "a", "1", "/", "=", "~", "$", "-x=", "docs", "-while=a", "-not=a"]
    pool = pool * 5 + [str(option) for option in o.ALL]
    accepted = 0
    for _ in range(4000):
        argv = chance.choices(pool, k=chance.randint(0, 5))
        try:
            accepted += bool(parse(chance.choice(ALL), argv, exists=EXISTING.__contains__).sections)
        except UsageError as error:
            assert error.position is None or error.position < len(argv), argv
    assert accepted > 100
