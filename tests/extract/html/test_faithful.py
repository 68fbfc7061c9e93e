"""A page says what its author wrote: in its text, which `show` prints and `grep` searches, and in its Markdown."""

import pytest

from wfind_index.extract.html import reader as html
from wfind_index.extract.source import Source
from wfind_index.structure.markdown import markdown
from wfind_index.structure.sections import main_text


def read(markup):
    document = html.read(Source(markup.encode(), structured=True))
    assert html.read(Source(markup.encode())) == document._replace(blocks=())
    return document


def text(markup):
    return read(markup).text.removesuffix("\n\n")


def written(markup):
    return markdown(read(markup), "http://h/")


def masked(address):
    return bytes([0x5A, *(byte ^ 0x5A for byte in address.encode())]).hex()


@pytest.mark.parametrize(
    "mathml, tex",
    [
        ("<msqrt><mn>2</mn></msqrt><mo>≈</mo><mn>1.414</mn>", r"\sqrt{2}≈1.414"),
        ("<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mi>c</mi></mfrac>", r"\frac{a+b}{c}"),
        ("<mfrac linethickness=0px><mi>n</mi><mi>k</mi></mfrac>", r"{n\atop k}"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        ("<msup><mfenced><mi>a</mi><mi>b</mi></mfenced><mn>10</mn></msup>", "{(a,b)}^{10}"),
        (
            "<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mover><mi>v</mi><mo>→</mo></mover>",
            r"∑_{i}^{n}\vec{v}",
        ),
        ("<mi>sin</mi><mo>&af;</mo><mi mathvariant=bold>x</mi><mtext> if 5%</mtext>", r"\sin \mathbf{x}\text{ if 5\%}"),
        (
            "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr/></mtable>",
            r"\begin{matrix}1 & 2 \\ \end{matrix}",
        ),
        ("<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>", "{}_{6}^{14}C"),
        ("<msup><mi>x</mi></msup><mphantom><mi>y</mi></mphantom>", "x"),
        ("<apply><minus/><ci>a</ci><apply><root/><cn>2</cn></apply></apply>", r"{(a-{\operatorname{root}(2)})}"),
        ("<semantics><mi>π</mi><annotation encoding=application/x-tex>\\pi</annotation></semantics>", r"\pi"),
        ("<semantics><mi>π</mi><annotation encoding=text/plain>pi</annotation></semantics>", "π"),
    ],
)
def test_mathml(mathml, tex):
    assert text(f"<math>{mathml}</math>") == written(f"<math>{mathml}</math>") == f"${tex}$"


MATH = "<math><semantics><mi>x</mi><annotation encoding='application/x-tex'>x_1</annotation></semantics></math>"


@pytest.mark.parametrize(
    "formula",
    [
        f"<span class=katex><span class=katex-mathml>{MATH}</span><span class=katex-html>x1</span></span>",
        f"<mjx-container><mjx-math>x1</mjx-math><mjx-assistive-mml>{MATH}</mjx-assistive-mml></mjx-container>",
        f"<span class=mwe-math-element><span style='display: none'>{MATH}</span><img src=x.svg alt=x_1></span>",
        "<span class=MathJax_Preview>x1</span><span class=MathJax>x1</span><script type=math/tex>x_1</script>",
        "<math alttext='{\\displaystyle x_1}'><mi>x</mi></math>",
        "<span class='math notranslate'>\\(x_1\\)</span>",
        "<span class='math inline'>x_1</span>",
        "<img class=formulaInl alt='$ x_1 $' src=form_1.png>",
        "\\( x_1 \\)<script src=MathJax.js></script>",
        "$x_1$<script>MathJax = {tex: {inlineMath: [['$', '$']]}}</script>",
    ],
)
def test_the_authors_tex_is_taken_once(formula):
    assert text(f"<p>So {formula} holds") == written(f"<p>So {formula} holds") == "So $x_1$ holds"


@pytest.mark.parametrize(
    "formula",
    [
        "<script type='math/tex; mode=display'>a % one\n+ b</script>",
        "<div class=math>\n\\[a\n+ b\\]</div>",
        "<div class=math><p><img src=m.png alt='a + b'></div>",
        "<script src=katex.js></script>$$a + b$$",
    ],
)
def test_a_displayed_formula(formula):
    assert written(f"<div>{formula}</div>") == "$$a + b$$"


def test_a_formula_that_is_only_drawn():
    def group(tag, *parts):
        return f"<g data-mml-node={tag}>{''.join(parts)}</g>"

    x, one, two, root = (group("mi", f"<use data-c={code} />") for code in ("1D465", "31", "32", "221A"))
    one = one.replace("<g", "<g transform='translate(600,-250)'")
    drawing = group("math", group("msqrt", f"<g>{group('msubsup', x, two, one)}</g>", root))
    assert text(f"<mjx-container><svg>{drawing}</svg></mjx-container>") == r"$\sqrt{x_{1}^{2}}$"
    assert text("<span class=katex><span class=vlist>ba</span></span>") == "[formula]"


def test_delimiters_mean_nothing_in_code_or_without_a_typesetter():
    assert text(r"<p>Match \(a\) for $5 or $6") == r"Match \(a\) for $5 or $6"
    assert text(r"<script src=mathjax.js></script><code>\(a\)</code> $5 or $6") == r"\(a\) $5 or $6"


@pytest.mark.parametrize(
    "markup, plain, expected",
    [
        ("Uploads are <del>not </del>allowed", "Uploads are ~~not~~ allowed", None),
        ("<span style='text-decoration: line-through'>12</span> 5", "~~12~~ 5", None),
        ("<s><b>a</b> <s>b</s></s>", "~~a b~~", "~~**a** b~~"),
        ("<del><p>a</p><ul><li>b</ul></del>", "~~a~~\n\n~~b~~", "~~a~~\n\n- ~~b~~"),
        (
            "<table><tr style='text-decoration:line-through'><td>a<td>b",
            "~~a~~\t~~b~~",
            "|  |  |\n| --- | --- |\n| ~~a~~ | ~~b~~ |",
        ),
        ("<ol type=a><li>x<li><p>y</ol>", "a. x\n\nb. y", "- a. x\n- b. y"),
        ("<ol class=upperroman start=4><li><b>x</b></ol>", "IV. x", "- IV. **x**"),
        ("<ol><li>x<li value=7>y<li>z</ol>", "1. x\n\n7. y\n\n8. z", "1. x\n7. y\n8. z"),
        ("<ol reversed><li>x<li><pre>y</pre></ol>", "2. x\n\n1.\n\ny", "2. x\n1. ```\n   y\n   ```"),
        (
            "<ul><li><input type=checkbox checked disabled> a<li><label><input type=checkbox>b",
            "[x] a\n\n[ ] b",
            "- [x] a\n- [ ] b",
        ),
        ("<input type=checkbox class=md-toggle checked>a", "a", None),
        ("a <svg role=img aria-label=Yes><path/></svg> <i class='fa fa-times' title=No></i>", "a Yes No", None),
        ("<svg aria-hidden=true></svg><span class=sr-only>Yes</span>", "Yes", None),
        ("<span role=img aria-label=rocket>🚀</span> <span class=material-icons>done</span>", "🚀", None),
        ("<a href=x>a<svg aria-label='external link'><title>out</title></svg></a>", "a", "[a](http://h/x)"),
        (
            "<img src=y.png alt=Yes width=16> or <img src=p.png alt=Photo>",
            "Yes or",
            "![Yes](http://h/y.png) or![Photo](http://h/p.png)",
        ),
        (
            "<html dir=rtl><p>שפת <span dir=ltr>C++</span> <b dir=rtl>זו</b>",
            "שפת C++ זו",
            'שפת <span dir="ltr">C++</span> **זו**',
        ),
        ("<div dir=ltr><p dir=auto>a <bdi>b</bdi> <bdo dir=rtl>cd</bdo>", "a b cd", 'a b <bdo dir="rtl">cd</bdo>'),
    ],
)
def test_marks(markup, plain, expected):
    assert (text(markup), written(markup)) == (plain, expected or plain)


@pytest.mark.parametrize(
    "tabs",
    [
        "<div role=tablist><b role=tab id=a>Do</b><b role=tab id=b>Don't</b></div>"
        "<div role=tabpanel aria-labelledby=a>one</div><div role=tabpanel aria-labelledby=b hidden>two</div>",
        "<div><ul role=tablist><li role=tab>Do<li role=tab>Don't</ul></div>"
        "<div><div role=tabpanel>one</div><div role=tabpanel style=display:none>two</div></div>",
        "<ul class='nav nav-tabs'><li><a href=#a>Do</a><li><a href=#b>Don't</a></ul>"
        "<div class=tab-pane id=a>one</div><div class=tab-pane id=b>two</div>",
        "<input type=radio><input type=radio><div class=tabbed-labels><label>Do</label><label>Don't</label></div>"
        "<div class=tabbed-content><div class=tabbed-block>one</div><div class=tabbed-block>two</div></div>",
        "<div class=tabs><label>Do</label><label>Don't</label></div><div class=blocks><p>one<p>two</div>",
        "<input type=radio id=a><label for=a>Do</label><div class=sd-tab-content>one</div>"
        "<input type=radio id=b><label for=b>Don't</label><div class=sd-tab-content>two</div>",
    ],
    ids=["ids", "order", "Bootstrap", "MkDocs", "VitePress", "sphinx-design"],
)
def test_each_panel_stands_under_its_label(tabs):
    assert text(f"<div>{tabs}</div>after") == "Do\n\none\n\nDon't\n\ntwo\n\nafter"
    assert written(f"<div>{tabs}</div>after") == "> **Do**\n>\n> one\n\n> **Don't**\n>\n> two\n\nafter"


def test_tabs_within_a_tab_and_tabs_that_only_filter():
    def tabs(*pairs):
        labels = "".join(f"<b role=tab>{label}</b>" for label, _ in pairs)
        return f"<div role=tablist>{labels}</div>" + "".join(f"<div role=tabpanel>{body}</div>" for _, body in pairs)

    assert text(tabs(("A", tabs(("B", "b"), ("C", "c"))), ("D", "d"))).split() == list("ABbCcDd")
    filters = "<div role=tablist><b role=tab aria-controls=p>All</b><b role=tab aria-controls=p>Some</b></div>"
    assert written(f"{filters}<div role=tabpanel id=p>x</div>") == "**All** **Some**\n\nx"


@pytest.mark.parametrize(
    "panel",
    [
        "<details><summary>Hot</summary><p>Careful.</details>",
        "<div class='admonition warning'><p class=admonition-title>Hot<p>Careful.</div>",
        "<div class=note><h3 class=title>Hot</h3><p>Careful.</div>",
        "<div class=admonitionblock><table><td class=icon><i title=Hot></i><td class=content>Careful.</table></div>",
        "<aside role=note><svg></svg><div class=heading_x1><span>Hot</span></div>Careful.</aside>",
    ],
)
def test_a_fold_or_a_note_keeps_its_title_and_its_end(panel):
    assert written(f"{panel}<p>after") == "> **Hot**\n>\n> Careful.\n\nafter"
    assert not read(panel).headings


CODE = "if a:\n  b()"


@pytest.mark.parametrize(
    "markup",
    [
        f"<div style='white-space: pre-wrap; font: 1em Courier'>{CODE}</div>",
        f"<style>p {{ color: red }} .x, .listing {{ white-space: pre }}</style><div class=listing>{CODE}</div>",
        f"<div class=code-block>{CODE}</div>",
        f"<div class='whitespace-pre font-mono'>{CODE}</div>",
        "<div class=docs-codeblock>if a:<br>\n&nbsp; b()</div>",
        "<div class=code-block><div>if a:</div><div>&nbsp; b()</div></div>",
        f"<div class=code-block><div class=copy-button>Copy</div><pre>{CODE}</pre><button>Copy code</button></div>",
        f"<pre><code><span class=boring>fn main() {{\n</span>{CODE}\n<span class=boring>}}</span></code></pre>",
        "<pre>if <span><div class=twoslash-popup-container><pre>a: int</pre></div>a</span>:\n  b()</pre>",
        "<pre><span style=user-select:none>1</span>if a:\n<span aria-hidden=true>2</span>  b()</pre>",
    ],
)
def test_code_is_what_a_reader_would_copy(markup):
    assert (text(markup), written(markup)) == (CODE, f"```\n{CODE}\n```")


def test_prose_that_a_style_lays_out_is_no_code():
    assert written("<p style=white-space:pre-wrap>one\n<b>two</b></p><p>a\nb") == "one  \n**two**\n\na b"


def test_a_warning_stays_with_its_code_and_a_removed_line_is_marked():
    example = "<pre><code class='language-rust does_not_compile'>x</code></pre>"
    assert text(example) == "This code does not compile.\n\nx"
    assert written(example) == "> **This code does not compile.**\n>\n> ```rust\n> x\n> ```"
    assert text("<pre><span class='line diff remove'>a</span>\n<span class='line diff add'>b</span>") == "- a\n+ b"
    assert text("<pre>a<div class=twoslash-error-line>Wrong type</div>b</pre>") == "a\n// Wrong type\nb"


def test_a_signature_is_one_line():
    traits = "<span class=notable-traits>ⓘ<span>Notable traits for Drain</span></span>"
    assert text(f"<h4>fn drain() -> Drain{traits} where R</h4>") == "fn drain() -> Drain where R"
    rows = "<tr><td>int f<td>(<td>int<td>a,<tr><td><td><td>char<td>b<td>)"
    prototype = f"<div class=memproto><div>template&lt;T></div><table class=memname>{rows}</table></div>"
    assert written(prototype) == "```\ntemplate<T> int f ( int a, char b )\n```"


def test_streamed_content_takes_the_place_of_its_placeholder():
    page = (
        "<main>a<!--$?--><template id=B:0></template><p>Loading</p><!--$--><!--/$-->more<!--/$-->z</main><footer>f"
        "</footer><div hidden id=S:0><p>b</p><template id=P:1></template></div><div hidden id=S:1><p>c</div>"
        '<script>$RS("S:1","P:1");$RC("B:0","S:0")</script>'
    )
    assert written(page).split() == list("abcz")


def test_a_masked_address_is_unmasked():
    digits = masked("react@18.2")
    assert text(f"<pre>npm i <a href=/cdn-cgi/l/x data-cfemail={digits}>[email protected]</a>") == "npm i react@18.2"
    assert (
        written(f"<a href='/cdn-cgi/l/email-protection#{masked('a@b.example')}'>Write</a>")
        == "[Write](mailto:a@b.example)"
    )
    assert text("<span data-cfemail=zz>[email protected]</span>") == "[email protected]"


def test_a_figure_in_an_object():
    assert written("<object data=plan.svg></object><p>a<object data=film.mp4>") == "![](http://h/plan.svg)\n\na"


def test_a_script_ends_only_at_its_end_tag():
    assert text("<script>w('<script/>'); leak()</script><script src=a />a<!-- <p/> -->b") == "ab"


def main(markup):
    document = read(f"<h1>Title</h1>{markup}")
    return " ".join(main_text(document.text, document).split()).removeprefix("Title "), document.text


@pytest.mark.parametrize(
    "markup",
    [
        "<div hidden>secret</div>",
        "<p style='DISPLAY : none !important'>secret</p>",
        "<style>.gone{display:none}</style><div class=gone>secret</div>",
        "<template><p>secret</template>",
        "<dialog>secret</dialog>",
        "<div popover>secret</div>",
        "<p class=sr-only>secret</p>",
        "<noscript>secret: turn on JavaScript</noscript>",
    ],
)
def test_a_hidden_block_can_be_found_but_is_no_main_content(markup):
    shown, whole = main(f"<p>seen</p>{markup}")
    assert shown == "seen" and "secret" in whole


def test_hidden_words_leave_their_line():
    line = "a <span hidden>not </span>b<span role=tooltip>tip</span><video>no video</video><span class=sr-only>c</span>"
    assert text(line) == "a b"


@pytest.mark.parametrize(
    "markup",
    [
        "<div hidden=until-found>seen</div>",
        "<div id=more hidden>seen</div><button aria-controls=more></button>",
        "<details><summary></summary><div style=display:none>seen</div></details>",
        "<div class=slide></div><div class='slide next' hidden>seen</div>",
        "<nav id=m hidden>menu</nav><div id=n class=sidebar hidden>Pages</div><i aria-controls='m n'></i>seen",
        "<div onclick=toggle()></div><div style=display:none>seen</div>",
        "<style>.a{display:none} .a.on{display:block} @media print{.b{display:none}}</style><p class='a b'>seen",
    ],
)
def test_what_a_click_shows_is_main_content(markup):
    assert main(markup)[0] == "seen"


def test_a_page_that_is_hidden_until_it_has_loaded_is_main_content():
    assert written("<p>Wait</p><div style=visibility:hidden><h1>All</h1>of it</div>") == "Wait\n\n# All\n\nof it"
    assert written("<nav>Menu</nav><div hidden>All of it</div>") == "All of it"
