import pytest

from wfind_index.errors import LimitError, UsageError
from wfind_index.urls.ranges import MAX_EXPANSION, expand


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("p[9-11]", ["p9", "p10", "p11"]),
        ("[008-012:2].gif", ["008.gif", "010.gif", "012.gif"]),
        ("{one,}[a-e:4]", ["onea", "onee", "a", "e"]),
        ("http://[::1]:8/[1-2]?a[]=1", ["http://[::1]:8/1?a[]=1", "http://[::1]:8/2?a[]=1"]),
        (r"\[1-2\]\{a,b\}", ["[1-2]{a,b}"]),
        ("ftp://ann:{a,b}@h/", ["ftp://ann:{a,b}@h/"]),
    ],
)
def test_expand(pattern, expected):
    assert expand(pattern) == expected


@pytest.mark.parametrize("ranges", [f"[0-{MAX_EXPANSION}]", "[1-999]" * 9, "{a,b}" * 99, f"[1-{'9' * 5000}]"])
def test_limit(ranges):
    with pytest.raises(LimitError, match="limit") as error:
        expand(f"http://ann:s3cret@h/{ranges}")
    assert "s3cret" not in str(error.value)


@pytest.mark.parametrize("pattern", ["[5-1]", "[z-a]", "[1-5:0]"])
def test_impossible_range(pattern):
    with pytest.raises(UsageError, match="range"):
        expand(pattern)
