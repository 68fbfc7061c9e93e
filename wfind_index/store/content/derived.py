"""The tables that are derived from a content's text. Adding, releasing, rebuilding and verifying all go by `TABLES`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from wfind_index.errors import StoreError
from wfind_index.extract.model import Extracted
from wfind_index.store.base.connection import Connection
from wfind_index.store.content import vocabulary
from wfind_index.store.content.profiles import Labels, Profile, profile_of
from wfind_index.store.content.texts import Content
from wfind_index.store.content.tokens import Tokens, tokenize
from wfind_index.text.folding import FOLDING_VERSION, UNICODE_VERSION

Row = Sequence[Any]

_ORPHANS = "has postings of dropped contents"


class Analysis:
    """What the rows of one content are made from. Each part is worked out once, when first used."""

    def __init__(self, extracted: Extracted, flat: str) -> None:
        self.extracted, self.flat = extracted, flat

    @classmethod
    def of_stored(cls, content: Content) -> "Analysis":
        return cls(content.extracted(), content.flat)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.extracted.text, self.flat)

    @cached_property
    def terms(self) -> str:
        return " ".join(self.tokens.terms)

    @cached_property
    def profile(self) -> Profile:
        return profile_of(self.extracted, self.flat, self.tokens)


class Table:
    """A table with the column `content_id`. One without `row_of` is filled by other means, and only emptied here."""

    key = "content_id"

    def __init__(
        self, name: str, title: str, columns: Sequence[str] = (), row_of: Callable[[Analysis], Row] | None = None
    ) -> None:
        self.name, self.columns, self.row_of = name, ", ".join(columns), row_of
        self.title = title  # what `verify` calls it
        self._values = f"({self.key}, {self.columns}) VALUES (?{', ?' * len(columns)})"

    def add(self, store: Connection, content_id: int, row: Row) -> None:
        store.write(f"INSERT INTO {self.name} {self._values}", content_id, *row)

    def remove(self, store: Connection, content_id: int, analysis: Analysis | None) -> None:
        """`analysis` is None if the text was not read."""
        store.write(f"DELETE FROM {self.name} WHERE content_id = ?", content_id)

    def clear(self, store: Connection) -> None:
        store.write(f"DELETE FROM {self.name}")

    def compact(self, store: Connection) -> None:
        """Free the room that removed rows still take."""

    def start_check(self, store: Connection) -> None:
        """A check is this, then `check_row` for every content, then `finish_check`."""

    def check_row(self, store: Connection, content_id: int, row: Row) -> bool:
        """False if the row is known to be wrong."""
        stored = store.db.execute(f"SELECT {self.columns} FROM {self.name} WHERE content_id = ?", (content_id,))
        return bool(stored.fetchone() == tuple(row))

    def finish_check(self, store: Connection) -> str:
        """What is wrong with the table as a whole, if anything."""
        return ""


class FullTextTable(Table):
    """An FTS5 table that keeps no text. It is checked against a temporary one, made afresh."""

    key = "rowid"

    def remove(self, store: Connection, content_id: int, analysis: Analysis | None) -> None:
        if analysis and self.row_of:  # it must be told what it is to forget
            row = self.row_of(analysis)
            store.write(
                f"INSERT INTO {self.name} ({self.name}, rowid, {self.columns}) VALUES ('delete', ?{', ?' * len(row)})",
                content_id,
                *row,
            )

    def clear(self, store: Connection) -> None:
        store.write(f"INSERT INTO {self.name} ({self.name}) VALUES ('delete-all')")

    def compact(self, store: Connection) -> None:
        store.write(f"INSERT INTO {self.name} ({self.name}) VALUES ('optimize')")

    def start_check(self, store: Connection) -> None:
        declared = store.value("SELECT sql FROM sqlite_master WHERE name = ?", self.name)
        store.db.execute(f"DROP TABLE IF EXISTS temp.fresh_{self.name}")
        store.db.execute(declared.replace(self.name, f"temp.fresh_{self.name}", 1))

    def check_row(self, store: Connection, content_id: int, row: Row) -> bool:
        store.db.execute(f"INSERT INTO temp.fresh_{self.name} {self._values}", (content_id, *row))
        return True

    def finish_check(self, store: Connection) -> str:
        """Compares each word's count, and a sum over its documents and positions."""
        among = "WHERE doc IN (SELECT id FROM contents)" if store.meta(_ORPHANS) else ""
        stored, fresh = f"{self.name}_sums", f"fresh_{self.name}_sums"
        for sums, table in ((stored, f"main, {self.name}"), (fresh, f"temp, fresh_{self.name}")):
            store.db.execute(f"DROP TABLE IF EXISTS temp.{sums}")
            store.db.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.{sums}_of USING fts5vocab ({table}, instance)")
            store.db.execute(
                f"CREATE TEMP TABLE {sums} AS SELECT term, count(*), total(doc * (offset + 1))"
                f" FROM {sums}_of {among} GROUP BY term"
            )
        wrong = store.value(
            f"SELECT count(DISTINCT term) FROM (SELECT * FROM (SELECT * FROM {stored} EXCEPT SELECT * FROM {fresh})"
            f" UNION ALL SELECT * FROM (SELECT * FROM {fresh} EXCEPT SELECT * FROM {stored}))"
        )
        if not wrong:
            return ""
        problem = f"{self.title} disagrees with the documents on {wrong} words"
        if (made_with := store.meta("unicode")) != UNICODE_VERSION:
            problem += f" (it was made with Unicode {made_with}, this Python has {UNICODE_VERSION})"
        return problem


