from wfind_index.extract.model import Details
from wfind_index.structure.sections import anchor_offset, link_to, main_spans, main_text, section_at, sections

DETAILS = Details(
    anchors=[("id7", 20), ("fill", 20), ("boil", 40), ("é", 100)],
    headings=[(2, 2, 6), (1, 10, 15), (2, 20, 25), (1, 50, 55), (2, 100, 105)],
    definitions=[(1, 40, 45, 80), (2, 60, 65, 70)],
    navigation=[(0, 8), (120, 130), (132, 148)],
)


def test_a_section_ends_with_the_next_of_its_level_its_term_or_the_main_content():
    assert [(found.start, found.end, found.anchor, found.depth) for found in sections(DETAILS, 150)] == [
        (10, 120, "", 0),
        (20, 100, "fill", 1),
        (40, 80, "boil", 2),
        (50, 80, "", 3),
        (60, 70, "", 4),
        (100, 120, "é", 1),
    ]


def test_the_section_at_an_offset_is_the_innermost():
    found = sections(DETAILS, 150)
    assert [section_at(found, offset).start for offset in (10, 65, 75, 90)] == [10, 60, 50, 20]
    assert section_at(found, 3) is section_at(found, 125) is None


def test_terms_that_share_a_description_each_have_it():
    found = sections(Details(definitions=[(1, 0, 5, 30), (1, 7, 12, 30)]), 40)
    assert [(section.end, section.depth) for section in found] == [(30, 0), (30, 0)]


def test_main_content():
    assert main_spans(DETAILS, 150) == [(8, 120)]
    assert main_text("Title\n\nMenu\n\nBody\n\n", Details(navigation=[(7, 11)])) == "Title\n\nBody"


def test_fragments_are_escaped_in_links():
    assert link_to("http://h/", "é") == "http://h/#%C3%A9"
    assert anchor_offset(DETAILS, "%C3%A9") == 100
