import random

import pytest

from tests.support.reading import headings, read
from tests.support.trees import anchored, structured, tree
from wfind_index.extract.model import Link

MARKDOWN = """# The `tool` [guide](g.md) #

See [the *docs*](docs/a_(b).md "Title"), [![build](badge.svg)](ci) and <https://example.org/>.
Not `[this](code.md)`.

```sh
# no heading
[nor](this.md)
```

Usage
-----

[ref]: <other file.md>
"""


def test_markdown():
    document = read(MARKDOWN)
    assert (document.type, document.text, document.title) == ("text/markdown", MARKDOWN, "The tool guide")
    assert headings(document) == [(1, "The `tool` [guide](g.md)"), (2, "Usage")]
    assert document.links == [
        Link("g.md", "a.href", "guide"),
        Link("docs/a_(b).md", "a.href", "the docs"),
        Link("badge.svg", "img.src", "build"),
        Link("ci", "a.href", "build"),
        Link("https://example.org/", "a.href", "https://example.org/"),
        Link("other file.md", "a.href", "ref"),
    ]


@pytest.mark.parametrize(
    "heading, anchor",
    [
        ("`fs.readFile(path[, options])`", "fsreadfilepath-options"),
        ("Größe & *Gewicht*", "größe--gewicht"),
        ("[Link](a.md) snake_case", "link-snake_case"),
        ("GET /pets/{id}", "get-petsid"),
        ("Limits {#max}", "max"),
        ("Limits { .wide #max }", "max"),
        ("Limits {: #max }", "max"),
        ("Limits {/* #max */}", "max"),
        ("日本語 😀", "日本語-"),
    ],
)
def test_anchors(heading, anchor):
    assert anchored(structured(f"# é\n\n## {heading}\n"))[1] == (anchor, heading)


def test_repeated_headings_are_numbered_and_html_names_places_too():
    text = '# A\n\n## A\n<a id="own"></a>\n\n## A-1\n\n<h2 align="center">A</h2>\n'
    assert [name for name, _ in read(text).anchors] == ["a", "a-1", "own", "a-1-1", "a-2"]