class Vocabulary(Table):
    """Words belong to no one content. They are checked against the fresh postings, so this comes after those."""

    def add(self, store: Connection, content_id: int, row: Row) -> None:
        vocabulary.add(store, *row)

    def remove(self, store: Connection, content_id: int, analysis: Analysis | None) -> None:
        pass

    def clear(self, store: Connection) -> None:
        vocabulary.clear(store)

    def compact(self, store: Connection) -> None:
        vocabulary.drop_unused(store)

    def check_row(self, store: Connection, content_id: int, row: Row) -> bool:
        return True

    def finish_check(self, store: Connection) -> str:
        missing = vocabulary.count_missing(store, "fresh_postings_sums")
        return f"{self.title} lacks {missing} words" if missing else ""


TABLES = (
    FullTextTable("postings", "the index", ("words", "hyphenated"), lambda it: (it.tokens.words, it.tokens.hyphenated)),
    FullTextTable(
        "labels",
        "the index of titles, headings and ids",
        Labels._fields,
        lambda it: it.profile.labels,
    ),
    Table("profiles", "what ranking knows of it", Profile._fields[1:], lambda it: it.profile[1:]),
    Table("embedded", "its passages"),
    Vocabulary("vocabulary", "the vocabulary", ("words",), lambda it: (it.terms,)),
)


def rows_of(analysis: Analysis) -> dict[str, Row]:
    """By the name of the table."""
    return {table.name: table.row_of(analysis) for table in TABLES if table.row_of}


def refill(store: Connection, *names: str) -> None:
    """For a migration: make these tables again from the stored texts."""
    tables = [(table, table.row_of) for table in TABLES if table.name in names and table.row_of]
    for table, _ in tables:
        table.clear(store)
    for (content_id,) in store.db.execute("SELECT id FROM contents ORDER BY id").fetchall():
        with suppress(StoreError):  # one damaged text must not close the index; `verify` names it
            analysis = Analysis.of_stored(Content(store, content_id))
            for table, row_of in tables:
                table.add(store, content_id, row_of(analysis))
    vocabulary.tidy(store)


def remove(store: Connection, content_id: int) -> None:
    """If its text is damaged or the disk is full, its postings stay until `compact`. They match no document."""
    analysis = None
    with suppress(StoreError):
        analysis = None if store.cramped else Analysis.of_stored(Content(store, content_id))
    if analysis is None:
        store.set_meta(_ORPHANS, True)
    for table in TABLES:
        table.remove(store, content_id, analysis)


def has_orphans(store: Connection) -> bool:
    return bool(store.meta(_ORPHANS))


def compact(store: Connection) -> None:
    if has_orphans(store):
        refill(store, *(table.name for table in TABLES if isinstance(table, FullTextTable)))
        store.set_meta(_ORPHANS, False)
    for table in TABLES:
        table.compact(store)


def tidy(store: Connection) -> None:
    """After a run. Compacting whenever the vocabulary has doubled bounds both the waste and the work."""
    if vocabulary.has_doubled(store):
        compact(store)
    else:
        vocabulary.tidy(store)


def record_word_rules(store: Connection) -> None:
    store.set_meta("folding", FOLDING_VERSION)
    store.set_meta("unicode", UNICODE_VERSION)
