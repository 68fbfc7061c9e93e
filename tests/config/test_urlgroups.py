import pytest

from wfind_index.config.urlgroups import blacklist, load_group
from wfind_index.errors import UsageError


def test_prefixes_domains_and_includes(write):
    write("urlgroups/blacklist", "include a\r\n\r\nINCLUDE b # both include c\r\n", "utf-8-sig")
    write("urlgroups/a", "http://a.example/docs/*\ninclude c")
    write("urlgroups/b", "include c")
    write("urlgroups/c", "c.example  # and below", "utf-16")
    urls = ["http://a.example/docs/x", "https://www.c.example/", "http://a.example/", "http://abc.example/"]
    assert [url in blacklist() for url in urls] == [True, True, False, False]


def test_no_blacklist_forbids_nothing():
    assert "http://a.example/" not in blacklist()


@pytest.mark.parametrize(
    "name, cause",
    [
        ("a", "a -> b -> a"),
        ("newz", "did you mean news"),
        ("news", "line 1: there is no URL group 'gone'"),
        ("../wfindrc", "no URL group"),
        ("bare", "needs the name"),
    ],
)
def test_mistakes(write, name, cause):
    for group, text in {"a": "include b", "b": "include a", "news": "include gone", "bare": "include"}.items():
        write(f"urlgroups/{group}", text)
    write("wfindrc", "depth 1")
    with pytest.raises(UsageError, match=cause):
        load_group(name)
