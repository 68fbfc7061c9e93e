import re

import pytest

from tests.support.pdfs import PICTURE, make_pdf
from wfind_index.fetch.reasons import Reason
from wfind_index.web.messages import plainly


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ("no stored URL begins with /a (-in)", "no stored URL begins with /a"),
        ("robots.txt forbids the site (-norobots): 503", "robots.txt forbids the site: 503"),
        ("it is busy; wait, or pick another with -index", "it is busy"),
        ("it is no model. -model also takes a folder", "it is no model"),
        ("there is no index\nother indexes, for -index: a, b", "there is no index"),
        ("-lines is not an option of a search", None),
        ("'->' holds no word; to find punctuation, use -literal '->'", None),
        ("it has no text; `wfind-index crawl -render` makes it", None),
    ],
)
def test_only_remedies_that_a_page_can_offer_stay(message, told):
    assert plainly(message) == (told or message)


def test_no_cause_of_a_failure_names_an_option():
    causes = [plainly(reason.wording) for reason in Reason]
    assert len(causes) > 20 and not [cause for cause in causes if re.search(r"[ (]-[a-z]", cause)]


def test_an_abbreviation_is_explained_by_what_the_box_takes(web):
    assert web.json("/api/search", 400, q="-n a", syntax="wfind")["error"].endswith("it could be -not, -name")


def test_no_page_names_an_option(cli, client_of):
    folder = cli.folder({"scan.pdf": make_pdf(PICTURE), "a.txt": "walrus"})
    cli("crawl", folder)
    web = client_of(cli.index)
    pages = [web.page("/", q="walrus", **{"in": "/nowhere/"}), web.page("/overview")]
    pages += [web.page("/read", url=str(folder / "scan.pdf")), web.page("/", 400, source="absent")]
    for page in pages:
        told = page.xpath("//*[@class='notice' or @class='problem' or @class='failures']//text()")
        assert told and not re.search(r"[ (]-[a-z]", " ".join(told))
