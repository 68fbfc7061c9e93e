"""A document's bytes as they were fetched, and the name to save them under."""

import mimetypes
import os
from email.message import Message
from typing import NamedTuple

from wfind_index.api.changes import find_version
from wfind_index.api.documents import find_document
from wfind_index.api.session import Sessions
from wfind_index.errors import MissingDocumentError
from wfind_index.query.subject import Head
from wfind_index.store.records.documents import Document
from wfind_index.tools.download import safe_name
from wfind_index.urls.files import is_local, url_name

# Many kinds of file are read as these, so a name's own suffix tells more than the type does.
_BROAD_TYPES = ("text/plain", "text/troff", "application/xml", "application/zip", "application/octet-stream")
_SCRIPT_SUFFIXES = (".php", ".asp", ".aspx", ".jsp", ".cgi")
_SUFFIXES = {
    "text/markdown": ".md",
    "application/xml": ".xml",
    "application/octet-stream": "",
    "application/epub+zip": ".epub",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
    "application/vnd.oasis.opendocument.presentation": ".odp",
}  # those that Python's own table lacks or gets wrong


class Original(NamedTuple):
    data: bytes
    type: str
    name: str


def original(sessions: Sessions, url: str, version: int | None) -> Original:
    with sessions.reading() as stores:
        document = find_version(stores, url, version) if version else find_document(stores, url)
        if (data := document.original()) is None:
            raise MissingDocumentError(
                "the index has none of its bytes: it was too large, or has a member that is kept out"
            )
        return Original(data, document.record.type, safe_name(_file_name(document)))


def _file_name(document: Document) -> str:
    disposition = Message()
    disposition["Content-Disposition"] = Head.of(document).header("content-disposition").replace("\n", " ")
    if given := (disposition.get_filename() or "").replace("\\", "/").rpartition("/")[2]:
        return given
    name, mime = url_name(document.url) or url_name(document.url.rstrip("/")) or "index", document.record.type
    own_suffix, suffix = os.path.splitext(name)[1].lower(), _SUFFIXES.get(mime, mimetypes.guess_extension(mime) or "")
    named_type, packing = mimetypes.guess_type(name)
    fits = own_suffix == suffix or named_type == mime or packing or (own_suffix and mime in _BROAD_TYPES)
    if is_local(document.url) or (fits and own_suffix not in _SCRIPT_SUFFIXES):
        return name
    return name + suffix
