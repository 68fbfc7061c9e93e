"""The pieces of a report page. Whatever comes from a site or from the user passes through `text` or `link`."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Markup(str):
    """Text that is HTML already."""


def text(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return "" if value is None else f"{value:,}" if isinstance(value, int) else escape(printable_field(str(value)))


def link(url: str | None, base: str = "") -> Markup:
    """A URL, shown without `base` if it begins so. Only a web address can be clicked."""
    if not url:
        return Markup("")
    name = display(url).removeprefix(display(base)) if url.startswith(base) and url != base else display(url)
    if not url.startswith(("http://", "https://")):
        return Markup(text(name))
    return Markup(f'<a href="{text(url)}" rel="noreferrer">{text(name)}</a>')


def lines(values: Iterable[object]) -> Markup:
    return Markup("<br>".join(map(text, values)))


def faint(value: object) -> Markup:
    return Markup(f'<span class="faint">{text(value)}</span>')


def tiles(figures: Iterable[tuple[str, object, str]]) -> str:
    """Each figure has a label, a value and a tone: "", "good", "warn" or "bad"."""
    items = (
        f'<div class="{tone}"><dt>{text(label)}</dt><dd>{text(value)}</dd></div>' for label, value, tone in figures
    )
    return f'<dl class="tiles">{"".join(items)}</dl>'


def bar_chart(title: str, bars: Sequence[tuple[object, int, str]]) -> str:
    """Each bar has a label, a count and a tone. With no bars there is no chart."""
    if not bars:
        return ""
    most = max(count for _, count, _ in bars) or 1
    rows = (
        f'<tr><th scope="row">{text(label)}</th><td><div class="bar {tone}" style="width:{100 * count / most:.1f}%">'
        f'</div></td><td class="number">{count:,}</td></tr>'
        for label, count, tone in bars
    )
    return f'<section><h2>{text(title)}</h2><table class="chart">{"".join(rows)}</table></section>'


def table(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]], most: int | None) -> str:
    heading = f"<h2>{text(title)} {faint(len(rows))}</h2>"
    if not rows:
        return f'<section>{heading}<p class="faint">None.</p></section>'
    head = "".join(f"<th>{text(name)}</th>" for name in columns)
    body = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows[:most])
    more = f'<p class="faint">and {len(rows) - most:,} more (-max)</p>' if most and len(rows) > most else ""
    listing = f'<table class="list"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return f"<section>{heading}{listing}{more}</section>"


def _cell(value: object) -> str:
    return f'<td class="figure">{text(value)}</td>' if isinstance(value, int) else f"<td>{text(value)}</td>"


def page(title: str, subtitle: str, parts: Iterable[str]) -> str:
    style = files(__package__).joinpath("style.css").read_text("utf-8")
    return "\n".join([
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
        f"<title>{text(title)}</title><style>\n{style}</style></head>",
        f'<body><header><h1>{text(title)}</h1><p class="faint">{text(subtitle)}</p></header><main>',
        *parts,
        "</main></body></html>\n",
    ])  # fmt: skip
