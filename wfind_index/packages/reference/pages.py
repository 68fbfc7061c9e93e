"""The pages of a package's public API."""

import os
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from wfind_index.packages.reference.naming import CONSTRUCTORS, Entry, entries
from wfind_index.packages.reference.prose import as_html
from wfind_index.packages.reference.symbols import Symbol
from wfind_index.urls.files import file_url

_LONG_DOC = 400  # characters, from which a function has a page of its own
_LONG_SIGNATURE = 450
_SHOWN_ALIASES, _LINKED_ALIASES = 4, 200


def pages(modules: Sequence[tuple[str, Symbol]]) -> Iterator[tuple[str, str, set[str]]]:
    """The file name and the HTML of each, and the files that it points to.

    A class has a page, and so has whatever is described at length. The rest is on the page of its module.
    """
    by_page: dict[str, list[Entry]] = {}
    for entry in entries(modules):
        symbol = entry.symbol
        if symbol.signatures or symbol.doc or entry.parts:
            is_alone = entry.parts or len(symbol.doc) >= _LONG_DOC
            by_page.setdefault(entry.name if is_alone else entry.module, []).append(entry)
    for title, listed in by_page.items():
        sections = [section for entry in listed for section in _with_parts(entry, 1 if entry.name == title else 2)]
        heading = "" if sections[0][1] == 1 else f"<h1>{escape(title)}</h1>"
        body = "\n".join(_section(*section) for section in sections)
        html = f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title><main>{heading}\n{body}</main>\n'
        yield f"{quote(title, '@/$', errors='replace')}.html", html, {entry.symbol.path for entry, _ in sections}


def _with_parts(entry: Entry, level: int) -> Iterator[tuple[Entry, int]]:
    yield entry, level
    for part in entry.parts:
        yield from _with_parts(part, min(level + 1, 6))


def _section(entry: Entry, level: int) -> str:
    """The first passage should say what it does. So overloads come last, and a long signature after one paragraph."""
    symbol, aliases = entry.symbol, entry.aliases
    shown, overloads, docs = symbol.signatures[:1], symbol.signatures[1:], [symbol.doc]
    if constructor := _constructor(symbol):
        shown, overloads = shown + constructor.signatures[:1], overloads + constructor.signatures[1:]
        docs.append(constructor.doc)
    summary, doc = "", "\n\n".join(map(as_html, filter(None, docs)))
    if len("".join(shown)) > _LONG_SIGNATURE and doc.startswith("<p>"):
        summary, doc = doc[: (end := doc.index("</p>") + len("</p>"))], doc[end:]
    anchors = "".join(f'<span id="{escape(alias)}"></span>' for alias in aliases[:_LINKED_ALIASES])
    also, heirs = _listed(aliases[:_SHOWN_ALIASES]), _listed(_heirs(entry))
    source = f'<a href="{file_url(symbol.path)}">{escape(os.path.basename(symbol.path))}</a>, line {symbol.line}'
    return "".join(
        [
            f'<h{level} id="{escape(entry.name)}">{anchors}{escape(entry.name)}</h{level}>',
            summary,
            _code(shown, symbol.language),
            doc,
            _code(overloads, symbol.language),
            f"<p>{f'Also {also}. ' if also else ''}Defined in {source}.</p>",
            f"<p>Members of it are inherited by {heirs}.</p>" if heirs else "",
        ]
    )


def _heirs(entry: Entry) -> list[str]:
    owners = (alias.rpartition(".")[0] for part in entry.parts for alias in part.aliases[:_LINKED_ALIASES])
    return list(dict.fromkeys(owner.rpartition(".")[2] for owner in owners if owner != entry.name))


def _listed(names: list[str]) -> str:
    return ", ".join(f"<code>{escape(name)}</code>" for name in names)


def _constructor(symbol: Symbol) -> Symbol | None:
    return next((found for one in symbol.ancestry() for name in CONSTRUCTORS if (found := one.member(name))), None)


def _code(signatures: list[str], language: str) -> str:
    text = escape("\n".join(signatures))
    return f'<pre><code class="language-{language}">{text}</code></pre>' if text else ""
