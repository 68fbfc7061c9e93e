import re
from html import unescape

import pytest

from wfind_index.packages.reference.prose import as_html


@pytest.mark.parametrize(
    ("doc", "html"),
    [
        ("Calls __init__ on <div> in C:\\*.", "<p>Calls __init__ on &lt;div&gt; in C:\\*.</p>"),
        ("See :meth:`_orm.Session.add`, :ref:`this <x>`.", "<p>See <code>Session.add</code>, this.</p>"),
        ("As in::\n\n  a = 1\n\nDone.", "<p>As in:</p><pre><code>a = 1</code></pre><p>Done.</p>"),
        (">>> a\n1", "<pre><code>&gt;&gt;&gt; a1</code></pre>"),
        ("# Usage\n```\nopen", "<p><strong>Usage</strong></p><pre><code>open</code></pre>"),
        (
            "Args:\n    a: One\n      more\n    b (int): Two",
            "<p><strong>Args:</strong></p><ul><li>a: Onemore</li><li>b (int): Two</li></ul>",
        ),
        (":param a: One\n:returns: Two", "<ul><li>param a: One</li><li>returns: Two</li></ul>"),
        ("@example\nf(*a*)\n@since 2", "<p>@example</p><pre><code>f(*a*)</code></pre><ul><li>@since 2</li></ul>"),
        (".. note:: Hot.\n    Very.", "<p><strong>note:</strong> Hot.Very.</p>"),
    ],
)
def test_each_style(doc, html):
    assert as_html(doc).replace("\n", "") == html


@pytest.mark.parametrize(
    "doc",
    [
        "Parameters\n----------\nx : int\n    First thing.\n\n    More words.\ny : str\n    Second thing.",
        '!!! note "Careful"\n    Indented words.\n\n    ```python\n    code_here()\n    ```\nAfter all.',
        "[label]: target\n\n![picture](somewhere.png) <!-- aside --> <script>run()</script>",
    ],
)
def test_no_word_is_lost_and_none_becomes_markup(doc):
    html = as_html(doc)
    text = unescape(re.sub(r"<[^>]*>", " ", html))
    assert set(re.findall(r"\w+", doc)) - {"python"} <= set(re.findall(r"\w+", text))
    assert not re.search(r"<(?:script|img|h\d|!--)", html)


def test_lines_that_are_laid_out_in_columns_stay_lines():
    example = "Boil(1)     # a cup\nBoil(1000)  # a pot"
    assert f"<pre><code>{example}\n</code></pre>" in as_html(f"Usage:\n\n{example}\n\nTwo spaces.  Or three.   Prose.")
    assert "<pre>" not in as_html("Two spaces.  Or three.   Prose.")
