import pytest

from wfind_index.errors import LimitError, UsageError
from wfind_index.perl import strings
from wfind_index.perl.transform import Transform

URL = "http://Example.org/a/b%20c.html?x=1#top"
UNWRAP = r's!^(?:.*/clickserver/.*rawURL=(.*?)\&.*|.*)$!uri_unescape($1 || "")!e;'

CASES = [
    (UNWRAP, "http://s/clickserver/1?rawURL=http%3A%2F%2Fhit%2F&x=1", "http://hit/"),
    (UNWRAP, "http://s/ad", ""),
    ("s/a/x/", "banana", "bxnana"),
    ("s/A/x/gi; s#n#-#", "banana", "bx-xnx"),
    (r"s{ (\w) (\w) } {${2}$1}gx", "abcd", "badc"),
    (r"s/\//_/g", "a/b/c", "a_b_c"),
    (r"s|.*/||", "a/b/c", "c"),
    (r"s/(a)(x)?/[$2$&\1\$]/", "a", "[aa$]"),
    (r"s/(\w+) (\w+)/\U$1\E \u\L$2/", "ab CD", "AB Cd"),
    ("s'a'$1'", "a", "$1"),
    ("s/x*/-/g", "ab", "-a-b-"),
    ("s/(b)/uc($1) . '!'/ge", "abb", "aB!B!"),
    ("tr/a-c/A-C/", "abcd", "ABCd"),
    ("y/a-c/x/", "abcd", "xxxd"),
    ("tr/a-c/x/d", "abcd", "xd"),
    ("$_ =~ s/a/b/; $_ .= 'c'", "a", "bc"),
    ("$_ = lc", "AB", "ab"),
    ('$_ = uc $_ . "x"', "ab", "ABX"),
    ('$_ = "<$1>" if /(b+)/', "abbc", "<bb>"),
    ('$_ = "" unless m{\\.pdf$}i', "a.PDF", "a.PDF"),
    ("undef $_ if ($_ !~ /pdf/)", "a.txt", ""),
    ("$_ = '0' || '' || 'z'", "a", "z"),
    ("$_ = uri_escape($_)", "a b/~", "a%20b%2F~"),
    ("$_ = uri_escape_utf8($_, '^a-z/')", "é/", "%C3%A9/"),
    ("$_ = uri_join(uri_split($_))", URL, URL),
    ("$_ = uri_join((uri_split($_))[0..2])", URL, "http://Example.org/a/b%20c.html"),
    ("$_ = lc((uri_split($_))[1])", URL, "example.org"),
]


@pytest.mark.parametrize("source, url, expected", CASES)
def test_results(source, url, expected):
    assert Transform(source)(url) == expected


@pytest.mark.parametrize(
    "source, construct",
    [
        ('system("touch made")', "'system'"),
        ("s/a/`id`/e", "backticks"),
        ("s/a/b/ee", "ee"),
        ("s/a/b/r", "flag r"),
        ('$_ = "@{[ 1 ]}"', "variable @{"),
        ("$_ = $ENV{HOME}", r"variable \$ENV"),
        ("s/$x/b/", r"variable \$x"),
        ("s/(?{1})//", "embedded code"),
        ("s/a/b/ while /a/", "'while'"),
        ("s/a/b", "closing /"),
        ("$_ = ", "ends too early"),
        ("tr/z-a//", "z-a"),
        pytest.param("$_ = " + "(" * 999, "limit", id="nesting"),
    ],
)
def test_what_is_refused_is_named(source, construct):
    with pytest.raises(UsageError, match=construct):
        Transform(source)


def test_a_runaway_regex_is_stopped(monkeypatch):
    monkeypatch.setattr(strings, "MAX_SECONDS", 0.02)
    with pytest.raises(LimitError, match="limit"):
        Transform("s/(a|aa)+$//")("a" * 80 + "b")


def test_growth_is_stopped():
    with pytest.raises(LimitError, match="characters"):
        Transform("$_ .= $_;" * 60)("ab")
