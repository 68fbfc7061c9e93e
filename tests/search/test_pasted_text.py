from html import escape

import pytest

from tests.support.searching import FILLER, html, marked, names
from wfind_index.api.documents import find_document
from wfind_index.api.searching import text_matches
from wfind_index.text.words import words

PASTED = [
    "os.path.join(", "std::vector", "__all__", "->>", "git push --force", "IS NOT NULL", "--dry-run", "C++", "a[i]",
    "printf(\"%d\", n)", "/etc/fstab", "-Wall", "SELECT * FROM", "$HOME", "x AND", "*args",
]  # fmt: skip


@pytest.mark.parametrize("text", PASTED)
def test_the_page_with_the_exact_text_comes_first(indexed, text):
    loose = " ".join(words(text))
    index = indexed({
        "exact": html(f"<p>{FILLER} Write {escape(text)} here. {FILLER}</p>"),
        "loose": html(f"<h1>{loose}</h1><p>{f'{loose} -> ' * 5}</p>", loose),
    })  # fmt: skip
    first, *_ = index.search(text)
    assert names([first]) == ["exact"]
    assert text in marked(first)


@pytest.mark.parametrize("text", ["->>", "__all__", "a->>b", "<->"])
def test_punctuation_is_found_among_many_pages_and_within_longer_runs(indexed, text):
    others = {f"other{number}": f"a -> b > _all_ <- all a b {number}" for number in range(30)}
    index = indexed(others | {"exact": f"('{text}'),"})
    assert names(index.search(text))[0] == "exact"


def test_literal_turns_syntax_and_word_forms_off(indexed):
    index = indexed({"both": "cats OR dogs*", "one": "cats", "singular": "cat OR dog*"})
    assert sorted(names(index.search("cats OR dogs*"))) == ["both", "one", "singular"]
    assert names(index.search("cats OR dogs*", literal=True)) == ["both"]


def test_not_excludes_unless_a_page_has_the_text_in_capitals(indexed):
    index = indexed({"prose": "value is not null", "other": "value is set"})
    assert names(index.search("value is NOT null")) == ["other"]


def test_a_dotted_name_that_is_only_an_id_counts(indexed):
    index = indexed({
        "reference": html(f"<p>{FILLER}</p><dl><dt id='shapes.Circle.area'>area()</dt><dd>How large it is.</dd></dl>"),
        "mention": html("<p>The area of a circle, and of other shapes.</p>"),
    })  # fmt: skip
    hits = list(index.search("shapes.Circle.area"))
    assert names(hits) == ["reference", "mention"]
    assert hits[0].link.endswith("#shapes.Circle.area")


@pytest.mark.parametrize(
    ("text", "page", "expected"),
    [
        ("os.path.join(", "A path on any OS: os.path.join(path, name) will join them.", ["os.path.join("]),
        ("os.path.join", "On any OS, a path is path.join(name).", ["path.join"]),
        ("os.path.join path", "A path: os.path.join(name).", ["path", "os.path.join"]),
        ("__all__", "List all names in __all__.", ["__all__"]),
        ("write-ahead", "Write to the write ahead log.", ["write ahead"]),
        ("write-ahead", "Write it, then go ahead.", ["Write", "ahead"]),
    ],
)
def test_the_parts_of_a_name_are_marked_only_where_the_name_is_missing(indexed, text, page, expected):
    index = indexed({"page.txt": page})
    [hit] = index.search(text)
    with index.sessions.reading() as stores:
        spans = text_matches(stores[0], find_document(stores, hit.url), text, "search")
    assert [page[start:end] for start, end in spans] == marked(hit) == expected
