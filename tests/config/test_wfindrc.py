import pytest

from tests.support.declared import CRAWL, QUERY, WFIND
from wfind_index.config.wfindrc import named_engines, read_wfindrc
from wfind_index.errors import UsageError
from wfind_index.language import options as o
from wfind_index.language.parser import parse, parse_expression


def test_no_file_sets_nothing():
    assert read_wfindrc(WFIND).arguments(o.ALL) == [] and named_engines() == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(write, encoding, end):
    write("wfindrc", end.join(["Depth 1  # shallow", "", "# café", "\tnostart ON", "uagent Zoë's bot"]), encoding)
    assert read_wfindrc(WFIND).arguments(o.ALL) == ["-depth", "1", "-nostart", "-uagent", "Zoë's bot"]


@pytest.mark.parametrize(
    "line, option, value",
    [
        ("samedomain no", o.SAMEDOMAIN, False),
        ("norobots", o.ROBOTS, False),
        ("norobots off", o.ROBOTS, True),
        ("-timeout=5", o.TIMEOUT, 5),
        ("timeout = 5", o.TIMEOUT, 5),
        ("holdoff -2", o.HOLDOFF, ("-", 2)),
        ("uagent 'bot #1' # mine", o.UAGENT, "bot #1"),
        ("while =Red=I -o 'a b'", o.WHILE, parse_expression(["=Red=I", "-o", "a b"])),
    ],
)
def test_lines(write, line, option, value):
    write("wfindrc", line)
    assert read_wfindrc(WFIND)[option] == value


def test_the_command_line_overrides_it(write):
    write("wfindrc", "depth 1\nnostart\nmax 4")
    settings = parse(WFIND, ["./x", "-depth", "3", "-nonostart"], read_wfindrc(WFIND)).settings
    assert (settings[o.DEPTH], settings[o.NOSTART], settings[o.MAX]) == (3, False, 4)


def test_what_shapes_a_wfind_search_limits_no_other_command(write):
    write("wfindrc", "depth 1\nholdoff 9\nmaxsize 1k\nmax 2\ntimeout 5\nengine whoosh\nscope host")
    assert read_wfindrc(CRAWL).arguments(o.ALL) == ["-timeout", "5", "-scope", "host"]
    assert read_wfindrc(QUERY).arguments(o.ALL) == ["-engine", "whoosh"]


def test_the_environment_picks_the_index_first(write, monkeypatch):
    write("wfindrc", "index docs")
    assert read_wfindrc(QUERY)[o.INDEX] == "docs"
    monkeypatch.setenv("WFIND_INDEX", "other")
    assert read_wfindrc(QUERY)[o.INDEX] is None


@pytest.mark.parametrize(
    "line, cause",
    [
        ("deptj 1", "did you mean -depth"),
        ("depth", "needs N"),
        ("nostart maybe", "on or off"),
        ("url a", "cannot be a default"),
        ("while 'a", "quotation"),
        ("=", "unknown"),
    ],
)
def test_mistakes_name_the_file_and_line(write, line, cause):
    write("wfindrc", f"# first\n{line}")
    with pytest.raises(UsageError, match=f"wfindrc, line 2: .*{cause}"):
        read_wfindrc(WFIND)


def test_named_engines(write):
    write("wfindrc", "via Wiki mediawiki:http://localhost/w/?a=b  # ours\ndepth 1")
    assert named_engines() == {"Wiki": "mediawiki:http://localhost/w/?a=b"}
    assert read_wfindrc(WFIND)[o.DEPTH] == 1
    write("wfindrc", "via wiki")
    with pytest.raises(UsageError, match="line 1"):
        named_engines()
