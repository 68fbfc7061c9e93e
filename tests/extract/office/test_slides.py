import copy

import pptx

from tests.support.containers import saved
from tests.support.reading import blocks, headings, links, read
from tests.support.trees import anchored, structured, tree


def test_slides_in_shown_order_with_tables_notes_and_links():
    deck = pptx.Presentation()
    second, first = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    order = deck.element.sldIdLst
    order.insert(0, order[1])
    first.shapes.title.text, second.shapes.title.text = "Opening", "Closing"
    first.notes_slide.notes_text_frame.text = "speak slowly"
    line = first.shapes.add_textbox(0, 0, 9, 9).text_frame.paragraphs[0]
    line.add_run().text = "tea"
    linked = line.add_run()
    linked.text, linked.hyperlink.address = "pot", "http://a.test/"
    table = second.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "oak", "elm"
    document = read(saved(deck))
    assert blocks(document) == ["Opening", "teapot", "speak slowly", "Closing", "oak\telm"]
    assert headings(document) == [(1, "Opening"), (1, "Closing")]
    assert links(document) == [("http://a.test/", "pot")]
    assert document.type == "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def test_fixed_text_of_the_master_is_read_but_not_its_prompts():
    deck = pptx.Presentation()
    box = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9)
    box.text = "Confidential"
    deck.slide_master.shapes.element.append(copy.deepcopy(box.element))
    box.text = "body"
    assert blocks(read(saved(deck))) == ["body", "Confidential"]


def test_the_footer_of_a_master_is_read_once():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Plan"
    for template in (deck.slide_master, deck.slide_layouts[5]):
        [footer] = [shape for shape in template.placeholders if "Footer" in shape.name]
        footer.text = "Internal use"
    assert blocks(read(saved(deck))) == ["Plan", "Internal use"]


def test_every_slide_is_a_section_that_begins_with_its_title():
    deck = pptx.Presentation()
    titled = deck.slides.add_slide(deck.slide_layouts[1])
    titled.shapes.title.text, titled.placeholders[1].text = "Plan", "boil\npour"
    titled.placeholders[1].text_frame.paragraphs[1].level = 1
    titled.shapes.element.append(titled.shapes.title.element)
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text = "Thanks\nall"
    assert tree(saved(deck)) == [
        "Heading(Plan)",
        "ItemList(Item([boil]ItemList(Item([pour]))))",
        "Heading(Thanks)",
        "[all]",
    ]
    places = [("plan", "Plan"), ("slide-1", "Plan"), ("thanks", "Thanks"), ("slide-2", "Thanks")]
    assert anchored(structured(saved(deck))) == places
