import pytest

from wfind_index.urls.routes import split_route, with_anchor


@pytest.mark.parametrize(
    "fragment, route, anchor",
    [
        ("intro", "", "intro"),
        ("/", "", ""),
        ("/./a/../b", "#/b", ""),
        ("/?id=top", "", "top"),
        ("!/guide#top", "#!/guide", "top"),
        ("/é b?page=2&id=top", "#/%C3%A9%20b?page=2", "top"),
        ("/%c3%a9%20b", "#/%C3%A9%20b", ""),
    ],
)
def test_a_route_has_one_spelling_and_may_hold_an_anchor(fragment, route, anchor):
    assert split_route(fragment) == (route, anchor)
    assert split_route(with_anchor(f"http://a/{route}", anchor).partition("#")[2]) == (route, anchor)
