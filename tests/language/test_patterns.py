import re
import warnings

import pytest
import regex

from wfind_index.errors import UsageError
from wfind_index.language.patterns import fuzzy, literal, parse_pattern, soundex
from wfind_index.language.tree import Phrase, Term
from wfind_index.text.folding import collapse, flatten


def word(text):
    return Term("word", text)


def similar(text, distance=20, percent=True):
    return Term("similar", text, distance, percent)


def found(pattern, text):
    flags = regex.DOTALL | (0 if pattern.cased else regex.IGNORECASE)
    match = regex.search(pattern.pattern, flatten(text) if pattern.folded else collapse(text), flags)
    return match and match[0]


@pytest.mark.parametrize(
    "argument, terms, cased",
    [
        ("Straße, MÜNCHEN!", [word("strasse"), word("munchen")], False),
        ("spin_lock", [word("spin"), word("lock")], False),
        ("=a=b", [word("a"), word("b")], False),
        ("=a=b=", [word("a"), word("b")], False),
        ("Wor=I", [word("wor"), word("i")], False),
        ("=Wor*=I", [Term("glob", "Wor*")], True),
        ("red ** b?rn ?", [word("red"), Term("any"), Term("glob", "b?rn"), Term("glob", "?")], False),
        ("*.pdf", [Term("any"), word("pdf")], False),
        ("图书*", [word("图"), word("书"), Term("any")], False),
        ("好吗？", [word("好"), word("吗")], False),
        ("~Kettle", [similar("kettle")], False),
        ("~Kettle~I", [similar("Kettle")], True),
        ("~Kettle~I2", [similar("Kettle", 2, False)], True),
        ("~Kettle~30%I", [similar("Kettle", 30)], True),
        ("~a * b~0", [similar("a", 0, False), Term("any"), similar("b", 0, False)], False),
        ("~a~b", [similar("a"), similar("b")], False),
        ("$Robert ? Émile$", [Term("soundex", "R163"), Term("any"), Term("soundex", "E540")], False),
    ],
)
def test_phrases(argument, terms, cased):
    assert parse_pattern(argument) == Phrase(tuple(terms), cased)


def test_tests_that_need_no_quoting():
    assert fuzzy("Recieve").terms == (Term("similar", "recieve", 20, True, True),)
    assert soundex("rupert") == parse_pattern("$robert")


@pytest.mark.parametrize(
    "argument, text, match",
    [
        ("=irq ( & x )=v", "lock_irq(&x) in", "irq(&x)"),
        ("=a.b=v", "a . b", "a . b"),
        ("=#=v", "F # x", "#"),
        ("=a b=v", "ab", None),
        ("=ab=v", "a b", None),
        ("=caf?=v", "le CAFÉ", "CAFE"),
        ("=a*z=v", "a_z abcz", "abcz"),
        ("=Café=vI", "cafe Cafe", "Cafe"),
        ("/München/", "MUNCHEN", "MUNCHEN"),
        ("/Mu\u0308nchen/", "München", "Munchen"),
        (r"/Mu\x{308}nchen/", "München", "Munchen"),
        ("/München/v", "Munchen", None),
        ("/Straß+e/", "Strasssse", "Strasssse"),
        ("/a…/", "abcd a...", "a..."),
        ("/a\u00ad?b/", "b ab", "ab"),
        ("/gr[üö]n/", "grün", "grun"),
        ("/a[ßx]e/", "aße", "asse"),
        ("/[à-å]x/", "äx", "ax"),
        ("/a[–x]b/", "a-b", "a-b"),
        (r"/[^\x00-\x7f]+/", "abc 图书", "图书"),
        (r"/[\x{80}-\x{10FFFF}]/", "abc", None),
        ("/कि/", "का कि", "कि"),
        ("/が/", "か が", "が"),
        (r"/\x{7A7A}\xe9\N{U+41}\o{102}/", "空éAB", "空eAB"),
        (r"/\Qa.b*\E+/", "axb a.b**", "a.b**"),
        (r"/b\z/", "b ab", "b"),
        (r"/(?<x>.)\k<x>(.)\g{-1}\g1/", "aabba", "aabba"),
        ("/x{e}/", "x{e}", "x{e}"),
        ("/ab{,2}c/", "abbc", "abbc"),
        ("/[[:digit:]]+[[:^alpha:]]/", "a12!", "12!"),
        ("/[]a-]+/", "x]a-", "]a-"),
        (r"/[\w-]+/", "a-b", "a-b"),
        ("/a/b/", "a/b", "a/b"),
        ("/etc/fstab", "/etc/fstab", "etc/fstab"),
    ],
)
def test_what_a_regex_or_verbatim_test_finds(argument, text, match):
    assert found(parse_pattern(argument), text) == match


def test_nothing_is_syntax_in_a_literal():
    assert found(literal("a*b?"), "aab a * b?") == "a * b?"
    assert found(literal("=x=I"), "=X=i") == "=X=i"
    assert found(literal("Ab", cased=True), "ab") is None


def test_the_standard_parser_reads_a_translation_rightly_or_not_at_all():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert re.fullmatch(parse_pattern("/[[a&&b||c]+/").pattern, "[a&|")
        with pytest.raises(re.error):
            re.compile(parse_pattern("/[[:alpha:]]/").pattern)


@pytest.mark.parametrize(
    "argument, cause",
    [
        ("", "empty"),
        ("==v", "empty"),
        ("//", "empty"),
        ("=>>", "-literal"),
        ("$123", "no soundex code"),
        ("$rob*", "wildcard"),
        ("~ke?tle", "wildcard"),
        ("~a~101%", "100%"),
        ("~a~1.5", "whole number"),
        ("/(/", "missing \\)"),
        ("/[a/", "unterminated"),
        ("/a\\/", "bad escape"),
        (r"/\x{110000}/", "bad regular expression"),
        (r"/\N{NO SUCH THING}/", "undefined character name"),
        ("/(?{ print })/", "embedded code"),
        ("/(a{5000}){5000}/", "limit"),
        ("/" + "(" * 2000 + ")" * 2000 + "/", "nested too deeply"),
        ("caf\udce9", "encoding"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_mistakes(argument, cause):
    with pytest.raises(UsageError, match=cause):
        parse_pattern(argument)
