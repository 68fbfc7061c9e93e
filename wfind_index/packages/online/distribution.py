"""The docs in the source distribution of the very version that is installed."""

import hashlib
import re

from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.errors import FetchError
from wfind_index.extract.members.walk import walk
from wfind_index.extract.source import Unreadable
from wfind_index.language import options
from wfind_index.packages.ecosystems import ECOSYSTEMS
from wfind_index.packages.files import MAX_FILE, MAX_PACKAGE, is_doc, own
from wfind_index.packages.model import Package, Registry, Survey
from wfind_index.packages.online.getting import getting, web_url
from wfind_index.store.writing import Writer
from wfind_index.urls.files import is_local

MAX_ARCHIVE = 100 << 20
MAX_DOCS = 3000
DOCS_FOLDER = re.compile(r"(?:^|/)(?:docs?|documentation)/", re.IGNORECASE)

_LANGUAGE = re.compile(r"((?:docs?|documentation)/)([a-z]{2}(?:[-_][a-zA-Z]{2,4})?)/")
_DIGESTS = ("md5", "sha1", "sha224", "sha256", "sha384", "sha512")


def docs_of(package: Package, survey: Survey, writer: Writer, ingest: Ingest, settings: Settings) -> dict[str, bytes]:
    """By their paths. Raises FetchError; a registry that has no such distribution is no error."""
    registries = ECOSYSTEMS[package.ecosystem].registries(package, survey) if package.published else []
    for registry in registries:
        if not is_local(registry.url) and (data := _download(package, registry, writer, settings)):
            try:
                return ingest.confined(_docs_in, data)
            except Unreadable as error:
                raise FetchError(f"its source distribution: {error}") from error
    return {}


def _download(package: Package, registry: Registry, writer: Writer, settings: Settings) -> bytes:
    # A registry's robots.txt speaks to crawlers, and this asks for what an installer would.
    settings = settings.replace(options.ROBOTS, False).replace(options.MAXSIZE, MAX_ARCHIVE)
    settings = settings.replace(options.CACERT, settings[options.CACERT] or registry.authorities)
    if registry.authorization:
        settings = settings.replace(options.ADDHEADER, (("Authorization", registry.authorization),))
    with getting(writer, settings, registry.url) as get:
        if not (archive := ECOSYSTEMS[package.ecosystem].archive(package, web_url(registry.url), get)):
            return b""
        if not (found := get(archive.url)):
            raise FetchError(f"{web_url(archive.url)}: the registry lists it, but does not have it")
    if archive.algorithm in _DIGESTS and hashlib.new(archive.algorithm, found[1]).hexdigest() != archive.digest.lower():
        raise FetchError(f"{found[0]}: its {archive.algorithm} is not the one that the registry gives")
    return found[1]


def _docs_in(archive: bytes) -> dict[str, bytes]:
    """Runs in a worker. Nothing is unpacked to the disk."""
    docs: dict[str, bytes] = {}
    room = MAX_PACKAGE
    for member in walk(archive, False):
        if not member.path and (member.problem or not docs and not archive.startswith((b"\x1f\x8b", b"PK"))):
            raise Unreadable(member.problem or "it is no archive")
        name = member.path.removeprefix("!/").partition("/")[2]
        is_wanted = "!/" not in name and ("/" not in name or DOCS_FOLDER.match(name)) and is_doc(name)
        if is_wanted and member.data and len(member.data) <= MAX_FILE:
            docs[name], room = member.data, room - len(member.data)
            if room < 0:
                raise Unreadable(f"its docs are larger than the limit of {MAX_PACKAGE >> 20} MiB")
    if len(names := _in_one_edition(own(docs))) > MAX_DOCS:
        raise Unreadable(f"it has more than the limit of {MAX_DOCS:,} documents")
    return {name: docs[name] for name in names}


def _in_one_edition(names: list[str]) -> list[str]:
    """Without translations where there is English, and without built pages where there are their sources."""
    if any((found := _LANGUAGE.match(name)) and found[2] == "en" for name in names):
        names = [name for name in names if not (found := _LANGUAGE.match(name)) or found[2] == "en"]
    sources = [name for name in names if not name.endswith((".html", ".htm")) and "/_sources/" not in name]
    return sources if 3 * len(sources) >= len(names) else names
