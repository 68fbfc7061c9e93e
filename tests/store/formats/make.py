"""`python -m tests.store.formats.make` saves a small index of the current format beside this file.

Run it once for each new format. The archives of released formats are never made again.
"""

import os
import subprocess
import tarfile
import tempfile
from pathlib import Path

from tests.support.feeds import item, rss
from tests.support.pdfs import lines, make_pdf
from tests.support.server import Reply, Site, page
from wfind_index.store.database import DATABASE, FORMAT_VERSION

SITE = "http://docs.example"
GUIDE = '<title>Guide</title><h1>Guide</h1><h2 id="locks">Locks</h2><p>A memory barrier in a café, 図書館, a->b.'


def pages(second_run):
    links = "guide.html", "manual.pdf", "notes.txt", "old.html", "flaky.html", "moved", "missing"
    return {
        f"{SITE}/": page("home", *links),
        f"{SITE}/guide.html": Reply(headers={"ETag": '"guide"'}, body=GUIDE),
        f"{SITE}/manual.pdf": make_pdf(lines("first page"), lines("a well-", "known second page")),
        f"{SITE}/notes.txt": "newer notes" if second_run else "older notes",
        f"{SITE}/old.html": Reply(410) if second_run else page("retired"),
        f"{SITE}/flaky.html": Reply(500) if second_run else page("steadfast"),
        f"{SITE}/moved": Reply(301, {"Location": "/guide.html"}),
        f"{SITE}/news.xml": rss(item("Release", f"{SITE}/release", "tidings")),
    }


def released_formats():
    return sorted(int(path.name.partition(".")[0]) for path in Path(__file__).parent.glob("*.tar.xz"))


def unpack(version, folder):
    folder.mkdir(parents=True)
    with tarfile.open(Path(__file__).with_name(f"{version}.tar.xz")) as archive:
        (folder / DATABASE).write_bytes(archive.extractfile(DATABASE).read())


def main():
    with tempfile.TemporaryDirectory() as home, Site() as proxy:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "http_proxy": proxy.url,
            "WFIND_INDEX": f"{home}/index",
        }
        manners = "-holdoff", "0", "-tries", "1", "-allowprivate"
        for command, start, second_run in (("feed", "/news.xml", False), ("crawl", "/", False), ("crawl", "/", True)):
            proxy.pages = pages(second_run)
            subprocess.run(["wfind-index", command, SITE + start, *manners], env=environment, check=True)
        with tarfile.open(Path(__file__).with_name(f"{FORMAT_VERSION}.tar.xz"), "w:xz") as archive:
            archive.add(f"{home}/index/{DATABASE}", DATABASE)


if __name__ == "__main__":
    main()
