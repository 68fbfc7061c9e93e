"""The index of a project's packages: making it, and saying what it holds."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.config import projects
from wfind_index.crawl.summary import Watch
from wfind_index.errors import UsageError
from wfind_index.language.commands.deps import ALL, DEPS, ONLINE
from wfind_index.packages import keeping, updating
from wfind_index.packages.ecosystems import project_at
from wfind_index.packages.ledger import Ledger
from wfind_index.packages.updating import Found
from wfind_index.store.database import Store
from wfind_index.store.records import documents


class Dependency(NamedTuple):
    name: str
    version: str
    ecosystem: str  # python or npm
    documents: int
    read: bool  # by this run; else it had not changed
    online: str  # what -online has added, or why that failed
    problems: list[str]  # each file that was left out or does not parse, with the cause


class DepsSummary(NamedTuple):
    project: str  # its folder
    packages: list[Dependency]
    removed: list[str]  # each as NAME@VERSION
    missing: list[str]  # declared, but not installed
    problems: list[str]  # with the project's own files, or its environments
    seconds: float


def deps(folder: str, settings: Settings, watch: Watch) -> DepsSummary:
    began = time.monotonic()
    found = updating.look_at(project := project_at(folder), settings[ALL], updating.active_now())
    if not found.packages and (found.lacking or found.survey.problems):
        raise UsageError("; ".join(found.lacking + found.survey.problems))
    sessions, failures = Sessions(projects.deps_folder(project)), {}
    with keeping.turn_at(sessions.folder), sessions.writing(DEPS.name, create=True, watch=watch) as session:
        store, before = session.store, Ledger(session.store)
        keeping.remember(store, project, settings)
        kept = keeping.bring_up_to_date(session, found, settings, watch, whole=True)
    if settings[ONLINE]:
        from wfind_index.packages.online.adding import add_prose

        with sessions.writing(DEPS.name, watch=watch) as session:
            failures = add_prose(session.writer, found, settings, watch)
    with sessions.reading_one() as store:
        packages = _described(store, found, kept, failures)
    removed = [f"{held.name}@{held.version}" for key, held in before.items() if key not in found.packages]
    missing, problems = list(dict.fromkeys(found.survey.missing)), found.lacking + found.survey.problems
    return DepsSummary(project, packages, removed, missing, problems, time.monotonic() - began)


def _described(store: Store, found: Found, kept: set[str], failures: Mapping[str, str]) -> list[Dependency]:
    described = []
    for key, held in Ledger(store).items():
        if package := found.packages.get(key):
            count = len(held.urls) + sum(1 for root in held.fetched for _ in documents.listed(store, None, [root]))
            online = f"not added: {failures[key]}" if key in failures else held.online
            facts = count, key not in kept, online, held.problems
            described.append(Dependency(held.name, held.version, package.ecosystem, *facts))
    return sorted(described, key=lambda one: (one.name.casefold(), one.version))
