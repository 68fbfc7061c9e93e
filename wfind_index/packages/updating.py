"""Bringing an index of packages up to date with what a project has installed."""

import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.config.projects import WATCHED, packed
from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.crawl.local_files import has_changed
from wfind_index.crawl.summary import Progress, Watch
from wfind_index.packages.ecosystems import ECOSYSTEMS
from wfind_index.packages.ledger import Held, Ledger
from wfind_index.packages.model import NoEnvironment, Package, Survey
from wfind_index.packages.reading import read, stored
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.upkeep import erasing, removing
from wfind_index.store.writing import Writer
from wfind_index.urls.prefixes import holds

_ACTIVE = "environment"


class Found(NamedTuple):
    survey: Survey
    packages: dict[str, Package]  # by prefix
    lacking: list[str]  # for each ecosystem that has no environment, what was looked for


def active_now() -> dict[str, str]:
    names = [name for row in ECOSYSTEMS.values() for name in row.variables]
    return {name: os.environ[name] for name in names if os.environ.get(name)}


def active_then(store: Store) -> dict[str, str]:
    """An editor starts its assistant outside the shell in which the environment was activated."""
    return dict(json.loads(store.meta(_ACTIVE) or "{}"))


def look_at(project: str, everything: bool, active: dict[str, str]) -> Found:
    found = Found(Survey(project, everything, active), {}, [])
    for row in ECOSYSTEMS.values():
        try:
            for package in row.installed(found.survey):
                found.packages.setdefault(package.prefix, package)
        except NoEnvironment as error:
            found.lacking.append(str(error))
    return found


def unchanged(store: Store, found: Found, whole: bool = False) -> set[str]:
    """With `whole`, only those of which every document is still stored."""
    stored_now = {document.url: document for document in documents.documents(store)}

    def is_intact(url: str) -> bool:
        return not has_changed(stored_now[url]) if url in stored_now else not whole

    return {
        key
        for key, held in Ledger(store).items()
        if key in found.packages and held.is_current(found.packages[key]) and all(map(is_intact, held.urls))
    }


def is_current(store: Store, found: Found, kept: set[str]) -> bool:
    return kept == found.packages.keys() == Ledger(store).keys()


def update(writer: Writer, found: Found, kept: set[str], settings: Settings, watch: Watch) -> None:
    """Reads the packages that are not to be `kept`. Until that is done the index counts as out of date."""
    store = writer.store
    store.set_meta(WATCHED, b"")
    ledger = Ledger(store)
    for key, held in list(ledger.items()):
        if key not in found.packages:
            del ledger[key]
        elif key not in kept:  # what -online added holds as long as the version does
            ledger[key] = Held(held.name, held.version, fetched=held.fetched, online=held.online)
    ledger.save()
    erased = erase_strays(writer, ledger)
    changed = [package for key, package in found.packages.items() if key not in kept]
    with Ingest(settings) as ingest:
        for number, package in enumerate(changed):
            held = ledger.setdefault(package.prefix, Held(package.name, package.version))
            for url in stored(read(package, held), writer, ingest):
                held.urls.append(url)
                if watch:
                    watch(Progress(number, len(changed), url, None))
    ledger.save()
    if erased:
        store.commit()
        removing.give_back_space(store)
    confirm(store, found)


def confirm(store: Store, found: Found) -> None:
    """The index is current for as long as nothing changes that this survey looked at."""
    stamps = {path: stamp for held in Ledger(store).values() for path, stamp in held.watched.items()}
    store.set_meta(WATCHED, packed(stamps | found.survey.stamps))
    store.set_meta(_ACTIVE, json.dumps(found.survey.active))
    store.commit()


def erase_strays(writer: Writer, ledger: Ledger) -> bool:
    """All that belongs to none of these packages, leaving no earlier version for -asof to find."""
    wanted = {url for held in ledger.values() for url in held.urls}
    fetched: Sequence[str] = [prefix for held in ledger.values() for prefix in held.fetched]
    strays = [
        record
        for record in documents.records(writer.store)
        if record.url not in wanted and not (fetched and holds(fetched, record.url))
    ]
    for record in strays:
        writer.note(record.url_id, "removed", None, None)
        erasing.erase(writer.store, record.url_id)
    return bool(strays)
