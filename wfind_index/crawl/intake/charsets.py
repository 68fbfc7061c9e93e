"""Telling a charset that was guessed from one that was declared."""

from wfind_index.crawl.intake.reading import choices_in, is_text
from wfind_index.crawl.settings import charset_of
from wfind_index.extract.compression import unpack_start
from wfind_index.extract.source import Source, decode
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document, Record


def guess_in(store: Store, record: Record) -> str:
    """What to tell the user, or "" if there was no guess."""
    return f"read as {record.charset}; if that is wrong, give -charset NAME" if _is_guessed(store, record) else ""


def _is_guessed(store: Store, record: Record) -> bool:
    """Whether -charset would change it. Valid UTF-8 is no guess."""
    if record.charset in ("", "utf-8") or not is_text(record.type) or "charset" in choices_in(record.reader):
        return False
    document = Document(store, record)
    source = Source(
        unpack_start(document.original() or b""), charset_of(document.http_headers), default_charset="utf-8"
    )
    return decode(source, markup=record.type.endswith(("html", "xml")))[0] != record.charset
