"""The pages of a package's public API."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from wfind_index.packages.reference.naming import CONSTRUCTORS, PublicName, entries
from wfind_index.packages.reference.prose import as_html
from wfind_index.packages.reference.symbols import Symbol
from wfind_index.urls.files import file_url

_LONG_DOC, _LONG_SIGNATURE = 300, 450  # characters
_SHOWN_ALIASES, _LINKED_ALIASES = 4, 200
_SUMMARY = re.compile(r"(?:<p><strong>.*?</p>\s*)?<p>.*?</p>", re.DOTALL)  # perhaps after a note
_INSTALLED_IN = re.compile(r".*/(?:(?:site|dist)-packages|node_modules)/")


def pages(modules: Sequence[tuple[str, Symbol]]) -> Iterator[tuple[str, str, set[str]]]:
    """The file name and the HTML of each, and the files that it points to."""
    by_page: dict[str, list[PublicName]] = {}
    for entry in entries(modules):
        symbol = entry.symbol
        if symbol.signatures or symbol.doc or entry.parts:
            is_alone = _stands_out(entry, entry.module == modules[0][0])
            by_page.setdefault(entry.name if is_alone else entry.module, []).append(entry)
    for title, listed in by_page.items():
        sections = [section for entry in listed for section in _with_parts(entry, 1 if entry.name == title else 2)]
        heading = "" if sections[0][1] == 1 else f"<h1>{escape(title)}</h1>"
        body = "\n".join(_section(*section) for section in sections)
        html = f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title><main>{heading}\n{body}</main>\n'
        yield f"{quote(title, '@/$', errors='replace')}.html", html, {entry.symbol.path for entry, _ in sections}


def _stands_out(entry: PublicName, in_main_module: bool) -> bool:
    """Such a name has a page of its own, which a search finds sooner than a place on that of its module."""
    if in_main_module and (entry.parts or entry.symbol.doc or "(" in "".join(entry.symbol.signatures)):
        return True
    return sum(len(one.symbol.doc) for one in (entry, *entry.parts)) >= _LONG_DOC


def _with_parts(entry: PublicName, level: int) -> Iterator[tuple[PublicName, int]]:
    yield entry, level
    for part in entry.parts:
        yield from _with_parts(part, min(level + 1, 6))


def _section(entry: PublicName, level: int) -> str:
    """The first passage should say what it does. So overloads come last, and a long signature after one paragraph."""
    symbol = entry.symbol
    described = [symbol, *filter(None, [_constructor(symbol)])]
    signatures = [text for one in described for text in one.signatures[:1]]
    doc = "".join(as_html(one.doc) for one in described if one.doc)
    summary = _SUMMARY.match(doc) if len("".join(signatures)) > _LONG_SIGNATURE else None
    lead = summary.end() if summary else 0
    overloads = _code([text for one in described for text in one.signatures[1:]], symbol.language)
    return (
        _heading(entry, level) + doc[:lead] + _code(signatures, symbol.language) + doc[lead:] + overloads + _foot(entry)
    )


def _heading(entry: PublicName, level: int) -> str:
    """Of several ids at one place, a link takes the last."""
    names = [*entry.aliases[:_LINKED_ALIASES], entry.name]
    anchors = "".join(f'<span id="{escape(name)}"></span>' for name in names)
    return f"<h{level}>{anchors}<code>{escape(entry.name)}</code></h{level}>"


def _foot(entry: PublicName) -> str:
    symbol, also, heirs = entry.symbol, _listed(entry.aliases[:_SHOWN_ALIASES]), _listed(_heirs(entry))
    path = _INSTALLED_IN.sub("", symbol.path)
    source = f'Defined in <a href="{file_url(symbol.path)}">{escape(path)}</a>, line {symbol.line}.'
    inherited = f"<p>Members of it are inherited by {heirs}.</p>" if heirs else ""
    return f"<p>{f'Also {also}. ' if also else ''}{source}</p>{inherited}"


def _heirs(entry: PublicName) -> list[str]:
    owners = (alias.rpartition(".")[0] for part in entry.parts for alias in part.aliases[:_LINKED_ALIASES])
    return list(dict.fromkeys(owner.rpartition(".")[2] for owner in owners if owner != entry.name))


def _listed(names: list[str]) -> str:
    return ", ".join(f"<code>{escape(name)}</code>" for name in names)


def _constructor(symbol: Symbol) -> Symbol | None:
    return next((found for one in symbol.ancestry() for name in CONSTRUCTORS if (found := one.member(name))), None)


def _code(signatures: list[str], language: str) -> str:
    text = escape("\n".join(signatures))
    return f'<pre><code class="language-{language}">{text}</code></pre>' if text else ""
