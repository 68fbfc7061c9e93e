import pytest

from tests.support.reading import headings, read
from tests.support.trees import structured, tree


@pytest.mark.parametrize(
    "source, expected",
    [
        ("import a from 'a';\nexport const b = {\n  c: 1,\n\n  d: 2,\n};\n\n{/* no\n\nmore */}\n\nYes", ["[Yes]"]),
        (
            '<Field name="climb" type="number" required className="x">\n    In *metres*.\n</Field>\nAfter',
            ["Panel(Title(climb)[type: Code(number), required][In Emphasis(metres).])", "[After]"],
        ),
        ('<Callout type="warning">Hot.</Callout>', ["Panel(Title(Warning)[Hot.])"]),
        (
            "<Tabs items={['npm', 'bun']}>\n  <Tab>\n    <Snippet text={`npm i`} />\n  </Tab>\n<Tab>b</Tab></Tabs>",
            ["Panel=tab(Title(npm)CodeBlock(npm i))", "Panel=tab(Title(bun)[b])"],
        ),
        ('<TabItem value="a" label="Äpple" default>x</TabItem>', ["Panel=tab(Title(Äpple)[x])"]),
        (
            "<Props\n  content={[\n    {name: 'size', isOptional: true, description: 'It\\'s > ' + \"1\"},\n\n  ]}\n/>",
            ["ItemList(Item([Strong(size), optional][It's > 1]))"],
        ),
        (
            "<Note>\n    ```js\n    if (a)\n      <Note>\n    ```\n</Note>",
            ["Panel(Title(Note)CodeBlock=js(if (a)\n  <Note>))"],
        ),
        ("1. a\n\n   <Tip>b</Tip>\n2. c", ["ItemList=1(Item([a]Panel(Title(Tip)[b]))Item([c]))"]),
        ("<NAME> is yours", ["[<NAME> is yours]"]),
        ('```ts filename="app.ts"\na\n```', ["[Code(app.ts)]", "CodeBlock=ts(a)"]),
    ],
)
def test_tree(source, expected):
    assert tree(source + "\n", "a.mdx") == expected


def test_imports_end_at_a_line_of_spaces():
    assert tree("---\na: b\n--- \nimport a from 'a'; \n \nYes\n", "a.mdx") == ["[Yes]"]


def test_a_heading_within_a_component_is_a_section():
    document = read("<Steps>\n## One\n<Step>\n      ### Two\n</Step>\n</Steps>\n", name="a.mdx")
    assert headings(document) == [(2, "One"), (3, "Two")]


def test_components_past_the_limit_on_nesting_leave_plain_text():
    document = read("<A>\n" * 500 + "deep\n" + "</A>\n" * 500, name="a.mdx")
    assert "deep" in document.text and document.problem == "read as plain text: past the limit on nesting"


@pytest.mark.parametrize(
    "source",
    [
        "<CodeGroup>\n```sh Do not wrap=true\na\n```\n</CodeGroup>",
        "::: code-group\n```sh [Do not]\na\n```\n:::",
        '```sh tab="Do not"\na\n```',
        "<Tabs values={[{label: 'Do', value: 'x'}, {label: 'Do not', value: 'y'}]}>\n"
        '<TabItem value="y">\n```sh\na\n```\n</TabItem>\n</Tabs>',
    ],
)
def test_code_stands_under_the_label_of_its_tab(source):
    assert tree(source + "\n\nEnd\n", "a.mdx") == ["Panel=tab(Title(Do not)CodeBlock=sh(a))", "[End]"]


def test_an_anchor_in_brackets():
    document = structured("## Oil [#lube]\n\n## Fixed [#12]\n", "a.mdx")
    assert [name for name, _ in document.anchors] == ["lube", "fixed-12"]
