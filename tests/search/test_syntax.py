import random

import pytest

from tests.support.searching import FILLER, html, names
from wfind_index import UsageError


@pytest.fixture(scope="module")
def index(indexed):
    return indexed({
        "a": html("The socket timeout expires.", "Socket basics"),
        "b": html(f"A timeout. {FILLER} A socket carries bytes.", "Networks"),
        "c": html("Pipes have no timeout, and receive bytes.", "Pipe basics"),
        "old/d": html("Sockets carried caf\u00e9 orders.", "History"),
        "e": html("<meta charset=utf-8>\u6771\u4eac\u306e\u5730\u56f3", "Map"),
    })  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("socket timeout", "ab"),
        ("SOCKET", "abd"),
        ("carrying", "bd"),
        ("cafe", "d"),
        ("\u6771\u4eac", "e"),
        ("\u4eac\u6771", ""),
        ('"socket timeout"', "a"),
        ('"timeout socket"', ""),
        ('"sockets"', "d"),
        ("+socket +bytes", "b"),
        ('+timeout +"carries bytes"', "b"),
        ("timeout -socket", "c"),
        ('timeout -"socket timeout"', "bc"),
        ("bytes -(socket OR cafe)", "c"),
        ("socket AND bytes", "b"),
        ("pipes OR cafe", "cd"),
        ("timeout NOT socket", "c"),
        ("timeout AND NOT socket", "c"),
        ("+pipes or cafe", ""),
        ("cafe OR pipes AND bytes", "cd"),
        ("bytes cafe OR pipes", "c"),
        ("timeout NOT socket NEAR timeout", "bc"),
        ("(cafe OR pipes) AND bytes", "c"),
        ("(expires OR pipes) timeout", "ac"),
        ("socket NEAR timeout", "a"),
        ("timeout NEAR socket", "a"),
        ("socket NEAR/100 timeout", "ab"),
        ("pipes NEAR/2 timeout", ""),
        ("pipes NEAR/3 timeout", "c"),
        ("(socket OR pipes) NEAR timeout", "ac"),
        ("time*", "abc"),
        ("time", ""),
        ("recieve~", "c"),
        ("sokkit~", ""),
        ("sokkit~2", "ab"),
        ("title:basics", "ac"),
        ("title:timeout", ""),
        ('title:"pipe basics"', "c"),
        ("title:(history OR networks)", "bd"),
        ("title:net*", "b"),
        ("timeout -title:basics", "b"),
        ("url:docs/old/", "d"),
        ("socket -url:docs/old/", "ab"),
        ("socket - timeout", "ab"),
    ],
)
def test_what_matches(index, text, expected):
    assert "".join(sorted(names(index.search(text)))) == expected


@pytest.mark.parametrize("text", ['"socket timeout', "(socket timeout", "socket timeout)", "socket timeout ("])
def test_syntax_that_is_still_being_typed_is_taken_as_text(index, text):
    assert sorted(names(index.search(text))) == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \t\n", "empty"),
        ("title:++", "takes words"),
        ("a." * 101, "100 words"),
        ("word " * 10_001, "50,000 characters"),
        ("(socket -o pipe) timeout", "write OR"),
        ("x" * 2001, "2,000 characters"),
        ("(" * 21 + "socket" + ")" * 21, "20 pairs"),
        ("sock\udcffet", "not valid text"),
    ],
)
def test_what_cannot_be_searched_for_gets_a_plain_message(index, text, message):
    with pytest.raises(UsageError, match=message):
        index.search(text)


def test_any_mixture_of_syntax_gives_sound_hits_or_a_plain_message(index):
    pieces = ["socket", "timeout", "pipes", "AND", "OR", "NOT", "NEAR", "NEAR/0", "title:", "url:", "::"]
    pieces += "()\"+-*~.#\\'\0\u00e9\u6771_"
    chance, answered = random.Random(6), 0
    for _ in range(800):
        text = "".join(piece + chance.choice(("", " ")) for piece in chance.choices(pieces, k=chance.randint(1, 7)))
        try:
            hits = list(index.search(text, literal=chance.random() < 0.1))
        except UsageError:
            continue
        answered += bool(hits)
        assert all(0 <= start < end <= len(hit.snippet) for hit in hits for start, end in hit.marks), text
    assert answered > 50


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("timeuot", "timeout"),
        ("Sokcet  OR timeuot", "socket  OR timeout"),
        ('title:basisc -"no timeout"', 'title:basics -"no timeout"'),
        ("sock", "socket"),
        ("zzzzzzzz", ""),
        ("pipes cafe", ""),
        ("timeout", ""),
    ],
)
def test_did_you_mean(index, text, expected):
    assert index.search(text).suggestion == expected
