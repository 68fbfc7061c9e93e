import random

import pytest

from tests.support.reading import blocks, headings, links, read
from wfind_index.extract.source import Source, Unreadable
from wfind_index.extract.troff import reader

MAN = [
    (r"\fB--dry\fP\-run \f(CWa\f[BI]b\s-1c\s0\s10d\m[blue]e\&f\%g", "--dry-run abcdefg"),
    (r"\(em\[aq]\(:u\['e]\[u0436]\[u0065_0301]\(*a\N'65'\C'co'\[nothing] \e\\", "—'üéжéαA© \\\\"),
    (r"a\h'2n'b\h'-1p'c\v'.1v'd\~e\o'e\(aa'", "a bcd ee"),
    ('one \\" comment\n.\\" another\ntw\\\no\nthr\\c\n.B ee\nto \\c\n.I be', "one two three to be"),
    ('.BR ls (1),\n.B "a ""b""" c\n.I\nd', 'ls(1), a "b" c d'),
    (".nf\nif x:\n    y\n.fi\na\nb\n.br\nc", "if x:\n    y\na b\nc"),
    (".TP\n.B \\-v\nSay more.\n.IP \\(bu 4\nitem", "-v\nSay more.\n\n• item"),
    ('.ds a "one\n.as a " two\n.ds long \\*a!\n\\*[long] \\*(lq\\*(zz', "one two! “"),
    (".de Xy\n.B \\\\$2\\\\$1\n\\\\n(.$ \\\\$*\n..\n.Xy pot tea\n.als Z Xy\n.Z b a", "teapot 2 pot tea ab 2 b a"),
    (".de IX\n..\n.IX Item hidden\n.Unknown hidden\n.ig\nhidden\n..\nshown", "shown"),
    (".am PP\n.ad l\n..\na\n.PP\nb", "a\n\nb"),
    (".ie t no\n.el yes\n.if !n no\n.if '\\*(zz'' same\n.if d zz no\n.if \\n(.g .if !rF new", "yes same new"),
    (".if 0 \\{\\\nno\n.if 1 \\{no\\}\nno\n.\\}\n.if n \\{\\\n.B yes\n'br\\}\nend", "yes\nend"),
    (".nr a 2 3\n.nr a +1\n.nr b2 7\n\\n+a \\n[b\\n[c]] \\n[b2]\n.if (1+2*3=9)&(1m=24u) sum", "6 0 7 sum"),
    (".tr \\(*W-\n.ds -- \\(*W-\na\\*(--b", "a--b"),
    (
        ".TS\nallbox tab(:);\nl l\nl l.\noak:elm\n_\nT{\n.B tall\ntree\nT}:T{\nash\nT}\n.T&\nl s l.\n.5:x\n.TE\nafter",
        "oak\telm\n\ntall tree\tash\n\n.5\t\tx\n\nafter",
    ),
]
MDOC = [
    (".Nm demo\n.Nd shows things\n.Nm ,\nagain", "demo – shows things demo, again"),
    (".Op Fl v Ar file ...\n.Fl a | b\n.Fl Fl long Ns = Ns Ar n\n.Ar", "[-v file ...] -a | b --long=n file ..."),
    (".Xr ls 1 ,\n.Dq Li a b .\n.Pq Sq x\n.Pf un Em done\n.Li ( a ) \\&Ar", "ls(1), “a b”. (‘x’) undone (a) Ar"),
    ('.Fn open "char *path" mode\n.Fo f\n.Fa a\n.Fa b\n.Fc', "open(char *path, mode) f(a, b)"),
    (".Bl -tag -width Ds\n.It Xo\n.Ic new\n.Op Fl d\n.Xc\nMakes one.\n.El", "new [-d]\nMakes one."),
    (".Bl -column a b\n.It oak Ta elm\n.It ash\tfir\n.El", "oak\telm\n\nash\tfir"),
    (".Sm off\n.Ar host\n.Op : Ar port\n.Sm on\nnext", "host[:port] next"),
    (".Bd -literal -offset indent\na\n b\n.Ed", "a\n b"),
    (".Ox 7.0 ,\n.Bx 4.4 ,\n.St -p1003.1-2008", "OpenBSD 7.0, 4.4BSD, IEEE Std 1003.1-2008 (“POSIX.1”)"),
    (".Ex -std demo", "The demo utility exits 0 on success, and >0 if an error occurs."),
]


@pytest.mark.parametrize(
    "opening, cases", [(".TH DEMO 1\n", MAN), (".Dd\n.Dt DEMO 1\n.Os\n", MDOC)], ids=["man", "mdoc"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_text(opening, cases, newline):
    for body, expected in cases:
        document = read(f"{opening}{body}\n".replace("\n", newline))
        assert "\n\n".join(blocks(document)[1:]) == expected, body


def test_man_title_headings_and_links():
    document = read(
        '.TH DEMO 1 2020-01-02 "Demo 3" "Demo Tools"\n.SH "SEE ALSO"\n.UR http://a.test/\\:x\\-y\nthe site\n.UE .\n'
        ".SS\nMail\n.MT list@a.test\n.ME\n"
    )
    assert blocks(document) == [
        "DEMO(1)\tDemo Tools",
        "SEE ALSO",
        "the site <http://a.test/x-y>.",
        "Mail",
        "<list@a.test>",
        "Demo 3\t2020-01-02",
    ]
    assert (document.type, document.title) == ("text/troff", "DEMO(1)")
    assert headings(document) == [(1, "SEE ALSO"), (2, "Mail")]
    assert links(document) == [("http://a.test/x-y", "the site"), ("mailto:list@a.test", "<list@a.test>")]


def test_mdoc_title_headings_and_links():
    document = read(".Dd $Mdocdate: May 1 2020 $\n.Dt DEMO 8\n.Os\n.Sh SEE ALSO\n.Lk http://a.test/ the site .\n")
    assert blocks(document)[1:] == ["SEE ALSO", "the site: http://a.test/.", "May 1 2020"]
    assert (document.title, headings(document)) == ("DEMO(8)", [(1, "SEE ALSO")])
    assert links(document) == [("http://a.test/", "the site")]


@pytest.mark.parametrize(
    "body",
    [
        ".de a\n.a\n..\n.a",
        ".ds a \\\\*a\n\\*a",
        ".ds a xx\n" + ".ds a \\*a\\*a\n" * 60,
        ".de m0\n..\n" + "".join(f".de m{n + 1}\n.m{n}\n.m{n}\n..\n" for n in range(40)) + ".m40",
    ],
    ids=["macro loop", "string loop", "doubling string", "doubling macro"],
)
def test_runaway_expansion_is_refused(body):
    document = read(f".TH A 1\n{body}\n")
    assert not document.readable
    assert document.problem.startswith("past the limit")


def test_shuffled_pieces_are_read_or_refused_but_never_crash():
    generator = random.Random(1)
    pieces = [word for body, _ in MAN + MDOC for word in body.replace("\n", " \n").split(" ")]
    outcomes = []
    for _ in range(1500):
        chosen = (piece[: generator.choice((2, 3, 99, 99))] for piece in generator.choices(pieces, k=25))
        try:
            outcomes.append(reader.read(Source(" ".join(chosen).encode())).type)
        except Unreadable:
            continue
    assert outcomes.count("text/troff") > 1400
