"""Finding a site's broken links. Neither checker asks about a link to another site."""

import csv
import json
import re
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote, urldefrag

from benchmarks.bench import Answer, Bench, Command, duration, faster, row
from benchmarks.nginx import serving

_SITES = {
    "PostgreSQL": "postgresql-doc-15/usr/share/doc/postgresql-doc-15/html",
    "SQLite": "sqlite3-doc/usr/share/doc/sqlite3",
}

# linkchecker keeps to its own slow pace unless the server sends this header too.
_UNTHROTTLED = "add_header LinkChecker unthrottled always;"
# Without the two sizes it would leave the largest pages unread. Of an ignored URL, it checks the syntax alone.
_SETTINGS = """
[checking]
maxrequestspersecond=100000
maxfilesizeparse=100000000
maxfilesizedownload=100000000
[filtering]
checkextern=0
ignore=!^{site}
"""


def links(bench: Bench) -> None:
    for name, folder in _SITES.items():
        scratch = bench.fresh("nginx")
        with serving(bench.root / "pkg" / folder, scratch, _UNTHROTTLED) as url:
            peer = _linkchecker(url, scratch)
            ours, anchors = _ours(url, bench.fresh("check"))
        bench.require(ours.lines == peer.lines, f"{name}'s broken links: {sorted(ours.lines ^ peer.lines)}")
        row(f"Check the links of the {name} site", duration(ours.seconds), f"linkchecker: {duration(peer.seconds)}",
            faster(ours.seconds, peer.seconds), f"{len(ours.lines & peer.lines):,} of its {len(peer.lines):,} broken "
            f"targets, {len(ours.lines - peer.lines):,} others, {len(anchors):,} missing anchors")  # fmt: skip


def _ours(url: str, index: Path) -> tuple[Answer, set[str]]:
    """Missing anchors come apart, since linkchecker looks for none by default."""
    seconds, lines = _timed(["wfind-index", "check", url, "-nooffsite", "-json", "-silent", "-index", index])
    broken = {found["url"] for found in map(json.loads, lines) if found["url"].startswith(url)}
    anchors = {target for target in broken if "#" in target}
    return Answer(seconds, {unquote(target.removeprefix(url)) for target in broken - anchors}), anchors


def _linkchecker(url: str, scratch: Path) -> Answer:
    settings = scratch / "linkcheckerrc"
    settings.write_text(_SETTINGS.format(site=re.escape(url)))
    seconds, lines = _timed(["linkchecker", "--config", settings, "--no-status", "--no-warnings", "-o", "csv", url])
    found = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter=";")
    broken = {urldefrag(link["url"]).url for link in found if link["valid"] == "False"}
    return Answer(seconds, {unquote(target.removeprefix(url)) for target in broken if target.startswith(url)})


def _timed(command: Command) -> tuple[float, list[str]]:
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return time.perf_counter() - began, done.stdout.splitlines()
