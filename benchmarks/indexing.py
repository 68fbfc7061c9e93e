"""Making an index, and bringing it up to date."""

from collections import Counter
from urllib.parse import unquote

from benchmarks.bench import Bench, Run, answer, best_of_three, crawl, duration, faster, megabytes, once, row, size
from benchmarks.nginx import serving

_SOME_MISSING = (0, 8)  # wget's status when a link is dead


def folder(bench: Bench) -> None:
    pages = {str(path) for path in bench.html.rglob("*.html") if path.read_bytes()}
    index = bench.work / "ours"
    ours, recoll = best_of_three(
        lambda: once(crawl(bench.html, bench.fresh("ours"))), lambda: once(bench.recoll("recoll", bench.html))
    )
    stored = answer(["wfind-index", "query", "-index", index])
    bench.require(stored >= pages, "pages stored")
    row("Index the folder", duration(ours.seconds), f"recollindex: {duration(recoll.seconds)}",
        faster(ours.seconds, recoll.seconds), f"{len(stored):,} pages")  # fmt: skip
    sizes = size(index), size(bench.work / "recoll")
    row("Its size, originals included", *map(megabytes, sizes), f"{sizes[0] / sizes[1]:.0%}")
    row("Peak memory, all processes", megabytes(ours.peak), megabytes(recoll.peak), f"{ours.peak / recoll.peak:.0%}")
    [again] = best_of_three(lambda: once(crawl(bench.html, index)))
    row("Crawl the folder again", duration(again.seconds), "", f"{again.seconds / ours.seconds:.0%} of the first run")


def site(bench: Bench) -> None:
    [api] = (bench.root / "pkg/openjdk-17-doc").glob("usr/share/doc/openjdk-17-jre-headless/api")
    scratch, index = bench.fresh("nginx"), bench.fresh("site")
    with serving(api, scratch) as url:
        mirror = ["-q", "-r", "-l", "inf", "--no-parent", "--no-proxy", "-nH", url, "-P"]

        def crawl_again() -> Run:
            (scratch / "access.log").write_text("")
            return once(crawl(url, index, "-follow", "all"))

        wget, wget2, recoll, ours, again = best_of_three(
            lambda: once(["wget", *mirror, bench.fresh("wget")], _SOME_MISSING),
            lambda: once(["wget2", *mirror, bench.fresh("wget2")], _SOME_MISSING),
            lambda: once(bench.recoll("recoll-site", bench.work / "wget2")),
            lambda: once(crawl(url, bench.fresh("site"), "-follow", "all")),
            crawl_again,
        )
    statuses = Counter(line.split()[0] for line in (scratch / "access.log").read_text().splitlines())
    stored = {unquote(line.removeprefix(url)) for line in answer(["wfind-index", "query", "-index", index])}
    saved = {str(path.relative_to(bench.work / "wget")) for path in (bench.work / "wget").rglob("*.html")}
    bench.require(saved <= stored and "200" not in statuses, "the site's pages")
    row("Crawl and index the OpenJDK site", duration(ours.seconds), f"wget -r, download only: {duration(wget.seconds)}",
        faster(ours.seconds, wget.seconds), f"{len(saved & stored):,} of wget's {len(saved):,} pages")  # fmt: skip
    both = wget2.seconds + recoll.seconds
    row("", "", f"wget2, then recollindex: {duration(both)}", faster(ours.seconds, both))
    row("Crawl the site again", duration(again.seconds), "", f"{again.seconds / ours.seconds:.0%} of the first run",
        ", ".join(f"{count:,} × {status}" for status, count in statuses.most_common()))  # fmt: skip


def pdf_readers(bench: Bench) -> None:
    manuals = bench.fresh("manuals")
    for path in (bench.root / "pkg/r-doc-pdf").rglob("R-*.pdf"):
        if not (manuals / path.name).exists():
            (manuals / path.name).write_bytes(path.read_bytes())
    for reader in ("pdfium", "pdfminer"):
        index = bench.fresh(reader)
        run = once(crawl(manuals, index, "-pdfreader", reader))
        found = answer(["wfind-index", "query", "data frame", "-index", index])
        row(f"Index {len(list(manuals.iterdir()))} R manuals, `-pdfreader {reader}`", duration(run.seconds),
            answers=f"{len(found)} with `'data frame'`")  # fmt: skip
