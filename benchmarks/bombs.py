"""The memory of a crawl that meets many small files at once, each of which unpacks past the limit."""

import gzip

from benchmarks.bench import Bench, answer, crawl, duration, megabytes, once, row
from benchmarks.nginx import serving

_PACKED_IN_TRANSIT = "location /encoded/ { add_header Content-Encoding gzip; }"


def in_flight(bench: Bench) -> None:
    site = bench.fresh("bombs")
    bomb = gzip.compress(b"word " * (20 << 20)) * 10  # a gigabyte
    with serving(site, bench.fresh("nginx"), _PACKED_IN_TRANSIT) as url:
        for folder, work in (("encoded", "sent with `Content-Encoding`"), ("files", "as `.gz` files")):
            (site / folder).mkdir()
            for count in (1, 8):
                names = [f"{folder}/{number}.txt" for number in range(count)]
                for name in names:
                    (site / name).write_bytes(bomb)
                (site / "index.html").write_text("<html>" + "".join(f'<a href="{name}">walrus</a> ' for name in names))
                index = bench.fresh("bombed")
                run = once(crawl(url, index))
                bench.require(answer(["wfind-index", "query", "walrus", "-index", index]) == {url}, work)
                row(f"Peak memory, {count} × 1 GB of gzip {work}", megabytes(run.peak), answers=duration(run.seconds))
