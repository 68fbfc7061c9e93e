import random

import pytest

from wfind_index.tools.mirror.css import rewrite_css
from wfind_index.tools.mirror.markup import base_href, head_start, rewrite_html


def mark(href, tag, rel):
    return f"new/{href}"


@pytest.mark.parametrize(
    "css, expected",
    [
        ("a{b:url( x.png );\r\nc:URL('y')}\fd{e:url(z)}", "a{b:url(new/x.png);\r\nc:URL('new/y')}\fd{e:url(new/z)}"),
        ('@import "a.css" screen; a{content:"b"}', '@import "new/a.css" screen; a{content:"b"}'),
        (
            'a{b:image-set("x" 1x, url(y) type("image/png"))}',
            'a{b:image-set("new/x" 1x, url(new/y) type("image/png"))}',
        ),
        (r"a{b:url(x\).png) red}", r"a{b:url(new/x\000029.png) red}"),
        (r"a{b:\75rl(x)}", "a{b:url(new/x)}"),
        ('/* url(a) */ a{content:"url(b)";fill:url(#c)} @namespace url(d);', None),
        ("{" * 5000 + "url(x)", "{" * 5000 + "url(new/x)"),
    ],
    ids=range(7),
)
def test_css(css, expected):
    assert rewrite_css(css, mark) == (expected or css)


@pytest.mark.parametrize(
    "markup, expected",
    [
        ("<A title='>' HREF = x CLASS=y>\r\n", "<A title='>' HREF = \"new/x\" CLASS=y>\r\n"),
        ("<a href='?a&copy=1&amp;b&#38;c'>", "<a href='new/?a&amp;copy=1&amp;b&amp;c'>"),
        ('<img srcset="a,b.png 1x,c.png 2x">', '<img srcset="new/a,b.png 1x,new/c.png 2x">'),
        ("<meta content=\"0; URL='u'\" http-equiv=Refresh>", "<meta content=\"0; URL='new/u'\" http-equiv=Refresh>"),
        ('<p style="b:url(&quot;x&quot;)">', '<p style="b:url(&#34;new/x&#34;)">'),
        ("<style>a{b:url(x)}</STYLE ><a href=y>", '<style>a{b:url(new/x)}</STYLE ><a href="new/y">'),
        ("<base href=/x/ target=t>", "<base  target=t>"),
        ("<script integrity=i src=s crossorigin></script>", '<script  src="new/s" ></script>'),
        ('<svg><use xlink:href="s#i"/></svg>', '<svg><use xlink:href="new/s#i"/></svg>'),
        ("<!--><a href=x><!-- <a href=y> -->", '<!--><a href="new/x"><!-- <a href=y> -->'),
        ("<script>'<a href=x>'</script><textarea><a href=x></textarea><img usemap=#m data-id=x>", None),
        ('<img data-src=x data-srcset="y 2x">', '<img data-src="new/x" data-srcset="new/y 2x">'),
    ],
)
def test_html(markup, expected):
    assert rewrite_html(markup, mark) == (expected or markup)


@pytest.mark.parametrize("new, kept", [("https://cdn/s", True), (None, True), ("https://prefix/cdn/s.css", False)])
def test_integrity_stays_only_for_the_same_resource(new, kept):
    assert ("integrity" in rewrite_html("<link href=//cdn/s integrity=i>", lambda *_: new)) == kept


def test_the_first_base_with_an_href_counts():
    assert base_href("<!-- <base href=a> --><base target=t><BASE href=b><base href=c>") == "b"


@pytest.mark.parametrize("before, after", [("<!DOCTYPE html>\n<html><head>", "<title>"), ("<!doctype html>", "hi<p>")])
def test_head_start(before, after):
    assert head_start(before + after) == len(before)


def test_any_text_is_unchanged_when_no_link_is():
    pieces = ["<a ", "<style>", "</style>", "href", "style", "=", '"', "'", ">", "url(", ")", "\\", "\r\n", "&", "<!--"]
    pieces += ["@import ", "x", " ", "\0", "\udc80", "{", "srcset", "<img "]
    chance = random.Random(1)
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=14))
        assert rewrite_html(text, lambda *_: None) == rewrite_css(text, lambda *_: None) == text
        assert rewrite_html(text, mark).count("<style>") <= text.count("<style>")
