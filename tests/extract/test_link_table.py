import pytest

from wfind_index.extract.document import extract
from wfind_index.extract.source import Source
from wfind_index.language.linktags import ALL_LINK_TAGS

_AROUND = {"td": "<table><tr>", "th": "<table><tr>", "tr": "<table>", "frame": "<frameset>"}


@pytest.mark.parametrize("pair", sorted(ALL_LINK_TAGS - {"meta.content"}))
def test_whatever_can_be_followed_is_read_as_a_link(pair):
    tag, name = pair.split(".")
    page = f'<!doctype html><html>{_AROUND.get(tag, "")}<{tag} {name}="target"></{tag}>'
    assert [(link.href, link.tag) for link in extract(Source(page.encode())).links] == [("target", pair)]
