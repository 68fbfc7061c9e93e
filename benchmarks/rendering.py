"""A site that JavaScript draws: Pino's documentation under docsify. It needs npm, to get both, and Chromium."""

import shutil
import subprocess
from collections import Counter
from pathlib import Path

import lxml.html
from markdown_it import MarkdownIt

from benchmarks.bench import Bench, crawl, once, row
from benchmarks.nginx import serving
from wfind_index import Index
from wfind_index.text.words import words

_PACKAGES = {"pino": "9.14.0", "docsify": "4.13.1"}
_SHELL = """<!doctype html><meta charset="utf-8"><title>Pino</title><div id="app"></div>
<script>$docsify = {loadSidebar: 'docsify/sidebar.md', noEmoji: true}</script><script src="docsify.min.js"></script>"""


def docsify(bench: Bench) -> None:
    site, index = _site(bench), bench.fresh("rendered")
    with serving(site, bench.fresh("nginx")) as url:
        drawn = once(crawl(url, index, "-render"))
        stored = Index(str(index))
        pages = [stored.get(hit.url) for hit in stored.query([])]
        (site / "drawn").mkdir()
        for number, page in enumerate(pages):
            (site / "drawn" / f"{number}.html").write_bytes(page.raw or b"")
        plain = once(crawl(f"{url}drawn/[0-{len(pages) - 1}].html", bench.fresh("unrendered"), "-depth", "0"))
    texts = {page.url.removeprefix(url).removeprefix("#/") or "README": page.text for page in pages}
    found = wanted = 0
    for source in (site / "README.md", *(site / "docs").glob("*.md")):
        markup = MarkdownIt().enable("table").render(source.read_text())
        own = Counter(words(" ".join(lxml.html.fromstring(markup).itertext())))
        found += (own & Counter(words(texts.get(str(source.relative_to(site).with_suffix("")), "")))).total()
        wanted += own.total()
    bench.require(found >= 0.99 * wanted, "the words of the rendered pages")
    row(
        f"Crawl {len(pages)} docsify pages, `-render`",
        f"{len(pages) / drawn.seconds:.1f} pages a second",
        f"the same pages as plain HTML: {len(pages) / plain.seconds:.0f} a second",
        answers=f"{found:,} of the Markdown's {wanted:,} words ({found / wanted:.2%})",
    )


def _site(bench: Bench) -> Path:
    packages = bench.fresh("npm")
    for name, version in _PACKAGES.items():
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=packages, check=True, capture_output=True)
        shutil.unpack_archive(packages / f"{name}-{version}.tgz", packages / name, filter="data")
    site = packages / "pino/package"
    shutil.copy(packages / "docsify/package/lib/docsify.min.js", site)
    (site / "index.html").write_text(_SHELL)
    return site
