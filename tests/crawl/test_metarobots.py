import pytest

from wfind_index.crawl.scope.metarobots import _directives


@pytest.mark.parametrize(
    ("value", "noindex"),
    [
        ("noindex, max-image-preview:large", True),
        ("max-snippet: -1, NOINDEX", True),
        ("max-snippet:20 noindex", True),
        ("unavailable_after: Wed, 25 Jun 2030 15:00:00 GMT, none", True),
        ("noindex, otherbot: nofollow", True),
        ("max-image-preview: none", False),
        ("otherbot: nofollow, noindex", False),
    ],
)
def test_a_colon_may_give_a_value_or_name_a_robot(value, noindex):
    assert ("noindex" in _directives([("X-Robots-Tag", value)])) == noindex
