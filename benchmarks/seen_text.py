"""python -m benchmarks.seen_text CACHE SITE...

Compares the main content of seeded pages with the text that Chromium shows of them, offline. Each SITE is a folder, and
its parent is served on loopback. CACHE keeps Chromium's texts, so that a second run needs no browser.
"""

import argparse
import json
import random
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from benchmarks.nginx import serving
from wfind_index.extract.document import extract
from wfind_index.extract.source import Source
from wfind_index.structure.sections import main_text

_WORD = re.compile(r"\w+")
_OFFLINE = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu")
# What one click would show counts as shown. Only standard markup says what is a menu, so that our rules judge nothing.
_TEXTS = """() => {
  const all = selector => [...document.querySelectorAll(selector)]
  all('details').forEach(fold => { fold.name = ''; fold.open = true })
  all('[role=tabpanel]').forEach(panel => panel.style.setProperty('display', 'block', 'important'))
  all('section').forEach(part => { part.style.contentVisibility = 'visible' })  // else skipped while off the screen
  const whole = document.body.innerText
  all('nav, [role=navigation], body > header, body > footer').forEach(menu => menu.remove())
  return [whole, (document.querySelector('main, [role=main]') ?? document.body).innerText]
}"""


class Seen(NamedTuple):
    whole: str
    main: str


def sample(sites: list[Path], count: int, seed: int) -> dict[Path, Path]:
    """Pages, each with its site. The sites take turns. A page that only redirects is left out."""
    generator, turns = random.Random(seed), []
    for site in sites:
        pages = sorted(page for page in site.rglob("*.html") if page.is_file() and page.stat().st_size > 1000)
        turns.append([(page, site) for page in generator.sample(pages, len(pages))])
    return dict(islice((one for turn in zip_longest(*turns) for one in turn if one), count))


def shown(site: Path, pages: list[Path]) -> Iterator[tuple[str, Seen]]:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as scratch, serving(site.parent, Path(scratch)) as url, sync_playwright() as own:
        tab = own.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE).new_page()
        tab.route(lambda address: not address.startswith(url), lambda request: request.abort())
        for page in pages:
            tab.goto(url + quote(str(page.relative_to(site.parent))), timeout=120_000)
            yield str(page), Seen(*tab.evaluate(_TEXTS))


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def our_words(page: Path) -> list[str]:
    document = extract(Source(page.read_bytes(), path=str(page)))
    return words(main_text(document.text, document, len(document.title)))


def compare(ours: list[str], seen: Seen) -> Counter[str]:
    main, own = Counter(words(seen.main)), Counter(ours)
    added = own - Counter(words(seen.whole))
    return Counter(seen=main.total(), missed=(main - own).total(), ours=own.total(), added=added.total())


def differences(ours: list[str], seen: Seen) -> Iterator[str]:
    theirs = words(seen.main)
    for kind, start, end, first, last in SequenceMatcher(None, theirs, ours).get_opcodes():
        if kind != "equal":
            before, missed, added = theirs[max(start - 3, 0) : start], theirs[start:end], ours[first:last]
            yield f"{' '.join(before)} [-{' '.join(missed)[:120]}-] [+{' '.join(added)[:120]}+]"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("sites", type=Path, nargs="+")
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--differences", action="store_true", help="print the words that differ")
    arguments = parser.parse_args()
    sites = [site.absolute() for site in arguments.sites]
    pages = sample(sites, arguments.pages, arguments.seed)
    cache = json.loads(arguments.cache.read_text()) if arguments.cache.exists() else {}
    totals: dict[str, Counter[str]] = {}
    for site in sites:
        own = [page for page in pages if pages[page] == site]
        if new := [page for page in own if str(page) not in cache]:
            cache.update(shown(site, new))
            arguments.cache.write_text(json.dumps(cache))
        for page in own:
            ours, seen = our_words(page), Seen(*cache[str(page)])
            totals.setdefault(str(site), Counter()).update(compare(ours, seen), pages=1)
            for line in differences(ours, seen) if arguments.differences else ():
                print(f"{page}\t{line}")
    print("| Site | Pages | Words shown | Missed | Added |\n| --- | --- | --- | --- | --- |")
    for name, count in [*totals.items(), ("All", sum(totals.values(), Counter()))]:
        missed, added = count["missed"] / max(count["seen"], 1), count["added"] / max(count["ours"], 1)
        print(f"| {name} | {count['pages']} | {count['seen']:,} | {missed:.2%} | {added:.2%} |")


if __name__ == "__main__":
    main()
