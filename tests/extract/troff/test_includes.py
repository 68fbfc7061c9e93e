import gzip

import pytest

from tests.support.reading import blocks, read


@pytest.fixture
def tree(tmp_path):
    for folder in ("man/man1", "man/man7", "man-other"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "man/man7/real.7.gz").write_bytes(gzip.compress(b".TH REAL 7\nincluded\n"))
    (tmp_path / "man/man1/beside.1").write_text(".TH BESIDE 1\nincluded\n")
    (tmp_path / "man-other/private").write_text("leaked\n")
    (tmp_path / "man/man1/link").symlink_to(tmp_path / "man-other/private")
    return tmp_path / "man"


def page(path, text):
    path.write_text(text)
    return read(text, path)


@pytest.mark.parametrize("name", ["man7/real.7", "man7/real.7.gz", "beside.1"])
def test_include(tree, name):
    document = page(tree / "man1/alias.1", f".so {name}\n")
    assert (blocks(document)[1:], document.problem) == (["included"], "")


@pytest.mark.parametrize("name", ["../man-other/private", "{tree}-other/private", "man1/link"])
def test_nothing_outside_the_tree(tree, name):
    document = page(tree / "man1/a.1", f".TH A 1\n.so {name.format(tree=tree)}\nkept\n")
    assert blocks(document)[1:] == ["kept"]
    assert document.problem.endswith("outside the manual tree")


def test_page_outside_a_section_folder_keeps_to_its_own(tree):
    document = page(tree.parent / "man-other/a.1", ".so ../man/man1/beside.1\n")
    assert (document.readable, document.text) == (False, "")
    assert document.problem.endswith("outside the manual tree")


def test_page_from_the_web_includes_nothing(tree):
    document = read(f".so {tree}/man1/beside.1\n")
    assert (document.readable, document.text) == (False, "")
    assert document.problem.endswith("only a local file can include another")


def test_loop_and_missing_page_are_named(tree):
    (tree / "man1/b.1").write_text("second\n.so man1/a.1\n.so man1/none.1\n")
    document = page(tree / "man1/a.1", ".TH A 1\nfirst\n.so man1/b.1\n")
    assert blocks(document)[1:] == ["first second"]
    assert document.problem == (
        "man1/a.1 is not included: it includes itself; man1/none.1 is not included: it is not in the manual tree"
    )
