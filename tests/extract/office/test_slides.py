import copy

import pptx

from tests.support.containers import saved
from tests.support.reading import blocks, headings, links, read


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
