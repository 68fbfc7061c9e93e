import pytest

from tests.support.reading import read
from wfind_index.structure.sections import main_text

PROSE = "<h1>Locks</h1><p>A lock is held until the transaction that took it comes to its end.</p>"


def links(*labels, around="{}"):
    return "".join(around.format(f"<a href='{label}.html'>{label}</a>") for label in labels)


def menus(body):
    document = read(f"<title>Locks</title>{body}", "page.html")
    return [document.text[start:end] for start, end in document.navigation]


def test_rows_of_links_at_both_ends_of_a_page_are_menus():
    row = links("Prev", "Up", "Next", around="<td>{}</td>")
    top = f"<table><tr><th>Locks</th></tr><tr>{row}</tr></table>"
    bottom = f"<table><tr>{row}</tr><tr><td>Joins</td><td>{links('Home')}</td><td>Views</td></tr></table>"
    assert menus(top + PROSE + bottom) == ["Locks\n\nPrev\tUp\tNext", "Prev\tUp\tNext\n\nJoins\tHome\tViews"]


def test_links_between_bars_are_a_menu():
    assert menus(f"{PROSE}<p>{links('Home', 'About', around='{} | ')}{links('Legal')}</p>") == ["Home | About | Legal"]


def test_a_slogan_and_a_list_of_links_above_the_first_heading_are_a_menu():
    items = links("Home", "About", "Download", around="<li>{}</li>")
    assert menus(f"<p>Small and quick.</p><ul>{items}</ul>{PROSE}") == ["Small and quick.\n\nHome\n\nAbout\n\nDownload"]


@pytest.mark.parametrize(
    "body",
    [
        f"{PROSE}<ul>{links('Joins', 'Views', 'Rules', around='<li>{}</li>')}</ul>",
        f"<ul>{links('Joins', 'Views', 'Rules', around='<li>{}</li>')}</ul>",
        f"<p>{links('Home')}</p>{PROSE}",
        f"{PROSE}<p>See {links('Joins', 'Views', 'Rules', around='{}, ')} and others.</p>",
    ],
    ids=["a closing list", "a page that is a list", "one link", "links in a sentence"],
)
def test_other_links_are_content(body):
    assert menus(body) == []


def test_markup_that_names_its_menus_is_believed():
    assert menus(f"<nav>Menu</nav>{PROSE}<p>{links('A', 'B', 'C', around='{} | ')}</p>") == ["Menu"]


def test_link_text_is_counted_with_its_repeats_and_without_menus():
    document = read(
        f"<nav>{links('Home')}</nav>{PROSE}<p>See {links('Joins', 'Joins', around='{}, ')} too.</p>", "a.html"
    )
    assert document.linked == 2 * len("Joins")


SIDE = f"<ul>{links('Joins', 'Views', 'Rules', around='<li>{}</li>')}</ul>"
KEPT = "Locks A lock is held until the transaction that took it comes to its end."


@pytest.mark.parametrize(
    "body",
    [
        f"<div>We use cookies.</div><main>{PROSE}</main><div>Thanks for reading.</div>",
        f"<main><aside class=theme-doc-sidebar-container>{SIDE}</aside><article>{PROSE}"
        f"<footer>{links('Edit this page')}</footer></article><div class=tableOfContents_bq>{SIDE}</div></main>",
        f"<div class='has-sidebar'><div class=wy-nav-content><div role=main>{PROSE}</div></div></div>",
        f"<main>{PROSE}<div id=catlinks>Categories: {links('Databases', 'Concurrency')}</div></main>",
        f"<div id=sidebar><h3>Pages</h3>{SIDE}</div><div>{PROSE}</div><div id=footer>Made in 2020.</div>",
        f"<div id=column2>{SIDE}<p>Version 3 is out.</div><div id=apicontent>{PROSE}</div>",
        f"<div class=menu-bar><h1>Book</h1></div><main>{PROSE.replace('h1', 'h2')}</main>",
        f"<div>{links('Home')}</div><div class=hero>{PROSE.replace('<p>', '</div><main><p>')}</main>",
        f"<div class=navheader>{links('Prev', 'Next', around='{} ')}</div><div class=sidebar-layout>{PROSE}</div>",
        f"<div id=header>Acme, makers of fine databases</div><div id=content>{PROSE}</div>",
        f"<main><div class=tocCollapsible_E><button>On this page</button></div>{PROSE}</main>",
        f"<nav>{SIDE}<main>{PROSE}</main>",
        f"<main></main><article><header>{PROSE.replace('<p>', '</header><p>')}</article>",
        f"<table><tr><td>{SIDE * 30}<td>{PROSE}</table>",
    ],
)
def test_main_content(body):
    document = read(f"<!doctype html>{body}", "page.html")
    assert " ".join(main_text(document.text, document).split()) == KEPT


@pytest.mark.parametrize(
    "part",
    [
        "<section id=navigation><h2>Navigation</h2><p>Use the arrows.</section>",
        "<aside class=sidebar><p>Locks were once called latches.</aside>",
        f"<div class=toctree-wrapper>{SIDE}</div>",
        "<pre><span class=nav>x</span></pre>",
        "<h2><a class=toc-backref href=#id1>Kinds</a></h2>",
        f"<div class=section id=cookies><h2>Cookies</h2>{SIDE}</div>",
        f"<aside class=footnote-list>{links('The manual of locks')}</aside>",
    ],
)
def test_what_only_sounds_like_a_menu_is_content(part):
    assert menus(f"<main>{PROSE}{part}</main>") == []
