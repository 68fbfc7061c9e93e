"""The earlier versions of documents, and how many of them an index keeps."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from wfind_index.errors import StoreError
from wfind_index.store.content.texts import Content
from wfind_index.store.database import Store
from wfind_index.store.history import runs, survival
from wfind_index.store.records import contents


class Copy(NamedTuple):
    """A row of `versions`, or as much of a row of `documents`."""

    content_id: int
    declared_size: int | None
    modified: float | None
    fetched: float
    truncated: bool
    headers: str
    since: float
    replaced: float | None  # None for the current one
    lost: bool | None  # whether the next copy lost most of its words; None until that matters


_SHARED = ", ".join(Copy._fields[:-2])
_UNSEEN_LINKS = ("script.", "link.", "form.")  # their addresses change with every build or session


def own_keep(store: Store) -> int | None:
    """The last -keep that this index was given."""
    keep: int | None = store.meta("keep")
    return keep


def keep_version(store: Store, url_id: int, replaced: float) -> None:
    """Copy the current document to the earlier versions."""
    store.write(
        f"INSERT OR FAIL INTO versions (url_id, {_SHARED}, replaced)"
        f" SELECT url_id, {_SHARED}, ? FROM documents WHERE url_id = ?",
        replaced,
        url_id,
    )


def timeline(store: Store, url_id: int) -> list[Copy]:
    """The kept copies of a URL, oldest first."""
    earlier = store.db.execute(
        f"SELECT {_SHARED}, replaced, lost FROM versions WHERE url_id = ? ORDER BY id", (url_id,)
    )
    current = store.db.execute(f"SELECT {_SHARED}, NULL, NULL FROM documents WHERE url_id = ?", (url_id,))
    return list(map(Copy._make, (*earlier, *current)))


def timeline_of(store: Store, url: str) -> list[Copy]:
    return timeline(store, store.value("SELECT id FROM urls WHERE url = ?", url))


def rewrite(store: Store, url_id: int, copies: Sequence[Copy], keep: int) -> None:
    """Make these the timeline of a URL, whose current document, if it has one, is the last of them already.

    Neighbours that differ in markup at most become one.
    """
    joined: list[Copy] = []
    for copy in copies:
        if joined and joined[-1].replaced == copy.since and same_version(store, joined[-1].content_id, copy.content_id):
            before = joined.pop()
            runs.replace_content(store, url_id, before.content_id, copy.content_id)
            copy = copy._replace(since=before.since, lost=before.lost or copy.lost)
        joined.append(copy)
    store.write("DELETE FROM versions WHERE url_id = ?", url_id)
    for copy in joined:
        if copy.replaced is None:
            store.write("UPDATE OR FAIL documents SET since = ? WHERE url_id = ?", copy.since, url_id)
        else:
            store.insert("versions", url_id=url_id, **copy._replace(lost=copy.lost or None)._asdict())
    trim(store, url_id, keep)
    for copy in copies:
        contents.release(store, copy.content_id)


def same_bytes(store: Store, one: int, other: int) -> bool:
    select = "SELECT a.original_id = b.original_id FROM contents a, contents b WHERE a.id = ? AND b.id = ?"
    return one == other or bool(store.value(select, one, other))


def same_version(store: Store, one: int, other: int) -> bool:
    """Whether two contents differ in markup at most."""
    if same_bytes(store, one, other):
        return True
    first, second = Content(store, one), Content(store, other)
    try:
        return same_text(store, one, other) and (
            seen_links(first) == seen_links(second) and first.details.base == second.details.base
        )
    except StoreError:
        return False


def seen_links(content: Content) -> list[tuple[str, str]]:
    """The text and the address, as written but for session ids, of each link and picture that a reader meets."""
    from wfind_index.urls.tokens import without_passing_values

    seen = (link for link in content.links if not link.tag.startswith(_UNSEEN_LINKS))
    return [(link.text, without_passing_values(link.href)) for link in seen]


def same_text(store: Store, one: int, other: int) -> bool:
    """Of contents that have no text, only the bytes tell."""
    if same_bytes(store, one, other):
        return True
    alike = "SELECT a.words = b.words AND a.words AND a.title = b.title FROM contents a, contents b"
    try:
        return bool(store.value(f"{alike} WHERE a.id = ? AND b.id = ?", one, other)) and (
            Content(store, one).text == Content(store, other).text
        )
    except StoreError:  # a damaged copy must not stop a good one from replacing it
        return False


def gap(store: Store, url_id: int) -> tuple[float, float] | None:
    """From when to when the pruned versions of a URL were current."""
    row: tuple[float, float] | None = store.db.execute(
        "SELECT since, until FROM history_gaps WHERE url_id = ?", (url_id,)
    ).fetchone()
    return row


def note_gap(store: Store, url_id: int, since: float, until: float) -> None:
    store.write(
        "INSERT OR FAIL INTO history_gaps VALUES (?, ?, ?) ON CONFLICT (url_id)"
        " DO UPDATE SET since = min(since, excluded.since), until = max(until, excluded.until)",
        url_id,
        since,
        until,
    )


def trim(store: Store, url_id: int, keep: int) -> None:
    """As `prune_url`, but spare the last good copy: no test knows every wall, and a wall may change with each fetch."""
    if store.value("SELECT count(*) FROM versions WHERE url_id = ?", url_id) > keep:
        _judge_losses(store, url_id)
        prune_url(store, url_id, keep, _last_good(store, url_id) | _last_texts(store, url_id, keep))


def _last_texts(store: Store, url_id: int, count: int) -> set[int]:
    """The versions before the last changes of text. A link may change with each fetch, and must not push them out."""
    newest_first = reversed(_successions(store, url_id))
    ends = (
        version_id
        for version_id, copy, after in newest_first
        if not (after and after.since == copy.replaced and same_text(store, copy.content_id, after.content_id))
    )
    return set(islice(ends, count))


def _judge_losses(store: Store, url_id: int) -> None:
    for version_id, copy, after in _successions(store, url_id):
        if after and copy.lost is None:
            lost = survival.lost_most(store, copy.content_id, after.content_id)
            store.write("UPDATE versions SET lost = ? WHERE id = ?", lost, version_id)


def _successions(store: Store, url_id: int) -> list[tuple[int, Copy, Copy | None]]:
    """Each earlier version, oldest first, with its id and the copy that came next."""
    ids = store.db.execute("SELECT id FROM versions WHERE url_id = ? ORDER BY id", (url_id,)).fetchall()
    copies = timeline(store, url_id)
    return list(zip((version_id for (version_id,) in ids), copies, [*copies[1:], None], strict=False))


def _last_good(store: Store, url_id: int) -> set[int]:
    """The last version that lost most of its words. That may be one wall before another, so also a far longer one."""
    rows = store.db.execute(
        "SELECT words, versions.id FROM versions JOIN contents ON contents.id = content_id"
        " WHERE url_id = ? AND lost ORDER BY versions.id",
        (url_id,),
    ).fetchall()
    if not rows:
        return set()
    longest = max(words for words, _ in rows)
    return {rows[-1][1], max(version_id for words, version_id in rows if 2 * words >= longest)}


def prune_url(store: Store, url_id: int, keep: int, spared: Collection[int] = ()) -> None:
    """Drop all but the newest `keep` earlier versions, and those with the `spared` ids."""
    surplus = store.db.execute(
        "SELECT id, content_id, since, replaced FROM versions WHERE url_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?",
        (url_id, keep),
    ).fetchall()
    for version_id, content_id, since, replaced in surplus:
        if version_id not in spared:
            store.write("DELETE FROM versions WHERE id = ?", version_id)
            note_gap(store, url_id, since, replaced)
            contents.release(store, content_id)


def crowded(store: Store, keep: int) -> list[int]:
    """The ids of the URLs that have more earlier versions than that."""
    rows = store.db.execute("SELECT url_id FROM versions GROUP BY url_id HAVING count(*) > ?", (keep,))
    return [url_id for (url_id,) in rows]
