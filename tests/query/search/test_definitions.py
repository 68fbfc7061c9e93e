import pytest

from tests.support.searching import FILLER, html

LONG = f"<p>{FILLER}</p>" * 3


def method(name, text="Does it."):
    return f'<section id="method.{name}"><h4>pub fn {name}(&amp;mut self)</h4></section><p>{text}</p>{LONG}'


@pytest.fixture(scope="module")
def index(indexed):
    examples = '<h2 id="examples">Examples</h2><pre>Vec::push(v); Vec::push(w);</pre>'
    options = "<dl><dt>-f</dt><dt>--force</dt><dd>Unlike --force-with-lease, always.</dd>"
    options += "<dt>--[no-]force-with-lease</dt><dd>Only if nobody else has pushed.</dd></dl>"
    return indexed({
        "struct.Vec.html": html(f"<h1>Vec</h1>{examples}{method('try_push')}{method('push')}", "Vec in std::vec"),
        "struct.VecDeque.html": html(f"<h1>VecDeque</h1>{method('push', 'As Vec::push does.')}", "VecDeque in std"),
        "trait.Iterator.html": html(method("max", "See Iterator::reduce.") + method("reduce"), "Iterator in std::iter"),
        "push.html": html(
            f"<h2 id=synopsis>Synopsis</h2><pre>push [--force] [--force-with-lease]</pre>{LONG}"
            f"<h2 id=options>Options</h2>{options}"
        ),
    })  # fmt: skip


@pytest.mark.parametrize(
    ("name", "link", "snippet"),
    [
        ("Vec::push", "struct.Vec.html#method.push", "pub fn push("),
        ("Vec::push()", "struct.Vec.html#method.push", "pub fn push("),
        ("Iterator::reduce", "trait.Iterator.html#method.reduce", "pub fn reduce("),
        ("--force-with-lease", "push.html#options", "--[no-]force-with-lease"),
        ("--force", "push.html#options", "--force"),
    ],
)
def test_a_name_lands_on_its_definition(index, name, link, snippet):
    first, *_ = index.search(name)
    assert first.link.rpartition("/")[2] == link
    assert first.snippet.removeprefix("-f ").startswith(snippet)


@pytest.mark.parametrize("text", ["repeat", "repeat function"])
def test_the_one_page_that_defines_a_common_word_is_first(indexed, text):
    mentions = {
        f"{n}.html": html(f"<p>Repeat step {n} of the function, then repeat it.", f"Step {n}") for n in range(40)
    }
    table = "<table><tr><td><p>repeat ( text, integer )<p>A function that copies a string.</table>"
    index = indexed(mentions | {"strings.html": html(f"<p>{FILLER}</p>{table}", "Strings")})
    assert "/strings.html" in next(index.search(text)).link
