import random

from wfind_index.web.choices import site_labels


def test_labels_keep_what_tells_sites_apart():
    packages = [f"file:///data/corpus/html/{name}/usr/share/doc/manual/html/" for name in ("python3.11-doc", "sqlite3")]
    assert site_labels(packages) == ["/…/python3.11-doc/…/manual/html", "/…/sqlite3/…/doc/manual/html"]
    assert site_labels(["https://a.test/docs/v4/", "https://a.test/docs/v5/"]) == ["a.test/docs/v4", "a.test/docs/v5"]
    assert site_labels(["http://a.test/", "https://a.test/", "file:///"]) == ["http://a.test", "https://a.test", "/"]


def test_no_two_sites_have_one_label():
    chance = random.Random(15)
    for _ in range(300):
        paths = {"/".join(chance.choices(["a" * 12, "b" * 12, "c"], k=chance.randint(1, 7))) for _ in range(6)}
        assert len(set(site_labels([f"http://{path}/" for path in paths]))) == len(paths)
