import random

import pytest

from wfind_index import Index
from wfind_index.extract.document import extract
from wfind_index.extract.source import Source
from wfind_index.store.content import originals
from wfind_index.store.content.prepared import prepare
from wfind_index.store.records import members
from wfind_index.store.writing import Receipt


def mail(number):
    return (
        f"From a@example.org Mon Jan  5 10:00:00 2026\nFrom: a@example.org\nTo: b@example.org\nSubject: {number}\n\n"
        f"walrus {random.Random(number).randbytes(1000).hex()}\n\n"
    )


def bytes_in_pieces(index="default"):
    with Index(index).sessions.reading() as [store]:
        return store.value("SELECT total(length(data)) FROM pieces")


@pytest.mark.parametrize("numbers", [range(1001), range(1, 1000), [*range(500), *range(501, 1000)]])
def test_one_mail_more_or_less_changes_one_piece(numbers):
    old, new = (originals.packed("".join(map(mail, some)).encode(), True).pieces for some in (range(1000), numbers))
    assert len(old) > 3 and len(set(new) - set(old)) == 1


def test_versions_of_a_box_share_their_mails_and_each_is_whole(cli):
    boxes = [mail(1) + mail(2) + mail(3) + "x" * originals.PIECE_BYTES + "\n\n" + mail(4)] * 2
    boxes[1] += mail(9)
    cli("crawl", docs := cli.folder({"Inbox": boxes[0]}))
    first = bytes_in_pieces()
    cli("crawl", cli.folder({"Inbox": boxes[1]}))
    assert first < bytes_in_pieces() < 1.7 * first
    cli("merge", "default", "-index", "copy")
    cli("reindex")
    assert bytes_in_pieces("copy") == bytes_in_pieces()
    assert cli("show", docs / "Inbox", "-raw", "-earlier", "1").out == boxes[0]
    cli("prune")
    assert cli("show", docs / "Inbox", "-raw").out == boxes[1]
    cli("verify")
    cli("remove", "-in", docs)
    assert bytes_in_pieces() == 0


def test_the_mails_of_an_emptied_box_go(cli):
    cli("crawl", cli.folder({"Trash": mail(1) + mail(2)}))
    cli.folder({"Trash": ""})
    assert "2 removed" in cli("refresh").err
    assert cli.query("walrus") == []


def test_boxes_on_a_site_may_all_grow_at_once(cli, site):
    for count in (1, 2):
        site.pages = {f"/{box}": "".join(map(mail, range(10 * box, 10 * box + count))) for box in range(3)}
        cli("crawl", *(site.url + path for path in site.pages))
    assert len(cli.query("walrus")) == 6


def test_reindex_drops_the_members_that_an_older_release_misread(cli):
    letter = mail(1).partition("\n")[2]
    folder = cli.folder({"in.mbox": mail(2), "howto.txt": letter})
    cli("crawl", folder)
    with Index("default").sessions.writing("test") as session:

        def store(url, text):
            data = text.encode()
            session.writer.save(url, prepare(url, data, extract(Source(data, url="a.eml")), "2"), Receipt(1.0))

        store((folder / "howto.txt").as_uri(), letter)
        for name, text in {"in.mbox": f"X-Status: D\n{letter}", "howto.txt": letter}.items():
            container = (folder / name).as_uri()
            members.add(session.store, f"{container}%21/1.eml", container)
            store(f"{container}%21/1.eml", text)
    assert len(cli.query("walrus")) == 4
    cli("reindex")
    assert len(cli.query("walrus")) == 2
    cli("verify")
