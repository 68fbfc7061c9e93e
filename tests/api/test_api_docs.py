import doctest
import re
from pathlib import Path

import pytest

import wfind_index

PAGE = Path(__file__).parents[2] / "docs/api.md"


def test_the_examples_give_what_the_page_says(cli):
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert attempted == PAGE.read_text().count("\n>>> ")


@pytest.mark.parametrize("name", wfind_index.__all__)
def test_each_public_name_and_field_is_described(name):
    quoted = set(re.findall(r"`(\w+)", PAGE.read_text()))
    assert quoted >= {name, *getattr(getattr(wfind_index, name), "_fields", ())}
