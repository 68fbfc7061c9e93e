"""Real documentation from Debian's packages, unpacked and not installed."""

import subprocess
from pathlib import Path

WITH_HTML = ("python3.11-doc", "linux-doc-6.1", "postgresql-doc-15", "sqlite3-doc", "openjdk-17-doc")
OTHERS = ("manpages", "manpages-dev", "perl-doc", "r-doc-pdf", "debian-reference-de", "debian-reference-ja")


def get(root: Path) -> None:
    """`root`/pkg gets each package whole, and `root`/html their HTML pages alone."""
    if (root / "html").is_dir():
        return
    downloads, packages, pages = root / "debs", root / "pkg", root / "html.partial"
    for folder in (downloads, packages):
        folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["apt-get", "download", "-qq", *WITH_HTML, *OTHERS], cwd=downloads, check=True)
    for archive in downloads.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", archive, packages / archive.name.partition("_")[0]], check=True)
    for package in WITH_HTML:
        for page in (packages / package).rglob("*.html"):
            link = pages / page.relative_to(packages)
            if page.is_file() and not page.is_symlink() and not link.exists():
                link.parent.mkdir(parents=True, exist_ok=True)
                link.hardlink_to(page)
    pages.rename(root / "html")
