import io
from datetime import date, datetime, time

import pytest
import xlsxwriter

from tests.support.reading import blocks, headings, links, read
from tests.support.trees import tree


def workbook(fill, **options):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, options) as book:
        fill(book, book.add_worksheet("Stock"))
    return read(buffer.getvalue())


@pytest.mark.parametrize("inline_strings", [False, True])
def test_rows_and_sheets(inline_strings):
    def fill(book, sheet):
        sheet.write_row(0, 0, ["plum", 12, True, "two\r\nlines"])
        sheet.write_rich_string(1, 0, "tea", book.add_format({"bold": True}), "pot")
        sheet.write_formula(1, 3, "=B1*2", value=24)
        book.add_worksheet("Empty")

    document = workbook(fill, constant_memory=inline_strings)
    assert blocks(document) == ["Stock", "plum\t12\tTRUE\ttwo\nlines", "teapot\t\t\t24", "Empty"]
    assert headings(document) == [(1, "Stock"), (1, "Empty")]
    assert document.type == "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pytest.mark.parametrize("from_1904", [False, True])
@pytest.mark.parametrize(
    "value, code, shown",
    [
        (date(2021, 3, 4), 14, "2021-03-04"),
        (datetime(2021, 3, 4, 5, 6), "dd/mm/yyyy hh:mm", "2021-03-04 05:06:00"),
        (time(13, 30), "h:mm AM/PM", "13:30:00"),
        (0.07, "0%", "7%"),
        (0.1 + 0.2, "General", "0.3"),
        (501, "00000", "00501"),
        (3, '[Red]0.0 "days"', "3 days"),
        (1e20, "yyyy", "1E+20"),
    ],
)
def test_numbers(value, code, shown, from_1904):
    def fill(book, sheet):
        sheet.write(0, 0, value, book.add_format({"num_format": code}))

    assert blocks(workbook(fill, date_1904=from_1904)) == ["Stock", shown]


def test_everything_around_the_cells():
    def fill(book, sheet):
        sheet.write_url(0, 0, "http://a.test/page#part", string="site")
        sheet.write_formula(1, 0, '=HYPERLINK("http://b.test/","other")', value="other")
        sheet.write_comment(0, 0, "a remark")
        sheet.insert_textbox(3, 3, "boxed")
        sheet.set_header('&Lleft&C&"Arial,Bold"R&&&BD')
        chart = book.add_chart({"type": "pie"})
        chart.add_series({"values": "=Stock!$B$1:$B$2"})
        chart.set_title({"name": "Shares"})
        sheet.insert_chart(9, 9, chart)

    document = workbook(fill)
    assert blocks(document) == ["Stock", "site", "other", "left R&D", "boxed", "Shares", "a remark"]
    assert sorted(links(document)) == [("http://a.test/page#part", "site"), ("http://b.test/", "other")]


def test_a_sheet_is_a_table_with_its_empty_cells():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet("Books")
        sheet.write_row(0, 0, ["Item", "Debit", "Credit"])
        sheet.write_row(1, 0, ["refund", None, 450])
        sheet.write_rich_string(3, 1, "10", book.add_format({"font_script": 1}), "3")
    assert blocks(read(data.getvalue())) == ["Books", "Item\tDebit\tCredit", "refund\t\t450", "\t10^3"]
    assert tree(data.getvalue()) == [
        "Heading(Books)",
        "Table(Row(Cell=True([Item])Cell=True([Debit])Cell=True([Credit]))Row(Cell([refund])Cell()Cell([450]))"
        "Row(Cell()Cell([10^3])))",
    ]


@pytest.mark.parametrize(
    "value, code, shown",
    [
        (1.25, "[h]:mm", "30:00"),
        (1.25, 46, "30:00:00"),
        (0.0625, "[mm]:ss", "90:00"),
        (-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$1234.5"),
        (9.5, "#,##0.00\\ [$€-407]", "9.5 €"),
        (3, '0 "days"', "3 days"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (5, '[>999]0,"k";0', "5"),
        (-3, '0 "up";0 "down"', "3 down"),
        (-3, '0 "m";(0 "m")', "-3 m"),
        (-0.5, '0% "more";0% "less"', "50% less"),
        (0, '"Yes";"Yes";"No"', "No"),
        (0, '0;-0;"-"', "0"),
    ],
)
def test_a_format_says_what_a_number_is(value, code, shown):
    document = workbook(lambda book, sheet: sheet.write(0, 0, value, book.add_format({"num_format": code})))
    assert blocks(document) == ["Stock", shown]


def test_struck_cells():
    def fill(book, sheet):
        struck = book.add_format({"font_strikeout": True})
        sheet.write(0, 0, 12, struck)
        sheet.write_rich_string(0, 1, "is ", struck, "not ", "sold")

    assert blocks(workbook(fill)) == ["Stock", "~~12~~\tis ~~not~~ sold"]
