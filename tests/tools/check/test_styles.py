import pytest

from wfind_index.tools.check.styles import links_in_css


@pytest.mark.parametrize(
    "css, links",
    [
        ("a { b: url( x.png ), URL('y z.png') }", [("x.png", "css.url"), ("y z.png", "css.url")]),
        ('@import "a.css"; @IMPORT url(b.css) print;', [("a.css", "css.import"), ("b.css", "css.import")]),
        (r"a { b: url(x\(1\)\20 \0 .png) }", [("x(1) \ufffd.png", "css.url")]),
        ('/* url(a) */ a { content: "url(b)"; fill: url(#c); d: myurl(d); e: url() } /* url(f)', []),
        ("@namespace svg url(http://www.w3.org/2000/svg);", []),
    ],
)
def test_links_in_css(css, links):
    assert sorted(link[:2] for link in links_in_css(css)) == links
