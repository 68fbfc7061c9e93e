from wfind_index import Index
from wfind_index.api.catalog import Folder, sites


def test_starts_become_sites_and_strays_keep_their_origin():
    urls = ["http://a/doc/", "http://a/doc/x?to=/y/z", "http://a/doc/api/1", "http://b/v2/1", "http://b/v2/2"]
    assert sites(urls, ["http://a/doc/index.html?p=/", "http://b/redirected/"]) == [
        Folder("http://a/doc/", 3, (Folder("http://a/doc/api/", 1),)),
        Folder("http://b/v2/", 2),
    ]


def test_folders_are_offered_where_the_documents_part():
    urls = ["file:///d/usr/share/one/1", "file:///d/usr/share/two/1", "file:///d/usr/share/two/2"]
    [site] = sites(urls, ["file:///d/"])
    assert site.folders == (Folder("file:///d/usr/share/two/", 2), Folder("file:///d/usr/share/one/", 1))


def test_documents_that_no_source_holds_are_unnamed(cli):
    named, other = cli.folder({"api/a.txt": "one", "b.txt": "two"}, "kettle"), cli.folder({"c.txt": "three"}, "other")
    cli("crawl", named)
    cli.wfind("-index", "default", other, "three")
    catalog = Index().catalog()
    assert [source.name for source in catalog.sources] == ["kettle"]
    assert catalog.roots[named.as_uri() + "/"].folders == (Folder(named.as_uri() + "/api/", 1),)
    assert catalog.unnamed == [Folder(other.as_uri() + "/", 1)]
