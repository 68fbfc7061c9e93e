import pytest

from wfind_index.urls.naming import chosen_name, feed_naming, folder_naming, site_naming


@pytest.mark.parametrize(
    "naming, url, name, version",
    [
        (folder_naming, "file:///srv/My%20Notes/", "My Notes", ""),
        (folder_naming, "file:///srv/notes/plan.md", "notes", ""),
        (folder_naming, "file:///srv/kettle/v4/", "kettle", "v4"),
        (folder_naming, "file:///srv/kettle/latest/", "kettle", "latest"),
        (folder_naming, "file:///srv/tea-kettle-1.2.0/", "tea-kettle", "1.2.0"),
        (folder_naming, "file:///srv/python3.11-doc/", "python3.11-doc", ""),
        (folder_naming, "file:///backups/2024.05.01/", "2024.05.01", ""),
        (folder_naming, "file:///", "/", ""),
        (site_naming, "https://www.postgresql.org/docs/15/", "postgresql", "15"),
        (site_naming, "https://docs.python.org/3.11/library/", "python", "3.11"),
        (site_naming, "https://kettle.readthedocs.io/en/stable/", "kettle", "stable"),
        (site_naming, "https://de.wikipedia.org/wiki/", "wikipedia", ""),
        (site_naming, "https://docs.rs/serde/1.0.200/serde/", "serde", "1.0.200"),
        (site_naming, "https://makers.github.io/kettle/", "kettle", ""),
        (site_naming, "http://127.0.0.1:8000/kettle/v4/", "kettle", "v4"),
        (site_naming, "http://localhost:8000/", "localhost:8000", ""),
        (feed_naming, "feed:https://blog.example.org/atom.xml/", "example-feed", ""),
        (feed_naming, "feed:file:///srv/news.xml/", "news", ""),
    ],
)
def test_a_source_is_named_as_people_would(naming, url, name, version):
    found = naming(url)
    assert (found.names[0], found.version) == (name, version)


def test_a_chosen_name_may_bring_its_version():
    assert chosen_name("kettle@2", "v4") == ("kettle", "2")
    assert chosen_name("@tea/kettle", "v4") == ("@tea/kettle", "v4")
