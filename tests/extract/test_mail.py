import mailbox
from contextlib import closing
from email.message import EmailMessage

import pytest

from wfind_index.extract.document import extract
from wfind_index.extract.members.walk import walk
from wfind_index.extract.source import Source


def letter(subject="Déjeuner à midi"):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "Zoë <z@example.org>", "b@example.org", subject
    return mail


@pytest.mark.parametrize("saved", [bytes, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_headers_and_body_are_decoded(saved, encoding):
    mail = letter()
    mail.set_content("Au café.\nTwo lines.", charset="iso-8859-1", cte=encoding)
    read = extract(Source(saved(mail.as_bytes())))
    assert read.text == "From: Zoë <z@example.org>\nTo: b@example.org\nSubject: Déjeuner à midi\n\nAu café.\nTwo lines."
    assert read.title == "Déjeuner à midi" and ("author", "Zoë <z@example.org>") in read.headers


def test_malformed_headers_cost_nothing_else():
    read = extract(Source('From: "open <@\nTo: a@b:;;\nSubject: été =?bad?q?x?=\n\nwalrus'.encode()))
    assert read.title == "été x" and read.text.endswith("walrus")


@pytest.mark.parametrize("plain, times", [("Meet the walrus", 1), ("A walrus needs HTML", 2)])
def test_a_second_form_of_the_body_counts_only_if_it_says_more(plain, times):
    mail = letter()
    mail.set_content(plain)
    mail.add_alternative('<p>Meet the <a href="http://example.org/w">walrus</a>', subtype="html")
    read = extract(Source(mail.as_bytes()))
    assert read.text.count("walrus") == times and [link.href for link in read.links] == ["http://example.org/w"]


def test_a_forwarded_mail_is_a_member_with_members():
    inner, outer = letter("Inner"), letter()
    inner.set_content("otter")
    inner.add_attachment(b"walrus", maintype="application", subtype="octet-stream", filename="../é.txt")
    outer.add_attachment(inner)
    file, mail, _ = walk(outer.as_bytes(), False)
    assert (file.path, file.data) == ("!/Inner.eml!/é.txt", b"walrus")
    assert "otter" in extract(Source(mail.data)).text and "otter" not in extract(Source(outer.as_bytes())).text


def test_a_quoted_from_line_is_no_envelope():
    one = b"From a Wed May  1 12:30:00 2024\nFrom: a@b\nTo: c@d\nSubject: x\n\n>From there\n\n"
    first, second, _ = walk(one * 2, False)
    assert (first.path, second.path) == ("!/x.eml", "!/x-2.eml")
    assert first.data == second.data and first.data.endswith(b"\n\nFrom there\n")


@pytest.mark.parametrize(
    "text",
    ["from: a@example.org\nto: b@example.org\n", f"From {'a' * 40} Mon Sep 17 00:00:00 2001\nFrom: a@b\nSubject: x\n"],
)
def test_settings_and_patches_stay_text(text):
    assert extract(Source(text.encode())).type == "text/plain"


@pytest.mark.parametrize(
    "subject, expected",
    [
        ("=?iso-8859-1?q?=93Tea=94_=80?= 5", "“Tea” € 5"),
        ("=?gb2312?b?6UY=?=", "镕"),
        ("=?ks_c_5601-1987?b?wvc=?=", "차"),
        ("Re: =?utf-8?q?=C3?=\n =?utf-8?q?=A9?= à", "Re: é à"),
        ("=?utf-8?b?A?=", "=?utf-8?b?A?="),
    ],
)
def test_a_subjects_charset_is_read_like_a_bodys(subject, expected):
    assert extract(Source(f"To: a@example.org\nSubject: {subject}\n\nA draft.".encode())).title == expected


@pytest.mark.parametrize("charset", ["koi8-r", "utf-8"])
def test_a_raw_subject_is_utf8_or_in_the_bodys_charset(charset):
    mail = "To: a@example.org\nSubject: кот\nContent-Type: text/plain; charset=koi8-r\n\nTea"
    assert extract(Source(mail.encode(charset))).title == "кот"


@pytest.mark.parametrize("delsp, expected", [("no", "tea pot"), ("yes", "teapot")])
def test_flowed_text_is_joined(delsp, expected):
    head = f"MIME-Version: 1.0\nContent-Type: text/plain; format=flowed; delsp={delsp}\n\n"
    text = extract(Source(f"{head}> tea \r\n> pot\n From tea \npot\n-- \nAda".encode())).text
    assert text == f"> {expected}\nFrom {expected}\n-- \nAda"


def test_a_saved_page_has_its_title_and_sections():
    head = "MIME-Version: 1.0\nSubject: Exported\nContent-Type: multipart/related; boundary=b\n\n"
    data = f"{head}--b\nContent-Type: text/html\n\n<title>Ice</title><h2>Tyres</h2>Studs.\n--b--\n".encode()
    document = extract(Source(data, url="file:///wiki.doc", structured=True))
    assert (document.title, len(document.headings)) == ("Ice", 1)
    assert document.text.endswith("Studs.\n\nSubject: Exported") and document.blocks[-1].end == len(document.text)


def test_a_box_is_split_as_python_splits_it_less_what_is_deleted(cli):
    mails = [
        "From MAILER-DAEMON\nSubject: one\n\nwalrus\nFrom otter on, a walrus\n",
        "From - \nSubject: two\nX-Mozilla-Status: 0009\n\nwalrus\n",
        "From a\nSubject: three\nX-Status: AD\n\nwalrus\n",
        "From a\nSubject: four\nX-Mozilla-Status: 0001\n\nwalrus\n",
    ]
    kept = "To: a@example.org\nSubject: five\n\nwalrus\n"
    cli("crawl", cli.folder({"in.mbox": "\n".join(mails), "1.host:2,S": kept, "2.host:2,ST": kept}))
    names = [name.rpartition("/")[2] for name in cli.query("walrus")]
    assert sorted(names) == ["1.host:2,S", "four.eml", "mail.eml", "one.eml"]
    assert len(cli.query("otter")) == 1


def test_a_box_is_split_where_python_splits_it(tmp_path):
    mail = b"From a Wed May  1 12:30:00 2024\nSubject: x\n\nHello\n%s\n\n"
    box = mail % b"From now on\nwe meet" + mail % b">From there" + mail % b"\nFrom here\nNote: on"
    (tmp_path / "box").write_bytes(box)
    with closing(mailbox.mbox(tmp_path / "box")) as theirs:
        bodies = [message.get_payload().strip().removeprefix("Hello\n>") for message in theirs]
    ours = [member.data.decode() for member in walk(box, False) if member.path]
    assert len(ours) == 5 and all(body in text for body, text in zip(bodies, ours, strict=True))
