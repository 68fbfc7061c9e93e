import pytest

from wfind_index.extract.office.fields import hyperlink_target


@pytest.mark.parametrize(
    "instruction, target",
    [
        (' HYPERLINK "http://a.test/x y" ', "http://a.test/x y"),
        (r'hyperlink \o "a tip" \h "b.html" \l "part"', "b.html#part"),
        (r'HYPERLINK \l "_Toc1"', "#_Toc1"),
        (r'HYPERLINK "C:\\notes\\a.doc" \* MERGEFORMAT', r"C:\notes\a.doc"),
        (r"PAGEREF _Toc1 \h", ""),
        ("", ""),
    ],
)
def test_hyperlink_target(instruction, target):
    assert hyperlink_target(instruction) == target
