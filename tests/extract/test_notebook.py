import json

import pytest

from tests.support.reading import links, read
from tests.support.trees import structured, tree


def notebook(*cells):
    metadata = {"language_info": {"name": "python"}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1)


def markdown(*lines):
    return {"cell_type": "markdown", "source": lines}


def code(source, *outputs):
    return {"cell_type": "code", "source": source, "outputs": outputs}


@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16"])
def test_cells_and_sections(charset):
    cells = markdown("# A `fit`\n", "\n", "See [this](a.md)."), code("if x:\n    y()"), markdown("## A fit")
    data = notebook(*cells).replace("\n", "\r\n").encode(charset)
    assert tree(data) == [
        "Heading(A Code(fit))",
        "[See Hyperlink=a.md(this).]",
        "CodeBlock=python(if x:\n    y())",
        "Heading=2(A fit)",
    ]
    document = read(data)
    assert (document.type, document.title, links(document)) == ("application/x-ipynb+json", "A fit", [("a.md", "this")])
    assert [name for name, _ in document.anchors] == ["a-fit", "a-fit-1"]


@pytest.mark.parametrize(
    "output, text",
    [
        ({"output_type": "stream", "text": ["10%\r", "100%\r\n", "done\n"]}, "100%\ndone"),
        ({"output_type": "error", "traceback": ["\x1b[0;31mKeyError\x1b[0m: 'a'"]}, "KeyError: 'a'"),
        ({"data": {"text/plain": "42", "text/html": "<b>42</b>"}}, "42"),
        ({"data": {"text/plain": "a ... z", "text/html": "<table><tr><td>a<td><td>z</table>"}}, "a\t\tz"),
        ({"data": {"text/plain": "<Figure size 640x480>", "image/png": "iVBOR+gpu"}}, ""),
        ({"data": {"text/plain": "<Markdown object>", "text/markdown": "*so*"}}, "*so*"),
    ],
)
def test_an_output_is_read_once(output, text):
    assert structured(notebook(code("", output))).text.strip() == text


def test_a_pasted_image_is_no_text():
    assert "gpu" not in read(notebook(markdown("![plot](data:image/png;base64,AAA/gpu+AAA)"))).text


def test_format_3():
    cells = [{"cell_type": "heading", "level": 2, "source": ["Fit"]}, {"cell_type": "code", "input": ["run()"]}]
    data = json.dumps({"metadata": {}, "nbformat": 3, "worksheets": [{"cells": cells}]})
    assert tree(data) == ["Heading=2(Fit)", "CodeBlock(run())"]


def test_a_cut_notebook_keeps_its_words_and_other_json_is_text():
    cut = read(notebook(markdown("walrus"))[:-10])
    assert "walrus" in cut.text and cut.problem.startswith("read as plain text: a notebook that is not valid JSON")
    assert read('{"cells": [1, 2]}').type == "text/plain"


def test_json_output_is_read():
    forms = {"text/plain": "<IPython.core.display.JSON object>", "application/json": {"größe": 3}}
    cell = {"cell_type": "code", "source": "show()", "outputs": [{"data": forms}]}
    assert read(notebook(cell)).text == 'show()\n\n{\n  "größe": 3\n}\n\n'
