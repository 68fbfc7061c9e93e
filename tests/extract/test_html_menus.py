import pytest

from tests.support.reading import read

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
