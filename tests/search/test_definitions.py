import pytest

from tests.support.searching import FILLER, html, names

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


def options_page(title, *terms, prose=""):
    listed = "".join(f"<dt>{term}</dt><dd>Means {term} for {title}.</dd>" for term in terms)
    return html(f"<h1>{title}</h1><p>{prose}</p>{LONG}<h2 id=options>Options</h2><dl>{listed}</dl>", title)


@pytest.fixture(scope="module")
def manual(indexed):
    advice = "Run tool clean -x, then tool clean --force and tool clean -i. " * 5
    return indexed({
        "clean.html": options_page("tool-clean(1)", "-X", "-x", "-i", "-f, --force", prose="See tool clean --force."),
        "clean-index.html": options_page("tool-clean-index(1)", "-x", "--force"),
        "advice.html": html(f"<p>{advice}</p>", "Advice for tool clean"),
        "usage.html": html(f"<h1>Usage</h1>{LONG}<h3 id=w>-w, --watch</h3><p>Watches.</p>", "Usage | Runner 2"),
        "all.html": html("<h3 id=all_usage_w>-w, --watch</h3><p>Watches.</p>", "Runner 2"),
        "module.html": html(f"<h1>Module</h1>{LONG}<h3 id=module-w>-w</h3><p>Waits.</p>", "Module | Runner 2"),
    })  # fmt: skip


@pytest.mark.parametrize(
    ("text", "link", "snippet"),
    [
        ("tool clean -x", "clean.html#options", "-x Means"),
        ("tool clean -X", "clean.html#options", "-X Means"),
        ("tool clean --force", "clean.html#options", "-f, --force"),
        ("tool clean --force always", "clean.html#options", "-f, --force"),
        ("what does tool clean -i do?", "clean.html#options", "-i Means"),
        ("runner -w", "usage.html#w", "-w, --watch"),
    ],
)
def test_a_command_with_an_option_lands_on_that_option(manual, text, link, snippet):
    first, *_ = manual.search(text)
    assert first.link.rpartition("/")[2] == link and first.snippet.startswith(snippet)
    assert manual.passages(text)[0].link == first.link


def test_a_dash_that_is_no_option_of_the_command_still_excludes(manual):
    assert sorted(names(manual.search("clean -advice"))) == ["clean-index.html", "clean.html"]
