import posixpath
import random
import unicodedata

import pytest

from wfind_index.arguments.option import Settings
from wfind_index.tools.mirror import options
from wfind_index.tools.mirror.names import Names, Rules
from wfind_index.urls.normalize import normalize


@pytest.mark.parametrize(
    "path, mime_type, given, expected",
    [
        ("/", "text/html", {}, "index.html"),
        ("/a/?p=1", "text/html", {}, "a/index@3Fp@3D1.html"),
        ("/s.css?v=1", "text/css", {}, "s.css@3Fv@3D1.css"),
        ("/caf%C3%A9%20x.HTM", "text/html", {}, "café x.HTM"),
        ("/a//..%2F%FF%0A", "", {}, "a/@/@2E.@2F@FF@0A"),
        ("/.htaccess", "text/plain", {}, "@2Ehtaccess"),
        ("/p.php?a=b/c", "text/html", {options.KEEPNAMES: "on"}, "p.php?a=b@2Fc"),
        ("/p?a=b", "text/html", {options.METACHARS: "?", options.QUOTECHAR: "_"}, "p_3Fa=b.html"),
        ("/p", "text/html", {options.EXTENSION: "text/html=htm,html"}, "p.htm"),
        ("/p", "image/png", {options.EXTENSION: "image/png="}, "p"),
    ],
)
def test_rules(path, mime_type, given, expected):
    settings = Settings()
    for option, text in given.items():
        settings = settings.read(option, text)
    assert Rules(settings).path(f"http://h:81{path}", mime_type) == f"h:81/{expected}"


def test_names_are_distinct_safe_and_stable():
    chance, rules = random.Random(2), Rules(Settings())
    pieces = ["a", "A", "/", "/", ".html", "index", "é", "e\u0301", "%2e", "%2f", "?", "@3F", "語" * 90, "%00"]
    earlier = {}
    for _ in range(4):
        urls = {normalize("http://h/" + "".join(chance.choices(pieces, k=chance.randint(0, 7)))) for _ in range(500)}
        names = Names(earlier, {url: rules.path(url, "text/html" if len(url) % 2 else "") for url in urls}).by_url
        assert names.items() >= earlier.items() and names.keys() >= urls
        paths = [name.path for name in names.values()]
        folded = {unicodedata.normalize("NFC", path).lower() for path in paths}
        assert len(folded) == len(paths)
        assert not folded & {path.rsplit("/", cut)[0] for path in folded for cut in range(1, 9)}
        assert all(posixpath.normpath(path) == path and path.startswith("h/") for path in paths)
        assert max(len(part.encode()) for path in paths for part in path.split("/")) <= 255
        earlier = names
