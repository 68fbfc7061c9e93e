"""-online: for each package, the docs of its source distribution, or else its site."""

import os
import re
import time
from urllib.parse import quote

from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.crawl.summary import Progress, Watch
from wfind_index.errors import FetchError, UsageError
from wfind_index.language import options
from wfind_index.language.commands.deps import SITES
from wfind_index.packages.ecosystems import ECOSYSTEMS
from wfind_index.packages.ledger import Ledger
from wfind_index.packages.model import Package
from wfind_index.packages.online import distribution, site
from wfind_index.packages.reading import Item, stored
from wfind_index.packages.updating import Found
from wfind_index.store.writing import Receipt, Writer
from wfind_index.text.figures import counted

# Its pages are a repository's files and issues, and its README is installed.
_FORGE = re.compile(r"https?://(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)/")


def add_prose(writer: Writer, found: Found, settings: Settings, watch: Watch) -> dict[str, str]:
    """Gives why each package that got none did not, by prefix. Those are tried again the next time."""
    # What wfindrc has for the user's own crawls is not for hosts that a package names.
    settings = settings.replace(options.ADDHEADER, ()).replace(options.COOKIES, None)
    ledger, failures = Ledger(writer.store), {}
    waiting = [package for key, package in found.packages.items() if not ledger[key].online]
    with Ingest(settings) as ingest:
        for number, package in enumerate(waiting):

            def tell(progress: Progress, number: int = number) -> None:
                if watch:
                    watch(progress._replace(done=number, known=len(waiting)))

            tell(Progress(0, 0, package.prefix, None))
            adding = _Adding(package, ledger, writer, settings, tell)
            try:
                ledger[package.prefix].online = adding.distribution(found, ingest) or adding.site()
            except (FetchError, UsageError, OSError) as error:
                failures[package.prefix] = str(error)
            ledger.save()
            writer.store.commit()
    return failures


class _Adding:
    """Each way says what it added, or "" if the next should be tried."""

    def __init__(self, package: Package, ledger: Ledger, writer: Writer, settings: Settings, watch: Watch) -> None:
        self._package, self._ledger, self._held = package, ledger, ledger[package.prefix]
        self._writer, self._settings, self._watch = writer, settings, watch

    def distribution(self, found: Found, ingest: Ingest) -> str:
        package = self._package
        docs = distribution.docs_of(package, found.survey, self._writer, ingest, self._settings)
        installed = {os.path.relpath(path, folder) for folder in package.folders[:1] for path in package.files}
        names = [name for name in docs if name not in installed and not name.lower().startswith("readme")]
        prefix = f"{package.prefix}source/"
        if names:
            self._claim(prefix, confirmed=True)
        items = (Item(prefix + quote(name), docs[name], Receipt(time.time())) for name in names)
        for url in stored(items, self._writer, ingest):
            if self._watch:
                self._watch(Progress(0, 0, url, None))
        if any(map(distribution.DOCS_FOLDER.match, names)):
            return f"{counted(len(names), 'document')} from its source distribution"
        return "its docs are installed" if any(map(distribution.DOCS_FOLDER.match, installed)) else ""

    def site(self) -> str:
        if not (url := ECOSYSTEMS[self._package.ecosystem].site(self._package)) or _FORGE.match(url):
            return "no docs in a source distribution, and it names no site"
        if not self._settings[SITES]:
            raise FetchError(f"no docs in a source distribution, and -nosites leaves out {url}")
        start, confirmed = site.edition_for(url, self._package.version, self._writer, self._settings)
        for other in self._ledger.values():
            if other is not self._held and any(start.startswith(root) for root in other.fetched):
                raise FetchError(f"its site {start} is stored under {other.name}")
        summary = site.crawl(
            start, self._writer, self._settings, self._watch, lambda root: self._claim(root, confirmed)
        )
        if not summary.documents:
            raise FetchError(
                "; ".join(f"{one.url}: {one.cause}" for one in summary.examples) or f"{start} has no pages"
            )
        remarks = [
            *([] if confirmed else ["which may document another version"]),
            *([f"stopped by {options.MAXPAGES}"] if options.MAXPAGES.name in summary.kept_out else []),
            *([f"{failed:,} more could not be fetched"] if (failed := summary.notices.get("failed")) else []),
        ]
        return ", ".join([f"{counted(summary.documents, 'page')} from {start}", *remarks])

    def _claim(self, root: str, confirmed: bool) -> None:
        """Before anything is stored there, so that no hit ever lacks its version."""
        self._held.fetched[root] = confirmed
        self._ledger.save()
