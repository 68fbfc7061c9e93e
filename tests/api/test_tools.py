"""The methods as a program calls them. Their behaviour is tested through the commands, which call them too."""

import io
import json

import pytest

from tests.support.feeds import item, rss
from tests.support.server import page
from wfind_index import FetchError, Index, MissingIndexError, UsageError


@pytest.fixture
def index(cli, site):
    site.pages = {"/": page("walrus", "a", "gone"), "/a": page("otter")}
    return Index()


def test_wfind_takes_a_command_line_and_close_lets_go_of_the_index(site, index):
    hits = index.wfind(f"{site.url}/ walrus -o otter -lines")
    assert [line.text for line in next(hits).lines if line.marks] != []
    index.close()
    assert list(hits) == []
    index.delete()
    with pytest.raises(MissingIndexError):
        index.count()


def test_check_and_report(site, index):
    checked = index.check(f"{site.url}/", list="broken,ok", anchors=False)
    assert [(finding.url, finding.status) for finding in checked.findings] == [
        (f"{site.url}/a", 200),
        (f"{site.url}/gone", 404),
    ]
    assert list(index.report("404").rows) == [(f"{site.url}/", f"{site.url}/gone", 404)]


def test_mirror_takes_keywords(cli, site, index):
    mirrored = index.mirror(f"{site.url}/", to=cli.root / "copy", exclude="gone")
    assert (mirrored.files, mirrored.kept_out) == (2, {"exclude": 1})
    assert mirrored.paths[0].startswith(str(cli.root / "copy"))


def test_export_and_import_take_streams_and_report_progress(site, index):
    index.crawl(f"{site.url}/")
    archive, steps = io.BytesIO(), []
    assert index.export(archive, "-format warc", progress=steps.append).documents == 2
    archive.seek(0)
    assert Index("copy").import_(archive, progress=steps.append).added == 2
    assert [step.done for step in steps] == [1, 2, 1, 2]


def test_feed_gives_entries_or_names_the_source_that_failed(site, index):
    site.pages["/rss"] = rss(item("Walrus", f"{site.url}/"), item("Otter", f"{site.url}/a"))
    assert [entry.title for entry in index.feed(f"{site.url}/rss -- otter").entries] == ["Otter"]
    with pytest.raises(FetchError, match="/gone"):
        index.feed(f"{site.url}/rss {site.url}/gone")


def test_seek_gives_hits_and_answers(site, index):
    site.fallback = json.dumps({"results": [{"url": f"{site.url}/a"}]})
    sought = index.seek(["otter", "-via", f"searxng:{site.url}"])
    assert (list(sought.hits.urls()), sought.answers[0].results) == ([f"{site.url}/a"], 1)


@pytest.mark.parametrize("arguments", ["", "-all", "walrus -all"])
def test_remove_never_takes_everything_by_accident(site, index, arguments):
    index.crawl(f"{site.url}/")
    with pytest.raises(UsageError, match="say what to remove"):
        index.remove(arguments)
    assert index.count() == 2