@pytest.mark.parametrize(
    "front",
    [
        "---\nlayout: post\ntitle: 'Tea: a guide'\ntags: [hot, no]\nlang: de\n---",
        "---\n# comment\ntags:\n  - hot\n  - no\ntitle: >-\n  Tea: a\n  guide\nlang: de\n---",
        "---\ntitle: Tea: a guide\ntags: hot\ntags2: no\nlang: de\n---",
        '+++\ntitle = "Tea: a guide"\ntags = ["hot", "no"]\nlang = "de"\n[extra]\ntoc = true\n+++',
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_front_matter(front, newline):
    text = f"{front}\n\nBoil it.\n"
    document = structured("\ufeff" + text.replace("\n", newline))
    assert (document.type, document.text, document.headings) == ("text/markdown", text, [])
    assert (document.title, document.language) == ("Tea: a guide", "de")
    assert ("tags", "hot") in document.headers and "no" in dict(document.headers).values()
    assert tree(text)[-1] == "[Boil it.]"


def test_the_title_of_the_front_matter_heads_a_page_that_has_no_other():
    assert tree("---\ntitle: Tea\nid: 3\n---\nBoil.\n") == ["Heading(Tea)", "[Boil.]"]
    assert tree("---\ntitle: Tea\n---\n# Own\n") == ["Heading(Own)"]


def test_several_yaml_documents_are_no_page():
    assert read("---\napiVersion: v1\n---\n# second\napiVersion: v2\n").type == "text/plain"


@pytest.mark.parametrize(
    "source, expected",
    [
        ("## Über `x` {#id} ##", ["Heading=2(Über Code(x))"]),
        ("a\\*b &copy;\nc  \n**d** _e_", ["[a*b © c\nStrong(d) Emphasis(e)]"]),
        ("[l][r] ![an *owl*](o.png)\n\n[r]: /u", ["[Hyperlink=/u(l) Image=o.png=an owl()]"]),
        ("3. a\n   - b\n4.\n", ["ItemList=3(Item([a]ItemList(Item([b])))Item())"]),
        ("> ```py title=x\n> a\n>\n>   b\n> ```", ["Quote(CodeBlock=py(a\n\n  b))"]),
        (
            "|a|b|\n|-|:-:|\n||`x\\|y`|",
            ["Table(Row(Cell=True([a])Cell=True([b]))Row(Cell()Cell([Code(x|y)])))"],
        ),
        ("term\n: meaning", ["Definitions(Term(term)Description([meaning]))"]),
        ("a\n:smile: b", ["[a :smile: b]"]),
        ("a\n:::tip[Hot]\nb\n:::\nc", ["[a]", "Panel(Title(Tip: Hot)[b])", "[c]"]),
        ("```{warning}\nb\n```\nc", ["Panel(Title(Warning)[b])", "[c]"]),
        ("> [!CAUTION]\n> b", ["Panel(Title(Caution)[b])"]),
        ('=== "C"\n    a\n=== "D"\n    b\nc', ["Panel=tab(Title(C)[a])", "Panel=tab(Title(D)[b])", "[c]"]),
        ("<details><summary>More</summary>\n\na\n\n</details>\n\nb", ["Panel=fold(Title(More)[a])", "[b]"]),
        ("~~a~~ <del>b</del> H~2~O", ["[Struck(a) Struck(b) H~2~O]"]),
        ("- [x] a\n- [ ] b", ["ItemList(Item([Tick=True([x]) a])Item([Tick([ ]) b]))"]),
        ("1. a\n1. b\n7. c", ["ItemList=1(Item([a])Item([b])Item=7.([c]))"]),
        ('<ol type="a"><li>x<li>y</ol>', ["ItemList=1(Item=a.([x])Item=b.([y]))"]),
        ("$a_1 * b_2$ in $HOME/$USER", ["[Formula=a_1 * b_2($a_1 * b_2$) in $HOME/$USER]"]),
        ("    <Note>a</Note>", ["CodeBlock(<Note>a</Note>)"]),
        ("!!! note\n\n    See [this](t.md).", ["Panel(Title(Note)[See Hyperlink=t.md(this).])"]),
        ("walrus[^n]\n\n[^n]: Big.", ["[walrusSuperscript(n)]", "Quote([n][Big.])"]),
        ("<!-- hidden\n\nstill -->\nPromise<void> 2<sup>8</sup>", ["[Promise<void> 2Superscript(8)]"]),
        (
            "<table>\n<tr><td colspan=2>a &lt;\n b<td>\n<tr><td>\n\n*c*\n\n</td></tr></table>",
            ["Table(Row(Cell=2([a < b])Cell())Row(Cell([Emphasis(c)])))"],
        ),
    ],
)
def test_tree(source, expected):
    assert tree(f"# T\n\n## U\n\n{source}\n")[2:] == expected


def test_any_mixture_of_syntax_gives_a_sound_tree():
    pieces = ["# ", "> ", "- ", "1. ", "    ", "\t", "```", "`", "*", "**", "[", "](u)", "![", "]: u", "[^1]", ": "]
    pieces += ["\\", "&lt;", "é", "word", " ", "{#i}", "---", "!!! a", "<!--", "-->"]
    pieces += ["~", "~~", "$", "[x] ", "\n:::a\n", "\n:::\n", "\n<A b={[{c: 1}]}>\n", "</A>", "\n<B title='t'/>\n"]
    pieces += ["\n", "\n", "\n\n", "\n\n", "|", "|-|\n", "<br>", "<img>", "<a href=u>"]
    pieces += [
        f"<{end}{tag}>" for tag in ("table", "tr", "td", "ul", "li", "b", "pre", "h2", "dl") for end in ("", "/")
    ]
    generator = random.Random(1)
    for _ in range(500):
        text = "# T\n\n" + "".join(generator.choices(pieces, k=30))
        document = structured(text, generator.choice(["a.md", "a.mdx"]))
        assert (document.text, document.problem) == (text, "")


def test_deep_nesting_keeps_its_words():
    assert "deep" in tree("# T\n\n" + ">" * 5000 + " deep")[1]
